package panes

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/text"
)

var corpusView = View{
	Name: pane.CorpusView, Title: "Corpus", WholeCorpus: true,
	arrange: arrangeCorpus,
	keys: keyGroup{"In Corpus", []Key{
		runs(otherSummaryKey, "summary +1"),
		runs(keys.Left, "summary -1"),
		runs(reasonsKey, "summary reasons"),
		{filterKey, editFilter},
		runs(sortKey, "sort"),
	}},
	hints: func(s State) []keys.Binding {
		return []keys.Binding{
			otherSummaryKey, keys.Down, keys.Enter, reasonsKey, filterKey, keys.NextPane, sortKey, unzoomHint(s),
			keys.NextView,
		}
	},
}

var (
	otherSummaryKey = keys.Right.WithHelp("→ ←", "show the next or previous summary").WithHint("←→", "summary")
	reasonsKey      = keys.New("r").WithHelp("r", "sum up the mistakes by reason").WithHint("r", "reasons")
	filterKey       = keys.New("f").WithHelp("f", "filter, as in label=NP len>=10").WithHint("f", "filter")
	sortKey         = keys.New("o").WithHelp("o", "sort the sentences another way").WithHint("o", "sort")
)

func editFilter(s State) Request {
	list, _ := s.Panes[pane.SentencesPane].(pane.Sentences)
	return Request{Prompt: "filter " + list.Filter}
}

func arrangeCorpus(s State, room Room) []Band {
	rows := 11
	if summary, ok := s.Panes[pane.SummaryPane].(pane.Summary); ok {
		rows = max(rows, len(summary.Rows))
	}
	top := min(rows+1+trim, room.Height*2/3)
	return []Band{
		band(top, slot(pane.SummaryPane, room.Width)),
		band(room.Height-top, slot(pane.SentencesPane, room.Width)),
	}
}

func explainSummary(summary pane.Summary) string {
	if at := summary.Selected; at >= 0 && summary.Rows[at].Place != nil {
		return "The suggestion " + summary.Rows[at].Place.Suggested.Text + ". " + summary.Rows[at].Place.Evidence
	}
	return "Press Enter to list the sentences behind a row."
}

// percentages are the summary columns that are not counts.
var percentages = []string{"%", "F1", "other F1", "LAS", "other LAS", "recall", "precision"}

func (c Canvas) summary(summary pane.Summary) Drawing {
	d := Drawing{Title: summary.Title, Aside: summary.Total}
	if c.Height < unbounded {
		d.Title = fmt.Sprintf("‹%d/%d› %s", summary.Number, summary.Count, summary.Title)
	}
	if len(summary.Rows) == 0 {
		empty := "None."
		if c.status.Progress.Task != "" {
			empty = "None so far."
		}
		d.Lines = text.Wrap(text.Dim, cmp.Or(summary.Empty, empty), c.Width)
		return d
	}
	d.Lines = text.Wrap(text.Plain, summary.Note, c.Width)
	if summary.Note == "" {
		d.Lines = nil
	}
	most := max(largest(summary.Rows, func(row pane.SummaryRow) float64 { return row.Share }), 1e-9)
	l := Listing{
		Columns:  []text.Column{{Title: summary.Columns[0], Least: 20}},
		Count:    len(summary.Rows),
		Selected: summary.Selected,
	}
	if c.status.Arcs { // a choice's name ends with its two ways
		l.Columns[0].Least = 42
	}
	for i, title := range summary.Columns[1:] {
		l.Columns = append(l.Columns, text.Column{Title: title, Right: true, Drop: i})
	}
	if summary.Rows[0].Training != "" {
		l.Columns = append(l.Columns, text.Column{Title: "in training", Right: true, Drop: 1})
	}
	l.Columns = append(l.Columns, text.Column{Least: 4, Drop: 100})
	l.Row = func(i int) []text.Line {
		row := summary.Rows[i]
		cells := []text.Line{text.Of(text.Plain, row.Name)}
		for j, value := range row.Values {
			cell := text.Of(text.Plain, prose.Number(int(value)))
			if slices.Contains(percentages, summary.Columns[j+1]) {
				cell = text.Format(text.Plain, "%.1f", value)
			}
			cells = append(cells, cell)
		}
		if row.Training != "" {
			cells = append(cells, text.Of(text.Dim, row.Training))
		}
		bar := math.Round(row.Share / most * float64(min(c.Width-52, 40)))
		return append(cells, text.Repeat(text.Fresh, "■", int(bar)))
	}
	return c.withListing(d, l)
}

func explainFirstError(list pane.Sentences) string {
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
