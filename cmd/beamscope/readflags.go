package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/trees"
)

// readFlags are the flags of every command that reads sentences or trees.
type readFlags struct {
	encoding string
	skipBad  bool
}

func (r *readFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&r.encoding, "encoding", "", "the `NAME` of the input's encoding, such as latin1 (default UTF-8)")
	cmd.Flags().BoolVar(&r.skipBad, "skip-bad", false, "skip and count malformed trees or sentences")
}

func (r *readFlags) treeOptions() trees.ReadOptions {
	return trees.ReadOptions{Encoding: r.encoding, SkipBad: r.skipBad}
}

func (r *readFlags) inputOptions() input.Options {
	return input.Options{Encoding: r.encoding, SkipBad: r.skipBad}
}

// treebank reads treebanks as one, and warns of all that it skipped or changed.
func (r *readFlags) treebank(ctx context.Context, warn func(string), paths ...string) (*trees.Treebank, error) {
	return readTreebanks(ctx, r.treeOptions(), warn, paths...)
}

func readTreebanks(ctx context.Context, options trees.ReadOptions, warn func(string), paths ...string) (*trees.Treebank, error) {
	all := &trees.Treebank{}
	for _, path := range paths {
		bank, err := interruptible(ctx, func() (*trees.Treebank, error) { return trees.ReadTreebank(path, options) })
		if err != nil {
			return nil, err
		}
		if len(bank.Trees) == 0 {
			warn(textfile.Name(path) + ": it holds no trees")
		}
		for _, note := range bank.Notes {
			warn(textfile.Name(path) + ": " + note)
		}
		all.Trees, all.Notes = append(all.Trees, bank.Trees...), append(all.Notes, bank.Notes...)
	}
	return all, nil
}
