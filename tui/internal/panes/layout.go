package panes

import (
	"slices"

	"github.com/beamscope/beamscope/sessions/pane"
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

// LargeWidth is the width from which three tables fit side by side.
const LargeWidth = 170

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
