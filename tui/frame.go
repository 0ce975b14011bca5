package tui

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/panes"
	"github.com/beamscope/beamscope/tui/internal/teaching"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// View draws a frame, which is never larger than the terminal.
func (m *model) View() string {
	width, height := m.board.width, m.board.height
	if width < 1 || height < 1 {
		return ""
	}
	m.board.startFrame()
	switch {
	case !m.worker.Ready():
		name := []text.Line{text.Of(text.Strong, "beamscope"), nil}
		m.frame = text.Indent(append(name, m.statusLines(width-2)...)...)
	case m.welcome != nil:
		m.frame = m.welcomeLines()
	case m.board.teaching():
		m.frame = m.lesson.Draw(m.lessonFrame())
	default:
		m.frame = m.debuggerLines()
	}
	if extra := len(m.frame) - height; extra > 0 {
		m.frame = slices.Delete(m.frame, height-1, height-1+extra) // the keys stay
	}
	for i, line := range m.frame {
		m.frame[i] = line.Cut(0, width)
	}
	return m.painter.Paint(m.frame...)
}

func (m *model) debuggerLines() []text.Line {
	b := &m.board
	width := b.width - 2
	plain := b.isPlain() && b.view().HasPlain()
	subject := []text.Line{corpusLine(b.screen.Status, width)}
	if !b.view().WholeCorpus {
		var score text.Line
		if !plain {
			score = scoreLine(b.screen.Status, width)
		}
		const rowsPerLine = 16 // of the terminal, for each line that the sentence may take
		subject = sentenceLines(b.screen, m.selection, score, width, b.height/rowsPerLine)
	}
	top := text.Indent(append([]text.Line{tabLine(b.state(), width)}, subject...)...)
	var timeline []text.Line
	t, hasTimeline := b.screen.Panes[pane.TimelinePane].(pane.Timeline)
	if hasTimeline && !plain && !b.covered() && b.height > panes.FullHeight/2 {
		timeline = text.Indent(panes.Timeline(t, width))
	}
	if b.screen.Status.TreesOnly && b.screen.View == pane.TreesView && !b.covered() {
		const leftOut = "Steps, scores and other readings are left out: this parser gives only trees."
		timeline = text.Indent(text.Of(text.Dim, leftOut).Clip(width))
	}
	if b.height >= panes.RoomyHeight || plain && b.view().Steps && b.height >= panes.FullHeight {
		top, timeline = append(top, nil), slices.Insert(timeline, 0, nil)
	}
	kept := b.statusHeight()
	body := slices.Concat(b.drawView(len(top), b.height-len(top)-len(timeline)-kept-1), timeline)
	status := text.Indent(m.statusLines(width)...)
	status = text.ToHeight(status, max(len(status), kept))
	// A long message covers the lines above it, so that the panes hold still.
	body = body[:max(0, len(body)+kept-len(status))]
	return slices.Concat(top, body, status, text.Indent(m.footer(width)))
}

// lessonFrame returns the debugger's parts of a lesson's page.
func (m *model) lessonFrame() teaching.Frame {
	b := &m.board
	f := teaching.Frame{
		Width: b.width, Height: b.height, Screen: b.screen,
		Sentence:  sentenceLine(b.screen, m.selection, nil, b.width-2),
		Footer:    m.footer(b.width - 2),
		DrawPanes: b.drawBands,
	}
	if b.view().WholeCorpus {
		f.Sentence = corpusLine(b.screen.Status, b.width-2)
	}
	if m.status.message != "" || m.worker.Slow() {
		f.Message = m.statusLines(b.width - 2)[0]
	}
	style, words := m.statusText()
	switch {
	case m.command.isOpen():
		f.Caption = m.statusLines(b.width - 4)
	case m.status.message != "":
		f.Caption = text.Wrap(style, words, b.width-4)
	case words == "":
		f.Caption = b.captionInLesson(b.width - 4)
	default:
		f.Caption = []text.Line{text.Of(style, words)}
	}
	return f
}

// statusLines returns the lines above the footer.
func (m *model) statusLines(width int) []text.Line {
	const mostLines = 4
	if m.command.isOpen() && !m.status.asking() {
		return []text.Line{m.command.hint(width)}
	}
	style, words := m.statusText()
	lines := text.Wrap(style, words, width)
	if words == "" && !m.board.teaching() {
		lines = m.board.caption(width, m.options.Lessons != nil)
	} else if len(lines) > 1 && m.status.message == "" && !m.status.asking() {
		return []text.Line{text.Of(style, words).Clip(width)}
	}
	if len(lines) == 1 && !m.board.view().WholeCorpus {
		lines[0] = text.Spread(lines[0], progressBar(m.board.screen.Status.Progress, width/3), width)
	}
	return lines[:min(len(lines), mostLines)]
}

// statusText returns whatever is more pressing than the caption, if anything is.
func (m *model) statusText() (text.Style, string) {
	b := &m.board
	switch {
	case m.status.asking():
		return text.Gold, m.status.question
	case !m.worker.Ready():
		return text.Dim, cmp.Or(m.loading, "Loading the model, and parsing… Press Esc to stop.")
	case m.worker.Slow():
		return text.Gold, "Working… Press Esc to stop."
	case m.selection.active && b.screen.Status.Arcs:
		return text.Plain, m.selection.arc(b.screen.Status.Tokens)
	case m.selection.active:
		span := m.selection.span()
		return text.Plain, fmt.Sprintf("Words %d to %d are selected, the end left out.", span.Start, span.End)
	case m.status.failed:
		return text.Bad, m.status.message
	case m.status.message != "":
		return text.Gold, m.status.message
	case b.covered(), b.teaching(), b.pick > 0:
	case m.lesson != nil:
		return text.Gold, "Press Esc to go back to the lesson."
	case b.screen.Status.Note != "" && !b.view().WholeCorpus:
		return text.Partial, "✎ " + b.screen.Status.Note
	}
	return text.Plain, ""
}

// footer returns the prompt, or the keys that matter most now.
func (m *model) footer(width int) text.Line {
	s := m.board.state()
	var hints []keys.Binding
	switch {
	case m.status.asking():
		hints = m.status.hints()
	case m.command.isOpen():
		return m.command.line(width)
	case m.selection.active:
		hints = selectionHints(s.Status)
	case m.board.covered():
		hints = panes.Hints(s)
	case m.board.teaching():
		hints = m.lesson.Hints(s)
	case m.lesson != nil:
		hints = append(panes.Hints(s), keys.Command, keys.Help, keys.Close.As("back to the lesson"))
	default:
		hints = append(panes.Hints(s), keys.Command, keys.Help, keys.Quit)
	}
	return keys.Footer(width, hints...)
}

// tabLine returns the first line of the frame: the views, and where the debugger is.
func tabLine(s panes.State, width int) text.Line {
	const margins = 2
	tabs := text.Of(text.Strong, "beamscope")
	gap := text.Space(1 + min(width/panes.RoomyWidth, 1))
	for _, view := range panes.Tabs(s) {
		title := panes.ViewNamed(view).Title
		tab := text.Of(text.Dim, title)
		if view == s.View {
			tab = text.Of(text.Accent, "["+title+"]")
		} else if width+margins < panes.FullWidth {
			continue
		}
		tabs = text.Concat(tabs, gap, tab.OnClick("view "+string(view)))
	}
	return text.Spread(tabs, text.Dotted(statusFacts(s), width-tabs.Width()-2), width)
}

func statusFacts(s panes.State) []text.Fact {
	status := s.Status
	parser := text.Of(text.Dim, status.Parser).Dropped(4)
	if !panes.UsualParser(status) {
		parser = text.Of(text.Partial, status.Parser).Dropped(1)
	}
	facts := []text.Fact{
		text.Of(text.Dim, status.Model).Dropped(5),
		parser,
		text.Format(text.Dim, "beam %d", status.Beam).Dropped(3),
	}
	if s.Plain {
		facts = []text.Fact{parser}
	}
	if status.TreesOnly {
		facts = []text.Fact{text.Of(text.Partial, status.Model).Dropped(2)}
	}
	if panes.ViewNamed(s.View).WholeCorpus {
		return append(facts, text.Of(text.Plain, prose.Count(status.Sentences, "sentence")).Dropped(0))
	}
	if len(status.Branch) > 0 {
		facts = append(facts, text.Of(text.Gold, "branch").Dropped(1))
	}
	facts = append(facts, text.Format(text.Plain, "sentence %d/%d", status.Sentence, status.Sentences).Dropped(2))
	if status.TreesOnly {
		return facts
	}
	return append(facts, text.Format(text.Strong, "step %d/%d", status.Step, status.Steps).Dropped(0))
}

// corpusLine takes the sentence's place in a view of the whole corpus.
func corpusLine(status pane.Status, width int) text.Line {
	tags := text.Of(text.Dim, status.Worded("F1 is with ")+status.Tags+" tags")
	return text.Spread(progressBar(status.Progress, width/2), tags, width)
}

// sentenceLine returns the words that matter now, and a score at the right.
func sentenceLine(screen pane.Screen, selected selection, score text.Line, width int) text.Line {
	words, centre := sentenceWords(screen, selected)
	return text.Spread(words.Around(centre, width-score.Width()-1), score, width)
}

// sentenceLines is sentenceLine with all the words, if they fit in some number of lines.
func sentenceLines(screen pane.Screen, selected selection, score text.Line, width, most int) []text.Line {
	const forMarks = 3 // the bar and the brackets, which come and go, and must not change the number of lines
	room := width - score.Width() - 1
	breaks := len(text.Wrap(text.Plain, trees.Text(screen.Status.Tokens), room-forMarks-1))
	if breaks == 1 || breaks > most {
		return []text.Line{sentenceLine(screen, selected, score, width)}
	}
	words, _ := sentenceWords(screen, selected)
	lines := text.ToHeight(words.Wrap(room), breaks)
	lines[0] = text.Spread(lines[0], score, width)
	return lines
}

// sentenceWords returns the words with a bar before the queue, and the column to keep in view.
// The selected words are lit, or else those of the bracket in question.
func sentenceWords(screen pane.Screen, selected selection) (words text.Line, centre int) {
	status := screen.Status
	lit := panes.Bracket(screen)
	if selected.active {
		lit = selected.span()
	}
	steps := panes.ViewNamed(screen.View).Steps
	bar := text.Of(text.Accent, "▏")
	for i, token := range status.Tokens {
		word, gap := text.Of(text.Strong, token.Word), text.Space(1)
		if steps && i == status.Next {
			centre = words.Width()
			words = append(words, bar...)
		}
		if steps && i >= status.Next {
			word = word.Styled(text.Plain)
		}
		if i >= lit.Start && i < lit.End {
			word, gap = litWord(word, i == lit.Start, i == lit.End-1)
			if i == lit.Start || selected.active && i == selected.moving {
				centre = words.Width()
			}
		}
		words = append(words, text.Concat(word.OnClick(fmt.Sprint(wordClick, i)), gap)...)
	}
	if steps && status.Next == len(status.Tokens) {
		centre = words.Width()
		words = append(words, bar...)
	}
	return words, centre
}

// litWord returns one word of a lit span, and the gap after it. Brackets mark the span where there is no colour.
func litWord(word text.Line, first, last bool) (lit, gap text.Line) {
	lit = word.Styled(text.Lit)
	if first {
		lit = text.Concat(text.Of(text.Lit, "["), lit)
	}
	if last {
		return text.Concat(lit, text.Of(text.Lit, "]")), text.Space(1)
	}
	return lit, text.Of(text.Lit, " ")
}

// scoreLine returns the parse's F1, if it has one and there is room.
func scoreLine(status pane.Status, width int) text.Line {
	if status.F1 == nil || width < panes.FullWidth*2/3 {
		return nil
	}
	score := text.Concat(panes.Percent(status.F1), text.Of(text.Dim, ", "+status.Tags+" tags"))
	if status.WasF1 != nil {
		score = text.Concat(panes.Percent(status.WasF1), text.Of(text.Dim, "→"), score)
	}
	return text.Concat(text.Of(text.Dim, status.Worded(" F1 ")), score)
}

func progressBar(p pane.Progress, width int) text.Line {
	switch {
	case p.Task == "":
		return nil
	case p.Total == 0:
		return text.Of(text.Dim, p.Task+"…")
	}
	label := text.Format(text.Dim, "%s %s/%s ", p.Task, prose.Number(p.Done), prose.Number(p.Total))
	cells := min(width-label.Width(), 20)
	done := cells * p.Done / p.Total
	return text.Concat(label, text.Repeat(text.Accent, "■", done), text.Repeat(text.Dim, "∙", cells-done))
}
