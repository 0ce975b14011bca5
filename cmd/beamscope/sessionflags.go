package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions"
	"github.com/beamscope/beamscope/sessions/scored"
	"github.com/beamscope/beamscope/trees"
)

// configure loads the model, and gives a session's Config what the flags say of decoding and reading.
func (d *decodeFlags) configure(config *sessions.Config, read readFlags, warn func(string)) error {
	if err := d.configureLazily(config, read, warn); err != nil {
		return err
	}
	_, err := d.parserOf(config.Model, warn)
	return err
}

// configureLazily is configure, but leaves the scorers unread and the options unchecked.
func (d *decodeFlags) configureLazily(config *sessions.Config, read readFlags, warn func(string)) (err error) {
	config.Model, err = d.load()
	config.ModelPath, config.Options, config.Read = d.model, d.chosen, read.treeOptions()
	config.Warn, config.Load = warn, d.open
	return err
}

// readSentences reads a whole input, which must not be empty.
func readSentences(ctx context.Context, path string, options input.Options, warn func(string)) ([]input.Sentence, error) {
	options.Note = func(note string) { warn(textfile.Name(path) + ": " + note) }
	return interruptible(ctx, func() (sentences []input.Sentence, _ error) {
		for sentence, err := range input.Read(path, options) {
			if err != nil {
				return nil, err
			}
			sentences = append(sentences, sentence)
		}
		if len(sentences) == 0 {
			return nil, fmt.Errorf("%s: there are no sentences in it", textfile.Name(path))
		}
		return sentences, nil
	})
}

// readInto gives a session's Config the sentences of a file, and warns if their trees do not suit its model.
func readInto(ctx context.Context, config *sessions.Config, path string, options input.Options) (err error) {
	config.Sentences, err = readSentences(ctx, path, options, config.Warn)
	var gold []*trees.Tree
	for _, sentence := range config.Sentences {
		if sentence.Gold != nil {
			gold = append(gold, sentence.Gold)
		}
	}
	if warning := config.Model.Mismatch(gold); warning != "" {
		config.Warn(textfile.Name(path) + ": " + warning)
	}
	return err
}

func checkWhere(filter string) error {
	if _, err := scored.ParseFilter(filter); err != nil {
		return usagef("--where: %w", err)
	}
	return nil
}

// featuresFlag adds --features, whose value is 0 for all.
func featuresFlag(cmd *cobra.Command, most *int) {
	*most = 10
	cmd.Flags().Var(parsed[int]{most, "N", countOr("all", 0)}, "features", "write this many of a margin's features, or all")
}
