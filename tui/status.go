package tui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/panes"
	"github.com/beamscope/beamscope/tui/internal/text"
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

// statusHeight returns the lines that are kept for the caption. With two, the step and the selected row have one each.
func (b *board) statusHeight() int {
	if b.view().Steps && !b.isPlain() && b.height >= panes.RoomyHeight {
		return 2
	}
	return 1
}

// caption says what the step did and what the selected row stands for. With room for only one, it
// says what the user has asked about. It wraps, since an explanation that is cut short explains nothing.
func (b *board) caption(width int, hasLessons bool) []text.Line {
	event, meaning := whatHappened(b.state(), hasLessons), b.meaning()
	switch {
	case event == "" || meaning == "":
		return text.Wrap(text.Plain, event+meaning, width)
	case b.statusHeight() > 1:
		return append(text.Wrap(text.Plain, event, width), text.Wrap(b.meaningStyle(), meaning, width)...)
	case b.asksMeaning():
		return text.Wrap(text.Plain, meaning, width)
	case b.focus() == pane.BeamPane && b.screen.Status.Following == "another":
		return text.Wrap(text.Plain, event+" "+meaning, width)
	}
	return text.Wrap(text.Plain, event, width)
}

// captionInLesson is caption without the debugger's own advice, which would lead away from the page.
func (b *board) captionInLesson(width int) []text.Line {
	status := b.screen.Status
	switch {
	case b.pick > 0, b.view().Steps && b.asksMeaning() && (status.Step > 0 || b.focus() == pane.FeaturesPane):
		return text.Wrap(text.Plain, b.meaning(), width)
	case !b.view().Steps:
		return []text.Line{nil}
	}
	return []text.Line{text.Of(text.Plain, stepTaken(status))}
}

// meaning says what the focused pane's selected row stands for, or is empty.
func (b *board) meaning() string {
	if picked := b.picked(); picked != "" {
		return picked
	}
	if actions, ok := b.screen.Panes[b.focus()].(pane.Actions); ok && b.isPlain() && actions.Selected >= 0 {
		selected := actions.Candidates[actions.Selected]
		return fmt.Sprintf("%s would %s.", selected.Action, selected.Does)
	}
	s := b.state()
	return panes.Named(s.Focus).Explain(s.Screen)
}

// asksMeaning reports whether the user has gone to the selected row. Otherwise it is only where stepping leaves it.
func (b *board) asksMeaning() bool {
	if actions, ok := b.screen.Panes[b.focus()].(pane.Actions); ok && b.isPlain() {
		return actions.Chosen
	}
	return b.focus() != pane.BeamPane && b.focus() != pane.SearchPane && b.meaning() != ""
}

func (b *board) meaningStyle() text.Style {
	if b.asksMeaning() {
		return text.Plain
	}
	return text.Dim
}

// whatHappened says what the step did, or at the start what there is to do.
func whatHappened(s panes.State, hasLessons bool) string {
	status, steps := s.Status, panes.ViewNamed(s.View).Steps
	switch {
	case s.Overlay != "":
		return ""
	case !steps && len(status.Branch) > 0 && panes.Named(s.Focus).Explain(s.Screen) == "":
		return "Branch: " + strings.Join(status.Branch, "; ") + "."
	case !steps:
		return ""
	case status.Step == 0 && status.Sentence == 1:
		return firstOffers(status, hasLessons)
	case status.Step == 0:
		return cmp.Or(status.About, status.Description)
	}
	return stepTaken(status)
}

func stepTaken(status pane.Status) string {
	if status.Step > 0 && status.Following != "winner" && status.Following != "another" {
		return "On " + status.Following + "'s path. " + status.Description
	}
	return status.Description
}

// firstOffers names the first things to try.
func firstOffers(status pane.Status, hasLessons bool) string {
	offers := []string{"→ to step"}
	if hasLessons {
		offers = append(offers, "L for lessons")
	}
	switch {
	case status.Showcase > 0:
		offers = append(offers, fmt.Sprintf("E for an error: example %d, the dumpling", status.Showcase))
	case status.F1 != nil && status.Sentences > 1:
		offers = append(offers, "e for a parse that goes wrong")
	}
	if last := len(offers) - 1; last > 0 {
		offers[last] = "or " + offers[last]
	}
	return "Press " + strings.Join(offers, ", ") + "."
}
