package tui

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/panes"
)

// receiveKey answers the keys that cannot wait for the session, and queues the rest.
func (m *model) receiveKey(pressed tea.KeyMsg) tea.Cmd {
	interrupt, escape := keys.Interrupt.Matches(pressed), keys.Close.Matches(pressed)
	loading, slow := !m.worker.Ready(), m.worker.Slow()
	nothingToLose := loading || slow && !m.board.screen.Status.Unsaved
	switch {
	case keys.Suspend.Matches(pressed):
		return tea.Suspend
	case interrupt && (m.status.asking() || loading):
		return tea.Quit
	case escape && loading && m.worker.Busy() && (len(m.waiting) == 0 || m.worker.LongLoading()):
		return tea.Quit // with no sentence open, there is nothing to go back to
	case (interrupt || keys.Quit.Matches(pressed)) && m.worker.Busy() && len(m.waiting) == 0 && nothingToLose:
		return tea.Quit
	case slow && (escape || interrupt):
		m.worker.Stop()
		m.waiting = nil
		if escape {
			return nil
		}
	}
	for _, one := range keys.Split(pressed) {
		m.waiting = append(m.waiting, one)
	}
	return nil
}

// onKey gives a key to the topmost part that wants it.
func (m *model) onKey(pressed tea.KeyMsg) tea.Cmd {
	m.status.clear()
	m.autoplay.Interrupt()
	switch {
	case m.status.asking():
		cmd, answered := m.status.answer(pressed)
		if !answered && !m.worker.Ready() {
			return tea.Quit
		}
		return cmd
	case !m.worker.Ready():
		return nil
	case m.command.isOpen():
		commands, submitted := m.command.press(pressed)
		if submitted {
			m.selection.clear()
		}
		return m.request(panes.Run(commands...))
	case keys.Interrupt.Matches(pressed):
		return m.quit()
	case m.selection.active && !pressed.Paste:
		if verb := m.selection.press(pressed, len(m.board.screen.Status.Tokens)); verb != "" {
			return m.openPrompt(labelPrompt(verb, m.selection.span()), "")
		}
		return nil
	}
	if cmd, answered := m.lessonKey(pressed); answered {
		return cmd
	}
	if pressed.Paste {
		return m.openPrompt(sentencePrompt, string(pressed.Runes))
	}
	if request, bound := panes.Press(m.board.state(), pressed); bound {
		return m.request(request)
	}
	for _, k := range globalKeys() {
		if k.Matches(pressed) {
			return k.press(m)
		}
	}
	return nil
}

// lessonKey answers a key, unless it is one for the debugger.
func (m *model) lessonKey(pressed tea.KeyMsg) (cmd tea.Cmd, answered bool) {
	b := &m.board
	switch {
	case m.lesson == nil || b.covered() || b.screen.Layout.Zoom:
		return nil, false
	case !b.onPage() && (keys.Close.Matches(pressed) || keys.Quit.Matches(pressed)):
		return m.run("view " + string(b.page.View)), true
	case !b.onPage():
		return nil, false
	}
	reaction, answered := m.lesson.Press(pressed)
	m.status.say(reaction.Message)
	if reaction.NewPage {
		b.resetScrolling()
	}
	switch {
	case reaction.Leave:
		cmd = tea.Quit
	case reaction.Job != nil:
		cmd = m.worker.Start(m.ctx, b.screen.Layout, reaction.Job)
	}
	return cmd, answered
}

// request does what a pane or a view asks for.
func (m *model) request(r panes.Request) tea.Cmd {
	switch {
	case len(r.Commands) > 0:
		return m.run(r.Commands...)
	case r.Prompt != "":
		return m.openPrompt(commandPrompt, r.Prompt)
	case r.Play && m.autoplay.Toggle():
		return m.playStep()
	case r.Focus != "":
		m.board.setFocus(r.Focus)
	case r.Zoom:
		m.board.toggleZoom()
	}
	return nil
}

func (m *model) openPrompt(kind promptKind, start string) tea.Cmd {
	m.board.closeHelp()
	if !kind.keepsSelection {
		m.selection.clear()
	}
	m.command.open(kind, start, m.worker.Session())
	return nil
}
