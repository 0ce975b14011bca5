package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/textfile"
	"github.com/beamscope/beamscope/internal/watch"
	"github.com/beamscope/beamscope/tui"
)

// A practiceCommand is the part of learn that is not lessons. Learn sets the
// first three fields to flags of its own, and lets it have any number of arguments.
type practiceCommand struct {
	decode   *decodeFlags
	read     *readFlags // may be nil
	terminal *tui.Options

	watching  bool
	update    string
	sentences int
}

func (c *practiceCommand) register(cmd *cobra.Command) {
	c.update = "early"
	cmd.Flags().BoolVar(&c.watching, "watch", false, "watch a fresh perceptron learn a few sentences, of a `TREEBANK` if one follows")
	choiceFlag(cmd, &c.update, "update", "the perceptron's update, for --watch", "early", "max-violation")
	countFlag(cmd, &c.sentences, "sentences", "take only N of the treebank's sentences (default: all to practise, 4 to watch)")
}

// wanted reports whether the flags ask for run, and not for a lesson.
func (c *practiceCommand) wanted() bool { return c.watching }

func (c *practiceCommand) run(cmd *cobra.Command, args []string) error {
	if err := arguments(0, 1)(cmd, args); err != nil {
		return err
	}
	if len(args) == 0 {
		return c.watch(cmd)
	}
	return c.watchTreebank(cmd, args[0])
}

func (c *practiceCommand) practiseExamples(*cobra.Command) error {
	return errors.New("practice is not built yet")
}

func (c *practiceCommand) watch(cmd *cobra.Command) error { return c.watchTreebank(cmd, "") }

func (c *practiceCommand) watchTreebank(cmd *cobra.Command, path string) error {
	bank := watch.Examples()
	if path != "" {
		read, err := cmp.Or(c.read, &readFlags{}).treebank(cmd.Context(), newProgress(cmd).warn, path)
		if err != nil {
			return err
		}
		if bank = watch.Choose(read.Trees, cmp.Or(c.sentences, 4)); len(bank) == 0 {
			return fmt.Errorf("%s: it has no tree of up to %d words", textfile.Name(path), watch.MostWords)
		}
	}
	run, err := watch.Train(cmd.Context(), bank, watch.Options{Beam: c.decode.chosen.Beam, MaxViolation: c.update != "early"})
	if err != nil {
		return err
	}
	if !isTerminal(cmd.OutOrStdout()) || os.Getenv("TERM") == "dumb" {
		return tui.Printer{Out: cmd.OutOrStdout(), ASCII: c.terminal.ASCII}.PrintUpdates(run)
	}
	return tui.Watch(cmd.Context(), run, *c.terminal)
}
