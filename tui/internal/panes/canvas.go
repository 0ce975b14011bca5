package panes

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// A Canvas is the room under one pane's heading.
type Canvas struct {
	Width, Height int
	Focused       bool
	Whole         bool // the pane has the screen to itself, or is being printed
	Plain         bool // it is for a newcomer, and names no scorer
	Scroll        int  // from where the pane would start by itself
	Pick          int  // the one of the pane's picks that is lit, from 1; 0 if none is

	name        pane.Name
	orientation orientation // that the tree beside it needs
	arcRows     int         // that the tallest dependency tree beside it needs
	other       *pane.Tree  // that its tree is compared with
	status      pane.Status
}

// A Drawing is a pane's content, laid out.
type Drawing struct {
	Title  string // if it is not the pane's own
	Aside  string // more of the title, if there is room
	Lines  []text.Line
	Footer text.Line // for the blank line under the pane, if it has one
	Scroll int       // the canvas's, less what went past either end
}

// unbounded is the height of a canvas that is printed.
const unbounded = 1 << 20

// Printed returns a canvas for scripts, which has room for all of a pane.
func Printed(width int, status pane.Status) Canvas {
	return Canvas{Width: width, Height: unbounded, Whole: true, status: status}
}

// Scrolled gives a drawing the lines that are in view, from start unless the user has scrolled.
func (c Canvas) Scrolled(d Drawing, lines []text.Line, start int) Drawing {
	last := max(0, len(lines)-c.Height)
	start = min(max(start, 0), last)
	from := min(max(start+c.Scroll, 0), last)
	d.Lines, d.Scroll = lines[from:min(len(lines), from+c.Height)], from-start
	switch above, below := from, last-from; {
	case above > 0 && below > 0:
		d.Aside = JoinAsides(d.Aside, "↑↓ more")
	case above > 0:
		d.Aside = JoinAsides(d.Aside, "↑ more")
	case below > 0:
		d.Aside = JoinAsides(d.Aside, "↓ more")
	}
	return d
}

// JoinAsides joins the parts of a title that are not empty.
func JoinAsides(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// withLastLine puts a line at the bottom of the canvas, or after the rest if it has no bottom.
func (c Canvas) withLastLine(d Drawing, last text.Line) Drawing {
	for len(d.Lines) < c.Height-1 && c.Height < unbounded {
		d.Lines = append(d.Lines, nil)
	}
	d.Lines = append(d.Lines, last)
	return d
}

// A Listing is a table with a selected row.
type Listing struct {
	Columns         []text.Column
	Count, Selected int
	Row             func(i int) []text.Line
	Untitled        bool
}

// page returns the rows in view. It depends on the selection alone, and so not on the way there.
func (l Listing) page(height int) (from, to int) {
	if !l.Untitled {
		height--
	}
	height = max(height, 1)
	from = min(max(l.Selected, 0)/height*height, max(0, l.Count-height))
	return from, min(l.Count, from+height)
}

// List lays out a listing's page in a height. A click selects a row, or opens the selected one.
func (c Canvas) List(l Listing, height int) []text.Line {
	from, to := l.page(height)
	var rows [][]text.Line
	for i := from; i < to; i++ {
		rows = append(rows, l.Row(i))
	}
	lines := text.Table(l.Columns, rows, c.Width-1)
	lines[0] = text.Concat(text.Space(1), lines[0])
	for r, line := range lines[1:] {
		if from+r == l.Selected && c.Focused {
			line = line.Fit(c.Width - 1).Styled(text.Cursor)
		}
		marker, click := c.rowMarker(from+r, l.Selected)
		lines[r+1] = text.Concat(marker, line).Fit(c.Width).OnClick(click)
	}
	if l.Untitled {
		return lines[1:]
	}
	return lines
}

// rowMarker returns the cell that stands before a row, and the command for a click on the row.
func (c Canvas) rowMarker(row, selected int) (marker text.Line, click string) {
	if row == selected {
		return text.Of(text.Accent, "▸"), "open " + string(c.name)
	}
	return text.Space(1), fmt.Sprintf("select %s %d", c.name, row+1)
}

// position says where the selection is in a listing that does not all fit.
func (l Listing) position(height int) string {
	if from, to := l.page(height); to-from == l.Count {
		return ""
	}
	return fmt.Sprintf("%d/%s", l.Selected+1, prose.Number(l.Count))
}

// listed returns a drawing that is all one listing.
func (c Canvas) listed(aside string, l Listing) Drawing {
	return c.withListing(Drawing{Aside: aside}, l)
}

// withListing fills the rest of a drawing with a listing.
func (c Canvas) withListing(d Drawing, l Listing) Drawing {
	room := c.Height - len(d.Lines)
	d.Aside, d.Lines = JoinAsides(d.Aside, l.position(room)), append(d.Lines, c.List(l, room)...)
	return d
}

// twoDecimals writes a score. What would round to -0.00 loses its sign.
func twoDecimals(value float64) string { return strings.TrimPrefix(prose.Signed(value), "+") }

func score(style text.Style, value float64) text.Line { return text.Of(style, twoDecimals(value)) }

// scoreCell writes a score in a table. A narrow one gives a large score's decimals up first.
func (c Canvas) scoreCell(style text.Style, value float64) text.Line {
	const narrow, wide = 50, 70
	cells := 5
	if c.Width >= narrow {
		cells++
	}
	line := score(style, value)
	for decimals := 1; c.Width < wide && line.Width() > cells && decimals >= 0; decimals-- {
		line = text.Format(style, "%.*f", decimals, value)
	}
	return line
}

func signed(value float64) text.Line {
	switch {
	case value >= 0.005:
		return text.Format(text.Good, "%+.2f", value)
	case value <= -0.005:
		return text.Format(text.Bad, "%+.2f", value)
	}
	return text.Of(text.Dim, "0.00")
}

// signedBar draws a value as a bar to the left or right of an axis, with reach cells for the largest.
// A full block would vanish in a selected row, whose colours are reversed.
func signedBar(value, largest float64, reach int) text.Line {
	if reach < 1 || largest == 0 {
		return nil
	}
	cells := int(math.Round(math.Abs(value) / largest * float64(reach)))
	axis := text.Of(text.Dim, "│")
	if value < 0 {
		return text.Concat(text.Space(reach-cells), text.Repeat(text.Bad, "■", cells), axis, text.Space(reach))
	}
	return text.Concat(text.Space(reach), axis, text.Repeat(text.Good, "■", cells), text.Space(reach-cells))
}

func largest[T any](items []T, value func(T) float64) float64 {
	most := 0.0
	for _, item := range items {
		most = max(most, math.Abs(value(item)))
	}
	return most
}

// partColumns returns a column for each part of a score. They go together when room is short.
func (c Canvas) partColumns(parts []string) []text.Column {
	if len(parts) == 1 || c.Plain {
		return nil
	}
	columns := make([]text.Column, len(parts))
	for i, name := range parts {
		if name == "perceptron" && !c.Whole {
			name = "features" // as the pane that lists its terms is called
		}
		columns[i] = text.Column{Title: name, Right: true, Drop: 1}
	}
	return columns
}

func (c Canvas) partCells(parts []float64) []text.Line {
	if len(parts) == 1 || c.Plain {
		return nil
	}
	cells := make([]text.Line, len(parts))
	for i, part := range parts {
		cells[i] = c.scoreCell(text.Plain, part)
	}
	return cells
}

func plainScore(value float64) text.Line { return score(text.Plain, value) }

// pathMarks shows whether a row is on the gold path and on the winner's.
func pathMarks(gold, winning bool) text.Line {
	var marks text.Line
	if gold {
		marks = text.Of(text.Gold, "★")
	}
	if winning {
		marks = text.Concat(marks, text.Of(text.Accent, "●"))
	}
	return marks
}

// Percent writes an F1, if there is one.
func Percent(value *float64) text.Line {
	switch {
	case value == nil:
		return nil
	case *value == 100:
		return text.Of(text.Good, "100.0")
	}
	return text.Format(text.Plain, "%.1f", *value)
}
