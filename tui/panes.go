package tui

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// helpPane is the one pane that the terminal has and a session does not.
const helpPane pane.Name = "help"

// single reports whether one pane has the screen to itself.
func (m *model) single() bool {
	if m.teaching() {
		return m.lesson.page.Layout.Unfolded
	}
	return m.helping || m.screen.Overlay != "" || m.screen.Layout.Zoom || m.width < fullWidth || m.height < fullHeight
}

func (m *model) focus() pane.Name {
	if m.helping {
		return helpPane
	}
	if order := m.focusOrder(); m.onPage() && len(order) > 0 {
		return order[max(0, slices.Index(order, m.screen.Layout.Focus))]
	}
	return focusOf(m.screen)
}

// focusOrder returns the panes that can take the focus.
func (m *model) focusOrder() []pane.Name {
	if !m.onPage() {
		return focusOrder[m.screen.View]
	}
	return m.lesson.page.Layout.Focusable()
}

// panes draws the view's panes in a height, from a row of the screen, and notes where each is.
func (m *model) panes(top, height int) []text.Line {
	closed := m.height >= roomyHeight
	bands := alone(m.focus(), m.width, height)
	if !m.single() {
		bands = arrange(m.screen, m.width, height, closed)
	}
	return m.bands(bands, top, func(b int) bool { return closed || b == len(bands)-1 })
}

// bands draws rows of panes, some of which have a bottom border.
func (m *model) bands(bands []band, top int, closed func(band int) bool) []text.Line {
	clear(m.places)
	var lines []text.Line
	for b, band := range bands {
		bottom := closed(b)
		rows, left := make([]text.Line, max(band.height, 0)), 0
		canvases := m.canvases(band, bottom)
		for i, slot := range band.slots {
			m.places[slot.name] = image.Rect(left, top+len(lines), left+slot.width, top+len(lines)+band.height)
			left += slot.width
			for row, line := range m.boxed(canvases[i], slot, bottom) {
				if row < len(rows) {
					rows[row] = append(rows[row], line...)
				}
			}
		}
		lines = append(lines, rows...)
	}
	return lines
}

// canvases returns the room inside each of a band's borders. Two trees lie the same way.
func (m *model) canvases(b band, bottom bool) []canvas {
	canvases, shared := make([]canvas, len(b.slots)), upright
	for i, slot := range b.slots {
		c := canvas{name: slot.name, width: max(slot.width-2*m.inset(), 1), height: max(b.height-1, 1), status: m.screen.Status}
		c.focused, c.whole, c.scroll = slot.name == m.focus(), m.single(), m.scrolls[scrollGroup(slot.name)]
		if bottom {
			c.height = max(b.height-2, 1)
		}
		if tree, ok := m.screen.Panes[slot.name].(pane.Tree); ok {
			shared = max(shared, c.poseFor(tree))
		}
		canvases[i] = c
	}
	for i := range canvases {
		canvases[i].pose = shared
	}
	return canvases
}

// inset returns the cells between a pane's edge and its content. A narrow Step view has none to spare.
func (m *model) inset() int {
	if m.screen.View == pane.StepView && m.width < roomyWidth && !m.single() && !m.teaching() {
		return 1
	}
	return 2
}

// scrollGroup returns the name under which a pane's scrolling is kept: a tree and its reference move as one.
func scrollGroup(name pane.Name) pane.Name {
	if name == pane.ReferencePane {
		return pane.TreePane
	}
	return name
}

func (m *model) boxed(c canvas, s slot, bottom bool) []text.Line {
	var d drawing
	if s.name == helpPane {
		d = c.help()
	} else {
		d = c.draw(m.screen.Panes[s.name])
	}
	if c.focused {
		m.scrolls[scrollGroup(s.name)] = d.scroll
	}
	style := text.Dim
	if c.focused && !m.teaching() { // a page's panes share one bottom border
		style = text.Accent
	}
	edge := func(left string, label text.Line, right string) text.Line {
		if label = label.Clip(s.width - 4); label.Width() > 0 {
			label = text.Concat(text.Space(1), label, text.Space(1))
		}
		return text.Concat(text.Of(style, left), label, text.Repeat(style, "─", s.width-2-label.Width()), text.Of(style, right))
	}
	side, margin := text.Of(style, "│"), text.Space(m.inset()-1)
	if s.width <= 2*m.inset() { // too narrow for a margin
		margin, c.width = nil, s.width-2
	}
	lines := []text.Line{edge("╭", m.title(d, s, c.focused), "╮")}
	for row := range c.height {
		var line text.Line
		if row < len(d.lines) {
			line = d.lines[row]
		}
		lines = append(lines, text.Concat(side, margin, line.Fit(c.width), margin, side))
	}
	if bottom {
		lines = append(lines, edge("╰", d.footer, "╯"))
	}
	return lines
}

// title returns a pane's number and name. The focused one's number is in brackets, for terminals with no colour.
func (m *model) title(d drawing, s slot, focused bool) text.Line {
	number := func(name pane.Name) int { return slices.Index(focusOrder[m.screen.View], name) + 1 }
	title := text.Of(text.Strong, d.title)
	switch n := number(s.name); {
	case m.onPage(): // where digits answer questions
		if focused && m.teaching() && len(m.focusOrder()) > 1 {
			title = text.Format(text.Accent, "[%s]", d.title)
		}
	case m.screen.Overlay != "" || n == 0 || len(focusOrder[m.screen.View]) == 1:
	case focused:
		title = text.Format(text.Accent, "[%d] %s", n, d.title)
	default:
		title = text.Concat(text.Format(text.Dim, "%d ", n), title)
	}
	var others text.Line
	for _, name := range s.behind {
		others = text.Concat(others, text.Format(text.Dim, " ─ %d %s", number(name), paneTitle(name)).OnClick(fmt.Sprint(focusClick, name)))
	}
	facts := []fact{{line: title}}
	for part := range strings.SplitSeq(d.aside, " · ") {
		facts = append(facts, fact{text.Of(text.Dim, part), 1 + len(part)})
	}
	return text.Concat(fitted(facts, text.Of(text.Dim, " · "), s.width-4-others.Width()), others)
}
