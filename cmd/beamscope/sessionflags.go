package main

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/parsing"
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

// readSentences reads a whole input, which must not be empty, and warns if its trees do not suit the model.
func readSentences(path string, options input.Options, model *parsing.Model, warn func(string)) ([]input.Sentence, error) {
	sentences, err := collectSentences(path, options, warn)
	var gold []*trees.Tree
	for _, sentence := range sentences {
		if sentence.Gold != nil {
			gold = append(gold, sentence.Gold)
		}
	}
	if warning := model.Mismatch(gold); warning != "" {
		warn(textfile.Name(path) + ": " + warning)
	}
	return sentences, err
}

func collectSentences(path string, options input.Options, warn func(string)) ([]input.Sentence, error) {
	options.Note = func(note string) { warn(textfile.Name(path) + ": " + note) }
	var sentences []input.Sentence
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
}

func checkWhere(filter string) error {
	if _, err := scored.ParseFilter(filter); err != nil {
		return usagef("--where: %w", err)
	}
	return nil
}

// A featureCount is the value of --features: a count, or all.
type featureCount string

func (f *featureCount) register(cmd *cobra.Command) {
	cmd.Flags().Var(f, "features", "write this many of a margin's features, or all (default 10)")
}

func (f *featureCount) String() string { return string(*f) }
func (f *featureCount) Type() string   { return "N" }

func (f *featureCount) Set(text string) error {
	if n, err := strconv.Atoi(text); text != "all" && (err != nil || n < 1) {
		return errors.New("it must be a whole number, 1 or more, or all")
	}
	*f = featureCount(text)
	return nil
}

// most returns the count, or 0 for all.
func (f featureCount) most() int {
	n, _ := strconv.Atoi(cmp.Or(string(f), "10"))
	return n
}
