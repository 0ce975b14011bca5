package panes

import (
	"cmp"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/tui/internal/text"
)

func (c Canvas) features(features pane.Features) Drawing {
	d := Drawing{Title: features.Heading, Aside: features.Action}
	if features.Versus != "" {
		d.Aside += " vs " + features.Versus
	}
	if features.Versus != "" && len(d.Title)+len(d.Aside)+9 > c.Width {
		d.Aside = "vs " + features.Versus
	}
	if len(features.Features) == 0 {
		d.Lines = text.Wrap(text.Dim, cmp.Or(features.Absent, "None here."), c.Width)
		return d
	}
	const widthForBoth = 72
	both := features.Versus != "" && c.Width >= widthForBoth
	most := largest(features.Features, func(f pane.Feature) float64 { return f.Delta })
	l := Listing{
		Columns: []text.Column{
			{Title: "template", Least: 15}, {Title: "value", Least: 7, Fills: true},
			{Right: true, Drop: 2}, {Right: true, Drop: 2}, {Title: "weight", Right: true}, {Drop: 1},
		},
		Count: len(features.Features), Selected: features.Selected, Untitled: !c.Whole,
	}
	if both {
		l.Columns[2].Title, l.Columns[3].Title, l.Untitled = features.Action, features.Versus, false
	}
	if l.Untitled {
		l.Columns[0].Title, l.Columns[1].Title, l.Columns[4].Title = "", "", ""
	} else if features.Versus != "" {
		l.Columns[4].Title = "Δ"
	}
	l.Row = func(i int) []text.Line {
		f := features.Features[i]
		bar := signedBar(f.Delta, most, min((c.Width-42)/4, 8))
		row := []text.Line{text.Of(text.Plain, f.Template), text.Of(text.Strong, f.Value), nil, nil, signed(f.Delta), bar}
		if both {
			row[2], row[3] = plainScore(f.Weight), plainScore(f.Versus)
		}
		return row
	}
	d.Lines = c.List(l, c.Height-1)
	if features.Sum == nil {
		return c.withLastLine(d, text.Of(text.Dim, " what log P loses without each"))
	}
	from, to := l.page(c.Height - 1)
	var others text.Line
	if more := len(features.Features) - (to - from); more > 0 {
		rest := *features.Sum
		for _, f := range features.Features[from:to] {
			rest -= f.Delta
		}
		others = text.Concat(text.Format(text.Dim, " %d more ", more), signed(rest))
	}
	sum := text.Concat(text.Of(text.Strong, "sum "), signed(*features.Sum))
	return c.withLastLine(d, text.Spread(others, sum, c.Width))
}

func (c Canvas) evidence(evidence pane.Evidence) Drawing {
	d := Drawing{
		Aside: strings.TrimSuffix(evidence.Template+" = "+evidence.Value, " = "),
		Lines: text.Wrap(text.Strong, evidence.Reading, c.Width),
	}
	if len(evidence.Firings) == 0 {
		return d
	}
	d.Lines = append(append(d.Lines, c.actionCounts(evidence.Actions)...), nil)
	l := Listing{
		Columns: []text.Column{
			{Title: "sentence", Right: true},
			{Title: "step", Right: true, Drop: 1},
			{Title: "gold takes"},
			{Least: 20, Fills: true},
		},
		Count:    len(evidence.Firings),
		Selected: evidence.Selected,
		Row: func(i int) []text.Line {
			f := evidence.Firings[i]
			return []text.Line{
				text.Format(text.Dim, "%d", f.Sentence),
				text.Format(text.Dim, "%d", f.Step),
				text.Of(text.Gold, f.Action),
				concordance(trees.Text(f.Tokens[:f.Next]), trees.Text(f.Tokens[f.Next:]), c.Width/4),
			}
		},
	}
	return c.withListing(d, l)
}

// actionCounts has a bar for each of the actions that gold takes most, and one for all the rest.
func (c Canvas) actionCounts(actions []pane.ActionCount) []text.Line {
	const longestBar = 30
	shown, total := max(2, c.Height/4), 0
	for _, action := range actions {
		total += action.Count
	}
	var rows [][]text.Line
	left := total
	for i, action := range actions[:min(shown, len(actions))] {
		name, count := text.Of(text.Gold, action.Action), action.Count
		if i == shown-1 && len(actions) > shown {
			name, count = text.Format(text.Dim, "%d others", len(actions)-i), left
		}
		left -= count
		rows = append(rows, []text.Line{
			text.Concat(text.Space(1), name),
			text.Of(text.Plain, prose.Number(count)),
			text.Format(text.Dim, "%.0f%%", 100*float64(count)/float64(total)),
			text.Repeat(text.Fresh, "■", longestBar*count/total),
		})
	}
	return text.Table([]text.Column{{}, {Right: true}, {Right: true}, {Least: 4, Drop: 1}}, rows, c.Width)[1:]
}

// concordance returns a sentence with the front of the queue at a fixed column, so that rows can be compared.
func concordance(stack, queue string, column int) text.Line {
	read := text.Of(text.Plain, stack+" ").Around(unbounded, column)
	return text.Concat(text.Space(column-read.Width()), read, text.Of(text.Accent, "▏"), text.Of(text.Plain, queue))
}
