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

// The size from which panes have room for more space and more columns.
const (
	RoomyWidth  = 110
	RoomyHeight = 32
)

// largeWidth is the width from which three tables fit side by side.
const largeWidth = 170

// longSentence is the length in words from which a sentence's trees get room ahead of the tables.
const longSentence = 20

// A Room is the part of the terminal that a view's panes share.
type Room struct{ Width, Height int }

// trim is the lines that a band takes besides its content: a heading, and a blank line unless it is the last.
const trim = 2

// A Band is a row of panes. Heights and widths take in the headings and margins.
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

// A Box is a pane's place on screen. It has no frame, only a heading and margins, which its size takes in.
type Box struct {
	Width, Height int
	Spaced        bool // its last line is blank, or has the drawing's Footer
	Style         text.Style
}

// margin is the cells on each side of a pane's content.
const margin = 2

// Canvas returns the room inside the box.
func (b Box) Canvas() Canvas {
	height := b.Height - 1
	if b.Spaced {
		height--
	}
	return Canvas{Width: max(b.Width-2*margin, 1), Height: max(height, 1)}
}

// Around returns just the box's height of lines, each of just its width, with a title and a drawing in them.
func (b Box) Around(title text.Line, d Drawing) []text.Line {
	inside := b.Canvas()
	title = text.Concat(text.Space(1), title.Clip(b.Width-2), text.Space(1))
	lines := []text.Line{text.Concat(title, text.Repeat(b.Style, "─", b.Width-title.Width()-1))}
	for _, line := range append(text.ToHeight(d.Lines, inside.Height), d.Footer) {
		lines = append(lines, text.Concat(text.Space(margin), line.Clip(inside.Width)))
	}
	for i, line := range lines {
		lines[i] = line.Fit(b.Width)
	}
	return text.ToHeight(lines, b.Height)
}

// counterparts pairs the trees that are compared.
var counterparts = map[pane.Name]pane.Name{pane.TreePane: pane.ReferencePane, pane.ReferencePane: pane.TreePane}

// DrawRow draws panes that stand side by side, each on its canvas. Trees among them lie the same way.
func DrawRow(screen pane.Screen, slots []Slot, canvases []Canvas) []Drawing {
	shared, arcRows := upright, 0
	for i, slot := range slots {
		if tree, ok := screen.Panes[slot.Name].(pane.Tree); ok && hasArcs(tree) {
			arcRows = max(arcRows, arcFigure(tree).Layout().Height())
		} else if ok {
			shared = max(shared, canvases[i].orientationFor(tree))
		}
	}
	drawings := make([]Drawing, len(slots))
	for i, slot := range slots {
		c := canvases[i]
		c.name, c.orientation, c.arcRows, c.status = slot.Name, shared, arcRows, screen.Status
		if tree, ok := screen.Panes[counterparts[slot.Name]].(pane.Tree); ok {
			c.other = &tree
		}
		drawings[i] = c.Draw(screen.Panes[slot.Name])
	}
	return drawings
}
