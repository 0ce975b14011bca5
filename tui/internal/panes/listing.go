package panes

import (
	"fmt"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// A Listing is a table with a selected row.
type Listing struct {
	Columns         []text.Column
	Count, Selected int
	Row             func(i int) []text.Line
	Untitled        bool
	Unlit           bool // the selected row keeps its own colours, as bars must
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
	for r, line := range lines {
		marker, click := text.Space(1), fmt.Sprintf("select %s %d", c.name, from+r)
		if r > 0 && from+r-1 == l.Selected {
			marker, click = text.Of(text.Accent, "▸"), "open "+string(c.name)
			if c.Focused && !l.Unlit {
				line = line.Fit(c.Width - 1).Styled(text.Cursor)
			}
		}
		lines[r] = text.Concat(marker, line)
		if r > 0 {
			lines[r] = lines[r].Fit(c.Width).OnClick(click)
		}
	}
	if l.Untitled {
		return lines[1:]
	}
	return lines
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
