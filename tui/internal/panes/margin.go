package panes

import (
	"slices"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// These panes split the margin between the winner and its rival, each in its own way.
var (
	weightsPane = marginPane(pane.WeightsPane, "By feature", Canvas.weights)
	stepsPane   = marginPane(pane.StepsPane, "By step", Canvas.steps)
	tokensPane  = marginPane(pane.TokensPane, "By token", Canvas.tokens)
)

func marginPane[T pane.Content](name pane.Name, title string, draw func(Canvas, T) Drawing) Pane {
	return Pane{
		Name: name, Title: title,
		content: shows[T]{draw: draw},
		opens:   true,
		hints:   fixedHints(keys.Enter.As("go to it")),
	}
}

// shareBar draws one share of a margin, where there is room.
func (c Canvas) shareBar(delta, most float64) text.Line {
	return signedBar(delta, most, min((c.Width-56)/3, 8))
}

func stepOf(inRival bool, step int) text.Line {
	if inRival {
		return text.Format(text.Dim, "rival %d", step)
	}
	return text.Format(text.Dim, "winner %d", step)
}

const marginAside = "+ favours the winner"

func (c Canvas) weights(weights pane.Weights) Drawing {
	most := largest(weights.Features, func(f pane.FeatureShare) float64 { return f.Delta })
	return c.listed(marginAside, Listing{
		Columns: []text.Column{
			{Least: 24},
			{Least: 10, Fills: true},
			{Least: 12, Drop: 1},
			{Drop: 2},
			{Right: true},
			{Drop: 3},
		},
		Count:    len(weights.Features),
		Selected: weights.Selected,
		Untitled: true,
		Row: func(i int) []text.Line {
			f := weights.Features[i]
			return []text.Line{
				text.Of(text.Plain, f.Template),
				text.Of(text.Strong, f.Value),
				text.Of(text.Plain, f.Action),
				stepOf(f.InRival, f.Step),
				signed(f.Delta),
				c.shareBar(f.Delta, most),
			}
		},
	})
}

func (c Canvas) steps(steps pane.Steps) Drawing {
	return c.listed(marginAside, Listing{
		Columns: append(
			[]text.Column{
				{Title: "#", Right: true},
				{Title: "winner", Least: 12},
				{Title: "rival", Least: 12, Fills: true},
				{Title: "Δ", Right: true},
			},
			c.partColumns(steps.Parts)...),
		Count:    len(steps.Steps),
		Selected: steps.Selected,
		Row: func(i int) []text.Line {
			s := steps.Steps[i]
			return slices.Concat(
				[]text.Line{
					text.Format(text.Dim, "%d", s.Step),
					text.Of(text.Plain, s.Winner),
					text.Of(text.Plain, s.Rival),
					signed(s.Delta),
				},
				c.partCells(s.Parts),
			)
		},
	})
}

func (c Canvas) tokens(tokens pane.Tokens) Drawing {
	most := largest(tokens.Tokens, func(t pane.TokenShare) float64 { return t.Delta })
	return c.listed(marginAside, Listing{
		Columns: []text.Column{{}, {Least: 14, Fills: true}, {Least: 12, Drop: 2}, {Drop: 1}, {Right: true}, {Drop: 3}},
		Count:   len(tokens.Tokens), Selected: tokens.Selected, Untitled: true,
		Row: func(i int) []text.Line {
			t, before := tokens.Tokens[i], "at the end"
			if t.Before != "" {
				before = "before “" + t.Before + "”"
			}
			return []text.Line{
				text.Of(text.Dim, t.Scorer),
				text.Of(text.Plain, t.Token),
				text.Of(text.Dim, before),
				stepOf(t.InRival, t.Step),
				signed(t.Delta),
				c.shareBar(t.Delta, most),
			}
		},
	})
}
