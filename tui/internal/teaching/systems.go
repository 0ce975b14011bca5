package teaching

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/internal/tools/teach/systems"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// A Systems is the screen that takes sentences through every transition system, a word at a time.
type Systems struct {
	terminal
	sentences []systems.Sentence
	index     int
	view      systemsView
	fault     error // why the sentence has no view
	help      helpPage
}

var (
	systemsNext = keys.New("right", "l", "enter", " ").WithHint("←→", "word").
			WithHelp("→ ←  l h", "read the next word, or go back one")
	systemsFirst    = keys.First.WithHelp("g G", "go to the start or the end").WithHint("g G", "start, end")
	systemsScroll   = keys.Down.As("scroll").WithHelp("↑ ↓  k j", "scroll, if the systems do not all fit")
	systemsPrevious = keys.New(",")

	systemsKeys = []keys.Binding{systemsNext, systemsFirst, keys.NextSentence, systemsScroll, keys.Help, listQuit}
)

// NewSystems returns the screen for one or more sentences.
func NewSystems(sentences []systems.Sentence, painter *text.Painter) *Systems {
	entries := keys.Entries("Keys", systemsKeys...)
	for _, kind := range systems.Kinds {
		entries = append(entries, pane.Command{Group: "The systems", Usage: kind.Name, Help: kind.About})
	}
	s := &Systems{terminal: terminal{painter: painter}, sentences: sentences, help: helpPage{entries: entries}}
	s.open(0)
	return s
}

func (s *Systems) open(index int) {
	s.index = min(max(index, 0), len(s.sentences)-1)
	s.view = systemsView{}
	s.view.Comparison, s.fault = s.sentences[s.index].Compare()
}

// Init has nothing to start.
func (s *Systems) Init() tea.Cmd { return nil }

// Update answers a message.
func (s *Systems) Update(msg tea.Msg) (tea.Model, tea.Cmd) { return s, s.receive(msg, s.press) }

func (s *Systems) press(pressed tea.KeyMsg) tea.Cmd {
	switch {
	case s.help.press(pressed), s.fault == nil && s.view.press(pressed):
	case listQuit.Matches(pressed):
		return tea.Quit
	case s.fault == nil && systemsNext.Matches(pressed):
		s.view.goTo(s.view.at + 1)
	case keys.NextSentence.Matches(pressed):
		s.open(s.index + 1)
	case systemsPrevious.Matches(pressed):
		s.open(s.index - 1)
	}
	return nil
}

// View draws a frame.
func (s *Systems) View() string {
	if s.unsized() {
		return ""
	}
	width := s.width - 2
	number, last := s.sentences[s.index].Number, s.sentences[len(s.sentences)-1].Number
	facts := []text.Fact{text.Format(text.Plain, "sentence %d/%d", number, last).Dropped(1)}
	var body []text.Line
	if s.fault == nil {
		facts, body = append(facts, s.view.place().Dropped(0)), s.view.draw(s.width, s.height-2)
	} else {
		body = text.ToHeight(text.Indent(text.Wrap(text.Bad, s.fault.Error(), width)...), max(s.height-2, 0))
	}
	top := banner("Side by side", width, facts...)
	if s.help.open {
		return s.help.view(&s.terminal, top)
	}
	footer := keys.Footer(width, systemsNext, systemsFirst, keys.NextSentence.If(len(s.sentences) > 1), keys.Help, listQuit)
	return s.paint(text.Indent(top), body, text.Indent(footer))
}
