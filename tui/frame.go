package tui

import (
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// View draws a frame, which is never larger than the terminal.
func (m *model) View() string {
	if m.width < 1 || m.height < 1 {
		return ""
	}
	m.frame = m.lines()
	if extra := len(m.frame) - m.height; extra > 0 {
		m.frame = slices.Delete(m.frame, m.height-1, m.height-1+extra) // the keys stay
	}
	for i, line := range m.frame {
		m.frame[i] = line.Cut(0, m.width)
	}
	return m.painter.Paint(m.frame...)
}

func (m *model) lines() []text.Line {
	indent := func(lines ...text.Line) []text.Line {
		for i, line := range lines {
			lines[i] = text.Concat(text.Space(1), line)
		}
		return lines
	}
	width := m.width - 2
	if m.session == nil {
		return indent(slices.Concat([]text.Line{text.Of(text.Strong, "beamscope"), nil}, m.remark(width))...)
	}
	if m.teaching() {
		return m.lessonLines()
	}
	top := indent(m.tabs(width), m.sentence(width))
	var bottom []text.Line
	if t, ok := m.screen.Panes[pane.TimelinePane].(pane.Timeline); ok && !m.helping && m.screen.Overlay == "" && m.height > fullHeight/2 {
		bottom = indent(timeline(t, width))
	}
	remark := indent(m.remark(width)...)
	body := slices.Concat(m.panes(len(top), m.height-len(top)-len(bottom)-2), bottom)
	// A long remark covers the lines above it, so that the panes hold still.
	return slices.Concat(top, body[:max(0, len(body)+1-len(remark))], remark, indent(m.footer(width)))
}

// A fact is part of a line that is left out, the highest drop first, when room is short.
type fact struct {
	line text.Line
	drop int
}

func fitted(facts []fact, separator text.Line, width int) text.Line {
	for {
		var parts []text.Line
		for _, f := range facts {
			parts = append(parts, f.line)
		}
		if line := text.Join(separator, parts...); line.Width() <= width || len(facts) == 1 {
			return line.Clip(width)
		}
		worst := 0
		for i, f := range facts {
			if f.drop >= facts[worst].drop {
				worst = i
			}
		}
		facts = slices.Delete(slices.Clone(facts), worst, worst+1)
	}
}

func (m *model) tabs(width int) text.Line {
	status := m.screen.Status
	var tabs text.Line
	for _, view := range pane.Views {
		name := paneTitle(pane.Name(view))
		tab := text.Of(text.Dim, name)
		if view == m.screen.View {
			tab = text.Of(text.Accent, "["+name+"]")
		} else if m.width < fullWidth {
			continue
		}
		tabs = text.Concat(tabs, text.Space(1+min(width/roomyWidth, 1)), tab.OnClick("view "+string(view)))
	}
	tabs = text.Concat(text.Of(text.Strong, "beamscope"), tabs)
	parser, branch := fact{text.Of(text.Dim, status.Parser), 4}, text.Line(nil)
	if status.Parser != string(parsing.ShiftReduce) {
		parser = fact{text.Of(text.Partial, status.Parser), 1}
	}
	if len(status.Branch) > 0 {
		branch = text.Of(text.Gold, "branch")
	}
	facts := []fact{
		{text.Of(text.Dim, status.Model), 5}, parser, {text.Format(text.Dim, "beam %d", status.Beam), 3}, {branch, 1},
		{text.Format(text.Plain, "sentence %d/%d", status.Sentence, status.Sentences), 2},
		{text.Format(text.Strong, "step %d/%d", status.Step, status.Steps), 0},
	}
	if m.screen.View == pane.CorpusView {
		facts = append(facts[:3], fact{text.Of(text.Plain, prose.Count(status.Sentences, "sentence")), 0})
	}
	return text.Spread(tabs, fitted(facts, text.Of(text.Dim, " · "), width-tabs.Width()-2), width)
}

// sentence returns the words, with a bar before the queue, and the parse's score.
func (m *model) sentence(width int) text.Line {
	status := m.screen.Status
	if m.screen.View == pane.CorpusView {
		return text.Spread(m.progress(width/2), text.Of(text.Dim, "F1 is with "+status.Tags+" tags"), width)
	}
	var words text.Line
	stepping, centre := m.screen.View == pane.StepView || m.screen.View == pane.SearchView, 0
	selected := m.selectedSpan()
	for i, token := range status.Tokens {
		word := text.Of(text.Strong, token.Word)
		if stepping && i == status.Next {
			centre, words = words.Width(), append(words, text.Of(text.Accent, "▏")...)
		}
		if stepping && i >= status.Next {
			word = word.Styled(text.Plain)
		}
		if i >= selected.Start && i < selected.End {
			word = word.Styled(text.Lit)
			if i == selected.Start {
				centre, word = words.Width(), text.Concat(text.Of(text.Lit, "["), word)
			}
			if i == selected.End-1 {
				word = text.Concat(word, text.Of(text.Lit, "]"))
			}
			if m.selecting != nil && i == m.selecting.moving {
				centre = words.Width()
			}
		}
		gap := text.Space(1)
		if i >= selected.Start && i < selected.End-1 {
			gap = gap.Styled(text.Lit)
		}
		words = append(append(words, word.OnClick(fmt.Sprint(wordClick, i))...), gap...)
	}
	if stepping && status.Next == len(status.Tokens) {
		centre, words = words.Width(), append(words, text.Of(text.Accent, "▏")...)
	}
	var score text.Line
	if status.F1 != nil && width >= fullWidth*2/3 && !m.teaching() {
		score = text.Concat(percent(status.F1), text.Of(text.Dim, ", "+status.Tags+" tags"))
		if status.WasF1 != nil {
			score = text.Concat(percent(status.WasF1), text.Of(text.Dim, "→"), score)
		}
		score = text.Concat(text.Of(text.Dim, " F1 "), score)
	}
	return text.Spread(words.Around(centre, width-score.Width()-1), score, width)
}

// selectedSpan returns the words that the user is selecting, or those of the bracket in question.
func (m *model) selectedSpan() trees.Span {
	if m.selecting != nil {
		return m.selecting.span()
	}
	return bracketOf(m.screen)
}

// bracketOf returns the span of the bracket that a screen is about, if any.
func bracketOf(screen pane.Screen) trees.Span {
	if why, ok := screen.Panes[pane.VerdictPane].(pane.Why); ok {
		return why.Span
	}
	if errors, ok := screen.Panes[pane.ErrorsPane].(pane.Errors); ok {
		return errors.Errors[errors.Selected].Span
	}
	return trees.Span{}
}

func (m *model) progress(width int) text.Line {
	p := m.screen.Status.Progress
	switch {
	case p.Task == "":
		return nil
	case p.Total == 0:
		return text.Of(text.Dim, p.Task+"…")
	}
	label := text.Format(text.Dim, "%s %s/%s ", p.Task, prose.Number(p.Done), prose.Number(p.Total))
	cells := min(width-label.Width(), 20)
	return text.Concat(label, text.Repeat(text.Accent, "■", cells*p.Done/p.Total), text.Repeat(text.Dim, "∙", cells-cells*p.Done/p.Total))
}
