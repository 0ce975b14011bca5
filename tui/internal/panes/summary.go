package panes

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/text"
)

var summaryPane = Pane{
	Name: pane.SummaryPane, Title: "Summary",
	content: shows[pane.Summary]{
		draw:    Canvas.summary,
		explain: explainSummary,
	},
	opens: true,
}

func explainSummary(summary pane.Summary, _ pane.Status) string {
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
