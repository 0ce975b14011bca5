package panes

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/gloss"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// These panes split the margin between the parse and the other reading, each in its own way.

// favours says whom a share of the margin favours, and by how much.
func favours(delta float64, other string) string {
	if delta < 0 {
		return fmt.Sprintf("favours %s by %.2f", other, -delta)
	}
	return fmt.Sprintf("favours the parse by %.2f", delta)
}

func explainWeight(weights pane.Weights) string {
	f := weights.Features[weights.Selected]
	if f.Template == why.LengthTemplate {
		return "One derivation is shorter, and idles until the other ends. That " + favours(f.Delta, weights.Other) + "."
	}
	return fmt.Sprintf("That %s %s.", gloss.Feature(f.Template, f.Value), favours(f.Delta, weights.Other))
}

func explainStepShare(steps pane.Steps) string {
	s := steps.Steps[steps.Selected]
	const text = "At step %d the parser takes %s and %s takes %s, which %s."
	return fmt.Sprintf(text, s.Step, cmp.Or(s.Winner, "nothing"), steps.Other, cmp.Or(s.Rival, "nothing"), favours(s.Delta, steps.Other))
}

func explainTokenShare(tokens pane.Tokens) string {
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

func explainWord(influence pane.Influence) string {
	row := influence.Words[influence.Selected]
	if !row.Measured {
		return fmt.Sprintf("“%s” is tagged as %s.", row.Word, gloss.Tag(row.Tag))
	}
	hidden, delta := "“"+row.Word+"”", row.Delta
	if math.Abs(row.TagDelta) > math.Abs(delta) {
		hidden, delta = "the tag of "+hidden, row.TagDelta
	}
	favoured := influence.For
	if delta < 0 {
		favoured = influence.Against
	}
	return fmt.Sprintf("Hiding %s from the networks costs %s %.2f. It is tagged as %s.", hidden, favoured, math.Abs(delta), gloss.Tag(row.Tag))
}

func (c Canvas) influence(influence pane.Influence) Drawing {
	measured := slices.ContainsFunc(influence.Words, func(row why.WordRow) bool { return row.Measured })
	most := largest(influence.Words, func(row why.WordRow) float64 { return row.Delta })
	var d Drawing
	if influence.Note != "" {
		d.Lines = text.Wrap(text.Dim, influence.Note, c.Width)
	}
	if measured {
		d.Aside = JoinAsides("+ for "+influence.For, "− for "+influence.Against)
		d.Lines = append(d.Lines, c.shadedSentence(influence, most)...)
	}
	l := Listing{
		Columns: []text.Column{
			{Title: "#", Right: true, Drop: 4}, {Title: "word", Least: 10}, {Title: "word Δ", Right: true}, {Drop: 5},
			{Title: "tag"}, {Title: "tag Δ", Right: true}, {Title: "second tag", Drop: 1}, {Title: "in training", Right: true, Drop: 2},
			{Fills: true, Drop: 3},
		},
		Count: len(influence.Words), Selected: influence.Selected,
		Row: func(i int) []text.Line { return c.wordCells(influence.Words[i], most) },
	}
	return c.withListing(d, l)
}

func (c Canvas) wordCells(row why.WordRow, most float64) []text.Line {
	var delta, bar, tagDelta, second, gold text.Line
	if row.Measured {
		delta, bar, tagDelta = signed(row.Delta), c.shareBar(row.Delta, most), signed(row.TagDelta)
	}
	if style := text.Dim; row.RunnerUp != "" {
		if row.Doubtful {
			style = text.Plain
		}
		second = text.Format(style, "%s (−%.0f)", row.RunnerUp, row.TagMargin)
	}
	if row.GoldTag != "" && row.GoldTag != row.Tag {
		gold = text.Of(text.Gold, "gold has "+row.GoldTag)
	}
	var uses text.Line
	if row.Uses >= 0 {
		uses = text.Of(text.Dim, prose.Number(row.Uses))
	}
	return []text.Line{
		text.Format(text.Dim, "%d", row.Position), text.Of(text.Strong, row.Word), delta, bar,
		text.Of(text.Plain, row.Tag), tagDelta, second, uses, gold,
	}
}

// shadedSentence writes the sentence with each word as strong as its influence, which its signs show too.
// If room is short, it keeps the lines that hold the selected word.
func (c Canvas) shadedSentence(influence pane.Influence, most float64) []text.Line {
	words := make([]text.Line, len(influence.Words))
	for _, row := range influence.Words {
		words[row.Position] = shadedWord(row, most)
	}
	lines, selectedLine := []text.Line{nil}, 0
	for position, word := range words {
		if last := lines[len(lines)-1]; last != nil && last.Width()+1+word.Width() > c.Width {
			lines = append(lines, nil)
		}
		last := len(lines) - 1
		if lines[last] = text.Join(text.Space(1), lines[last], word); position == influence.Words[influence.Selected].Position {
			selectedLine = last
		}
	}
	shown := max(1, c.Height/3)
	from := max(0, min(selectedLine-shown/2, len(lines)-shown))
	return lines[from:min(from+shown, len(lines))]
}

func shadedWord(row why.WordRow, most float64) text.Line {
	const faint, strong = 0.15, 0.5
	style, sign := text.Good, "+"
	if row.Delta < 0 {
		style, sign = text.Bad, "−"
	}
	switch size := math.Abs(row.Delta); {
	case size <= faint*most:
		return text.Of(text.Dim, row.Word)
	case size < strong*most:
		return text.Concat(text.Of(text.Plain, row.Word), text.Of(style, sign))
	}
	return text.Concat(text.Of(style, row.Word), text.Of(style, sign+sign))
}

func (c Canvas) changes(changes pane.Changes) Drawing {
	return c.listed("“"+changes.Word+"”", Listing{
		Columns: []text.Column{{}, {Least: 10, Fills: true}},
		Count:   len(changes.Changes), Selected: changes.Selected, Untitled: true,
		Row: func(i int) []text.Line {
			change := changes.Changes[i]
			return []text.Line{text.Of(text.Strong, ":"+change.Command), text.Of(text.Plain, change.About)}
		},
	})
}
