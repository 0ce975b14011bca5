package teaching

import (
	"cmp"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/tools/teach/lessons"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/panes"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// A Frame has the parts of a lesson's screen that the debugger draws.
type Frame struct {
	Width, Height int
	Screen        pane.Screen
	Sentence      text.Line
	Caption       []text.Line // for under the panes; at least one line
	Message       text.Line   // for a page that has no panes, or nil
	Footer        text.Line
	// DrawPanes draws bands with no blank lines, from a row of the screen.
	DrawPanes func(bands []panes.Band, top int) []text.Line
}

// Draw draws the page: its panes above, and its text below.
func (l *Lesson) Draw(f Frame) []text.Line {
	textWidth := min(f.Width-2, widestProse)
	room := f.Height - 3 // less the banner, the heading and the keys
	above := figureHeight(l.page, textWidth, room)
	lines, more := l.textInView(textWidth, room-above)
	below := text.ToHeight(text.Indent(lines...), room-above)
	if above == 0 && f.Message != nil && len(below) > 0 {
		below[len(below)-1] = text.Indent(f.Message)[0]
	}
	return slices.Concat(
		text.Indent(l.banner(f.Screen.Status, f.Width-2)),
		l.figure(f, above),
		[]text.Line{l.heading(more, f.Width)},
		below,
		text.Indent(f.Footer),
	)
}

// textInView returns the page's text from the first line in view, and the keys that bring more of it.
func (l *Lesson) textInView(width, height int) (lines []text.Line, more []string) {
	lines, from := pageText(l.page, l.typed, width)
	if from > 0 && len(lines) == height+1 { // better to lose the gap than the prose
		lines = slices.Delete(lines, from-1, from)
	}
	if l.page.Reply.Explanation != nil || l.typed != "" { // an answer and a reply must show, even if their question cannot
		from = max(from, len(lines)-height)
	}
	if len(lines) <= height {
		from = 0
	}
	l.scroll = min(max(l.scroll, -from), max(0, len(lines)-from-height))
	from = min(from+l.scroll, len(lines))
	if from > 0 {
		more = append(more, "pgup")
	}
	if len(lines)-from > height {
		more = append(more, "pgdn")
	}
	return lines[from:], more
}

// figureHeight returns the panes' share of the room. The text gets enough for
// its longest reply from the start, so that the panes hold still.
func figureHeight(page lessons.Page, textWidth, room int) int {
	const least, enough, most = 10, 14, 22
	if !hasFigure(page) {
		return 0
	}
	needed, wanted := textHeights(page, textWidth)
	return min(max(room-wanted-1, min(room-needed, enough), min(least, room/2)), most)
}

func hasFigure(page lessons.Page) bool {
	return page.Layout.View != "" || page.Training != nil || page.Systems != nil
}

func (l *Lesson) banner(status pane.Status, width int) text.Line {
	hasPanes := l.page.Layout.View != ""
	facts := []text.Fact{text.Of(text.Plain, l.lesson.Title).Dropped(2)}
	if hasPanes && !panes.UsualParser(status) {
		facts = append(facts, text.Of(text.Partial, status.Parser).Dropped(3))
	}
	if l.shows(pane.BeamPane, pane.TimelinePane, pane.SearchPane) || hasPanes && len(status.Branch) > 0 {
		facts = append(facts, text.Format(text.Dim, "beam %d", status.Beam).Dropped(1))
	}
	if l.steps() {
		facts = append(facts, text.Format(text.Strong, "step %d/%d", status.Step, status.Steps).Dropped(0))
	}
	if l.page.Systems != nil {
		facts = append(facts, l.systems.place().Dropped(0))
	}
	return banner("Lesson", width, facts...)
}

// shows reports whether the page has any of some panes.
func (l *Lesson) shows(names ...pane.Name) bool {
	return slices.ContainsFunc(l.page.Layout.Panes(), func(name pane.Name) bool { return slices.Contains(names, name) })
}

// heading is the rule over a page's text. It names the keys that bring any more of it.
func (l *Lesson) heading(more []string, width int) text.Line {
	right := text.Format(text.Dim, " page %d/%d ", l.page.Number, l.lesson.Pages())
	if more != nil {
		right = text.Concat(text.Of(text.Gold, " more: "+strings.Join(more, ", ")+" ·"), right)
	}
	room := width - right.Width() - 2
	left := text.Of(text.Accent, "━━ "+l.page.Heading+" ").Clip(room)
	return text.Concat(left, text.Repeat(text.Accent, "━", room-left.Width()), right, text.Of(text.Accent, "━━"))
}

// figure returns just height lines of what a page is about.
func (l *Lesson) figure(f Frame, height int) []text.Line {
	switch {
	case height < 4:
		return text.ToHeight(nil, height)
	case l.page.Systems != nil:
		return l.systems.draw(f.Width, height)
	case l.page.Training == nil:
		return l.debuggerFigure(f, height)
	case l.update.number == 0:
		return text.ToHeight(l.update.draw(f.Width, height), height)
	}
	sentence := text.Indent(l.update.sentence(f.Width - 2))
	return text.ToHeight(append(sentence, l.update.draw(f.Width, height-1)...), height)
}

// debuggerFigure returns the sentence, the page's panes with their caption, and any timeline.
func (l *Lesson) debuggerFigure(f Frame, height int) []text.Line {
	var timeline []text.Line
	if t, ok := f.Screen.Panes[pane.TimelinePane].(pane.Timeline); ok && l.shows(pane.TimelinePane) {
		timeline = text.Indent(panes.Timeline(t, f.Width-2))
	}
	const top = 2
	boxes := height - len(timeline) - 2 // less the sentence and the caption
	room := panes.Room{Width: f.Width, Height: boxes}
	lines := text.ToHeight(f.DrawPanes(arrangePage(l.page.Layout, f.Screen, room), top), boxes)

	covered := min(len(f.Caption)-1, boxes) // by a long caption
	return slices.Concat(text.Indent(f.Sentence), lines[:boxes-covered], text.Indent(f.Caption[:covered+1]...), timeline)
}

// Print returns the page for a handout, and the answer to its question if it has one.
func (l *Lesson) Print(f Frame) (page, answer []text.Line) {
	const height = 14
	page = []text.Line{l.heading(nil, f.Width)}
	if hasFigure(l.page) {
		page = append(page, l.figure(f, height)...)
	}
	lines, _ := pageText(l.page, "", f.Width)
	if l.page.Question != nil {
		answer = answerText(l.page, f.Width)
	}
	return append(page, lines...), answer
}

// arrangePage shares the room out among a page's rows of panes. A row that needs few lines gets just those.
func arrangePage(layout lessons.Layout, screen pane.Screen, room panes.Room) []panes.Band {
	var bands []panes.Band
	var stretching []int
	spare := room.Height
	for _, row := range layout.Rows {
		row = slices.DeleteFunc(slices.Clone(row), func(name pane.Name) bool { return name == pane.TimelinePane })
		if len(row) == 0 {
			continue
		}
		band := panes.Band{Slots: pageSlots(row, room.Width, layout.Plain)}
		if len(row) == 1 && !layout.Unfolded {
			band.Height = min(panes.Named(row[0]).Height(screen), room.Height/2)
		}
		if band.Height == 0 {
			stretching = append(stretching, len(bands))
		}
		spare -= band.Height
		bands = append(bands, band)
	}
	if len(stretching) == 0 && len(bands) > 0 {
		stretching = []int{0}
	}
	for i, at := range stretching {
		bands[at].Height += (spare + len(stretching) - 1 - i) / len(stretching)
	}
	return bands
}

// pageSlots shares a width out. The queue needs little unless it names its tags, and a stack less than a table.
func pageSlots(row []pane.Name, width int, plain bool) []panes.Slot {
	shares := map[pane.Name]int{pane.QueuePane: 5, pane.StackPane: 7}
	if len(row) == 2 {
		shares[pane.StackPane] = 11
	}
	if plain {
		shares[pane.QueuePane] = 10
	}
	total := 0
	for _, name := range row {
		shares[name] = cmp.Or(shares[name], 12)
		total += shares[name]
	}
	slots := make([]panes.Slot, len(row))
	for i, name := range row {
		slots[i] = panes.Slot{Name: name, Width: width * shares[name] / total}
		width -= slots[i].Width
		total -= shares[name]
	}
	return slots
}

var emphases = map[lessons.Emphasis]text.Style{lessons.Term: text.Strong, lessons.Code: text.Fresh}

// styled returns a lesson's text as one line, in a style wherever it has no emphasis.
func styled(t lessons.Text, style text.Style) text.Line {
	var line text.Line
	for _, span := range t {
		line = append(line, text.Of(cmp.Or(emphases[span.Emphasis], style), span.Text)...)
	}
	return line
}

// pageText lays out a page's prose, its question and any reply. If they do not all
// fit, from is the line to start at: the prose gives way to a reply.
func pageText(page lessons.Page, typed string, width int) (lines []text.Line, from int) {
	for i, paragraph := range page.Body {
		if i > 0 && (!paragraph.Figure || !page.Body[i-1].Figure) {
			lines = append(lines, nil)
		}
		if line := styled(paragraph.Text, text.Plain); paragraph.Figure {
			lines = append(lines, line.Clip(width))
		} else {
			lines = append(lines, line.Wrap(width)...)
		}
	}
	for _, fault := range page.Faults {
		lines = append(lines, text.Hanging(text.Of(text.Bad, "Beware: "), text.Of(text.Bad, fault.Error()), width)...)
	}
	if page.Question == nil {
		return lines, 0
	}
	if len(lines) > 0 {
		lines = append(lines, nil)
	}
	if page.Reply.Explanation != nil {
		from = len(lines)
	}
	return slices.Concat(lines, questionText(page, typed, width), ReplyText(page, width)), from
}

func questionText(page lessons.Page, typed string, width int) []text.Line {
	q := page.Question
	lines := text.Hanging(text.Of(text.Gold, "? "), styled(q.Text, text.Gold), width)
	answer := text.Concat(text.Of(text.Dim, "  Type your answer: "), text.Of(text.Strong, typed), text.Of(text.Accent, "▏"))
	answer = answer.Around(answer.Width(), width)
	switch {
	case q.Kind == lessons.Typed && !page.Settled():
		return append(lines, answer)
	case q.Kind != lessons.Choice:
		return lines
	}
	for i, option := range q.Options {
		marker := text.Space(2)
		if i+1 == page.Reply.Option {
			marker = text.Of(text.Accent, "▸ ")
		} else if page.Settled() {
			continue
		}
		lead := text.Concat(marker, text.Format(text.Accent, "%d ", i+1))
		lines = append(lines, text.Hanging(lead, styled(option.Text, text.Plain), width)...)
	}
	if typed != "" {
		lines = append(lines, answer)
	}
	return lines
}

// ReplyText lays out the reply to the last answer, on a page that has a question.
func ReplyText(page lessons.Page, width int) []text.Line {
	reply, kind := page.Reply, page.Question.Kind
	mark, verdict := text.Of(text.Bad, "× "), text.Of(text.Bad, "No.")
	switch {
	case reply.Explanation == nil:
		return nil
	case reply.Unclear:
		mark, verdict = text.Space(2), text.Of(text.Gold, "That does not count as a try.")
	case reply.Told && kind == lessons.Typed:
		mark, verdict = text.Space(2), text.Format(text.Strong, "It is %s.", reply.Given)
	case reply.Told:
		mark, verdict = text.Space(2), nil
	case reply.Right && kind == lessons.Typed:
		mark = text.Of(text.Good, "✓ ")
		verdict = text.Format(text.Good, "Yes, %s.", page.Question.Options[reply.Option-1].Text)
	case reply.Right:
		mark, verdict = text.Of(text.Good, "✓ "), text.Of(text.Good, "Yes.")
	case kind == lessons.Typed:
		verdict = text.Format(text.Bad, "Not %.20s.", strings.TrimSuffix(reply.Given, "."))
	case kind == lessons.Task:
		verdict = text.Of(text.Bad, "Not yet.")
	}
	return text.Hanging(mark, text.Join(text.Space(1), verdict, styled(reply.Explanation, text.Plain)), width)
}

// textHeights returns the lines that a page needs, whatever is answered, and those
// that it wants, to keep its prose in view beside a reply.
func textHeights(page lessons.Page, width int) (needed, wanted int) {
	replies := []lessons.Reply{{}}
	if q := page.Question; q != nil {
		replies = append(replies, lessons.Reply{Given: "00.00", Explanation: q.Hint})
		for i, option := range q.Options {
			replies = append(replies, lessons.Reply{
				Given: option.Text.String(), Option: i + 1, Right: option.Right, Explanation: option.Explanation,
			})
		}
	}
	for _, page.Reply = range replies {
		lines, from := pageText(page, "", width)
		needed, wanted = max(needed, len(lines)-from), max(wanted, len(lines))
	}
	return needed, wanted
}

// answerText returns the right answer to a page's question, for a handout.
func answerText(page lessons.Page, width int) []text.Line {
	q := page.Question
	at := slices.IndexFunc(q.Options, func(o lessons.Option) bool { return o.Right })
	var answer text.Line
	switch q.Kind {
	case lessons.Choice:
		answer = text.Format(text.Plain, "Choice %d.", at+1)
	case lessons.Typed:
		answer = text.Format(text.Plain, "%s.", q.Options[at].Text)
	}
	explained := text.Join(text.Space(1), answer, styled(q.Options[at].Explanation, text.Plain))
	return text.Hanging(text.Format(text.Plain, "page %-3d", page.Number), explained, width)
}
