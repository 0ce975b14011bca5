package tui

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// percentages are the summary columns that are not counts.
var percentages = []string{"%", "F1", "other F1", "recall", "precision"}

func (c canvas) summary(summary pane.Summary) drawing {
	d := drawing{title: summary.Title, aside: summary.Total}
	if c.height < unbounded {
		d.title = fmt.Sprintf("‹%d/%d› %s", summary.Number, summary.Count, summary.Title)
	}
	if len(summary.Rows) == 0 {
		empty := "None."
		if c.status.Progress.Task != "" {
			empty = "None so far."
		}
		d.lines = text.Wrap(text.Dim, cmp.Or(summary.Empty, empty), c.width)
		return d
	}
	most := max(largest(summary.Rows, func(row pane.SummaryRow) float64 { return row.Share }), 1e-9)
	l := listing{columns: []text.Column{{Title: summary.Columns[0], Least: 20}}, count: len(summary.Rows), selected: summary.Selected}
	for i, title := range summary.Columns[1:] {
		l.columns = append(l.columns, text.Column{Title: title, Right: true, Drop: i})
	}
	l.columns = append(l.columns, text.Column{Least: 4, Drop: 100})
	l.row = func(i int) []text.Line {
		row := summary.Rows[i]
		cells := []text.Line{text.Of(text.Plain, row.Name)}
		for j, value := range row.Values {
			cell := text.Of(text.Plain, prose.Number(int(value)))
			if slices.Contains(percentages, summary.Columns[j+1]) {
				cell = text.Format(text.Plain, "%.1f", value)
			}
			cells = append(cells, cell)
		}
		return append(cells, text.Repeat(text.Fresh, "■", int(math.Round(row.Share/most*float64(min(c.width-52, 40))))))
	}
	return c.listed(d.title, d.aside, l)
}

func (c canvas) sentences(list pane.Sentences) drawing {
	aside := joinAsides(list.Filter, "by "+list.Sort)
	if len(list.Sentences) == 0 {
		return drawing{title: "Sentences", aside: aside, lines: text.Wrap(text.Dim, "No sentence passes the filter, so far. Press f to change it.", c.width)}
	}
	l := listing{
		columns: []text.Column{{Title: "#", Right: true}, {Title: "F1", Right: true}, {Right: true}, {Title: "wrong", Right: true}, {Title: "words", Right: true, Drop: 1}, {Least: 24, Fills: true}},
		count:   len(list.Sentences), selected: list.Selected,
	}
	if list.Against != "" {
		l.columns[2].Title = "other"
	}
	l.row = func(i int) []text.Line {
		s := list.Sentences[i]
		f1, wrong := percent(s.F1), text.Line(nil)
		if !s.Parsed {
			f1 = text.Of(text.Dim, "…")
		}
		if s.Errors > 0 {
			wrong = text.Format(text.Bad, "%d", s.Errors)
		}
		span := trees.Span{}
		if s.First != nil && list.Filter != "" {
			span = s.First.Span
		}
		return []text.Line{text.Format(text.Dim, "%d", s.Number), f1, percent(s.OtherF1), wrong, text.Format(text.Dim, "%d", s.Length), excerpt(s.Tokens, span)}
	}
	return c.listed("Sentences", aside, l)
}

// excerpt returns a sentence from a little before a span, which it puts in brackets.
func excerpt(tokens []trees.Token, span trees.Span) text.Line {
	const before, most = 3, 40
	words := func(start, end int) string {
		end = min(end, len(tokens))
		return prose.Words(tokens, trees.Span{Start: min(start, end), End: end}, most)
	}
	if span == (trees.Span{}) {
		return text.Of(text.Plain, words(0, most))
	}
	lead := words(max(0, span.Start-before), span.Start)
	if span.Start > before {
		lead = "… " + lead
	}
	inside := "[" + words(span.Start, span.End) + "]"
	return text.Join(text.Space(1), text.Of(text.Plain, lead), text.Of(text.Gold, inside), text.Of(text.Plain, words(span.End, span.End+most)))
}
