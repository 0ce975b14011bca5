package tui

import (
	"image"
	"slices"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/internal/pane"
)

// Clicks that the terminal answers itself start with one of these. Any other is commands.
const (
	wordClick  = "#word "
	focusClick = "#focus "
)

func (m *model) onMouse(event tea.MouseMsg) tea.Cmd {
	if m.prompt != nil || m.question != nil || event.Action == tea.MouseActionRelease || event.Y < 0 || event.Y >= len(m.frame) {
		return nil
	}
	var under pane.Name
	for name, place := range m.places {
		if image.Pt(event.X, event.Y).In(place) {
			under = name
		}
	}
	click := m.frame[event.Y].ClickAt(event.X)
	if word, ok := strings.CutPrefix(click, wordClick); ok && event.Button == tea.MouseButtonLeft {
		m.clickWord(word, event.Action == tea.MouseActionMotion)
		return nil
	}
	if event.Action != tea.MouseActionPress {
		return nil
	}
	m.selecting, m.playing = nil, false
	if name, ok := strings.CutPrefix(click, focusClick); ok {
		under, click = pane.Name(name), ""
	}
	wasFocused := under == m.focus()
	if slices.Contains(m.focusOrder(), under) {
		m.screen.Layout.Focus = under
	}
	switch event.Button {
	case tea.MouseButtonWheelDown, tea.MouseButtonWheelUp:
		return m.wheel(under, event.Button == tea.MouseButtonWheelDown)
	case tea.MouseButtonLeft:
		if strings.HasPrefix(click, "open ") {
			if wasFocused {
				return m.openRow(0)
			}
			click = ""
		}
		m.helping = m.helping && click == ""
		return m.run(strings.Split(click, "\n")...)
	}
	return nil
}

// wheel scrolls the pane under the pointer. Over the sentence or the timeline, it steps.
func (m *model) wheel(under pane.Name, down bool) tea.Cmd {
	distance := -1
	if down {
		distance = 1
	}
	if under == "" && m.teaching() {
		m.lesson.scroll += distance
		return nil
	}
	if _, stepping := m.screen.Panes[pane.TimelinePane]; under == "" && stepping {
		return m.run("step " + strconv.Itoa(distance))
	}
	return m.scrollBy(under, distance)
}

// clickWord starts a selection at a word. A drag, or a second click, stretches it to there.
func (m *model) clickWord(position string, dragging bool) {
	word, err := strconv.Atoi(position)
	switch {
	case err != nil || word >= len(m.screen.Status.Tokens):
	case m.selecting != nil && (dragging || m.selecting.span().Len() == 1):
		m.selecting.moving = word
	default:
		m.selecting = &selection{word, word}
	}
}
