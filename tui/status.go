package tui

import (
	"context"
	"errors"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/tui/internal/keys"
)

// A statusLine holds what the debugger has to say: a message that lasts until the next key, or a question.
type statusLine struct {
	message string
	failed  bool // the message is an error

	question string
	answers  []answer
}

// An answer is a key that a question takes. Any other key dismisses it.
type answer struct {
	keys.Binding
	do func() tea.Cmd
}

func (s *statusLine) say(message string) { s.message, s.failed = message, false }

func (s *statusLine) clear() { s.say("") }

func (s *statusLine) fail(err error) {
	if errors.Is(err, context.Canceled) {
		s.say("Stopped.")
		return
	}
	s.message, s.failed = err.Error(), true
}

func (s *statusLine) ask(question string, answers ...answer) {
	s.question, s.answers = question, answers
}

func (s *statusLine) asking() bool { return s.question != "" }

// answer closes the question, and reports whether the key was one of its answers.
func (s *statusLine) answer(pressed tea.KeyMsg) (cmd tea.Cmd, answered bool) {
	answers := s.answers
	s.question, s.answers = "", nil
	for _, a := range answers {
		if a.Matches(pressed) {
			return a.do(), true
		}
	}
	return nil, false
}

// hints returns the keys that answer the question.
func (s *statusLine) hints() []keys.Binding {
	var hints []keys.Binding
	for _, a := range s.answers {
		hints = append(hints, a.Binding)
	}
	return append(hints, keys.Close.As("go back"))
}
