package panes

import (
	"slices"
	"strings"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// A Canvas is the room inside one pane's border.
type Canvas struct {
	Width, Height int
	Focused       bool
	Whole         bool // the pane has the screen to itself, or is being printed
	Plain         bool // it is for a newcomer, and names no scorer
	Scroll        int  // from where the pane would start by itself
	Pick          int  // the one of the pane's picks that is lit, from 1; 0 if none is

	name        pane.Name
	orientation orientation // that the tree beside it needs
	status      pane.Status
}

// A Drawing is a pane's content, laid out.
type Drawing struct {
	Title  string // if it is not the pane's own
	Aside  string // more of the title, if there is room
	Lines  []text.Line
	Footer text.Line // for the bottom border, if the pane has one
	Scroll int       // the canvas's, less what went past either end
}

// unbounded is the height of a canvas that is printed.
const unbounded = 1 << 20

// Printed returns a canvas for scripts, which has room for all of a pane.
func Printed(width int, status pane.Status) Canvas {
	return Canvas{Width: width, Height: unbounded, Whole: true, status: status}
}

func (c Canvas) plainText(content pane.Text) Drawing {
	return c.Scrolled(Drawing{}, text.Wrap(text.Dim, content.Text, c.Width), 0)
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
