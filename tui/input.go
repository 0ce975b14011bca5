package tui

import (
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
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
		if len(commands) > 0 {
			m.welcome = nil
		}
		return m.request(panes.Run(commands...))
	case keys.Interrupt.Matches(pressed):
		return m.quit()
	case m.selection.active && !pressed.Paste:
		if verb := m.selection.press(pressed, len(m.board.screen.Status.Tokens)); verb != "" {
			if m.board.screen.Status.Arcs {
				return m.openPrompt(relationPrompt(verb, m.selection.fixed, m.selection.moving), "")
			}
			return m.openPrompt(labelPrompt(verb, m.selection.span()), "")
		}
		return nil
	}
	if m.welcome != nil {
		if cmd, answered := m.welcomeKey(pressed); answered {
			return cmd
		}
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

// Clicks that the terminal answers itself start with one of these. Any other is commands.
const (
	wordClick   = "#word "
	focusClick  = "#focus "
	choiceClick = "#choice "
)

func (m *model) onMouse(event tea.MouseMsg) tea.Cmd {
	typing := m.command.isOpen() || m.status.asking()
	if !m.worker.Ready() || typing || event.Action == tea.MouseActionRelease || event.Y < 0 || event.Y >= len(m.frame) {
		return nil
	}
	click := m.frame[event.Y].ClickAt(event.X)
	if m.welcome != nil {
		at, err := strconv.Atoi(strings.TrimPrefix(click, choiceClick))
		if err != nil || event.Button != tea.MouseButtonLeft || event.Action != tea.MouseActionPress {
			return nil
		}
		return m.choose(at)
	}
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

// arc says which arc is selected: that from the fixed word to the moving one.
func (s *selection) arc(tokens []trees.Token) string {
	head, dependent := trees.QuoteWord(tokens, s.fixed+1), trees.QuoteWord(tokens, s.moving+1)
	if s.fixed == s.moving {
		return head + " is selected. ↑ and ↓ stretch an arc from it to a dependent."
	}
	return "The arc from " + head + " to " + dependent + " is selected."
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
