package tui

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/sessions/pane"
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
		DrawPanes: b.drawPage,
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
		f.Caption = text.Wrap(style, withoutKeys(words), b.width-4) // its advice would lead away from the page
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
