package tui

import (
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/trees"
)

// A selection is the words from one that is fixed to one that moves, on either side of it.
type selection struct{ fixed, moving int }

func (s selection) span() trees.Span {
	return trees.Span{Start: min(s.fixed, s.moving), End: max(s.fixed, s.moving) + 1}
}

func (m *model) startSelecting(int) tea.Cmd {
	if m.screen.View == pane.CorpusView {
		return nil
	}
	status := m.screen.Status
	word := max(status.Next-1, 0)
	m.selecting, m.helping = &selection{word, word}, false
	if span := bracketOf(m.screen); span.Len() > 0 {
		m.selecting = &selection{span.Start, span.End - 1}
	}
	return nil
}

func (m *model) selectKey(name string) tea.Cmd {
	s, last := m.selecting, len(m.screen.Status.Tokens)-1
	span := s.span()
	switch name {
	case "left", "h":
		step := min(span.Start, 1)
		s.fixed, s.moving = s.fixed-step, s.moving-step
	case "right", "l":
		step := min(last+1-span.End, 1)
		s.fixed, s.moving = s.fixed+step, s.moving+step
	case "down", "j", "shift+right", "]":
		s.moving = min(s.moving+1, last)
	case "up", "k", "shift+left", "[":
		s.moving = max(s.moving-1, 0)
	case "w", "enter":
		return m.askAbout("why", span)
	case "r":
		return m.askAbout("require", span)
	case "x":
		return m.askAbout("forbid", span)
	case "esc", "q", "s":
		m.selecting = nil
	}
	return nil
}

// askAbout opens the prompt for the label of the selected words.
func (m *model) askAbout(verb string, span trees.Span) tea.Cmd {
	return m.openPrompt(promptKind{
		label: "Label: ", before: verb + " ", after: fmt.Sprintf(" %d %d", span.Start, span.End), keepsSelection: true, mayBeEmpty: true,
		help: "Type a label such as NP, or just Enter for the phrase that is there. Tab completes.",
	}, "")
}
