package tui

import (
	"image"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/tui/internal/panes"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// single reports whether one pane has the screen to itself.
func (b *board) single() bool {
	if b.teaching() {
		return b.page.Unfolded
	}
	return b.covered() || b.screen.Layout.Zoom || b.width < panes.FullWidth || b.height < panes.FullHeight
}

// startFrame forgets where the panes were.
func (b *board) startFrame() { clear(b.places) }

// drawView draws the view's panes in a height, from a row of the screen.
func (b *board) drawView(top, height int) []text.Line {
	room := panes.Room{Width: b.width, Height: height, Closed: b.height >= panes.RoomyHeight}
	bands := panes.Alone(b.focus(), room)
	if !b.single() {
		bands = b.view().Arrange(b.state(), room)
	}
	var lines []text.Line
	for i, band := range bands {
		lines = append(lines, b.drawBand(band, top+len(lines), room.Closed || i == len(bands)-1)...)
	}
	return lines
}

// drawPage draws the panes of a lesson's page, which adds one bottom border for them all.
func (b *board) drawPage(bands []panes.Band, top int) []text.Line {
	var lines []text.Line
	for _, band := range bands {
		lines = append(lines, b.drawBand(band, top+len(lines), false)...)
	}
	return lines
}

// drawBand draws a row of panes, and notes where each is.
func (b *board) drawBand(band panes.Band, top int, closed bool) []text.Line {
	s := b.state()
	boxes := make([]panes.Box, len(band.Slots))
	canvases := make([]panes.Canvas, len(band.Slots))
	for i, slot := range band.Slots {
		focused := slot.Name == s.Focus
		boxes[i] = panes.Box{Width: slot.Width, Height: band.Height, Inset: b.inset(), Closed: closed, Style: text.Dim}
		if focused && !b.teaching() {
			boxes[i].Style = text.Accent
		}
		canvases[i] = boxes[i].Canvas()
		canvases[i].Focused, canvases[i].Whole = focused, b.single()
		canvases[i].Plain = s.Plain
		if focused && b.picked() != "" {
			canvases[i].Pick = b.pick
		}
		canvases[i].Scroll = b.scrolls[panes.Named(slot.Name).ScrollName()]
	}
	rows := make([]text.Line, max(band.Height, 0))
	left := 0
	for i, d := range panes.DrawRow(s.Screen, band.Slots, canvases) {
		slot, focused := band.Slots[i], canvases[i].Focused
		if focused {
			b.scrolls[panes.Named(slot.Name).ScrollName()] = d.Scroll
		}
		b.places[slot.Name] = image.Rect(left, top, left+slot.Width, top+band.Height)
		left += slot.Width
		for row, line := range boxes[i].Around(b.title(d, slot, focused), d) {
			rows[row] = append(rows[row], line...)
		}
	}
	return rows
}

// inset returns the cells between a pane's edge and its content.
func (b *board) inset() int {
	if b.view().Crowded && b.width < panes.RoomyWidth && !b.single() && !b.teaching() {
		return 1
	}
	return 2
}

// title returns a pane's number and name. The focused one's number is in brackets, for terminals with no colour.
// The tenth has the key 0.
func (b *board) title(d panes.Drawing, slot panes.Slot, focused bool) text.Line {
	numbered := b.view().FocusOrder()
	number := slices.Index(numbered, slot.Name) + 1
	title := text.Of(text.Strong, d.Title)
	switch {
	case b.onPage(): // where digits answer questions
		if focused && b.teaching() && len(b.focusOrder()) > 1 {
			title = text.Format(text.Accent, "[%s]", d.Title)
		}
	case b.covered() || number == 0 || len(numbered) == 1:
	case focused:
		title = text.Format(text.Accent, "[%d] %s", number%10, d.Title)
	default:
		title = text.Concat(text.Format(text.Dim, "%d ", number%10), title)
	}
	var others text.Line
	for _, name := range slot.Behind {
		tab := text.Format(text.Dim, " ─ %d %s", (slices.Index(numbered, name)+1)%10, panes.Named(name).Title)
		others = text.Concat(others, tab.OnClick(focusClick+string(name)))
	}
	facts := []text.Fact{{Line: title}}
	for part := range strings.SplitSeq(d.Aside, " · ") {
		facts = append(facts, text.Of(text.Dim, part).Dropped(1+len(part)))
	}
	return text.Concat(text.Dotted(facts, slot.Width-4-others.Width()), others)
}
