package panes

import (
	"cmp"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/text"
)

var featuresPane = Pane{
	Name: pane.FeaturesPane, Title: "Features",
	content: shows[pane.Features]{
		draw:    Canvas.features,
		explain: func(features pane.Features, _ pane.Status) string { return features.Meaning },
	},
	opens: true,
	hints: fixedHints(keys.Enter.As("evidence"), keys.Down, versusKey),
}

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
