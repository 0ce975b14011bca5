package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/tui"
)

type errorsCommand struct {
	decode                decodeFlags
	read                  readFlags
	config                sessions.Config
	features              int
	json, widths, explain bool
}

func newErrors() *cobra.Command {
	c := &errorsCommand{}
	cmd := &cobra.Command{
		Use:   "errors GOLD",
		Short: "Explain every mistake in the parses of a treebank",
		Long: `Errors parses a treebank, and groups its wrong brackets into mistakes, each one
choice between two readings. It gives each mistake the first reason that holds:
search, tag, word, annotation, unusual, habit, divided, slip, or else
unexplained. The first three come from what-ifs, and the others from counts of
the training data. Annotation needs --train.

It writes the recurring choices and other summaries, or with --json a line for
each bracket.

With --against it explains another parser's output instead, by the counts of
--train.`,
		Example: `  beamscope errors dev.mrg
  beamscope errors dev.mrg --where 'class=PP len>=5' --json
  beamscope errors dev.mrg --train train.mrg --where reason=unusual --json
  beamscope errors test.mrg --against other-parser.mrg --train train.mrg`,
		Args: arguments(1, 1),
		RunE: c.run,
	}
	cmd.Flags().StringVar(&c.config.Against, "against", "", "explain the errors in a `FILE` of another parser's trees")
	cmd.Flags().StringVar(&c.config.Where, "where", "", whereUsage)
	cmd.Flags().BoolVar(&c.json, "json", false, "write a JSON object for each wrong bracket")
	cmd.Flags().BoolVar(&c.widths, "widths", false, "with --json, find the beam that mends each search error (slow)")
	cmd.Flags().StringArrayVar(&c.config.Train, "train", nil, "a `TREEBANK` that the model was trained on, for exact counts and examples; may be repeated")
	cmd.Flags().BoolVar(&c.explain, "explain", false,
		"also measure each word's influence and, with --json, split each margin (slow)")
	featuresFlag(cmd, &c.features)
	c.decode.register(cmd)
	c.decode.external.register(cmd)
	c.read.register(cmd)
	return cmd
}

func (c *errorsCommand) run(cmd *cobra.Command, args []string) error {
	progress := newProgress(cmd)
	defer progress.close()
	if err := cmp.Or(checkWhere(c.config.Where), exclusive(cmd, "against", "widths"),
		exclusive(cmd, "against", "explain")); err != nil {
		return err
	}
	if c.widths && !c.json {
		return usagef("--widths needs --json, since the summary has no place for them")
	}
	c.decode.suit(c.read, args...)
	if err := c.decode.configure(&c.config, c.read, progress.warn); err != nil {
		return err
	}
	options := c.read.inputOptions()
	options.Format, c.config.Progress = input.Trees, progress.report
	if err := readInto(cmd.Context(), &c.config, args[0], options); err != nil {
		return err
	}
	printer := tui.Printer{Out: cmd.OutOrStdout(), JSON: c.json, Features: c.features}
	// The summary blames templates, and so needs the split.
	depth := why.Depth{Split: c.explain || !c.json, Influence: c.explain, Widths: c.widths, AllReasons: c.explain && c.json}
	if c.json {
		_, err := sessions.Survey(cmd.Context(), c.config, depth, func(answer why.Answer) error {
			if !c.explain { // a filter may have called for them
				answer.RepairSplit, answer.Influence = nil, nil
			}
			return printer.Print(pane.Output{Content: pane.Why{Answer: answer}})
		})
		return err
	}
	summaries, err := sessions.Survey(cmd.Context(), c.config, depth, nil)
	if progress.close(); err != nil {
		return err
	}
	return printSummaries(printer, summaries)
}

// printSummaries writes the top rows of the first summary, and of each other that has any.
func printSummaries(printer tui.Printer, summaries []pane.Summary) error {
	const mostRows = 12
	for i, summary := range summaries {
		if i > 0 {
			if len(summary.Rows) == 0 {
				continue
			}
			summary.Total = ""
			fmt.Fprintln(printer.Out)
		}
		left := max(0, len(summary.Rows)-mostRows)
		summary.Selected, summary.Rows = -1, summary.Rows[:len(summary.Rows)-left]
		if err := printer.Print(pane.Output{Content: summary}); err != nil {
			return err
		}
		if left > 0 {
			fmt.Fprintf(printer.Out, " and %d more\n", left)
		}
	}
	return nil
}
