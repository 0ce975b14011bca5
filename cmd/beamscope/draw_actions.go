package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/internal/tools/teach/dependency"
	"github.com/beamscope/beamscope/internal/tools/teach/practice"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/export"
	"github.com/beamscope/beamscope/sessions/pane"
)

// This file is the part of draw that --actions asks for. It takes its derivations from practice.

func (c *drawCommand) checkActions(cmd *cobra.Command) error {
	drawsArcs := c.actions.HasArcs() && c.output == export.Text
	switch {
	case c.actions == "" && c.heads == "":
		return nil
	case c.heads != "" && !c.actions.HasArcs():
		return usagef("--heads needs --actions arc-standard or arc-eager")
	case c.gold != "":
		return usagef("--actions and --gold cannot go together")
	case c.output.Subject() != export.OfDerivation && !drawsArcs:
		return usagef("--actions %s needs an --output that shows a derivation, such as markdown or latex-exercise", c.actions)
	}
	return checkParser(cmd, c.actions, c.decode.chosen.Parser)
}

// checkParser returns a usage error if --actions and --parser disagree.
func checkParser(cmd *cobra.Command, actions practice.Notation, parser parsing.System) error {
	switch {
	case actions == "" || !cmd.Flag("parser").Changed || actions.Parser() == parser:
		return nil
	case actions.HasArcs():
		return usagef("--actions %s builds dependencies, and takes no --parser", actions)
	}
	return usagef("--actions %s is for the %s parser, and not for %s", actions, actions.Parser(), parser)
}

// treesOf returns the sentences' own trees. It parses those that have none. first is the number of the first.
func (c *drawCommand) treesOf(cmd *cobra.Command, source string, sentences []input.Sentence, first int) (practice.Config, error) {
	gold := practice.Config{Model: c.config.Model, Options: c.config.Options, Notation: c.actions}
	parser, err := gold.Model.Parser(gold.Options)
	if err != nil {
		return gold, err
	}
	if c.actions.HasArcs() && sentences[0].Format == input.CoNLLU {
		gold.Arcs, err = arcsOf(sentences, textfile.Name(source), c.read.skipBad, newProgress(cmd).warn)
		return gold, err
	}
	for i, sentence := range sentences {
		if sentence.Gold == nil {
			tokens, err := parser.TagSentence(cmd.Context(), sentence)
			if err != nil {
				return gold, err
			}
			result, err := parser.Parse(cmd.Context(), tokens)
			if err != nil {
				return gold, fmt.Errorf("sentence %d: %w", first+i, err)
			}
			sentence.Gold = result.Tree
		}
		gold.Trees = append(gold.Trees, sentence.Gold)
	}
	gold.HeadRules, err = headRulesFor(c.heads, c.decode, gold.Trees)
	return gold, err
}

// chosen returns the indices of the sentences to draw.
func (c *drawCommand) chosen(count int) (indices []int) {
	for i := range count {
		if c.sentence == 0 || c.sentence == i+1 {
			indices = append(indices, i)
		}
	}
	return indices
}

func (c *drawCommand) drawWithActions(cmd *cobra.Command, source string, sentences []input.Sentence) error {
	first := 1
	if n := c.sentence; n != 0 && sentences[n-1].Gold == nil && sentences[n-1].Format != input.CoNLLU {
		sentences, first, c.sentence = sentences[n-1:n], n, 1 // so as not to parse the others
	}
	gold, err := c.treesOf(cmd, source, sentences, first)
	if err != nil {
		return err
	}
	if c.output == export.Text {
		return c.drawArcs(cmd.Context(), cmd.OutOrStdout(), gold)
	}
	course, err := practice.New(gold)
	if err != nil {
		return err
	}
	var sheets []pane.Sheet
	count := max(len(gold.Trees), len(gold.Arcs))
	for _, i := range c.chosen(count) {
		sheet, err := course.Sheet(cmd.Context(), i+1)
		switch {
		case err != nil && (c.sentence != 0 || cmd.Context().Err() != nil):
			return err
		case err != nil:
			newProgress(cmd).warn(err.Error())
			continue
		case c.sentence == 0 && count > 1:
			sheet.Name = fmt.Sprint("Sentence ", i+1)
		}
		sheets = append(sheets, sheet)
	}
	return export.Writer{Out: cmd.OutOrStdout(), Form: c.output}.Write(cmd.Context(), sheets...)
}

// drawArcs draws dependency trees as text, projective or not.
func (c *drawCommand) drawArcs(ctx context.Context, out io.Writer, gold practice.Config) error {
	bank := slices.Clone(gold.Arcs)
	for _, tree := range gold.Trees {
		bank = append(bank, dependency.FromPhrases(tree, gold.HeadRules))
	}
	buffered := bufio.NewWriter(out)
	for n, i := range c.chosen(len(bank)) {
		if n > 0 {
			fmt.Fprintln(buffered)
		}
		for line := range bank[i].Lines(bank[i].Arcs(), terminalWidth(out)) {
			if _, err := fmt.Fprintln(buffered, line); err != nil || ctx.Err() != nil {
				return cmp.Or(ctx.Err(), err)
			}
		}
	}
	return buffered.Flush()
}
