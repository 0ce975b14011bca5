package tui

import (
	"fmt"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/internal/pane"
)

// This file has what keys do besides running one fixed command.
// Each method is told which of its binding's keys was pressed.

func (m *model) moveFocus(key int) tea.Cmd {
	order := m.focusOrder()
	at := slices.Index(order, m.focus())
	switch {
	case at < 0 || key-2 >= len(order):
		return nil
	case key < 2:
		at = (at + 1 - 2*key + len(order)) % len(order)
	default:
		at = key - 2
	}
	m.screen.Layout.Focus = order[at]
	return m.run()
}

func (m *model) moveVertically(key int) tea.Cmd {
	distance := 1 - 2*(key%2)
	if key >= 4 {
		distance *= max(1, m.places[m.focus()].Dy()-3)
	}
	return m.scrollBy(m.focus(), distance)
}

// scrollBy moves the selection of a pane that has one, and scrolls any other.
func (m *model) scrollBy(name pane.Name, distance int) tea.Cmd {
	list, selectable := m.screen.Panes[name].(interface{ Selection() int })
	if name == pane.LatticePane || selectable && list.Selection() >= 0 {
		return m.run(fmt.Sprintf("select %s %+d", name, distance))
	}
	m.scrolls[scrollGroup(name)] += distance
	return nil
}

func (m *model) openRow(int) tea.Cmd {
	focus := m.focus()
	_, isText := m.screen.Panes[focus].(pane.Text)
	list, selectable := m.screen.Panes[focus].(interface{ Selection() int })
	switch {
	case isText || selectable && list.Selection() < 0:
		return nil
	case enterHints[focus] != "" || focus == pane.SummaryPane || focus == pane.SentencesPane || focus == pane.EvidencePane:
		return m.run("open " + string(focus))
	}
	return m.toggleZoom(0)
}

func (m *model) toggleZoom(int) tea.Cmd {
	if !m.helping && m.screen.Overlay == "" {
		m.screen.Layout.Zoom = !m.screen.Layout.Zoom
		clear(m.scrolls)
	}
	return nil
}

func (m *model) toggleHelp(int) tea.Cmd {
	m.helping = !m.helping
	delete(m.scrolls, helpPane)
	return nil
}

func (m *model) openLessons(int) tea.Cmd {
	if m.wantsLessons = m.options.Lessons != nil; m.wantsLessons {
		return tea.Quit
	}
	return nil
}

func (m *model) toggleMouse(int) tea.Cmd {
	if m.options.NoMouse = !m.options.NoMouse; m.options.NoMouse {
		m.say("The mouse is off, so the terminal can select text. M turns it on again.")
		return tea.DisableMouse
	}
	m.say("The mouse is on.")
	return tea.EnableMouseCellMotion
}

func (m *model) closeOrQuit(key int) tea.Cmd {
	switch {
	case m.helping:
		m.helping = false
	case m.screen.Overlay != "":
		return m.run("close")
	case m.screen.Layout.Zoom:
		return m.toggleZoom(0)
	case key == 1:
		return m.quit()
	case m.screen.View == pane.CorpusView:
		return m.run("close")
	case m.screen.View != m.cameFrom && m.cameFrom != "":
		return m.run("view " + string(m.cameFrom))
	}
	return nil
}

// quit ends the program, after a question if that would lose something.
func (m *model) quit() tea.Cmd {
	if !m.screen.Status.Unsaved {
		return tea.Quit
	}
	m.question = &question{
		text:  "Your notes or gold trees are not saved.",
		hints: []string{"s save them first", "d discard them and quit", "esc go back"},
		answers: map[string]func() tea.Cmd{
			"d": func() tea.Cmd { return tea.Quit },
			"s": func() tea.Cmd { return m.openPrompt(savePrompt, "") },
		},
	}
	return nil
}

// A question takes the next key as its answer. Any key that it has no answer for dismisses it.
type question struct {
	text    string
	hints   []string
	answers map[string]func() tea.Cmd
}

// A beat moves play on. It carries the number of its run, so that one from before a pause is ignored.
type beat int

func (m *model) togglePlay(int) tea.Cmd {
	if m.wasPlaying {
		return nil
	}
	m.plays++
	m.playing = true
	return m.onBeat(beat(m.plays))
}

func (m *model) onBeat(b beat) tea.Cmd {
	const tempo = 600 * time.Millisecond
	if m.playing = m.playing && (int(b) != m.plays || m.screen.Status.Step < m.screen.Status.Steps); !m.playing || int(b) != m.plays {
		return nil
	}
	next := tea.Tick(tempo, func(time.Time) tea.Msg { return b })
	if m.busy {
		return next
	}
	return tea.Batch(m.run("step"), next)
}

// force forces the selected action if its pane has the focus, and otherwise asks which.
func (m *model) force(int) tea.Cmd {
	if m.focus() == pane.ActionsPane {
		return m.run("force")
	}
	return m.openPrompt(commandPrompt, "force ")
}

func (m *model) followOther(int) tea.Cmd {
	if m.screen.Status.Following == "winner" {
		return m.run("follow gold")
	}
	return m.run("follow winner")
}

// askWhy explains the selected error. Where none is known, it has the user select words.
func (m *model) askWhy(int) tea.Cmd {
	m.helping = false
	switch f1 := m.screen.Status.F1; {
	case m.screen.View == pane.CorpusView:
		return m.run("open sentences")
	case f1 == nil || *f1 == 100:
		return m.startSelecting(0)
	}
	return m.run("why")
}

func (m *model) takeRival(int) tea.Cmd {
	why, ok := m.screen.Panes[pane.VerdictPane].(pane.Why)
	if !ok {
		return nil
	}
	verb := "forbid"
	if why.Kind == pane.KindMissing || why.Kind == pane.KindAbsent {
		verb = "require"
	}
	return m.run("view trees", fmt.Sprintf("%s %s %d %d", verb, why.Label, why.Start, why.End))
}

func (m *model) editFilter(int) tea.Cmd {
	list, _ := m.screen.Panes[pane.SentencesPane].(pane.Sentences)
	return m.openPrompt(commandPrompt, "filter "+list.Filter)
}
