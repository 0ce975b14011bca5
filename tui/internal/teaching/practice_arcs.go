package teaching

import (
	"slices"

	"github.com/beamscope/beamscope/tui/internal/panes"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// drawArcPanes puts the gold arcs and the student's over the stack and the queue. Where only
// one picture fits, it is gold's, whose marks say what the student has built.
func (p *Practice) drawArcPanes(height int) []text.Line {
	const wordRows, listWidth, margins = 3, 26, 4
	path, step, width := p.view.Arcs, len(p.view.Taken), p.width
	if width >= panes.RoomyWidth {
		width -= listWidth
	}
	gold, own := goldArcs(path, step), builtArcs(path, max(step-1, 0), step)
	drawGold := func(c panes.Canvas) panes.Drawing {
		c.Scroll = p.scroll
		d := gold.drawing(c, "Gold arcs")
		p.scroll, d.Aside = d.Scroll, panes.JoinAsides("★ built  ⊖ lost", d.Aside)
		if gold.Width > c.Width {
			d.Aside = panes.JoinAsides(d.Aside, "type tree to see it all")
		}
		return d
	}
	drawOwn := func(c panes.Canvas) panes.Drawing { return own.drawing(c, "Your arcs") }

	room := max(height-wordRows, 0)
	var pictures []text.Line
	switch needed := len(gold.Rows) + 1; {
	case 2*needed <= room:
		pictures = slices.Concat(tiled(room/2, false, tile{width, drawGold}), tiled(room-room/2, false, tile{width, drawOwn}))
	case gold.Width+margins <= width/2:
		pictures = tiled(room, false, tile{width / 2, drawOwn}, tile{width - width/2, drawGold})
	default:
		pictures = tiled(room, false, tile{width, drawGold})
	}
	lines := slices.Concat(pictures, tiled(height-room, true, wordTiles(path, step, width)...))
	return beside(lines, tiled(height, true, tile{p.width - width, p.taken}))
}

// wholeArcs is the page that shows all of the gold tree.
func (p *Practice) wholeArcs(c panes.Canvas) panes.Drawing {
	lines := goldArcs(p.view.Arcs, len(p.view.Taken)).strips(c.Width)
	return c.Scrolled(panes.Drawing{Title: "Gold arcs", Footer: goldLegend}, lines, 0)
}
