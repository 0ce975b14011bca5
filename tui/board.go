package tui

import (
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/tools/teach/lessons"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/panes"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// A board holds the screen that the session last sent, and how the user is looking at it:
// the focus, the zoom, the scrolling and the help.
type board struct {
	width, height int // of the terminal

	screen   pane.Screen
	previous pane.View       // where Esc goes back to
	help     pane.Content    // nil unless it is open
	page     *lessons.Layout // nil outside a lesson

	plain   bool // the user has asked for the plain layout
	pick    int  // of the focused pane's picks, from 1; 0 if none is picked
	scrolls map[pane.Name]int
	places  map[pane.Name]image.Rectangle // in the last frame
}

func newBoard(plain bool) board {
	return board{plain: plain, scrolls: map[pane.Name]int{}, places: map[pane.Name]image.Rectangle{}}
}

// show puts a new screen in place. Panes that show something else now start from their own place.
func (b *board) show(screen pane.Screen) {
	old := b.screen
	newView := screen.View != old.View
	if newView {
		b.previous = old.View
	}
	if newView && old.View != "" {
		screen.Layout.Zoom = false
	}
	moved := screen.Status.Sentence != old.Status.Sentence || screen.Status.Step != old.Status.Step
	if newView || moved || screen.Overlay != old.Overlay || panes.Bracket(screen) != panes.Bracket(old) {
		b.pick = 0
		maps.DeleteFunc(b.scrolls, func(name pane.Name, _ int) bool { return name != panes.HelpPane })
	}
	b.screen = screen
}

func (b *board) view() panes.View { return panes.ViewOn(b.screen, b.isPlain()) }

// isPlain reports whether the plain layout is on. A lesson's page may ask for it, as the user may.
func (b *board) isPlain() bool { return b.plain || b.onPage() && b.page.Plain }

// state returns the screen as the user sees it, with any help on top.
func (b *board) state() panes.State {
	s := panes.State{Screen: b.screen, Focus: b.focus(), Plain: b.isPlain()}
	if b.help != nil {
		s.Overlay = panes.HelpPane
		s.Panes = map[pane.Name]pane.Content{panes.HelpPane: b.help}
	}
	return s
}

// covered reports whether help or another pane lies over the view.
func (b *board) covered() bool { return b.help != nil || b.screen.Overlay != "" }

// onPage reports whether the panes are those of a lesson's page. The student can
// cover them with help or another view, and the debugger is then as ever.
func (b *board) onPage() bool {
	return b.page != nil && !b.covered() && (b.page.View == "" || b.page.View == b.screen.View)
}

// teaching reports whether the page's text is on screen too.
func (b *board) teaching() bool { return b.onPage() && !b.screen.Layout.Zoom }

// focusOrder returns the panes that can take the focus.
func (b *board) focusOrder() []pane.Name {
	if b.onPage() {
		return b.page.Focusable()
	}
	return b.view().FocusOrder()
}

func (b *board) focus() pane.Name {
	if b.help != nil {
		return panes.HelpPane
	}
	if order := b.focusOrder(); b.onPage() && len(order) > 0 {
		return order[max(0, slices.Index(order, b.screen.Layout.Focus))]
	}
	return b.view().Focus(b.screen)
}

// setFocus gives a pane the focus, if it can take it.
func (b *board) setFocus(name pane.Name) {
	if slices.Contains(b.focusOrder(), name) {
		if name != b.focus() {
			b.pick = 0
		}
		b.screen.Layout.Focus = name
	}
}

// moveFocus passes the focus on by some panes, and reports whether it could.
func (b *board) moveFocus(distance int) bool {
	order := b.focusOrder()
	at := slices.Index(order, b.focus())
	return b.focusNumber(1 + (at+distance+len(order))%max(len(order), 1))
}

// focusNumber gives the focus to a pane, counted from 1, and reports whether it could.
func (b *board) focusNumber(number int) bool {
	order := b.focusOrder()
	if !slices.Contains(order, b.focus()) || number > len(order) {
		return false
	}
	b.setFocus(order[number-1])
	return true
}

// move scrolls a pane. For one that has a selection, it returns the request that moves that instead.
func (b *board) move(name pane.Name, distance int) panes.Request {
	record := panes.Named(name)
	if record.Selects(b.screen) {
		return panes.Run(fmt.Sprintf("select %s %+d", name, distance))
	}
	b.scrolls[record.ScrollName()] += distance
	return panes.Request{}
}

// moveRow is move for ↑ and ↓, which go through the focused pane's picks if it has some and is not unfolded.
func (b *board) moveRow(distance int) panes.Request {
	picks := b.picks()
	if len(picks) == 0 {
		return b.move(b.focus(), distance)
	}
	b.pick = min(max(b.pick+distance, 0), len(picks))
	delete(b.scrolls, panes.Named(b.focus()).ScrollName())
	return panes.Request{}
}

func (b *board) picks() []string {
	if b.single() {
		return nil
	}
	return panes.Named(b.focus()).Picks(b.screen)
}

// picked explains what is picked, if anything is.
func (b *board) picked() string {
	if b.pick == 0 {
		return ""
	}
	if picks := b.picks(); b.pick <= len(picks) {
		return picks[b.pick-1]
	}
	return ""
}

// pageRows returns how far Page Up and Page Down move in the focused pane.
func (b *board) pageRows() int { return max(1, b.places[b.focus()].Dy()-3) }

func (b *board) resetScrolling() {
	clear(b.scrolls)
	b.pick = 0
}

// open returns what Enter asks for in the focused pane.
func (b *board) open() panes.Request { return panes.Named(b.focus()).Open(b.screen) }

func (b *board) toggleZoom() {
	if !b.covered() {
		b.screen.Layout.Zoom = !b.screen.Layout.Zoom
		b.resetScrolling()
	}
}

func (b *board) toggleHelp() {
	if b.help != nil {
		b.closeHelp()
		return
	}
	b.help = panes.Help{Commands: pane.Commands{Commands: keyHelp(b.page != nil)}}
	delete(b.scrolls, panes.HelpPane)
}

func (b *board) closeHelp() { b.help = nil }

// closeTop closes the help, a pane over the view or a zoom, and reports whether there was one.
func (b *board) closeTop() (request panes.Request, closed bool) {
	switch {
	case b.help != nil:
		b.closeHelp()
	case b.screen.Overlay != "":
		request = panes.Run("close")
	case b.screen.Layout.Zoom:
		b.toggleZoom()
	default:
		return request, false
	}
	return request, true
}

// back returns what Esc asks for when nothing is on top.
func (b *board) back() panes.Request {
	switch {
	case b.view().OnSecondPage(b.focus()):
		return panes.Request{Focus: b.view().FocusOrder()[0]}
	case b.view().WholeCorpus:
		return panes.Run("close")
	case b.previous != "" && b.previous != b.screen.View:
		return panes.Run("view " + string(b.previous))
	}
	return panes.Request{}
}

// paneAt returns the pane that a cell of the last frame is in, if any.
func (b *board) paneAt(x, y int) pane.Name {
	for name, place := range b.places {
		if image.Pt(x, y).In(place) {
			return name
		}
	}
	return ""
}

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
	room := panes.Room{Width: b.width, Height: height}
	bands := panes.Alone(b.focus(), room)
	if !b.single() {
		bands = b.view().Arrange(b.state(), room)
	}
	return b.drawBands(bands, top)
}

// drawBands leaves a blank line between them, except on a lesson's page, which has no room for that.
func (b *board) drawBands(bands []panes.Band, top int) (lines []text.Line) {
	for i, band := range bands {
		lines = append(lines, b.drawBand(band, top+len(lines), i < len(bands)-1 && !b.teaching())...)
	}
	return lines
}

// drawBand draws a row of panes, and notes where each is.
func (b *board) drawBand(band panes.Band, top int, spaced bool) []text.Line {
	s := b.state()
	boxes := make([]panes.Box, len(band.Slots))
	canvases := make([]panes.Canvas, len(band.Slots))
	for i, slot := range band.Slots {
		focused := slot.Name == s.Focus
		boxes[i] = panes.Box{Width: slot.Width, Height: band.Height, Spaced: spaced, Style: text.Dim}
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
		tab := text.Format(text.Dim, " ─ %d %s", (slices.Index(numbered, name)+1)%10, panes.Named(name).TitleOn(b.screen))
		others = text.Concat(others, tab.OnClick(focusClick+string(name)))
	}
	facts := []text.Fact{{Line: title}}
	for part := range strings.SplitSeq(d.Aside, " · ") {
		facts = append(facts, text.Of(text.Dim, part).Dropped(1+len(part)))
	}
	return text.Concat(text.Dotted(facts, slot.Width-3-others.Width()), others)
}
