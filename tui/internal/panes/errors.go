package panes

import (
	"cmp"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/gloss"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/text"
)

var errorsPane = Pane{
	Name: pane.ErrorsPane, Title: "Errors",
	content: shows[pane.Errors]{
		draw:    Canvas.errors,
		explain: explainError,
		height:  func(list pane.Errors) int { return len(list.Errors) + 1 },
	},
	opens: true,
	hints: fixedHints(keys.Enter.As("why")),
}

func explainError(list pane.Errors, _ pane.Status) string {
	e := list.Errors[list.Selected]
	return e.Cause + "." + cmp.Or(explainMendedAt(list), " "+e.Label+" is "+gloss.Label(e.Label)+".")
}

func errorMark(e why.Error) pane.Mark {
	switch {
	case e.Kind == why.Missing:
		return pane.Missing
	case e.Crossing:
		return pane.Crossing
	}
	return pane.Extra
}

func bracketLine(e why.Error) text.Line {
	mark := errorMark(e)
	return text.Of(markStyles[mark], pane.Glyphs[mark]+e.Label)
}

// wordsOf spells out more of a bracket's words than it comes with, where there is room.
func (c Canvas) wordsOf(e why.Error) string {
	const otherColumns, perWord, least = 46, 7, 7
	if most := (c.Width - otherColumns) / perWord; most > least && c.Height < unbounded {
		return trees.Excerpt(c.status.Tokens, e.Span, most)
	}
	return e.Words
}

func (c Canvas) errors(list pane.Errors) Drawing {
	l := Listing{
		Columns: []text.Column{{Least: 17}, {Drop: 1}, {}, {Drop: 2}, {Least: 12, Fills: true}},
		Count:   len(list.Errors), Selected: list.Selected, Untitled: true,
	}
	if list.MendedAt != nil {
		l.Columns = append(l.Columns, text.Column{Right: true})
	}
	top, _ := l.page(c.Height)
	l.Row = func(i int) []text.Line {
		e := list.Errors[i]
		class := text.Of(text.Strong, string(e.Class))
		if i > top && list.Errors[i-1].Mistake == e.Mistake {
			class = text.Of(text.Dim, " └ same mistake")
		}
		mark := errorMark(e)
		row := []text.Line{
			class,
			text.Of(markStyles[mark], string(mark)),
			bracketLine(e),
			text.Format(text.Dim, "%d-%d", e.Start, e.End),
			text.Of(text.Plain, c.wordsOf(e)),
		}
		if list.MendedAt != nil {
			row = append(row, mendedAt(list.MendedAt[i]))
		}
		return row
	}
	mistakes := list.Errors[len(list.Errors)-1].Mistake
	return c.listed(prose.Count(len(list.Errors), "bracket")+", "+prose.Count(mistakes, "mistake"), l)
}
