package panes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/gloss"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/text"
)

var beamPane = Pane{
	Name: pane.BeamPane, Title: "Beam",
	content: shows[pane.Beam]{draw: Canvas.beam, explain: explainHypothesis},
}

// explainHypothesis says how the selected score stands against the best, or the runner-up.
func explainHypothesis(beam pane.Beam, _ pane.Status) string {
	h := beam.Hypotheses[beam.Selected]
	total := twoDecimals(h.Score)
	switch {
	case len(h.Actions) == 0:
		return "Every derivation starts with a score of 0, and each action adds to it."
	case len(beam.Hypotheses) == 1:
		return fmt.Sprintf("Its actions so far add up to %s, and it has no rival yet.", total)
	case beam.Selected == 0:
		second := beam.Hypotheses[1]
		return fmt.Sprintf("Its actions so far add up to %s, which leads the beam by %.2f%s.",
			total, h.Score-second.Score, chiefPart(beam.Parts, h.Parts, second.Parts))
	}
	best := beam.Hypotheses[0]
	return fmt.Sprintf("Its actions so far add up to %s, which trails the best by %.2f%s.",
		total, best.Score-h.Score, chiefPart(beam.Parts, best.Parts, h.Parts))
}

// chiefPart names the part that does most to put one score ahead of another.
func chiefPart(names []string, ahead, behind []float64) string {
	if len(names) < 2 {
		return ""
	}
	chief := 0
	for i := range names {
		if ahead[i]-behind[i] > ahead[chief]-behind[chief] {
			chief = i
		}
	}
	return ", chiefly through " + gloss.Part(names[chief])
}

func (c Canvas) beam(beam pane.Beam) Drawing {
	parts, partsOf := beam.Parts, func(h pane.Hypothesis) []float64 { return h.Parts }
	const widthForAllParts = 58
	if beam.Rest != "" && len(parts) > 2 && c.Width < widthForAllParts {
		parts = []string{parts[0], beam.Rest}
		partsOf = func(h pane.Hypothesis) []float64 { return []float64{h.Parts[0], h.Score - h.Parts[0]} }
	}
	last := text.Column{Title: "last action", Least: 11, Fills: true}
	// A round that is not one step takes several actions, which matter more than the parts of a score.
	if !strings.HasPrefix(beam.Round, "step") {
		last.Title, last.Least = "last actions", 24
	}
	l := Listing{
		Columns: slices.Concat(
			[]text.Column{{Title: "#", Right: true}, {}, last, {Title: "score", Right: true}},
			c.partColumns(parts), []text.Column{{Title: "from", Right: true, Drop: 2}}),
		Count: len(beam.Hypotheses), Selected: beam.Selected,
	}
	const fixedColumns, perPart, leastForStack = 40, 8, 20
	stackRoom := c.Width - fixedColumns - perPart*len(c.partColumns(parts)) - max(last.Least-14, 0)
	withStacks := stackRoom >= leastForStack && c.Height < unbounded && beam.Hypotheses[0].Stack != nil
	if withStacks {
		l.Columns[2].Fills = false
		l.Columns = append(l.Columns, text.Column{Title: "stack", Least: leastForStack / 2, Fills: true})
	}
	l.Row = func(i int) []text.Line {
		h := beam.Hypotheses[i]
		action := text.Of(text.Plain, cmp.Or(strings.Join(h.Actions, " "), "(start)"))
		if h.Cut {
			action = text.Concat(text.Of(text.Bad, "cut "), action.Styled(text.Dim))
		}
		var from text.Line
		if h.From > 0 {
			from = text.Format(text.Dim, "%d", h.From)
		}
		row := slices.Concat(
			[]text.Line{
				text.Format(text.Dim, "%d", h.Rank),
				pathMarks(h.Gold, h.Winning),
				action,
				c.scoreCell(text.Strong, h.Score),
			},
			c.partCells(partsOf(h)),
			[]text.Line{from},
		)
		if withStacks {
			row = append(row, stackInLabels(h.Stack, stackRoom))
		}
		return row
	}
	aside := fmt.Sprintf("%d kept", beam.Kept)
	if beam.Pruned > 0 {
		aside += " · " + prose.Number(beam.Pruned) + " cut"
	}
	if !strings.HasPrefix(beam.Round, "step") {
		aside = "at " + beam.Round + " · " + aside
	}
	return Drawing{Aside: aside, Lines: c.List(l, c.Height)}
}

// stackInLabels writes each phrase of a stack as its label, and each word as itself, with the top in view.
func stackInLabels(stack []*pane.Node, width int) text.Line {
	items := make([]text.Line, len(stack))
	for i, item := range stack {
		label, style := nodeLabel(item)
		items[i] = text.Of(style, cmp.Or(item.Word, label))
	}
	return text.Join(text.Space(1), items...).Around(unbounded, width)
}
