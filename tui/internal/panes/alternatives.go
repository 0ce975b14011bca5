package panes

import (
	"fmt"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/text"
)

var alternativesPane = Pane{
	Name: pane.AlternativesPane, Title: "Readings",
	content: shows[pane.Alternatives]{draw: Canvas.alternatives, explain: explainAlternative},
	opens:   true,
	hints:   fixedHints(keys.Enter.As("see it built"), keys.Down.As("reading"), keys.TypeSentence),
}

func explainAlternative(list pane.Alternatives, _ pane.Status) string {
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

func (c Canvas) alternatives(list pane.Alternatives) Drawing {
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
