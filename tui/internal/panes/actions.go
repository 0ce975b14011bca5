package panes

import (
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/text"
)

var actionsPane = Pane{
	Name: pane.ActionsPane, Title: "Next action",
	content: shows[pane.Actions]{
		draw:    Canvas.actions,
		explain: func(actions pane.Actions, _ pane.Status) string { return actions.Meaning },
	},
	opens: true,
	keys:  []Key{runs(forceKey, "force")},
	hints: fixedHints(keys.Enter.As("take it"), keys.Down, forceKey),
}

// forceKey forces the selected action in this pane. Elsewhere in the view it asks which.
var forceKey = keys.New("f").WithHint("f", "force")

func (c Canvas) actions(actions pane.Actions) Drawing {
	var d Drawing
	if len(actions.Candidates) == 0 {
		d.Lines = text.Wrap(text.Dim, "None: the derivation is complete.", c.Width)
		return d
	}
	if c.Plain {
		return c.actionBars(actions)
	}
	l := Listing{
		Columns: slices.Concat(
			[]text.Column{{}, {Title: "action", Least: 12, Fills: true}, {Title: "adds", Right: true}},
			c.partColumns(actions.Parts), []text.Column{{Title: "rank", Right: true, Drop: 100}}),
		Count: len(actions.Candidates), Selected: actions.Selected,
	}
	anySilent := false
	l.Row = func(i int) []text.Line {
		candidate := actions.Candidates[i]
		style, outcome := text.Dim, text.Of(text.Dim, "cut")
		if candidate.Kept {
			style, outcome = text.Plain, text.Of(text.Plain, "kept")
		}
		if candidate.Rank > 0 {
			outcome = text.Format(text.Plain, "%d", candidate.Rank)
		}
		parts := c.partCells(candidate.Parts)
		for part, silent := range candidate.Silent {
			if silent {
				parts[part], anySilent = text.Of(text.Dim, "■"), true
			}
		}
		return slices.Concat(
			[]text.Line{
				pathMarks(candidate.Gold, candidate.Winning),
				text.Of(style, candidate.Action),
				c.scoreCell(text.Strong, candidate.Adds),
			},
			parts,
			[]text.Line{outcome},
		)
	}
	const heightForLegend = 5
	if c.Height < heightForLegend {
		return c.listed("", l)
	}
	d.Aside, d.Lines = prose.Count(len(actions.Candidates), "legal action"), c.List(l, c.Height-1)
	return c.withLastLine(d, c.legend(anySilent))
}

// legend explains the marks of the Step view, as far as there is room.
func (c Canvas) legend(anySilent bool) text.Line {
	entries := []text.Fact{{Line: text.Concat(text.Of(text.Accent, "●"), text.Of(text.Dim, " winner"))}}
	if c.status.F1 != nil {
		gold := text.Concat(text.Of(text.Gold, "★"), text.Of(text.Dim, " gold"))
		entries = slices.Insert(entries, 0, text.Fact{Line: gold})
	}
	if anySilent {
		entries = append(entries, text.Fact{Line: text.Of(text.Dim, "■ silent")})
	}
	for entry := range strings.SplitSeq(c.status.Legend, "  ") {
		entries = append(entries, text.Fact{Line: text.Of(text.Dim, entry)})
	}
	const widthForWideGaps = 50
	return text.Concat(text.Space(1), text.FitFacts(entries, text.Space(1+min(1, c.Width/widthForWideGaps)), c.Width-1))
}
