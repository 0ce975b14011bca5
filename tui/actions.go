package tui

import (
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/tui/internal/text"
)

func (c canvas) actions(actions pane.Actions) drawing {
	d := drawing{title: "Next action"}
	if len(actions.Candidates) == 0 {
		d.lines = text.Wrap(text.Dim, "None: the derivation is complete.", c.width)
		return d
	}
	l := listing{
		columns: slices.Concat(
			[]text.Column{{}, {Title: "action", Least: 12, Fills: true}, {Title: "adds", Right: true}},
			c.partColumns(actions.Parts), []text.Column{{Title: "rank", Right: true, Drop: 100}}),
		count: len(actions.Candidates), selected: actions.Selected,
	}
	waits := false
	l.row = func(i int) []text.Line {
		candidate := actions.Candidates[i]
		style, fate := text.Dim, text.Of(text.Dim, "cut")
		if candidate.Kept {
			style, fate = text.Plain, text.Of(text.Plain, "kept")
		}
		if candidate.Rank > 0 {
			fate = text.Format(text.Plain, "%d", candidate.Rank)
		}
		parts := c.partCells(candidate.Parts)
		for part, silent := range candidate.Silent {
			if silent {
				parts[part], waits = text.Of(text.Dim, "■"), true
			}
		}
		return slices.Concat(
			[]text.Line{pathMarks(candidate.Gold, candidate.Winning), text.Of(style, candidate.Action), c.figure(text.Strong, candidate.Adds)},
			parts, []text.Line{fate})
	}
	const heightForLegend = 5
	if c.height < heightForLegend {
		return c.listed(d.title, "", l)
	}
	d.aside, d.lines = prose.Count(len(actions.Candidates), "legal action"), c.list(l, c.height-1)
	return c.withLastLine(d, c.legend(waits))
}

// legend explains the marks of the Step view, as far as there is room.
func (c canvas) legend(waits bool) text.Line {
	entries := []fact{{line: text.Concat(text.Of(text.Accent, "●"), text.Of(text.Dim, " winner"))}}
	if c.status.F1 != nil {
		entries = slices.Insert(entries, 0, fact{line: text.Concat(text.Of(text.Gold, "★"), text.Of(text.Dim, " gold"))})
	}
	if waits {
		entries = append(entries, fact{line: text.Of(text.Dim, "■ silent")})
	}
	for entry := range strings.SplitSeq(c.status.Legend, "  ") {
		entries = append(entries, fact{line: text.Of(text.Dim, entry)})
	}
	const widthForWideGaps = 50
	return text.Concat(text.Space(1), fitted(entries, text.Space(1+min(1, c.width/widthForWideGaps)), c.width-1))
}

// withLastLine puts a line at the bottom of the canvas, or after the rest if it has no bottom.
func (c canvas) withLastLine(d drawing, last text.Line) drawing {
	for len(d.lines) < c.height-1 && c.height < unbounded {
		d.lines = append(d.lines, nil)
	}
	d.lines = append(d.lines, last)
	return d
}
