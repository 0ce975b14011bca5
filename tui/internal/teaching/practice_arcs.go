package teaching

import (
	"slices"

	"github.com/beamscope/beamscope/tui/internal/panes"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// drawArcPanes puts the gold arcs and the student's over the stack and the queue.
func (p *Practice) drawArcPanes(height int) []text.Line {
	const wordRows, listWidth = 3, 26
	path, step, width := p.view.Arcs, len(p.view.Taken), p.width
	if width >= panes.RoomyWidth {
		width -= listWidth
	}
	room := max(height-wordRows, 0)
	lines := slices.Concat(p.drawArcs(width, room), tiled(height-room, true, wordTiles(path, step, width)...))
	return beside(lines, tiled(height, true, tile{p.width - width, p.taken}))
}

// drawArcs puts the two pictures side by side if both fit whole. Otherwise gold's goes above, and gets the rows that it needs first.
func (p *Practice) drawArcs(width, height int) []text.Line {
	const margins, leastRows = 4, 4
	path, step := p.view.Arcs, len(p.view.Taken)
	own := builtArcs(path, max(step-1, 0), step)
	drawOwn := func(c panes.Canvas) panes.Drawing { return own.drawing(c, "Your arcs") }
	if p.view.Concealed {
		return tiled(height, false, tile{width, drawOwn})
	}
	gold := goldArcs(path, step)
	drawGold := func(c panes.Canvas) panes.Drawing {
		c.Scroll = p.scroll
		d := gold.drawing(c, "Gold arcs")
		p.scroll, d.Aside = d.Scroll, panes.JoinAsides("★ built  ⊖ lost", d.Aside)
		if gold.Width > c.Width {
			d.Aside = panes.JoinAsides(d.Aside, "type tree to see it all")
		}
		return d
	}
	needed := gold.Height() + 1
	switch upper := min(max(needed, height/2), height-min(own.Height()+1, height/2), height-leastRows); {
	case 2*needed > height && gold.Width+margins <= width/2:
		return tiled(height, false, tile{width / 2, drawOwn}, tile{width - width/2, drawGold})
	case upper < leastRows:
		return tiled(height, false, tile{width, drawGold})
	default:
		return slices.Concat(tiled(upper, false, tile{width, drawGold}), tiled(height-upper, false, tile{width, drawOwn}))
	}
}

// wholeArcs is the page that shows all of the gold tree.
func (p *Practice) wholeArcs(c panes.Canvas) panes.Drawing {
	lines := goldArcs(p.view.Arcs, len(p.view.Taken)).strips(c.Width)
	return c.Scrolled(panes.Drawing{Title: "Gold arcs", Footer: goldLegend}, lines, 0)
}
