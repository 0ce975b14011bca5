package main

import (
	"errors"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/tools/study/experiment"
)

type experimentCommand struct {
	config           experiment.Config
	read             readFlags
	train, dev, test []string
	planOnly         bool
}

func newExperiment() *cobra.Command {
	c := &experimentCommand{}
	cmd := &cobra.Command{
		Use:   "experiment --train TREEBANK --dev TREEBANK --test TREEBANK --dir FOLDER",
		Short: "Make the papers' tables and figure for a treebank",
		Long: `Experiment trains, tunes and tests a parser for each row of the papers' tables,
and writes results.md, results.json and figure3.svg. It says first what it will
train, and about how long that takes. Run it again to go on after an
interruption, or to add rows: it reports on all that the folder holds.

The perceptron is always a row. The others come in groups:

` + experiment.Groups() + `
Any RNNs joined by + make a row, as bo1:5+nb does, and so does any ssn-N.`,
		Example: `  beamscope experiment --train train.mrg --dev dev.mrg --test test.mrg --dir wsj --plan
  beamscope experiment --train train.mrg --dev dev.mrg --test test.mrg --dir wsj --rows table2,bo1:5+nb
  beamscope experiment --train train.xml --dev dev.xml --test test.xml --dir german --params spmrl --tags gold`,
		Args: arguments(0, 0),
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&c.train, "train", nil, "a `TREEBANK` to learn from; may be repeated")
	flags.StringArrayVar(&c.dev, "dev", nil, "a `TREEBANK` to choose passes and λs by")
	flags.StringArrayVar(&c.test, "test", nil, "a `TREEBANK` to report on")
	flags.StringVar(&c.config.Dir, "dir", "", "the `FOLDER` for the checkpoints, models, parses and results")
	flags.StringSliceVar(&c.config.Rows, "rows", nil, "the `LIST` of rows and groups to make (default: all)")
	flags.BoolVar(&c.planOnly, "plan", false, "only say what is left to do")
	trainingFlags(cmd, &c.config.Training)
	c.read.register(cmd)
	return cmd
}

func (c *experimentCommand) run(cmd *cobra.Command, _ []string) error {
	if err := require(cmd, "train", "dev", "test", "dir"); err != nil {
		return err
	}
	if err := c.config.Check(); err != nil {
		return usageError{err}
	}
	progress := newProgress(cmd)
	defer progress.close()
	c.config.Command, c.config.Progress = commandLine(os.Args[1:]), progress.report
	c.config.Inputs = inputsOf(cmd, "dir")
	banks, err := c.read.apart(cmd.Context(), progress.warn, c.train, c.dev, c.test)
	if err != nil {
		return err
	}
	if err := forPhrases(cmd, banks.train.Trees...); err != nil {
		return err
	}
	c.config.Train, c.config.Dev, c.config.Test = banks.train, banks.dev, banks.test
	e, err := experiment.New(c.config)
	if err != nil {
		return err
	}
	text := e.Plan()
	if !c.planOnly {
		progress.println(strings.TrimSpace(text))
		if text, err = e.Run(cmd.Context()); cmd.Context().Err() != nil {
			return errors.New("interrupted; the same command goes on from the last whole pass")
		} else if err != nil {
			return err
		}
		progress.close()
	}
	_, err = io.WriteString(cmd.OutOrStdout(), text)
	return err
}
