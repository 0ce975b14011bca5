package panes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/text"
)

func explainParse(nbest pane.NBest) string {
	at := nbest.Selected
	winner := nbest.Parses[0]
	if at <= 0 {
		return fmt.Sprintf("Parse 1 is the winner: its actions add up to the highest score, %.2f.", winner.Score)
	}
	return fmt.Sprintf("Parse %d scores %.2f less than the winner%s.",
		at+1, winner.Score-nbest.Parses[at].Score, chiefPart(nbest.Parts, winner.Parts, nbest.Parses[at].Parts))
}

func (c Canvas) nbest(nbest pane.NBest) Drawing {
	columns, aside := []text.Column{{Title: "#", Right: true}, {Title: "score", Right: true}, {Right: true}}, ""
	if c.status.F1 != nil {
		columns[2].Title = c.status.Worded("F1")
	}
	rerankers := len(nbest.Parses[0].Reranked)
	if c.Plain {
		rerankers = 0
	}
	for _, r := range nbest.Parses[0].Reranked[:rerankers] {
		columns = append(columns, text.Column{Title: "+" + r.Name, Right: true}, text.Column{Title: "→#", Right: true})
		aside = "r: what " + r.Name + " read"
	}
	columns = slices.Concat(columns, c.partColumns(nbest.Parts), []text.Column{{Least: 30, Drop: 100}})
	l := Listing{Columns: columns, Count: len(nbest.Parses), Selected: nbest.Selected}
	l.Row = func(i int) []text.Line {
		parse := nbest.Parses[i]
		cells := []text.Line{text.Format(text.Dim, "%d", i+1), score(text.Strong, parse.Score), Percent(parse.F1)}
		for _, r := range parse.Reranked[:rerankers] {
			style := text.Dim
			if r.Rank == 1 {
				style = text.Accent
			}
			cells = append(cells, c.scoreCell(text.Plain, r.Adds), text.Format(style, "%d", r.Rank))
		}
		return slices.Concat(cells, c.partCells(parse.Parts), []text.Line{text.Of(text.Dim, parse.Tree)})
	}
	return c.listed(aside, l)
}

// reranked reports whether the screen has an n-best list with a reranker's columns.
func reranked(screen pane.Screen) bool {
	nbest, ok := screen.Panes[pane.NBestPane].(pane.NBest)
	return ok && len(nbest.Parses[0].Reranked) > 0
}

func explainReading(list pane.Readings) string {
	const longestShown = 60 // on the narrowest full screen
	reading := list.Readings[list.Selected]
	switch {
	case len(list.Readings) == 1:
		return "This is the only tree that the parser found. Press Enter to see it built."
	case list.Selected == 0:
		return "The parser chose this tree. Press Enter to see it built, or ↓ for another."
	case text.Of(text.Plain, reading.Text).Width() > longestShown:
		return fmt.Sprintf("It scores %.2f less than the parser's choice: %s.", reading.Behind, reading.Text)
	}
	return fmt.Sprintf("It scores %.2f less than the parser's choice. Press Enter to see it built.", reading.Behind)
}

func (c Canvas) readings(list pane.Readings) Drawing {
	return c.listed("", Listing{
		Columns: []text.Column{{Right: true}, {Least: 20, Fills: true}, {Right: true}},
		Count:   len(list.Readings), Selected: list.Selected, Untitled: true,
		Row: func(i int) []text.Line {
			reading := list.Readings[i]
			behind := text.Format(text.Dim, "-%.1f", reading.Behind)
			if i == 0 {
				behind = text.Of(text.Dim, "best")
			}
			return []text.Line{text.Format(text.Dim, "%d", i+1), text.Of(text.Plain, reading.Text), behind}
		},
	})
}

func explainAgainst(list pane.Against) string {
	rank := list.Selected + 1
	var causes []string
	for _, mistake := range list.Mistakes {
		if mistake.MendedAt == rank {
			causes = append(causes, mistake.Cause)
		}
	}
	if len(causes) == 0 {
		return fmt.Sprintf("This is parse %d of the %d in %s.", rank, len(list.Parses), list.Name)
	}
	return fmt.Sprintf("Parse %d is the first to mend this: %s.", rank, strings.Join(causes, "; "))
}

func (c Canvas) against(list pane.Against) Drawing {
	mistakes := c.mendings(list)
	l := Listing{
		Columns: []text.Column{
			{Title: "#", Right: true}, {Title: "score", Right: true}, {Title: "F1", Right: true}, {Least: 20, Fills: true},
		},
		Count: len(list.Parses), Selected: list.Selected,
	}
	l.Row = func(i int) []text.Line {
		parse := list.Parses[i]
		var points text.Line
		if parse.Score != nil {
			points = score(text.Strong, *parse.Score)
		}
		tree := text.Of(text.Dim, cmp.Or(parse.Tree, "a failed parse"))
		return []text.Line{text.Format(text.Dim, "%d", parse.Rank), points, Percent(parse.F1), tree}
	}
	// The list comes first, so that a click finds its row where it is in any other pane.
	lines := append(c.List(l, c.Height-len(mistakes)), mistakes...)
	return Drawing{Title: list.Name, Aside: prose.Count(len(list.Parses), "parse"), Lines: lines}
}

// mendings returns the lines that go under the list. They take at most half of the pane.
func (c Canvas) mendings(list pane.Against) []text.Line {
	if len(list.Mistakes) == 0 {
		return nil
	}
	var rows [][]text.Line
	for _, mistake := range list.Mistakes {
		rows = append(rows, []text.Line{
			mendedAt(mistake.MendedAt), text.Of(text.Strong, mistake.Class), text.Of(text.Plain, mistake.Cause),
		})
	}
	columns := []text.Column{{Title: "mended by"}, {Title: "mistakes of parse 1"}, {Least: 12, Fills: true}}
	lines := append([]text.Line{nil}, text.Table(columns, rows, c.Width)...)
	if most := max(c.Height/2, 3); len(lines) > most {
		lines = append(lines[:most-1], text.Format(text.Dim, "and %d more", len(lines)-most+1))
	}
	return lines
}

func mendedAt(rank int) text.Line {
	if rank == 0 {
		return text.Of(text.Dim, "none")
	}
	return text.Format(text.Accent, "#%d", rank)
}

// explainMendedAt says where the other parser's list mends the selected error, if there is such a list.
func explainMendedAt(list pane.Errors) string {
	switch {
	case list.MendedAt == nil:
		return ""
	case list.MendedAt[list.Selected] == 0:
		return " No parse in the other parser's list mends it."
	}
	return fmt.Sprintf(" Parse %d is the first in the other parser's list to mend it.", list.MendedAt[list.Selected])
}
