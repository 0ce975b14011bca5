package main

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/trees"
)

// trainingFlags adds the flags of every command that trains.
func trainingFlags(cmd *cobra.Command, t *parsing.Training) {
	flags := cmd.Flags()
	choiceFlag(cmd, &t.Tags, "tags", "the tags that the scorers learn from (default predicted)", parsing.GoldTags, parsing.PredictedTags)
	flags.StringVar(&t.Heads, "heads", "", headsUsage)
	flags.StringVar(&t.Templates, "templates", "", "the perceptron's `TEMPLATES`: default, zpar or a file")
	flags.StringVar(&t.Params, "params", "", paramsUsage)
	choiceFlag(cmd, &t.Preset, "preset", "use the papers' own networks, templates and update", "paper")
	countFlag(cmd, &t.Epochs, "epochs", "passes over the data (default: each scorer's own)")
	countFlag(cmd, &t.Beam, "beam", "the beam's width in training and tuning (default 16)")
	countFlag(cmd, &t.Threads, "threads", "cores to use (default: all)")
	flags.Uint64Var(&t.Seed, "seed", 1, "the `N` that every random choice follows from")
	countFlag(cmd, &t.TuneSample, "tune-sample", tuneSampleUsage)
}

// splits are the treebanks of a command that trains. One that was not named is nil.
type splits struct{ train, dev, test *trees.Treebank }

// apart reads the splits so that training shares no file with the others.
func (r *readFlags) apart(ctx context.Context, warn func(string), trainPaths, devPaths, testPaths []string) (splits, error) {
	all := []*split{{role: "training", paths: trainPaths}, {role: "dev", paths: devPaths}, {role: "test", paths: testPaths}}
	for _, s := range all {
		if err := s.read(ctx, r.treeOptions(), warn); err != nil {
			return splits{}, err
		}
	}
	train := all[0]
	for _, held := range all[1:] {
		// If a dev folder holds all the training files, it is dev that must do without them.
		if !train.leaveOut(held, warn) {
			held.leaveOut(train, warn)
		}
	}
	return splits{train.bank, all[1].bank, all[2].bank}, nil
}

// A split is a treebank that knows which file each tree came from.
type split struct {
	role  string
	paths []string
	bank  *trees.Treebank
	files []string // of each tree
}

func (s *split) read(ctx context.Context, options trees.ReadOptions, warn func(string)) (err error) {
	if s.paths != nil {
		options.Locate = func(file string, _ int) { s.files = append(s.files, file) }
		s.bank, err = readTreebanks(ctx, options, warn, s.paths...)
	}
	return err
}

// leaveOut drops the trees of the files that another split has too, by whatever name or link.
// If none would be left, it drops nothing and returns false.
func (s *split) leaveOut(other *split, warn func(string)) bool {
	theirs, shared := statAll(other.files), map[string]bool{}
	for name, file := range statAll(s.files) {
		for _, their := range theirs {
			if os.SameFile(file, their) {
				shared[name] = true
			}
		}
	}
	if len(shared) == 0 {
		return true
	}
	var left []*trees.Tree
	for i, tree := range s.bank.Trees {
		if !shared[s.files[i]] {
			left = append(left, tree)
		}
	}
	if left == nil {
		return false
	}
	note := fmt.Sprintf("left %s out of %s (%s)", prose.Count(len(shared), other.role+" file"), s.role, prose.Count(len(s.bank.Trees)-len(left), "tree"))
	warn(note)
	s.bank.Trees, s.bank.Notes = left, append(s.bank.Notes, note)
	s.files = slices.DeleteFunc(s.files, func(name string) bool { return shared[name] })
	return true
}

func statAll(names []string) map[string]fs.FileInfo {
	files := map[string]fs.FileInfo{}
	for _, name := range slices.Compact(slices.Clone(names)) {
		if info, err := os.Stat(name); err == nil {
			files[name] = info
		}
	}
	return files
}
