package main

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/sessions/lessons"
	"github.com/beamscope/beamscope/tui"
)

type learnCommand struct {
	decode   decodeFlags
	read     readFlags
	terminal tui.Options

	list     bool
	practice practiceCommand
}

func newLearn() *cobra.Command {
	c := &learnCommand{}
	cmd := &cobra.Command{
		Use:     "learn [LESSON | FILE]",
		Short:   "Learn how the parsers work, by lessons in the debugger",
		Long:    practiceHelp,
		Example: "  beamscope learn --list\n" + practiceExamples,
		RunE:    c.run,
	}
	cmd.Flags().BoolVar(&c.list, "list", false, "print a line for each lesson, its name first")
	c.practice = practiceCommand{decode: &c.decode, read: &c.read, terminal: &c.terminal}
	c.practice.register(cmd)
	terminalFlags(cmd, &c.terminal)
	c.decode.register(cmd)
	c.read.register(cmd)
	return cmd
}

func (c *learnCommand) run(cmd *cobra.Command, args []string) error {
	if c.practice.wanted(cmd) {
		return c.practice.run(cmd, args)
	}
	if err := arguments(0, 1)(cmd, args); err != nil {
		return err
	}
	course, err := lessons.Course()
	if err != nil {
		return err
	}
	return listLessons(cmd.OutOrStdout(), course)
}

func listLessons(out io.Writer, course []*lessons.Lesson) error {
	progress, table := lessons.LoadProgress(lessons.ProgressFile()), tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, lesson := range course {
		fmt.Fprintf(table, "%s\t%s\t%d min", lesson.Name, lesson.Title, lesson.Minutes)
		if state := progress.Describe(lesson); state != "" {
			fmt.Fprint(table, ", ", state)
		}
		fmt.Fprintln(table)
	}
	return table.Flush()
}
