package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/parsing"
)

// decodeFlags are the flags of every command that runs a parser.
type decodeFlags struct {
	model    string // a path, a built-in model's name, or empty for the bundled model
	chosen   parsing.Options
	open     func(name string) (*parsing.Model, error) // gives a model that is ready to parse
	external externalFlags                             // only some commands register these
}

func (d *decodeFlags) register(cmd *cobra.Command) {
	d.open = func(name string) (*parsing.Model, error) {
		progress := newProgress(cmd)
		defer progress.close()
		return openModel(cmd.Context(), name, progress.report)
	}
	cmd.Flags().StringVar(&d.model, "model", "", modelUsage)
	scorersFlag(cmd, &d.chosen.Scorers, "a `LIST` of the model's scorers, such as perceptron,bo1 (default: all, or with a shared encoder the best on dev)")
	choiceFlag(cmd, &d.chosen.Parser, "parser", "which of the model's parsers to run", parsing.Systems()...)
	choiceFlag(cmd, &d.chosen.Tags, "tags", "keep the input's tags, or use the tagger's", parsing.GoldTags, parsing.PredictedTags)
	countFlag(cmd, &d.chosen.Beam, "beam", "the beam's width (default: the parser's own)")
	countFlag(cmd, &d.chosen.Threads, "threads", "sentences to parse at once (default: one a core)")
	countFlag(cmd, &d.chosen.MaxWords, "max-words", "refuse a longer sentence (default 2000)")
}

// suit makes english-ud the default model for a treebank in CoNLL-U, unless the flags ask for some phrase parser.
func (d *decodeFlags) suit(read readFlags, paths ...string) {
	forPhrases := func(scorer string) bool { return scorer != "perceptron" && scorer != string(parsing.BO1) }
	if d.model == "" && d.external.program == nil && d.chosen.Parser == "" && !slices.ContainsFunc(d.chosen.Scorers, forPhrases) &&
		len(paths) > 0 && isCoNLLU(paths[0], read.inputOptions()) {
		d.model = parsing.UDName
	}
}

func (d *decodeFlags) load() (*parsing.Model, error) {
	if d.model == "" && d.chosen.Parser.BuildsArcs() {
		d.model = parsing.UDName
	}
	model, err := d.open(d.model)
	if err != nil {
		return nil, err
	}
	if model, err = d.external.withProgram(model); err != nil || d.model != "" || !model.BuildsArcs() {
		return model, err
	}
	if model, err = d.open(parsing.UDName); err != nil { // a program of dependencies needs UPOS tags
		return nil, err
	}
	return model.WithProgram(d.external.program)
}

// parser loads the model and settles the options.
func (d *decodeFlags) parser(warn func(string)) (*parsing.Model, *parsing.Parser, error) {
	model, err := d.load()
	if err != nil {
		return nil, nil, err
	}
	parser, err := d.parserOf(model, warn)
	return model, parser, err
}

// parserOf reads the scorers that the options choose. It warns of λs that were never tuned.
func (d *decodeFlags) parserOf(model *parsing.Model, warn func(string)) (*parsing.Parser, error) {
	parser, err := model.Parser(d.chosen)
	if errors.Is(err, parsing.ErrDamaged) {
		return nil, err
	} else if err != nil {
		return nil, usageError{err}
	}
	if !parser.Tuned() {
		scorers := strings.Join(parser.Options().Scorers, ",")
		warn("the λs for " + scorers + " are untuned; `beamscope tune --scorers " + scorers + "` finds better ones")
	}
	return parser, nil
}
