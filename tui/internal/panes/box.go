package panes

import (
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// A Box is a pane's border. Its size takes the border in.
type Box struct {
	Width, Height int
	Inset         int  // the cells between its edge and its content, the border's included
	Closed        bool // it has a bottom border
	Style         text.Style
}

// Canvas returns the room inside the box.
func (b Box) Canvas() Canvas {
	height := b.Height - 1
	if b.Closed {
		height--
	}
	return Canvas{Width: max(b.Width-2*b.Inset, 1), Height: max(height, 1)}
}

// Around returns just the box's height of lines, with a title and a drawing in them.
func (b Box) Around(title text.Line, d Drawing) []text.Line {
	inside := b.Canvas()
	side, margin := text.Of(b.Style, "│"), text.Space(b.Inset-1)
	if b.Width <= 2*b.Inset { // too narrow for a margin
		margin, inside.Width = nil, b.Width-2
	}
	lines := []text.Line{text.Border(b.Style, "╭", title, "╮", b.Width)}
	for _, line := range text.ToHeight(d.Lines, inside.Height) {
		lines = append(lines, text.Concat(side, margin, line.Fit(inside.Width), margin, side))
	}
	if b.Closed {
		lines = append(lines, text.Border(b.Style, "╰", d.Footer, "╯", b.Width))
	}
	return text.ToHeight(lines, b.Height)
}

// DrawRow draws panes that stand side by side, each on its canvas. Trees among them lie the same way.
func DrawRow(screen pane.Screen, slots []Slot, canvases []Canvas) []Drawing {
	shared := upright
	for i, slot := range slots {
		if tree, ok := screen.Panes[slot.Name].(pane.Tree); ok {
			shared = max(shared, canvases[i].orientationFor(tree))
		}
	}
	drawings := make([]Drawing, len(slots))
	for i, slot := range slots {
		c := canvases[i]
		c.orientation, c.status = shared, screen.Status
		drawings[i] = Named(slot.Name).draw(c, screen.Panes[slot.Name])
	}
	return drawings
}
