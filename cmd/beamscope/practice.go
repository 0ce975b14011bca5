package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/beamscope/beamscope/internal/teach/practice"
	"github.com/beamscope/beamscope/internal/teach/watch"
	"github.com/beamscope/beamscope/internal/textfile"
	"github.com/beamscope/beamscope/sessions/examples"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/tui"
)

const (
	practiceHelp = `With --practice you build the gold trees of a treebank, or of the bundled
examples, an action at a time, and each action is judged at once. With no
terminal it reads an action a line. --record keeps the work in a file, from which
it also resumes, and --check grades such files again from their actions, as CSV.
With --watch, a fresh perceptron learns a few sentences, an update at a time.`

	practiceExamples = `  beamscope learn --practice
  beamscope learn --practice homework.mrg --actions headed --record ada.json
  beamscope learn --check handed-in/*.json > grades.csv
  beamscope learn --watch`
)

// A practiceCommand is the part of learn that is not lessons. The first three fields are learn's own flags.
type practiceCommand struct {
	decode   *decodeFlags
	read     *readFlags
	terminal *tui.Options

	practising, checking, watching mode

	actions      practice.Notation
	record, name string
	update       string
	sentences    int
}

// A mode is a switch that files may follow: --practice, --practice FILE or --practice=FILE.
type mode struct {
	on    bool
	files []string
}

func (m *mode) register(cmd *cobra.Command, name, usage string) {
	cmd.Flags().VarPF(m, name, "", usage).NoOptDefVal = "true"
}

func (m *mode) String() string   { return fmt.Sprint(m.on) }
func (m *mode) Type() string     { return "bool" }
func (m *mode) IsBoolFlag() bool { return true }

func (m *mode) Set(value string) error {
	if m.on = true; value != "true" {
		m.files = append(m.files, value)
	}
	return nil
}

func (c *practiceCommand) register(cmd *cobra.Command) {
	c.practising.register(cmd, "practice", "build gold trees yourself: those of a `TREEBANK` if one follows")
	c.checking.register(cmd, "check", "grade each record `FILE` that follows, as CSV")
	c.watching.register(cmd, "watch", "watch a fresh perceptron learn: from a `TREEBANK` if one follows")
	choiceFlag(cmd, &c.actions, "actions", "the actions to start practice with (default: textbook, or those of --parser)", practice.Notations()...)
	cmd.Flags().StringVar(&c.record, "record", "", "keep practice in a `FILE`, or go on from it")
	cmd.Flags().StringVar(&c.name, "name", "", "the student's `NAME`, for the record (default: the file's)")
	choiceFlag(cmd, &c.update, "update", "the update to watch (default early)", "early", "max-violation")
	countFlag(cmd, &c.sentences, "sentences", "take only N sentences (default: all to practise, 4 to watch)")
}

// wanted reports whether the flags ask for run, and not for a lesson.
func (c *practiceCommand) wanted(cmd *cobra.Command) bool {
	return slices.ContainsFunc([]string{"practice", "check", "watch", "actions", "record", "name", "update", "sentences"}, cmd.Flags().Changed)
}

func (c *practiceCommand) checkFlags(cmd *cobra.Command, args []string) error {
	given, parser := cmd.Flags().Changed, c.decode.chosen.Parser
	for _, needs := range [][2]string{{"actions", "practice"}, {"name", "record"}, {"record", "practice"}, {"update", "watch"}} {
		if given(needs[0]) && !given(needs[1]) {
			return usagef("--%s needs --%s", needs[0], needs[1])
		}
	}
	switch err := exclusive(cmd, "list", "practice", "check", "watch"); {
	case err != nil:
		return err
	case given("sentences") && !c.practising.on && !c.watching.on:
		return usagef("--sentences needs --practice or --watch")
	case given("record") && (c.record == "" || c.record == "-"):
		return usagef("--record needs a file's name")
	case given("actions") && given("parser") && c.actions.Parser() != parser:
		return usagef("--actions %s is for the %s parser, and not for %s", c.actions, c.actions.Parser(), parser)
	case c.watching.on && (given("model") || given("scorers") || given("parser") && parser != practice.Headed.Parser()):
		return usagef("--watch trains a fresh shift-reduce perceptron, and uses no model")
	case c.watching.on && c.sentences > watch.MostSentences:
		return usagef("--watch takes at most %d sentences", watch.MostSentences)
	case c.checking.on && len(args) == 0:
		return usagef("--check needs the records to grade")
	case c.checking.on:
		return nil
	}
	return arguments(0, 1)(cmd, args)
}

func (c *practiceCommand) run(cmd *cobra.Command, args []string) error {
	args = slices.Concat(c.practising.files, c.checking.files, c.watching.files, args)
	if err := c.checkFlags(cmd, args); err != nil {
		return err
	}
	switch {
	case c.practising.on:
		return c.practise(cmd, args)
	case c.watching.on:
		return c.watch(cmd, args)
	}
	model, err := c.decode.load()
	if err != nil {
		return err
	}
	return practice.Check(cmd.Context(), cmd.OutOrStdout(), model, args, newProgress(cmd).warn)
}

// bank returns the trees of the treebank that args name, or else the bundled examples.
func (c *practiceCommand) bank(cmd *cobra.Command, args []string) (bank []*trees.Tree, err error) {
	if len(args) == 0 {
		for _, example := range examples.All() {
			bank = append(bank, example.Tree)
		}
		return bank, nil
	}
	read, err := c.read.treebank(cmd.Context(), newProgress(cmd).warn, args[0])
	if err != nil {
		return nil, err
	}
	if len(read.Trees) == 0 {
		return nil, fmt.Errorf("%s: there is nothing to learn from", textfile.Name(args[0]))
	}
	return read.Trees, nil
}

func (c *practiceCommand) course(cmd *cobra.Command, args []string) (_ *practice.Course, err error) {
	config := practice.Config{Options: c.decode.options(), Notation: c.actions, Name: c.name}
	if c.record != "" {
		if config.Record, err = practice.OpenRecord(c.record); err != nil {
			return nil, err
		}
	}
	if len(args) > 0 || c.sentences > 0 || !config.Record.HasWork() {
		if config.Trees, err = c.bank(cmd, args); err != nil {
			return nil, err
		}
		if 0 < c.sentences && c.sentences < len(config.Trees) {
			config.Trees = config.Trees[:c.sentences]
		}
	}
	if config.Model, _, err = c.decode.parser(newProgress(cmd).warn); err != nil {
		return nil, err
	}
	return practice.New(config)
}

func (c *practiceCommand) practise(cmd *cobra.Command, args []string) error {
	if slices.Contains(args, "-") {
		return usagef("the treebank cannot be standard input, which is where the actions come from")
	}
	course, err := c.course(cmd, args)
	if err != nil {
		return err
	}
	ctx, out := cmd.Context(), cmd.OutOrStdout()
	if canDraw(cmd) && term.IsTerminal(int(os.Stdin.Fd())) {
		err = tui.Practice(ctx, course, *c.terminal)
	} else {
		lines := bufio.NewScanner(cmd.InOrStdin())
		err = course.Converse(ctx, func() (string, error) {
			return interruptible(ctx, func() (string, error) {
				if !lines.Scan() {
					return "", cmp.Or(lines.Err(), io.EOF)
				}
				return lines.Text(), nil
			})
		}, out)
	}
	// The record comes first, since writing to a closed pipe ends the program.
	err = errors.Join(err, course.Close())
	for _, line := range course.FinalScore() {
		fmt.Fprintln(out, line)
	}
	if c.record != "" && course.Unsaved() == nil {
		fmt.Fprintf(out, "Your work is in %s.\n", c.record)
	}
	return err
}

func (c *practiceCommand) watch(cmd *cobra.Command, args []string) error {
	bank := watch.Examples()
	if len(args) > 0 || c.sentences > 0 {
		all, err := c.bank(cmd, args)
		if err != nil {
			return err
		}
		if bank = watch.Choose(all, cmp.Or(c.sentences, 4)); len(bank) == 0 {
			return fmt.Errorf("%s: it has no tree of up to %d words", textfile.Name(args[0]), watch.MostWords)
		}
	}
	run, err := watch.Train(cmd.Context(), bank, watch.Options{Beam: c.decode.chosen.Beam, MaxViolation: c.update == "max-violation"})
	if err != nil {
		return err
	}
	if !canDraw(cmd) {
		return run.Print(cmd.OutOrStdout())
	}
	return tui.Watch(cmd.Context(), run, *c.terminal)
}

func canDraw(cmd *cobra.Command) bool {
	return canRedraw(cmd.OutOrStdout())
}
