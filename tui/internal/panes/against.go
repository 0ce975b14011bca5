package panes

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/text"
)

var againstPane = Pane{
	Name: pane.AgainstPane, Title: "The other parser's list",
	content: shows[pane.Against]{draw: Canvas.against, explain: explainAgainst},
	opens:   true,
	hints:   fixedHints(keys.Enter.As("put it beside the parse"), keys.Down),
}

func explainAgainst(list pane.Against, _ pane.Status) string {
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
