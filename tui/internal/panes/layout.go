package panes

import (
	"slices"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// The size from which a whole view is on screen. Below it, one pane is.
const (
	FullWidth  = 80
	FullHeight = 24
)

// The size from which panes have room for bottom borders and more columns.
const (
	RoomyWidth  = 110
	RoomyHeight = 32
)

// largeWidth is the width from which three tables fit side by side.
const largeWidth = 170

// A sentence's length in words decides whether its trees or the tables get the room.
const shortSentence, longSentence = 12, 20

// A Room is the part of the terminal that a view's panes share.
type Room struct {
	Width, Height int
	Closed        bool // every band has a bottom border, and not only the last
}

// borders returns the lines that the borders take of any band but the last.
func (r Room) borders() int {
	if r.Closed {
		return 2
	}
	return 1
}

// A Band is a row of panes. Heights and widths take in the borders.
type Band struct {
	Height int
	Slots  []Slot
}

// A Slot is the place of one pane in a band.
type Slot struct {
	Name   pane.Name
	Width  int
	Behind []pane.Name // panes that take its place when they get the focus
}

// Alone gives one pane all the room.
func Alone(name pane.Name, room Room) []Band {
	return []Band{band(room.Height, slot(name, room.Width))}
}

func band(height int, slots ...Slot) Band { return Band{height, slots} }

func slot(name pane.Name, width int) Slot { return Slot{Name: name, Width: width} }

func halves(left, right pane.Name, width int) []Slot {
	return []Slot{slot(left, width/2), slot(right, width-width/2)}
}

// sharedSlot shows whichever of some panes has the focus, or else the first.
func sharedSlot(names []pane.Name, focus pane.Name, width int) Slot {
	at := max(0, slices.Index(names, focus))
	return Slot{names[at], width, slices.Delete(slices.Clone(names), at, at+1)}
}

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
