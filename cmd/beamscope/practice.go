package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/internal/tools/teach/practice"
	"github.com/beamscope/beamscope/internal/tools/teach/systems"
	"github.com/beamscope/beamscope/internal/tools/teach/watch"
	"github.com/beamscope/beamscope/tui"
)

const (
	practiceHelp = `With --practice you build gold trees an action at a time, and each action is
judged at once. The trees are the bundled examples, or those of a treebank, of
CoNLL-U, or of the argument itself. With no terminal it reads an action a line.

--record keeps the work on lessons, or on practice, in a file from which it also
resumes. --check grades such files against the --assignment, as CSV.

With --systems, a tree is derived in six transition systems side by side.
With --watch, a fresh perceptron learns a few sentences, an update at a time.`

	practiceExamples = `  beamscope learn beam --record ada.json --name Ada
  beamscope learn --practice
  beamscope learn --practice homework.mrg --actions headed --record ada.json
  beamscope learn --practice homework.conllu --actions arc-eager
  beamscope learn --check handed-in/*.json --assignment homework.mrg > grades.csv
  beamscope learn --systems '(S (NP (NNS Owls)) (VP (VBP hunt)))'
  beamscope learn --watch`
)

// A practiceCommand is the part of learn that is not lessons. The first three fields are learn's own flags.
type practiceCommand struct {
	decode   *decodeFlags
	read     *readFlags
	terminal *tui.Options

	practising, checking, watching, comparing mode

	actions                  practice.Notation
	record, name             string
	assignments              []string
	heads, update            string
	sentences                int
	hideGold, labels, missed bool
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
	c.practising.register(cmd, "practice",
		"build gold trees yourself: those of a `TREEBANK`, CoNLL-U file or tree if one follows")
	c.comparing.register(cmd, "systems",
		"derive trees in every system, side by side: those of a `TREEBANK` or tree if one follows")
	c.checking.register(cmd, "check", "grade each record `FILE` that follows, as CSV")
	c.watching.register(cmd, "watch", "watch a fresh perceptron learn: from a `TREEBANK` if one follows")
	choiceFlag(cmd, &c.actions, "actions",
		"the actions to start practice with, or that --check counts (default: textbook, or those of --parser)",
		practice.Notations()...)
	cmd.Flags().StringVar(&c.record, "record", "", "keep answers or practice in a `FILE`, or go on from it")
	cmd.Flags().StringArrayVar(&c.assignments, "assignment", nil,
		"the `FILE` of trees, or the lesson, that --check grades against; it can repeat")
	cmd.Flags().BoolVar(&c.hideGold, "hide-gold", false,
		"practise with only the words shown, and score the finished tree; --check then counts only such work")
	cmd.Flags().BoolVar(&c.labels, "labels", false, "practise arcs with their labels; --check then counts only such work")
	cmd.Flags().BoolVar(&c.missed, "missed", false, "have --check list what most students got wrong, in place of the grades")
	cmd.Flags().StringVar(&c.heads, "heads", "", teachingHeadsUsage)
	cmd.Flags().StringVar(&c.name, "name", "", "the student's `NAME`, for the record (default: the file's)")
	choiceFlag(cmd, &c.update, "update", "the update to watch (default early)", "early", "max-violation")
	countFlag(cmd, &c.sentences, "sentences", "take only N sentences (default: all to practise, 4 to watch)")
}

// wanted reports whether the flags ask for run, and not for a lesson.
func (c *practiceCommand) wanted() bool {
	return c.practising.on || c.checking.on || c.watching.on || c.comparing.on
}

// flagsNeeded gives, for each flag that means nothing alone, the flags that it needs one of.
var flagsNeeded = []struct {
	flag  string
	needs []string
}{
	{"actions", []string{"practice", "assignment"}},
	{"assignment", []string{"check"}},
	{"check", []string{"assignment"}},
	{"hide-gold", []string{"practice", "assignment"}},
	{"labels", []string{"practice", "assignment"}},
	{"missed", []string{"check"}},
	{"heads", []string{"practice", "systems", "assignment"}},
	{"name", []string{"record"}},
	{"sentences", []string{"practice", "watch", "systems", "assignment"}},
	{"update", []string{"watch"}},
}

// checkFlags checks the flags that lessons and exercises share.
func (c *practiceCommand) checkFlags(cmd *cobra.Command) error {
	given := cmd.Flags().Changed
	for _, f := range flagsNeeded {
		if given(f.flag) && !slices.ContainsFunc(f.needs, given) {
			return usagef("--%s needs --%s", f.flag, strings.Join(f.needs, " or --"))
		}
	}
	if given("record") && (c.record == "" || c.record == "-") {
		return usagef("--record needs a file's name")
	}
	return cmp.Or(
		exclusive(cmd, "list", "print", "source", "practice", "check", "watch", "systems"),
		exclusive(cmd, "record", "list", "print", "source", "check", "watch", "systems"),
	)
}

func (c *practiceCommand) checkUsage(cmd *cobra.Command, args []string) error {
	given, parser := cmd.Flags().Changed, c.decode.chosen.Parser
	switch err := checkParser(cmd, c.actions, parser); {
	case err != nil:
		return err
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
	args = slices.Concat(c.practising.files, c.checking.files, c.watching.files, c.comparing.files, args)
	switch err := c.checkUsage(cmd, args); {
	case err != nil:
		return err
	case c.practising.on:
		return c.practise(cmd, args)
	case c.watching.on:
		return c.watch(cmd, args)
	case c.comparing.on:
		return c.compare(cmd, args)
	}
	return c.check(cmd, args)
}

// gold returns the trees that args name, as far as --sentences takes them, and their head rules.
func (c *practiceCommand) gold(cmd *cobra.Command, args []string) (practice.Config, error) {
	gold, err := goldTrees(cmd, *c.read, args)
	if err != nil {
		return gold, err
	}
	if gold.HeadRules, err = headRulesFor(c.heads, *c.decode, gold.Trees); c.sentences > 0 {
		gold.Trees, gold.Arcs = gold.Trees[:min(c.sentences, len(gold.Trees))], gold.Arcs[:min(c.sentences, len(gold.Arcs))]
	}
	return gold, err
}

func (c *practiceCommand) course(cmd *cobra.Command, args []string) (_ *practice.Course, err error) {
	var record *practice.Record
	if c.record != "" {
		if record, err = practice.OpenRecord(c.record, c.name); err != nil {
			return nil, err
		}
	}
	var config practice.Config
	if len(args) > 0 || c.sentences > 0 || !record.HasWork() {
		config, err = c.gold(cmd, args)
	} else if c.heads != "" || c.decode.model != "" {
		config.HeadRules, err = headRulesFor(c.heads, *c.decode, nil)
	}
	if err != nil {
		return nil, err
	}
	config.Options, config.Notation, config.HideGold, config.Record = c.decode.chosen, c.actions, c.hideGold, record
	config.Labelled = c.labels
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
	if course.View().Notation.HasArcs() {
		for _, line := range course.Skipped() {
			newProgress(cmd).warn(line)
		}
	}
	if canConverse(cmd) {
		err = tui.Practice(ctx, course, *c.terminal)
	} else {
		err = course.Converse(ctx, typedLines(cmd), out)
	}
	// The record comes first, since writing to a closed pipe ends the program.
	err = errors.Join(err, course.Close(newProgress(cmd).warn))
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
		gold, err := goldTrees(cmd, *c.read, args)
		if err != nil {
			return err
		}
		if len(gold.Arcs) > 0 {
			return fmt.Errorf("%s: --watch learns from phrases, and CoNLL-U has none", textfile.Name(args[0]))
		}
		if bank = watch.Choose(gold.Trees, cmp.Or(c.sentences, 4)); len(bank) == 0 {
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

// canConverse reports whether a student is at both ends of a screen. Otherwise answers come a line at a time.
func canConverse(cmd *cobra.Command) bool { return canDraw(cmd) && term.IsTerminal(int(os.Stdin.Fd())) }

// typedLines returns what reads the next line of standard input, or io.EOF.
func typedLines(cmd *cobra.Command) func() (string, error) {
	open := sync.OnceValue(func() *bufio.Scanner {
		raw, mark := bufio.NewReader(cmd.InOrStdin()), ""
		if first, _ := raw.Peek(1); len(first) > 0 && first[0] < utf8.RuneSelf {
			mark = "\ufeff" // or the decoder would hold a first line such as "s" back, to see whether it is a mark
		}
		text, _ := textfile.Decode(io.MultiReader(strings.NewReader(mark), raw), "") // which needs no name for an encoding
		return bufio.NewScanner(text)
	})
	return func() (string, error) {
		return interruptible(cmd.Context(), func() (string, error) {
			switch lines := open(); {
			case lines.Scan():
				return lines.Text(), nil
			case errors.Is(lines.Err(), textfile.ErrNotUTF8):
				return "", errors.New("standard input is not UTF-8; save the answers as UTF-8")
			default:
				return "", cmp.Or(lines.Err(), io.EOF)
			}
		})
	}
}

// compare shows sentences in every transition system, side by side.
func (c *practiceCommand) compare(cmd *cobra.Command, args []string) error {
	gold, err := c.gold(cmd, args)
	if err != nil {
		return err
	}
	var all []systems.Entry
	for i, tree := range gold.Trees {
		compare := func() (*systems.Comparison, error) { return systems.OfPhrases(tree, gold.HeadRules) }
		all = append(all, systems.Entry{Number: i + 1, Compare: compare})
	}
	for i, tree := range gold.Arcs {
		if err := tree.Projective(); err != nil {
			newProgress(cmd).warn(fmt.Sprintf("sentence %d (%s) is skipped: %v", i+1, tree.Mention(), err))
			continue
		}
		compare := func() (*systems.Comparison, error) { return systems.OfArcs(tree) }
		all = append(all, systems.Entry{Number: i + 1, Compare: compare})
	}
	switch {
	case len(all) == 0:
		return errors.New("no sentence is left to show")
	case canDraw(cmd):
		return tui.Systems(cmd.Context(), all, *c.terminal)
	}
	return printSystems(cmd, all)
}

func printSystems(cmd *cobra.Command, all []systems.Entry) error {
	out := cmd.OutOrStdout()
	for i, sentence := range all {
		comparison, err := sentence.Compare()
		if err != nil {
			return fmt.Errorf("sentence %d: %w", sentence.Number, err)
		}
		if i > 0 {
			fmt.Fprintln(out)
		}
		fmt.Fprintf(out, "Sentence %d: ", sentence.Number)
		if err := comparison.Print(cmd.Context(), out); err != nil {
			return err
		}
	}
	return nil
}
