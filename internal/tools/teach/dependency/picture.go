package dependency

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/trees/draw"
)

// A Stroke is an arc to draw. Its Style, like a word's, is a number whose meaning is the caller's.
type Stroke struct {
	Arc
	Style int
}

// A Picture has arcs over words. An arc leaves from beside its head's middle, and ends in an arrow:
//
//	   ┌───root───┐┌──obj──┐
//	   │   ┌nsubj┐││  ┌det┐│
//	   │   ↓     │↓│  ↓   │↓
//	ROOT John    has  a   dog
type Picture struct {
	Rows    [][]draw.Segment // the last has the words
	Width   int
	Middles []int // the column of each word, from ROOT's
}

// The sides of a cell that a line reaches.
const (
	north = 1 << iota
	south
	west
	east
)

// lineGlyphs has the glyph for each set of sides.
var lineGlyphs = []rune(" │││─┘┐┤─└┌├─┴┬┼")

// A cell holds lines, or else text, which may be wider than the cell and then covers those after it.
type cell struct {
	sides int
	text  string
	style int
}

// Draw draws arcs over a tree's words. wordStyle may be nil.
func (t *Tree) Draw(strokes []Stroke, wordStyle func(word int) int) Picture {
	strokes = slices.Clone(strokes)
	slices.SortStableFunc(strokes, func(a, b Stroke) int { return (a.right() - a.left()) - (b.right() - b.left()) })
	p := t.spaceWords(strokes)
	heights := heightsOf(strokes, t.Len())
	arrows := slices.Max(append(heights, 0)) // the row just over the words
	grid := make([][]cell, arrows+2)
	for row := range grid {
		grid[row] = make([]cell, p.Width)
	}
	for i, stroke := range slices.Backward(strokes) { // short arcs colour the lines that they share with long ones
		p.drawArc(grid[arrows-heights[i]:arrows+1], stroke)
	}
	for i, stroke := range strokes {
		p.writeLabel(grid[arrows-heights[i]], stroke.Arc)
	}
	for word, middle := range p.Middles {
		shown := cell{text: prose.Visible(t.Word(word))}
		if wordStyle != nil {
			shown.style = wordStyle(word)
		}
		grid[arrows+1][middle-ansi.StringWidth(shown.text)/2] = shown
	}
	for _, row := range grid {
		p.Rows = append(p.Rows, segmentsOf(row))
	}
	return p
}

// ends returns the columns at which an arc meets its head and its dependent.
func (p Picture) ends(arc Arc) (head, dependent int) {
	if arc.Dependent < arc.Head {
		return p.Middles[arc.Head] - 1, p.Middles[arc.Dependent]
	}
	return p.Middles[arc.Head] + 1, p.Middles[arc.Dependent]
}

// spaceWords sets the words far enough apart for the arcs' labels. It takes the shortest arcs first.
func (t *Tree) spaceWords(strokes []Stroke) Picture {
	const narrowest = 3 // an arrow, and an arc on each side of it
	var p Picture
	for word := range t.Len() + 1 {
		width := max(ansi.StringWidth(prose.Visible(t.Word(word))), narrowest)
		p.Middles, p.Width = append(p.Middles, p.Width+width/2), p.Width+width+1
	}
	for _, stroke := range strokes {
		head, dependent := p.ends(stroke.Arc)
		room := max(head, dependent) - min(head, dependent) - 1
		if lack := ansi.StringWidth(prose.Visible(stroke.Label)) - room; lack > 0 {
			for word := stroke.right(); word <= t.Len(); word++ {
				p.Middles[word] += lack
			}
			p.Width += lack
		}
	}
	p.Width--
	return p
}

// heightsOf puts each arc just above the shorter ones that it spans.
func heightsOf(strokes []Stroke, words int) []int {
	heights, overGap := make([]int, len(strokes)), make([]int, words)
	for i, stroke := range strokes {
		spanned := overGap[stroke.left():stroke.right()]
		heights[i] = slices.Max(spanned) + 1
		for gap := range spanned {
			spanned[gap] = heights[i]
		}
	}
	return heights
}

// drawArc draws an arc that runs along the first of some rows, and has its arrow in the last.
func (p Picture) drawArc(rows [][]cell, stroke Stroke) {
	reach := func(row, column, sides int) {
		rows[row][column].sides |= sides
		rows[row][column].style = stroke.Style
	}
	head, dependent := p.ends(stroke.Arc)
	left, right := min(head, dependent), max(head, dependent)
	for column := left; column < right; column++ {
		reach(0, column, east)
		reach(0, column+1, west)
	}
	for row := range len(rows) - 1 {
		for _, column := range []int{left, right} {
			reach(row, column, south)
			reach(row+1, column, north)
		}
	}
	rows[len(rows)-1][dependent].text = "↓"
}

// writeLabel puts an arc's label in its row, in the middle unless it would hide an arc that crosses there.
func (p Picture) writeLabel(row []cell, arc Arc) {
	label := prose.Visible(arc.Label)
	head, dependent := p.ends(arc)
	width, first := ansi.StringWidth(label), min(head, dependent)+1
	hides := func(start int) bool {
		return slices.ContainsFunc(row[start:start+width], func(c cell) bool { return c.sides&north != 0 })
	}
	start := (head + dependent + 1 - width) / 2
	for other := first; hides(start) && other+width <= max(head, dependent); other++ {
		if !hides(other) {
			start = other
		}
	}
	row[start].text = label
}

func segmentsOf(row []cell) []draw.Segment {
	var segments []draw.Segment
	for column := 0; column < len(row); {
		c := row[column]
		next := draw.Segment{Text: c.text, Style: c.style}
		if ansi.StringWidth(c.text) == 0 {
			next.Text, next.Line = string(lineGlyphs[c.sides]), c.sides != 0
		}
		column += ansi.StringWidth(next.Text)
		segments = append(segments, next)
	}
	return segments
}

// Strips returns the columns at which to cut a picture, between words, so that each strip fits a width.
// The first is 0, and the last is the picture's width. Width 0 is no limit.
func (p Picture) Strips(width int) []int {
	cuts, column, lastGap := []int{0}, 0, 0
	for _, segment := range p.Rows[len(p.Rows)-1] {
		if segment.Text == " " {
			lastGap = column
		}
		column += ansi.StringWidth(segment.Text)
		if start := cuts[len(cuts)-1]; width > 0 && column-start > width && lastGap > start {
			cuts = append(cuts, lastGap)
		}
	}
	return append(cuts, p.Width)
}

// Text draws arcs over a tree's words as plain text, in strips of a width. The last line has no newline.
func (t *Tree) Text(arcs []Arc, width int) string {
	strokes := make([]Stroke, len(arcs))
	for i, arc := range arcs {
		strokes[i].Arc = arc
	}
	p := t.Draw(strokes, nil)
	cuts := p.Strips(width)
	var strips []string
	for i := range len(cuts) - 1 {
		var lines []string
		for _, row := range p.Rows {
			var line strings.Builder
			for _, segment := range row {
				line.WriteString(segment.Text)
			}
			lines = append(lines, strings.TrimRight(ansi.Cut(line.String(), cuts[i], cuts[i+1]), " "))
		}
		strips = append(strips, strings.TrimLeft(strings.Join(lines, "\n"), "\n"))
	}
	return strings.Join(strips, "\n\n")
}
