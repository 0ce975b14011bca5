package panes

import (
	"fmt"
	"path/filepath"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// These panes show what the training data does in cases like a mistake's.
var (
	precedentsPane = Pane{
		Name: pane.PrecedentsPane, Title: "Precedents",
		content: shows[pane.Precedents]{draw: Canvas.precedents, explain: explainPrecedent},
		opens:   true,
		hints:   fixedHints(keys.Enter.As("open the sentence")),
	}
	usagePane = Pane{
		Name: pane.UsagePane, Title: "Same words",
		content: shows[pane.Usage]{draw: Canvas.usage, explain: explainBracketing},
		opens:   true,
		hints:   fixedHints(keys.Enter.As("open an example")),
	}
)

// underReading puts a listing under the sentence that sums it up, if there is room for both.
func (c Canvas) underReading(aside, reading string, l Listing) Drawing {
	const leastRows = 3
	d := Drawing{Lines: text.Wrap(text.Strong, reading, c.Width)}
	if l.Count == 0 {
		return d
	}
	if c.Height-len(d.Lines) <= leastRows {
		d.Lines, l.Untitled = nil, true
	}
	d.Aside = aside
	return c.withListing(d, l)
}

// sideStyle tells what goes the parser's way from what goes the repair's.
func sideStyle(parsers, repairs bool) text.Style {
	switch {
	case parsers && !repairs:
		return text.Accent
	case repairs && !parsers:
		return text.Gold
	}
	return text.Plain
}

func explainPrecedent(precedents pane.Precedents, _ pane.Status) string {
	if precedents.Selected < 0 {
		return ""
	}
	p := precedents.Cases[precedents.Selected]
	return fmt.Sprintf("Gold takes %s here, in %s:%d. The stack is left of the bar.", p.Action, filepath.Base(p.File), p.Line)
}

func (c Canvas) precedents(precedents pane.Precedents) Drawing {
	stackWidth := c.Width * 3 / 10
	return c.underReading("by "+precedents.Network, precedents.Reading, Listing{
		Columns: []text.Column{
			{Title: "gold takes"}, {Title: "stack ▏queue", Least: stackWidth + 16, Fills: true},
			{Title: "file and line", Drop: 1}, {Title: "alike", Right: true, Drop: 2},
		},
		Count: len(precedents.Cases), Selected: precedents.Selected,
		Row: func(i int) []text.Line {
			p := precedents.Cases[i]
			return []text.Line{
				text.Of(sideStyle(p.Action == precedents.Taken, p.Action == precedents.Wanted), p.Action),
				concordance(p.Stack, p.Queue, stackWidth),
				placeIn(p.File, p.Line),
				text.Format(text.Dim, "%.2f", p.Similarity),
			}
		},
	})
}

// placeIn names a line of a file, with a long name cut short.
func placeIn(file string, line int) text.Line {
	const longestName = 14
	return text.Concat(text.Of(text.Dim, filepath.Base(file)).Clip(longestName), text.Format(text.Dim, ":%d", line))
}

func filesOf(way pane.Bracketing, most int) string {
	var files []string
	for _, file := range way.Files[:min(most, len(way.Files))] {
		files = append(files, fmt.Sprintf("%s in %s", prose.Number(file.Count), filepath.Base(file.File)))
	}
	if more := len(way.Files) - most; more > 0 {
		files = append(files, "the rest in "+prose.Count(more, "more file"))
	}
	return prose.List(files)
}

func explainBracketing(usage pane.Usage, _ pane.Status) string {
	if usage.Selected < 0 {
		return ""
	}
	way := usage.Ways[usage.Selected]
	return fmt.Sprintf("Training has this %s: %s.", prose.Count(way.Count, "time"), filesOf(way, 2))
}

func (c Canvas) usage(usage pane.Usage) Drawing {
	aside := ""
	if usage.ByTags {
		aside = "by tags"
	}
	return c.underReading(aside, usage.Reading, Listing{
		Columns: []text.Column{{Right: true}, {Least: 20}, {}, {Least: 12, Fills: true, Drop: 1}},
		Count:   len(usage.Ways), Selected: usage.Selected, Untitled: true,
		Row: func(i int) []text.Line {
			way, whose := usage.Ways[i], ""
			if way.Parsers {
				whose = "as the parse"
			} else if way.Repairs {
				whose = "as the repair"
			}
			style := sideStyle(way.Parsers, way.Repairs)
			return []text.Line{
				text.Of(text.Plain, prose.Number(way.Count)), text.Of(style, way.Text), text.Of(style, whose),
				text.Of(text.Dim, filesOf(way, 3)),
			}
		},
	})
}
