package panes

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/sessions/gloss"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// These panes split the margin between the parse and the other reading, each in its own way.
var (
	weightsPane = marginPane(pane.WeightsPane, "By feature", shows[pane.Weights]{draw: Canvas.weights, explain: explainWeight})
	stepsPane   = marginPane(pane.StepsPane, "By step", shows[pane.Steps]{draw: Canvas.steps, explain: explainStepShare})
	tokensPane  = marginPane(pane.TokensPane, "By token", shows[pane.Tokens]{draw: Canvas.tokens, explain: explainTokenShare})
)

func marginPane(name pane.Name, title string, content content) Pane {
	return Pane{Name: name, Title: title, content: content, opens: true, hints: fixedHints(keys.Enter.As("go to it"))}
}

// favours says whom a share of the margin favours, and by how much.
func favours(delta float64, other string) string {
	if delta < 0 {
		return fmt.Sprintf("favours %s by %.2f", other, -delta)
	}
	return fmt.Sprintf("favours the parse by %.2f", delta)
}

func explainWeight(weights pane.Weights, _ pane.Status) string {
	f := weights.Features[weights.Selected]
	if f.Template == why.LengthTemplate {
		return "One derivation is shorter, and idles until the other ends. That " + favours(f.Delta, weights.Other) + "."
	}
	return fmt.Sprintf("That %s %s.", gloss.Feature(f.Template, f.Value), favours(f.Delta, weights.Other))
}

func explainStepShare(steps pane.Steps, _ pane.Status) string {
	s := steps.Steps[steps.Selected]
	const text = "At step %d the parser takes %s and %s takes %s, which %s."
	return fmt.Sprintf(text, s.Step, cmp.Or(s.Winner, "nothing"), steps.Other, cmp.Or(s.Rival, "nothing"), favours(s.Delta, steps.Other))
}

func explainTokenShare(tokens pane.Tokens, _ pane.Status) string {
	t := tokens.Tokens[tokens.Selected]
	if t.Token == why.OtherTokens {
		return "The rest of " + t.Scorer + "'s tokens cost next to nothing, or the same in both derivations."
	}
	const text = "%s charges %s %.2f to %s."
	return fmt.Sprintf(text, t.Scorer, whose(t.InRival, tokens.Other), math.Abs(t.Delta), gloss.Token(t.Token))
}

func whose(inOther bool, other string) string {
	if inOther {
		return other
	}
	return "the parse"
}

// shareBar draws one share of a margin, where there is room.
func (c Canvas) shareBar(delta, most float64) text.Line {
	return signedBar(delta, most, min((c.Width-56)/3, 8))
}

func stepOf(derivation string, step int) text.Line {
	return text.Format(text.Dim, "%s %d", strings.TrimPrefix(derivation, "the "), step)
}

const marginAside = "+ favours the parse"

func (c Canvas) weights(weights pane.Weights) Drawing {
	most := largest(weights.Features, func(f why.FeatureShare) float64 { return f.Delta })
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
				stepOf(whose(f.InRival, weights.Other), f.Step),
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
				{Title: "the parser", Least: 12},
				{Title: steps.Other, Least: 12, Fills: true},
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
	most := largest(tokens.Tokens, func(t why.TokenShare) float64 { return t.Delta })
	return c.listed(marginAside, Listing{
		Columns: []text.Column{{}, {Least: 14, Fills: true}, {Least: 12, Drop: 2}, {Drop: 1}, {Right: true}, {Drop: 3}},
		Count:   len(tokens.Tokens), Selected: tokens.Selected, Untitled: true,
		Row: func(i int) []text.Line {
			t, before := tokens.Tokens[i], "at the end"
			step := stepOf(whose(t.InRival, tokens.Other), t.Step)
			if t.Token == why.OtherTokens {
				before, step = "", nil
			} else if t.Before != "" {
				before = "before “" + t.Before + "”"
			}
			return []text.Line{
				text.Of(text.Dim, t.Scorer),
				text.Of(text.Plain, t.Token),
				text.Of(text.Dim, before),
				step,
				signed(t.Delta),
				c.shareBar(t.Delta, most),
			}
		},
	})
}
