package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui"
)

type errorsCommand struct {
	decode       decodeFlags
	read         readFlags
	config       sessions.Config
	features     featureCount
	json, widths bool
}

func newErrors() *cobra.Command {
	c := &errorsCommand{}
	cmd := &cobra.Command{
		Use:   "errors GOLD",
		Short: "Diagnose every wrong bracket in a treebank",
		Long: `Errors parses a treebank, and groups its wrong brackets into mistakes. It gives
each bracket a verdict: model, if the model prefers the wrong tree; search, if
the beam lost a tree that it prefers; or unreachable. It gives each mistake the
first reason that a test supports: search, tag, annotation, rare, close,
precedent, or else unexplained. Annotation and precedent need --train.

It writes a summary, or with --json a line for each bracket.

With --against it classes the errors of another parser's output, or of a second
model, and gives no verdicts.`,
		Example: `  beamscope errors dev.mrg
  beamscope errors dev.mrg --where 'class=PP len>=5' --json
  beamscope errors dev.mrg --train train.mrg --where reason=precedent --json --explain
  beamscope errors test.mrg --against other-parser.mrg`,
		Args: arguments(1, 1),
		RunE: c.run,
	}
	cmd.Flags().StringVar(&c.config.Against, "against", "", "class the errors in a `FILE` of another parser's trees")
	cmd.Flags().StringVar(&c.config.Where, "where", "", whereUsage)
	cmd.Flags().BoolVar(&c.json, "json", false, "write a JSON object for each wrong bracket")
	cmd.Flags().BoolVar(&c.widths, "widths", false, "with --json, find the beam that mends each search error (slow)")
	cmd.Flags().StringArrayVar(&c.config.Train, "train", nil, "a `TREEBANK` that the model was trained on, for two more reasons; may be repeated")
	cmd.Flags().BoolVar(&c.config.Explain, "explain", false,
		"also measure each word's influence and, with --json, give all the evidence (slow)")
	c.features.register(cmd)
	c.decode.register(cmd)
	c.decode.external.register(cmd)
	c.read.register(cmd)
	return cmd
}

func (c *errorsCommand) run(cmd *cobra.Command, args []string) (err error) {
	progress := newProgress(cmd)
	defer progress.close()
	if err := cmp.Or(checkWhere(c.config.Where), exclusive(cmd, "against", "widths"),
		exclusive(cmd, "against", "explain"), exclusive(cmd, "against", "train")); err != nil {
		return err
	}
	if c.widths && !c.json {
		return usagef("--widths needs --json, since the summary has no place for them")
	}
	if err := c.decode.configure(&c.config, c.read, progress.warn); err != nil {
		return err
	}
	options := c.read.inputOptions()
	options.Format, c.config.Progress = input.Trees, progress.report
	read := func() ([]input.Sentence, error) {
		return readSentences(args[0], options, c.config.Model, progress.warn)
	}
	if c.config.Sentences, err = interruptible(cmd.Context(), read); err != nil {
		return err
	}
	printer := tui.Printer{Out: cmd.OutOrStdout(), JSON: c.json, Features: c.features.most()}
	if c.json {
		_, err := sessions.Audit(cmd.Context(), c.config, c.widths, func(why pane.Why) error { return printer.Print(pane.Output{Content: why}) })
		return err
	}
	summaries, err := sessions.Audit(cmd.Context(), c.config, false, nil)
	if progress.close(); err != nil {
		return err
	}
	return printSummaries(printer, summaries)
}

// printSummaries writes the first summary, and the top rows of each other that has any.
func printSummaries(printer tui.Printer, summaries []pane.Summary) error {
	const mostRows = 12
	for i, summary := range summaries {
		left := 0
		if i > 0 {
			if len(summary.Rows) == 0 {
				continue
			}
			summary.Total, left = "", max(0, len(summary.Rows)-mostRows)
			fmt.Fprintln(printer.Out)
		}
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
