package panes

import (
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/tui/internal/text"
)

var sentencesPane = Pane{
	Name: pane.SentencesPane, Title: "Sentences",
	content: shows[pane.Sentences]{draw: Canvas.sentences, explain: explainFirstError},
	opens:   true,
}

func explainFirstError(list pane.Sentences, _ pane.Status) string {
	if list.Selected < 0 || list.Sentences[list.Selected].First == nil {
		return ""
	}
	return list.Sentences[list.Selected].First.Cause + "."
}

func (c Canvas) sentences(list pane.Sentences) Drawing {
	aside := JoinAsides(list.Filter, "by "+list.Sort)
	if len(list.Sentences) == 0 {
		const none = "No sentence passes the filter, so far. Press f to change it."
		return Drawing{Aside: aside, Lines: text.Wrap(text.Dim, none, c.Width)}
	}
	l := Listing{
		Columns: []text.Column{
			{Title: "#", Right: true},
			{Title: c.status.Worded("F1"), Right: true},
			{Right: true},
			{Title: "wrong", Right: true},
			{Title: "words", Right: true, Drop: 1},
			{Least: 24, Fills: true},
		},
		Count:    len(list.Sentences),
		Selected: list.Selected,
	}
	if list.Against != "" {
		l.Columns[2].Title = "other"
	}
	l.Row = func(i int) []text.Line {
		s := list.Sentences[i]
		f1, wrong := Percent(s.F1), text.Line(nil)
		if !s.Parsed {
			f1 = text.Of(text.Dim, "…")
		}
		if s.Errors > 0 {
			wrong = text.Format(text.Bad, "%d", s.Errors)
		}
		span := s.Place
		if s.Right {
			wrong = text.Of(text.Good, "right")
		} else if s.First != nil && list.Filter != "" && span.Len() == 0 {
			span = s.First.Span
		}
		return []text.Line{
			text.Format(text.Dim, "%d", s.Number),
			f1,
			Percent(s.OtherF1),
			wrong,
			text.Format(text.Dim, "%d", s.Length),
			excerpt(s.Tokens, span),
		}
	}
	return c.listed(aside, l)
}

// excerpt returns a sentence from a little before a span, which it puts in brackets.
func excerpt(tokens []trees.Token, span trees.Span) text.Line {
	const before, most = 3, 40
	words := func(start, end int) string {
		end = min(end, len(tokens))
		return trees.Excerpt(tokens, trees.Span{Start: min(start, end), End: end}, most)
	}
	if span == (trees.Span{}) {
		return text.Of(text.Plain, words(0, most))
	}
	lead := words(max(0, span.Start-before), span.Start)
	if span.Start > before {
		lead = "… " + lead
	}
	inside := "[" + words(span.Start, span.End) + "]"
	return text.Join(
		text.Space(1),
		text.Of(text.Plain, lead),
		text.Of(text.Gold, inside),
		text.Of(text.Plain, words(span.End, span.End+most)),
	)
}
