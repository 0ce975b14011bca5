package teaching

import (
	"strings"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/panes"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// A tile is a pane in a row, which takes no focus. Its width takes in its borders, and is 0 to leave it out.
type tile struct {
	width int
	draw  func(panes.Canvas) panes.Drawing
}

// showing draws content as the debugger does.
func showing(content pane.Content) func(panes.Canvas) panes.Drawing {
	return func(c panes.Canvas) panes.Drawing { return c.Draw(content) }
}

// tiled returns just height lines of tiles side by side, with or without their bottom borders.
func tiled(height int, closed bool, tiles ...tile) []text.Line {
	rows := make([]text.Line, max(height, 0))
	for _, t := range tiles {
		if t.width <= 0 {
			continue
		}
		box := panes.Box{Width: t.width, Height: height, Inset: 2, Closed: closed, Style: text.Dim}
		canvas := box.Canvas()
		d := t.draw(canvas)
		title := []text.Fact{{Line: text.Of(text.Strong, d.Title)}}
		for i, part := range strings.Split(d.Aside, " · ") {
			title = append(title, text.Of(text.Dim, part).Dropped(1+i))
		}
		for row, line := range box.Around(text.Dotted(title, canvas.Width), d) {
			rows[row] = append(rows[row], line.Cut(0, t.width)...)
		}
	}
	return rows
}
