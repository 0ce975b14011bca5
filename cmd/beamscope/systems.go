package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/tools/teach/systems"
	"github.com/beamscope/beamscope/tui"
)

// compare shows sentences in every transition system, side by side.
func (c *practiceCommand) compare(cmd *cobra.Command, args []string) error {
	gold, err := c.gold(cmd, args)
	if err != nil {
		return err
	}
	var all []systems.Sentence
	for i, tree := range gold.Trees {
		compare := func() (*systems.Comparison, error) { return systems.OfPhrases(tree, gold.HeadRules) }
		all = append(all, systems.Sentence{Number: i + 1, Compare: compare})
	}
	for i, tree := range gold.Arcs {
		if err := tree.Projective(); err != nil {
			newProgress(cmd).warn(fmt.Sprintf("sentence %d (%s) is skipped: %v", i+1, tree.Mention(), err))
			continue
		}
		compare := func() (*systems.Comparison, error) { return systems.OfArcs(tree) }
		all = append(all, systems.Sentence{Number: i + 1, Compare: compare})
	}
	switch {
	case len(all) == 0:
		return errors.New("no sentence is left to show")
	case canDraw(cmd):
		return tui.Systems(cmd.Context(), all, *c.terminal)
	}
	return printSystems(cmd, all)
}

func printSystems(cmd *cobra.Command, all []systems.Sentence) error {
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
