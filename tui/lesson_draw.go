package tui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/teach/lessons"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// widestProse keeps lines short enough to read on a wide screen.
const widestProse = 88

// lessonLines draws a page: its panes above, and its text below.
func (m *model) lessonLines() []text.Line {
	l, width := m.lesson, m.width-2
	measure, room := min(width, widestProse), m.height-3 // less the banner, the heading and the keys
	above := figureHeight(l.page, measure, room)
	lines, from := pageText(l.page, l.typed, measure)
	if from > 0 && len(lines) == room-above+1 { // better to lose the gap than the prose
		lines = slices.Delete(lines, from-1, from)
	}
	if l.page.Reply.Explanation != nil { // a reply must show, even if its question cannot
		from = max(from, len(lines)-room+above)
	}
	if len(lines) <= room-above {
		from = 0
	}
	l.scroll = min(max(l.scroll, -from), max(0, len(lines)-from-room+above))
	from = min(from+l.scroll, len(lines))
	var more []string
	if from > 0 {
		more = append(more, "pgup")
	}
	if len(lines)-from > room-above {
		more = append(more, "pgdn")
	}
	below := toHeight(inMargin(lines[from:]...), room-above)
	if above == 0 && (m.message != "" || m.slow) && len(below) > 0 {
		below[len(below)-1] = inMargin(m.remark(width)...)[0]
	}
	return slices.Concat(inMargin(m.lessonBanner(width)), m.figure(above), []text.Line{m.heading(more)}, below, inMargin(m.footer(width)))
}

// figureHeight returns the panes' share of the room. The text gets enough for
// its longest reply from the start, so that the panes hold still.
func figureHeight(page lessons.Page, measure, room int) int {
	const least, enough, most = 10, 14, 22
	if page.Layout.View == "" && page.Training == nil {
		return 0
	}
	needed, wanted := textHeights(page, measure)
	return min(max(room-wanted-1, min(room-needed, enough), min(least, room/2)), most)
}

func (m *model) lessonBanner(width int) text.Line {
	l, status := m.lesson, m.screen.Status
	facts := []fact{{text.Of(text.Plain, l.Title), 2}}
	if view := l.page.Layout.View; view != "" && status.Parser != string(parsing.ShiftReduce) {
		facts = append(facts, fact{text.Of(text.Partial, status.Parser), 3})
	}
	if l.shows(pane.BeamPane, pane.TimelinePane, pane.LatticePane) || len(status.Branch) > 0 && l.page.Layout.View != "" {
		facts = append(facts, fact{text.Format(text.Dim, "beam %d", status.Beam), 1})
	}
	if steps(l.page.Layout.View) {
		facts = append(facts, fact{text.Format(text.Strong, "step %d/%d", status.Step, status.Steps), 0})
	}
	return banner("Lesson", facts, width)
}

func (l *lesson) shows(names ...pane.Name) bool {
	return slices.ContainsFunc(l.page.Layout.Panes(), func(name pane.Name) bool { return slices.Contains(names, name) })
}

// heading is the rule over a page's text. It names the keys that bring any more of it.
func (m *model) heading(more []string) text.Line {
	l := m.lesson
	left := text.Of(text.Accent, "━━ "+l.page.Heading+" ")
	right := text.Format(text.Dim, " page %d/%d ", l.page.Number, l.Pages())
	if more != nil {
		right = text.Concat(text.Of(text.Gold, " more: "+strings.Join(more, ", ")+" ·"), right)
	}
	left = left.Clip(m.width - right.Width() - 2)
	return text.Concat(left, text.Repeat(text.Accent, "━", m.width-left.Width()-right.Width()-2), right, text.Of(text.Accent, "━━"))
}

// figure returns just height lines of what a page is about: the sentence, and its panes.
func (m *model) figure(height int) []text.Line {
	l, width := m.lesson, m.width-2
	clear(m.places)
	switch {
	case height < 4:
		return toHeight(nil, height)
	case l.page.Training != nil && l.update.n == 0:
		return toHeight(l.update.draw(m.width, height), height)
	case l.page.Training != nil:
		run := l.page.Training
		u := run.Updates[l.update.n-1]
		return toHeight(append(inMargin(readSoFar(run.Sentences[u.Sentence], u.Next, width)), l.update.draw(m.width, height-1)...), height)
	}
	var strip []text.Line
	if t, ok := m.screen.Panes[pane.TimelinePane].(pane.Timeline); ok && l.shows(pane.TimelinePane) {
		strip = inMargin(timeline(t, width))
	}
	const top = 2
	boxes := height - len(strip) - 2 // less the sentence, and the border that all panes share
	lines := toHeight(m.bands(m.arrangePage(boxes), top, func(int) bool { return false }), boxes)
	remark := m.caption(m.width - 4)
	remark = remark[:min(len(remark), boxes+1)]
	last := len(remark) - 1
	// A long remark covers the lines above it.
	lines = toHeight(append(lines[:max(0, boxes-last)], inMargin(inMargin(remark[:last]...)...)...), boxes)
	if remark[last] = remark[last].Clip(m.width - 4); remark[last].Width() > 0 {
		remark[last] = text.Concat(text.Space(1), remark[last], text.Space(1))
	}
	border := text.Concat(text.Of(text.Dim, "╰"), remark[last], text.Repeat(text.Dim, "─", width-remark[last].Width()), text.Of(text.Dim, "╯"))
	return slices.Concat(inMargin(m.sentence(width)), lines, []text.Line{border}, strip)
}

// arrangePage shares a height out among a page's rows of panes. A row that needs few lines gets just those.
func (m *model) arrangePage(height int) []band {
	var bands []band
	var stretching []int
	for _, row := range m.lesson.page.Layout.Rows {
		row = slices.DeleteFunc(slices.Clone(row), func(name pane.Name) bool { return name == pane.TimelinePane })
		if len(row) == 0 {
			continue
		}
		b := band{height: min(m.heightOf(row), height/2), slots: pageSlots(row, m.width)}
		if b.height == 0 {
			stretching = append(stretching, len(bands))
		}
		bands = append(bands, b)
	}
	if len(stretching) == 0 && len(bands) > 0 {
		stretching = []int{0}
	}
	for _, b := range bands {
		height -= b.height
	}
	for i, at := range stretching {
		bands[at].height += (height + len(stretching) - 1 - i) / len(stretching)
	}
	return bands
}

// heightOf returns the lines that a row of panes needs, or 0 if it can use any number.
func (m *model) heightOf(row []pane.Name) int {
	if len(row) > 1 || m.lesson.page.Layout.Unfolded {
		return 0
	}
	switch content := m.screen.Panes[row[0]].(type) {
	case pane.Readings:
		if !content.Whole {
			return len(content.Readings) + 3
		}
	case pane.Errors:
		return len(content.Errors) + 1
	}
	return 0
}

// pageSlots shares a width out. The queue needs little, and a stack less than a table.
func pageSlots(row []pane.Name, width int) []slot {
	shares := map[pane.Name]int{pane.QueuePane: 5, pane.StackPane: 7}
	if len(row) == 2 {
		shares[pane.StackPane] = 11
	}
	slots, total := make([]slot, len(row)), 0
	for _, name := range row {
		shares[name] = cmp.Or(shares[name], 12)
		total += shares[name]
	}
	for i, name := range row {
		slots[i] = slot{name: name, width: width * shares[name] / total}
		width, total = width-slots[i].width, total-shares[name]
	}
	return slots
}

// caption returns the remark for the border under the panes.
func (m *model) caption(width int) []text.Line {
	switch style, words := m.remarkText(); {
	case m.prompt != nil:
		return m.remark(width)
	case m.message != "":
		return text.Wrap(style, withoutKeys(words), width) // the debugger's advice would lead away from the page
	default:
		return []text.Line{text.Of(style, words).Clip(width)}
	}
}

// lessonCaption says what the step or the focused row means, in place of the debugger's own advice.
func (m *model) lessonCaption() (text.Style, string) {
	status := m.screen.Status
	if _, explains := m.screen.Panes[m.focus()].(pane.Features); explains || status.Step > 0 && steps(m.screen.View) {
		return text.Plain, m.meaning()
	}
	if steps(m.screen.View) {
		return text.Plain, status.Description
	}
	return text.Plain, ""
}
