package tui

import (
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/tui/internal/text"
)

var verdictTitles = map[pane.Verdict]string{
	pane.Model: "model error", pane.Search: "search error", pane.Unreachable: "unreachable", pane.Unknown: "no rival found",
}

func (c canvas) why(why pane.Why) drawing {
	d := drawing{title: "Why: " + verdictTitles[why.Verdict], aside: string(why.Class)}
	if why.Count > 0 {
		d.aside = joinAsides(d.aside, fmt.Sprintf("bracket %d of %d", why.Number, why.Count))
	} else if why.Verdict == pane.Model {
		d.title = "Why: the model prefers it so"
	}
	return c.scrolled(d, whyLines(why, c.width), 0)
}

func whyLines(why pane.Why, width int) []text.Line {
	const nameWidth = 9
	lines := text.Wrap(text.Strong, why.Explanation, width)
	for _, detail := range why.Details {
		name := text.Of(text.Dim, detail.Name)
		for _, line := range text.Wrap(text.Plain, detail.Text, width-nameWidth) {
			lines, name = append(lines, text.Concat(name.Fit(nameWidth), line)), nil
		}
	}
	return lines
}

// shareBar draws one share of a margin, where there is room.
func (c canvas) shareBar(delta, most float64) text.Line {
	return balance(delta, most, min((c.width-56)/3, 8))
}

func whose(inRival bool, step int) text.Line {
	if inRival {
		return text.Format(text.Dim, "rival %d", step)
	}
	return text.Format(text.Dim, "winner %d", step)
}

const marginAside = "+ favours the winner"

func (c canvas) weights(weights pane.Weights) drawing {
	most := largest(weights.Features, func(f pane.FeatureShare) float64 { return f.Delta })
	return c.listed(paneTitle(pane.WeightsPane), marginAside, listing{
		columns: []text.Column{{Least: 24}, {Least: 10, Fills: true}, {Least: 12, Drop: 1}, {Drop: 2}, {Right: true}, {Drop: 3}},
		count:   len(weights.Features), selected: weights.Selected, untitled: true,
		row: func(i int) []text.Line {
			f := weights.Features[i]
			return []text.Line{text.Of(text.Plain, f.Template), text.Of(text.Strong, f.Value), text.Of(text.Plain, f.Action), whose(f.InRival, f.Step), signed(f.Delta), c.shareBar(f.Delta, most)}
		},
	})
}

func (c canvas) steps(steps pane.Steps) drawing {
	return c.listed(paneTitle(pane.StepsPane), marginAside, listing{
		columns: append([]text.Column{{Title: "#", Right: true}, {Title: "winner", Least: 12}, {Title: "rival", Least: 12, Fills: true}, {Title: "Δ", Right: true}}, c.partColumns(steps.Parts)...),
		count:   len(steps.Steps), selected: steps.Selected,
		row: func(i int) []text.Line {
			s := steps.Steps[i]
			return slices.Concat(
				[]text.Line{text.Format(text.Dim, "%d", s.Step), text.Of(text.Plain, s.Winner), text.Of(text.Plain, s.Rival), signed(s.Delta)},
				c.partCells(s.Parts))
		},
	})
}

func (c canvas) tokens(tokens pane.Tokens) drawing {
	most := largest(tokens.Tokens, func(t pane.TokenShare) float64 { return t.Delta })
	return c.listed(paneTitle(pane.TokensPane), marginAside, listing{
		columns: []text.Column{{}, {Least: 14, Fills: true}, {Least: 12, Drop: 2}, {Drop: 1}, {Right: true}, {Drop: 3}},
		count:   len(tokens.Tokens), selected: tokens.Selected, untitled: true,
		row: func(i int) []text.Line {
			t, before := tokens.Tokens[i], "at the end"
			if t.Before != "" {
				before = "before “" + t.Before + "”"
			}
			return []text.Line{text.Of(text.Dim, t.Scorer), text.Of(text.Plain, t.Token), text.Of(text.Dim, before), whose(t.InRival, t.Step), signed(t.Delta), c.shareBar(t.Delta, most)}
		},
	})
}
