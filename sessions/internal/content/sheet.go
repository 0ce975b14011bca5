package content

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/trees"
)

// GoldAlone returns the gold tree, for export.
func GoldAlone(d *decoding.Decoding) []pane.Tree {
	return []pane.Tree{marked(d, "Gold", d.Gold, nil, nil)}
}

// AgainstGold returns a parse, and then the gold tree if there is one, for export.
func AgainstGold(d *decoding.Decoding, parse *trees.Tree) []pane.Tree {
	return newMarker(d).Against("Parsed", parse)
}

// Derivation returns the states of a path, for export.
func Derivation(d *decoding.Decoding, path *decoding.Path) pane.Derivation {
	parser, article := string(d.Parser.Options().Parser), "A"
	if strings.IndexAny(parser, "aeiou") == 0 {
		article = "An"
	}
	derivation := pane.Derivation{Title: fmt.Sprintf("%s %s derivation", article, parser)}
	if tree := path.Tree(); tree != nil {
		derivation.Tree = tree.String()
	}
	for step, action := range slices.Concat([]string{""}, path.Actions) {
		state := path.State(step)
		row := pane.DerivationStep{Action: action, Stack: pane.StackOf(state).Items, Next: state.Next}
		derivation.Steps = append(derivation.Steps, row)
		if state.Finished { // the rest is padding
			break
		}
	}
	return derivation
}

// WholeSearch returns all of the search, for export, with the user's notes by step.
func (s Step) WholeSearch(ctx context.Context, status pane.Status, notes map[int]string) (pane.WholeSearch, error) {
	d := s.At.Decoding()
	whole, err := d.Whole(ctx)
	for round := range whole.Rounds {
		whole.Rounds[round].Name = roundName(d, round)
	}
	whole.Facts = []string{status.Model, status.Parser, fmt.Sprint("beam ", status.Beam), status.Tags + " tags"}
	if status.F1 != nil {
		whole.Facts = append(whole.Facts, fmt.Sprintf("F1 %.1f", *status.F1))
	}
	if len(status.Branch) > 0 {
		whole.Facts = append(whole.Facts, "branch: "+strings.Join(status.Branch, "; "))
	}
	whole.Outcome, whole.Legend, whole.Notes = s.Timeline().Outcome, status.Legend, notes
	return whole, err
}
