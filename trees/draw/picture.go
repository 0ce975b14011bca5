// Package draw draws trees in text, with box lines:
//
//	   NP
//	 ┌─┴──┐
//	 DT   NN
//	 │    │
//	the  dog
//
// It knows no colours. Each piece of a picture carries its node's Style, a
// number whose meaning is the caller's.
package draw

import (
	"io"
	"strings"
)

// A Node is any text, over its children. A word is a Node with none.
type Node struct {
	Label    string
	Children []*Node
	Style    int
}

// A Segment is a run of text in one style. Blanks have Style 0, and box lines
// have the Style of the node that they hang from.
type Segment struct {
	Text  string
	Style int
	Line  bool // box lines
}

// A Picture is rows of segments. Every row is Width cells wide. A node at
// depth d has its label in row 2d, and the lines to its children below that.
type Picture struct {
	Width int
	Rows  [][]Segment

	places map[*Node]Place
}

// A Place is where a node is drawn. Rows and columns count from 0, and a range
// of columns leaves its end out.
type Place struct {
	Row         int
	Start, End  int // the columns of its label
	Left, Right int // the columns of its whole subtree
}

// Place returns where node is drawn, if it is in the picture.
func (p Picture) Place(node *Node) (Place, bool) {
	place, ok := p.places[node]
	return place, ok
}

// At returns the node whose label covers a cell, or nil.
func (p Picture) At(row, column int) *Node {
	for node, place := range p.places {
		if place.Row == row && place.Start <= column && column < place.End {
			return node
		}
	}
	return nil
}

// String returns the picture as plain text, with a newline between rows and no
// spaces at their ends.
func (p Picture) String() string {
	var text strings.Builder
	p.write(&text)
	return text.String()
}

func (p Picture) write(text io.StringWriter) {
	for i, row := range p.Rows {
		if i > 0 {
			put(text, "\n")
		}
		for len(row) > 0 && strings.TrimLeft(row[len(row)-1].Text, " ") == "" {
			row = row[:len(row)-1]
		}
		for _, segment := range row {
			put(text, segment.Text)
		}
	}
}
