package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/tui/internal/text"
)

func (c canvas) beam(beam pane.Beam) drawing {
	parts, partsOf := beam.Parts, func(h pane.Hypothesis) []float64 { return h.Parts }
	const widthForAllParts = 58
	if beam.Rest != "" && len(parts) > 2 && c.width < widthForAllParts {
		parts = []string{parts[0], beam.Rest}
		partsOf = func(h pane.Hypothesis) []float64 { return []float64{h.Parts[0], h.Score - h.Parts[0]} }
	}
	last := text.Column{Title: "last action", Least: 11, Fills: true}
	if !strings.HasPrefix(beam.Round, "step") { // a round takes several actions, which matter more than the parts of a score
		last.Title, last.Least = "last actions", 24
	}
	l := listing{
		columns: slices.Concat(
			[]text.Column{{Title: "#", Right: true}, {}, last, {Title: "score", Right: true}},
			c.partColumns(parts), []text.Column{{Title: "from", Right: true, Drop: 2}}),
		count: len(beam.Hypotheses), selected: beam.Selected,
	}
	l.row = func(i int) []text.Line {
		h := beam.Hypotheses[i]
		action := text.Of(text.Plain, cmp.Or(strings.Join(h.Actions, " "), "(start)"))
		if h.Cut {
			action = text.Concat(text.Of(text.Bad, "cut "), action.Styled(text.Dim))
		}
		var from text.Line
		if h.From > 0 {
			from = text.Format(text.Dim, "%d", h.From)
		}
		return slices.Concat(
			[]text.Line{text.Format(text.Dim, "%d", h.Rank), pathMarks(h.Gold, h.Winning), action, c.figure(text.Strong, h.Score)},
			c.partCells(partsOf(h)), []text.Line{from})
	}
	aside := fmt.Sprintf("%d kept", beam.Kept)
	if beam.Pruned > 0 {
		aside += " · " + prose.Number(beam.Pruned) + " cut"
	}
	if !strings.HasPrefix(beam.Round, "step") {
		aside = "at " + beam.Round + " · " + aside
	}
	return drawing{title: "Beam", aside: aside, lines: c.list(l, c.height)}
}
