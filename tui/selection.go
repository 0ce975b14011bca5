package tui

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/panes"
)

// A selection is the words from one that is fixed to one that moves, on either side of it.
type selection struct {
	active        bool
	fixed, moving int
}

var (
	slideKey   = keys.Right.WithHint("←→", "move")
	longerKey  = keys.New("down", "j", "shift+right", "]").WithHint("↑↓", "shorter, longer")
	shorterKey = keys.New("up", "k", "shift+left", "[")
	whyKey     = keys.New("w", "enter").WithHint("w", "why")
	requireKey = keys.New("r").WithHint("r", "require")
	forbidKey  = keys.New("x").WithHint("x", "forbid")
	cancelKey  = keys.New("esc", "q", "s").WithHint("esc", "cancel")
)

func selectionHints(status pane.Status) []keys.Binding {
	return []keys.Binding{slideKey, longerKey, whyKey, requireKey.If(!status.TreesOnly), forbidKey.If(!status.TreesOnly), cancelKey}
}

func (s *selection) span() trees.Span {
	return trees.Span{Start: min(s.fixed, s.moving), End: max(s.fixed, s.moving) + 1}
}

func (s *selection) clear() { s.active = false }

// start selects the bracket that a screen is about, or else the last word that was read.
func (s *selection) start(screen pane.Screen) {
	word := max(screen.Status.Next-1, 0)
	*s = selection{true, word, word}
	if span := panes.Bracket(screen); span.Len() > 0 {
		s.fixed, s.moving = span.Start, span.End-1
	}
}

// click starts a selection at a word. A drag, or a second click, stretches it to there.
func (s *selection) click(word int, dragging bool) {
	if s.active && (dragging || s.span().Len() == 1) {
		s.moving = word
		return
	}
	*s = selection{true, word, word}
}

// press answers a key, in a sentence of so many words. It returns the command, if any, to use the selection for.
func (s *selection) press(pressed tea.KeyMsg, words int) (verb string) {
	switch {
	case keys.Left.Matches(pressed):
		s.slide(-min(s.span().Start, 1))
	case slideKey.Matches(pressed):
		s.slide(min(words-s.span().End, 1))
	case longerKey.Matches(pressed):
		s.moving = min(s.moving+1, words-1)
	case shorterKey.Matches(pressed):
		s.moving = max(s.moving-1, 0)
	case whyKey.Matches(pressed):
		return "why"
	case requireKey.Matches(pressed):
		return "require"
	case forbidKey.Matches(pressed):
		return "forbid"
	case cancelKey.Matches(pressed):
		s.clear()
	}
	return ""
}

func (s *selection) slide(distance int) {
	s.fixed += distance
	s.moving += distance
}
