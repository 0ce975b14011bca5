package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/teach/systems"
	"github.com/beamscope/beamscope/tui"
)

// compare shows sentences in every transition system, side by side.
func (c *practiceCommand) compare(cmd *cobra.Command, args []string) error {
	gold, err := c.gold(cmd, args)
	if err != nil {
		return err
	}
	var all []*systems.Comparison
	for i := range max(len(gold.Trees), len(gold.Arcs)) {
		var comparison *systems.Comparison
		if len(gold.Arcs) > 0 {
			comparison, err = systems.OfArcs(gold.Arcs[i])
		} else {
			comparison, err = systems.OfPhrases(gold.Trees[i], gold.HeadRules)
		}
		if cmd.Context().Err() != nil {
			return cmd.Context().Err()
		} else if err != nil {
			newProgress(cmd).warn(fmt.Sprintf("sentence %d is skipped: %v", i+1, err))
			continue
		}
		all = append(all, comparison)
	}
	if len(all) == 0 {
		return errors.New("no sentence is left to show")
	}
	if canDraw(cmd) {
		return tui.Systems(cmd.Context(), all, *c.terminal)
	}
	for i, comparison := range all {
		if i > 0 {
			fmt.Fprintln(cmd.OutOrStdout())
		}
		if err := comparison.Print(cmd.OutOrStdout()); err != nil {
			return err
		}
	}
	return nil
}
