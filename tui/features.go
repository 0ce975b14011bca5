package tui

import (
	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/tui/internal/text"
)

func (c canvas) features(features pane.Features) drawing {
	d := drawing{title: features.Heading, aside: features.Action}
	if features.Versus != "" {
		d.aside += " vs " + features.Versus
	}
	if features.Versus != "" && len(d.title)+len(d.aside)+9 > c.width {
		d.aside = "vs " + features.Versus
	}
	if len(features.Features) == 0 {
		d.lines = text.Wrap(text.Dim, "None here.", c.width)
		return d
	}
	const widthForBoth = 72
	both := features.Versus != "" && c.width >= widthForBoth
	most := largest(features.Features, func(f pane.Feature) float64 { return f.Delta })
	l := listing{
		columns: []text.Column{
			{Title: "template", Least: 15}, {Title: "value", Least: 7, Fills: true},
			{Right: true, Drop: 2}, {Right: true, Drop: 2}, {Title: "weight", Right: true}, {Drop: 1},
		},
		count: len(features.Features), selected: features.Selected, untitled: !c.whole,
	}
	if both {
		l.columns[2].Title, l.columns[3].Title, l.untitled = features.Action, features.Versus, false
	}
	if l.untitled {
		l.columns[0].Title, l.columns[1].Title, l.columns[4].Title = "", "", ""
	} else if features.Versus != "" {
		l.columns[4].Title = "Δ"
	}
	l.row = func(i int) []text.Line {
		f := features.Features[i]
		row := []text.Line{text.Of(text.Plain, f.Template), text.Of(text.Strong, f.Value), nil, nil, signed(f.Delta), balance(f.Delta, most, min((c.width-42)/4, 8))}
		if both {
			row[2], row[3] = plainScore(f.Weight), plainScore(f.Versus)
		}
		return row
	}
	d.lines = c.list(l, c.height-1)
	if features.Sum == nil {
		return c.withLastLine(d, text.Of(text.Dim, " what log P loses without each"))
	}
	from, to := l.page(c.height - 1)
	var others text.Line
	if more := len(features.Features) - (to - from); more > 0 {
		rest := *features.Sum
		for _, f := range features.Features[from:to] {
			rest -= f.Delta
		}
		others = text.Concat(text.Format(text.Dim, " %d more ", more), signed(rest))
	}
	return c.withLastLine(d, text.Spread(others, text.Concat(text.Of(text.Strong, "sum "), signed(*features.Sum)), c.width))
}
