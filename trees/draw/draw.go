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
	"bufio"
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/trees"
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

// Text draws t from the top down if that fits in width columns, and otherwise
// as an outline, a line for each node. Width 0 is no limit. The last line has
// no newline. A dependency tree has arcs over its words, and is cut into strips.
func Text(t *trees.Tree, width int) string {
	var text strings.Builder
	_ = Write(&text, t, width) // a Builder takes everything
	return text.String()
}

// Write writes what Text returns. The picture of a deep tree is mostly blanks, and is never held whole.
func Write(w io.Writer, t *trees.Tree, width int) error {
	if t.HasArcs() {
		return Plain(t.Tokens(), t.Arcs()).Write(w, width)
	}
	text := bufio.NewWriter(w)
	if picture := Layout(nodeOf(t)); width <= 0 || picture.Width <= width {
		picture.write(text)
	} else {
		outline(text, t, nil)
	}
	return text.Flush()
}

func nodeOf(t *trees.Tree) *Node {
	node := &Node{Label: t.Label}
	if t.IsLeaf() {
		node.Children = []*Node{{Label: t.Word}}
	}
	for _, child := range t.Children {
		node.Children = append(node.Children, nodeOf(child))
	}
	return node
}

// outline writes t's label, and then its children on lines that begin with indent.
func outline(text *bufio.Writer, t *trees.Tree, indent []byte) {
	put(text, prose.Visible(t.Label))
	if t.IsLeaf() {
		put(text, " "+prose.Visible(t.Word))
	}
	for i, child := range t.Children {
		branch, below := "├─ ", "│  "
		if i == len(t.Children)-1 {
			branch, below = "└─ ", "   "
		}
		put(text, "\n"+string(indent)+branch)
		outline(text, child, append(indent, below...))
	}
}

// put leaves any error to the writer's Flush.
func put(w io.StringWriter, text string) { _, _ = w.WriteString(text) }

// siblingGap is the least number of blank columns between two subtrees.
const siblingGap = 2

// Layout draws a tree from the top down.
func Layout(root *Node) Picture { return Forest([]*Node{root}, 0) }

// Forest draws trees side by side, gap columns apart, with their tops aligned.
func Forest(roots []*Node, gap int) Picture {
	boxes, width := make([]box, len(roots)), 0
	for i, root := range roots {
		if i > 0 {
			width += max(gap, 0)
		}
		boxes[i] = measure(root)
		boxes[i].offset = width
		width += boxes[i].width
	}
	c := canvas{Picture: Picture{Width: width, places: map[*Node]Place{}}, blank: strings.Repeat(" ", width)}
	for _, b := range boxes {
		c.paint(b, 0, 0)
	}
	for row := range c.Rows {
		c.skipTo(row, width)
	}
	return c.Picture
}

// A box is the columns that a subtree has to itself, which keeps the words in
// their order from left to right.
type box struct {
	node       *Node
	label      string
	labelWidth int
	width      int
	stem       int // the column within the box at which lines meet the label
	offset     int // of the box within its parent's
	children   []box
}

func measure(node *Node) box {
	b := box{node: node, label: prose.Visible(node.Label), children: make([]box, len(node.Children))}
	if b.labelWidth = ansi.StringWidth(b.label); b.labelWidth == 0 {
		b.label, b.labelWidth = " ", 1
	}
	for i, child := range node.Children {
		if i > 0 {
			b.width += siblingGap
		}
		b.children[i] = measure(child)
		b.children[i].offset = b.width
		b.width += b.children[i].width
	}
	b.stem = b.middle()
	// A label that sticks out on the left pushes everything to the right.
	overhang := max(-b.labelStart(), 0)
	b.stem += overhang
	for i := range b.children {
		b.children[i].offset += overhang
	}
	b.width = max(b.width+overhang, b.labelStart()+b.labelWidth)
	return b
}

// joint returns the column of b's stem within its parent's box.
func (b box) joint() int { return b.offset + b.stem }

func (b box) labelStart() int { return b.stem - (b.labelWidth-1)/2 }

// middle returns the column halfway between b's outer children. An inner child
// that is just beside it draws it over, since ┼ looks better than ┴┬.
func (b box) middle() int {
	if len(b.children) == 0 {
		return 0
	}
	last := len(b.children) - 1
	middle := (b.children[0].joint() + b.children[last].joint()) / 2
	for i := 1; i < last; i++ {
		if joint := b.children[i].joint(); middle-1 <= joint && joint <= middle+1 {
			return joint
		}
	}
	return middle
}

// A canvas is a picture whose rows are each filled from left to right.
type canvas struct {
	Picture
	filled []int  // columns so far, for each row
	blank  string // blanks share it, so a deep tree costs no more than its nodes
}

// paint draws b, whose parent's box begins at the column origin.
func (c *canvas) paint(b box, row, origin int) {
	left := origin + b.offset
	start := left + b.labelStart()
	c.places[b.node] = Place{Row: row, Start: start, End: start + b.labelWidth, Left: left, Right: left + b.width}
	c.put(row, start, b.labelWidth, Segment{Text: b.label, Style: b.node.Style})
	if len(b.children) == 0 {
		return
	}
	branches := b.branches()
	c.put(row+1, left+b.children[0].joint(), len(branches), Segment{Text: string(branches), Style: b.node.Style, Line: true})
	for _, child := range b.children {
		c.paint(child, row+2, left)
	}
}

// branches returns the lines from b to its children, from the first one's stem.
func (b box) branches() []rune {
	if len(b.children) == 1 {
		return []rune{'│'}
	}
	first := b.children[0].joint()
	line := []rune(strings.Repeat("─", b.children[len(b.children)-1].joint()-first+1))
	line[b.stem-first] = '┴'
	for _, child := range b.children {
		line[child.joint()-first] = '┬'
		if child.joint() == b.stem {
			line[b.stem-first] = '┼'
		}
	}
	line[0], line[len(line)-1] = '┌', '┐'
	return line
}

func (c *canvas) put(row, column, width int, segment Segment) {
	if row == len(c.Rows) {
		c.Rows, c.filled = append(c.Rows, nil), append(c.filled, 0)
	}
	c.skipTo(row, column)
	c.Rows[row] = append(c.Rows[row], segment)
	c.filled[row] += width
}

func (c *canvas) skipTo(row, column int) {
	if blanks := column - c.filled[row]; blanks > 0 {
		c.Rows[row] = append(c.Rows[row], Segment{Text: c.blank[:blanks]})
		c.filled[row] = column
	}
}
