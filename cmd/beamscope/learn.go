package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/tools/teach/lessons"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/sessions"
	"github.com/beamscope/beamscope/tui"
)

type learnCommand struct {
	decode   decodeFlags
	read     readFlags
	terminal tui.Options
	model    func() (*parsing.Model, error) // loads it once, for all lessons

	list, print, source bool
	practice            practiceCommand
	record              *lessons.Record // nil without --record
}

func newLearnCommand(terminal tui.Options) *learnCommand {
	c := &learnCommand{terminal: terminal}
	c.model = sync.OnceValues(c.decode.load)
	c.practice = practiceCommand{decode: &c.decode, read: &c.read, terminal: &c.terminal}
	return c
}

func newLearn() *cobra.Command {
	c := newLearnCommand(tui.Options{})
	cmd := &cobra.Command{
		Use:   "learn [LESSON | FILE]",
		Short: "Learn how the parsers work, by lessons in the debugger",
		Long: `Learn lists short lessons that run in the debugger, and remembers how far you
have come. A LESSON is a name or a number from --list, and a FILE is a lesson
that you or your teacher wrote.

With --print, or with no terminal, it writes a lesson's pages and then its
answers. It fails, naming each line, if the model makes a claim untrue. With
--record and no terminal, it reads an answer a line.

` + practiceHelp,
		Example: `  beamscope learn
  beamscope learn beam
  beamscope learn beam --source > mine.lesson
  beamscope learn mine.lesson --print
` + practiceExamples,
		RunE:              c.run,
		ValidArgsFunction: offerLessons,
	}
	cmd.Flags().BoolVar(&c.list, "list", false, "print a line for each lesson, its name first")
	cmd.Flags().BoolVar(&c.print, "print", false, "write a lesson's pages and answers as text, and check its claims")
	cmd.Flags().BoolVar(&c.source, "source", false, "write a lesson's file, to start your own from")
	c.practice.register(cmd)
	terminalFlags(cmd, &c.terminal)
	c.decode.register(cmd)
	c.read.register(cmd)
	return cmd
}

func (c *learnCommand) run(cmd *cobra.Command, args []string) error {
	if err := c.practice.checkFlags(cmd); err != nil {
		return err
	}
	if c.practice.wanted() {
		return c.practice.run(cmd, args)
	}
	if err := c.checkUsage(cmd, args); err != nil {
		return err
	}
	course, err := lessons.Course()
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	printing, recording := c.print || !canDraw(cmd), c.practice.record != ""
	switch {
	case len(args) == 0 && recording && !canConverse(cmd):
		return usagef("with no terminal, --record needs a lesson or --practice")
	case len(args) == 0 && recording:
		return c.keepAnswers(cmd, course, nil)
	case len(args) == 0 && (c.list || printing):
		return listLessons(out, course)
	case len(args) == 0:
		return c.teach(cmd, course, nil)
	}
	lesson, err := findLesson(course, args[0])
	switch {
	case err != nil:
		return err
	case c.source:
		return writeText(out, lesson.File)
	case printing && !recording:
		return c.printLesson(cmd, lesson)
	case !slices.Contains(course, lesson):
		course = append(course, lesson)
	}
	if recording {
		return c.keepAnswers(cmd, course, lesson)
	}
	return c.teach(cmd, course, lesson)
}

// keepAnswers teaches with --record.
func (c *learnCommand) keepAnswers(cmd *cobra.Command, course []*lessons.Lesson, first *lessons.Lesson) (err error) {
	if c.record, err = lessons.OpenRecord(c.practice.record, c.practice.name); err != nil {
		return err
	}
	if canConverse(cmd) {
		err = c.teach(cmd, course, first)
	} else {
		err = c.askLesson(cmd, first)
	}
	if failure := c.record.Close(newProgress(cmd).warn); failure != nil {
		return errors.Join(err, failure)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Your answers are in %s.\n", c.record.Path)
	return err
}

// askLesson reads a lesson's answers from standard input, and ends with the score.
func (c *learnCommand) askLesson(cmd *cobra.Command, lesson *lessons.Lesson) error {
	ctx, out := cmd.Context(), cmd.OutOrStdout()
	player, err := c.start(ctx, lesson)
	if err != nil {
		return err
	}
	defer player.Session().Close()
	if err := c.printer(cmd).AskLesson(ctx, lesson, player, typedLines(cmd)); err != nil {
		return err
	}
	if err := player.Open(ctx, lesson.Pages()); err != nil { // the record may have answers to later pages
		return err
	}
	_, err = fmt.Fprintf(out, "\nScore: %s\n", player.Score(ctx))
	return err
}

func (c *learnCommand) checkUsage(cmd *cobra.Command, args []string) error {
	for _, name := range []string{"beam", "scorers", "parser", "tags"} {
		if cmd.Flag(name).Changed {
			return usagef("--%s does not apply to a lesson, which makes its own settings", name)
		}
	}
	switch {
	case c.list:
		return arguments(0, 0)(cmd, args)
	case c.print || c.source:
		return arguments(1, 1)(cmd, args)
	}
	return arguments(0, 1)(cmd, args)
}

// teach opens the list of lessons, or first one of them.
func (c *learnCommand) teach(cmd *cobra.Command, course []*lessons.Lesson, first *lessons.Lesson) error {
	if c.decode.model != "" { // it may need a download, whose progress must not draw over a lesson
		if _, err := c.model(); err != nil {
			return err
		}
	}
	progress, exercises := lessons.LoadProgress(lessons.ProgressFile()), c.practice
	if c.record != nil {
		progress, exercises.record = c.record.Progress(course), "" // the record is for lessons alone
	}
	return tui.Learn(cmd.Context(), tui.Course{
		Lessons: course, Progress: progress, Start: c.start,
		Exercises: []tui.Exercise{{
			Title:   "Practice",
			Summary: "Be the parser: build trees an action at a time, and hear at once how each one went.",
			Run:     func() error { return exercises.practise(cmd, nil) },
		}, {
			Title:   "Side by side",
			Summary: "Take the examples through six transition systems at once, a word at a time.",
			Run:     func() error { return exercises.compare(cmd, nil) },
		}, {
			Title:   "Watch it learn",
			Summary: "Go through every update of a fresh perceptron, until it has three sentences right.",
			Run:     func() error { return exercises.watch(cmd, nil) },
		}},
	}, first, c.terminal)
}

func (c *learnCommand) start(ctx context.Context, lesson *lessons.Lesson) (*lessons.Player, error) {
	model, err := c.model()
	if err != nil {
		return nil, err
	}
	if c.record != nil {
		model = c.record.ModelFor(lesson, model)
	}
	player, err := lessons.Start(ctx, lesson, sessions.Config{Model: model, ModelPath: c.decode.model, Interactive: true})
	if err == nil && c.record != nil {
		c.record.Follow(player)
	}
	return player, err
}

func (c *learnCommand) printLesson(cmd *cobra.Command, lesson *lessons.Lesson) error {
	player, err := c.start(cmd.Context(), lesson)
	if err != nil {
		return err
	}
	defer player.Session().Close()
	return c.printer(cmd).PrintLesson(cmd.Context(), lesson, player)
}

func (c *learnCommand) printer(cmd *cobra.Command) tui.Printer {
	return tui.Printer{Out: cmd.OutOrStdout(), ASCII: c.terminal.ASCII, Plain: c.terminal.Plain}
}

// lessonsFrom returns what the debugger's key for the lessons runs. They use the bundled model, whatever it has open.
func lessonsFrom(cmd *cobra.Command, terminal tui.Options) func() error {
	return func() error {
		course, err := lessons.Course()
		if err != nil {
			return err
		}
		learn := newLearnCommand(terminal)
		learn.decode.open = loadModel // it has no flags to set this
		return learn.teach(cmd, course, nil)
	}
}

// findLesson returns the bundled lesson with a name or number, or else reads a file.
func findLesson(course []*lessons.Lesson, argument string) (*lessons.Lesson, error) {
	var names []string
	for i, lesson := range course {
		if names = append(names, lesson.Name); argument == lesson.Name || argument == strconv.Itoa(i+1) {
			return lesson, nil
		}
	}
	if !namesFile(argument) {
		return nil, fmt.Errorf("no lesson or file is called %.40q; the lessons are %s", argument, strings.Join(names, ", "))
	}
	return lessons.ReadFile(argument)
}

func offerLessons(*cobra.Command, []string, string) (offers []cobra.Completion, _ cobra.ShellCompDirective) {
	course, _ := lessons.Course() // with none, files are still offered
	for _, lesson := range course {
		offers = append(offers, cobra.CompletionWithDesc(lesson.Name, lesson.Title))
	}
	return offers, cobra.ShellCompDirectiveDefault
}

func listLessons(out io.Writer, course []*lessons.Lesson) error {
	progress, table := lessons.LoadProgress(lessons.ProgressFile()), tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for i, lesson := range course {
		fmt.Fprintf(table, "%s\t%d. %s\t%d min", lesson.Name, i+1, lesson.Title, lesson.Minutes)
		if state := progress.Describe(lesson); state != "" {
			fmt.Fprint(table, ", ", state)
		}
		fmt.Fprintln(table)
	}
	return table.Flush()
}
