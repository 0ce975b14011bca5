package tui

import (
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/sessions/pane"
)

// Clicks that the terminal answers itself start with one of these. Any other is commands.
const (
	wordClick  = "#word "
	focusClick = "#focus "
)

func (m *model) onMouse(event tea.MouseMsg) tea.Cmd {
	typing := m.command.isOpen() || m.status.asking()
	if !m.worker.Ready() || typing || event.Action == tea.MouseActionRelease || event.Y < 0 || event.Y >= len(m.frame) {
		return nil
	}
	click := m.frame[event.Y].ClickAt(event.X)
	if position, ok := strings.CutPrefix(click, wordClick); ok && event.Button == tea.MouseButtonLeft {
		word, err := strconv.Atoi(position)
		if err == nil && word < len(m.board.screen.Status.Tokens) {
			m.selection.click(word, event.Action == tea.MouseActionMotion)
		}
		return nil
	}
	if event.Action != tea.MouseActionPress {
		return nil
	}
	m.selection.clear()
	m.autoplay.Stop()
	under := m.board.paneAt(event.X, event.Y)
	if name, ok := strings.CutPrefix(click, focusClick); ok {
		under, click = pane.Name(name), ""
	}
	wasFocused := under == m.board.focus()
	m.board.setFocus(under)
	switch event.Button {
	case tea.MouseButtonWheelDown:
		return m.onWheel(under, 1)
	case tea.MouseButtonWheelUp:
		return m.onWheel(under, -1)
	case tea.MouseButtonLeft:
		return m.onClick(click, wasFocused)
	}
	return nil
}

// onClick runs a click's commands. One on a selected row opens it only if its pane had the focus already.
func (m *model) onClick(commands string, wasFocused bool) tea.Cmd {
	if strings.HasPrefix(commands, "open ") {
		if wasFocused {
			return m.request(m.board.open())
		}
		commands = ""
	}
	if commands != "" {
		m.board.closeHelp()
	}
	return m.run(strings.Split(commands, "\n")...)
}

// onWheel scrolls the pane under the pointer. Over the sentence or the timeline, it steps.
func (m *model) onWheel(under pane.Name, distance int) tea.Cmd {
	switch {
	case under == "" && m.board.teaching():
		m.lesson.ScrollText(distance)
		return nil
	case under == "" && m.board.view().Steps:
		return m.run("step " + strconv.Itoa(distance))
	}
	return m.request(m.board.move(under, distance))
}
