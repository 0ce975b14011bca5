package tui

import (
	"fmt"
	"slices"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/panes"
	"github.com/beamscope/beamscope/tui/internal/teaching"
)

// A globalKey works in every view, unless the view or its focused pane binds the same key.
type globalKey struct {
	keys.Binding
	press func(*model) tea.Cmd
}

var lessonsKey = keys.New("L").WithHelp("L", "go to the lessons, and come back when you quit them")

// globalKeys lists them in the order of the help.
func globalKeys() []globalKey {
	numbered := panes.MostNumbered()
	const focusHelp = "focus the next pane, or one by its number"
	all := []globalKey{
		{keys.NextSentence, runs("sentence +1")},
		{keys.New(","), runs("sentence -1")},
		{keys.TypeSentence, prompts(sentencePrompt, "")},
		{keys.New("e").WithHelp("e", "open the next sentence that the parser gets wrong"), runs("wrong")},
		{keys.New("E").WithHelp("E", "open the example with the clearest mistake, the dumpling"), openShowcase},
		{keys.NextParser, runs("parser")},
		{keys.Why, askWhy},
		{keys.SelectWords, selectWords},
		{keys.Undo, runs("undo")},
		{keys.NextView, switchesView(1)},
		{keys.New("V"), switchesView(-1)},
		{keys.Plain, togglePlain},
		{keys.NextPane.WithHelp("tab  0-9", focusHelp), focuses((*board).moveFocus, 1)},
		{keys.New("shift+tab"), focuses((*board).moveFocus, -1)},
		{keys.Down, movesRows(1)},
		{keys.Up, movesRows(-1)},
		{keys.PageDown, movesPages(1)},
		{keys.PageUp, movesPages(-1)},
		{keys.Enter, func(m *model) tea.Cmd { return m.request(m.board.open()) }},
		{keys.Zoom, changes((*board).toggleZoom)},
		{keys.Find, prompts(findPrompt, "")},
		{keys.New("n").WithHelp("n N", "find it again, forwards or backwards"), runs("find")},
		{keys.New("N"), runs("findback")},
		{keys.Command, prompts(commandPrompt, "")},
		{keys.New("S").WithHelp("S", "save the session"), prompts(commandPrompt, "save ")},
		{keys.New("M").WithHelp("M", "turn the mouse off or on, so that text can be copied"), toggleMouse},
		{lessonsKey, openLessons},
		{keys.Help, changes((*board).toggleHelp)},
		{keys.Close, closeOrGoBack},
		{keys.Quit, closeOrQuit},
	}
	for number := 1; number <= numbered; number++ {
		all = append(all, globalKey{keys.New(strconv.Itoa(number % 10)), focuses((*board).focusNumber, number)})
	}
	return all
}

// keyHelp lists the debugger's keys. In a lesson, that lesson's own come first.
func keyHelp(inLesson bool) []pane.Command {
	var everywhere []pane.Command
	for _, k := range globalKeys() {
		everywhere = append(everywhere, keys.Entries("Everywhere", k.Binding)...)
	}
	if inLesson {
		return append(teaching.LessonKeyHelp(), panes.KeyHelp(everywhere)...)
	}
	return append(panes.KeyHelp(everywhere), teaching.LessonKeyHelp()...)
}

func runs(command string) func(*model) tea.Cmd {
	return func(m *model) tea.Cmd {
		m.board.closeHelp()
		return m.run(command)
	}
}

func prompts(kind promptKind, start string) func(*model) tea.Cmd {
	return func(m *model) tea.Cmd { return m.openPrompt(kind, start) }
}

func changes(change func(*board)) func(*model) tea.Cmd {
	return func(m *model) tea.Cmd {
		change(&m.board)
		return nil
	}
}

// focuses moves the focus, and then tells the session, since what some panes show depends on it.
func focuses(move func(*board, int) bool, n int) func(*model) tea.Cmd {
	return func(m *model) tea.Cmd {
		if !move(&m.board, n) {
			return nil
		}
		return m.run()
	}
}

func movesRows(rows int) func(*model) tea.Cmd {
	return func(m *model) tea.Cmd { return m.request(m.board.moveRow(rows)) }
}

func movesPages(pages int) func(*model) tea.Cmd {
	return func(m *model) tea.Cmd { return m.request(m.board.move(m.board.focus(), pages*m.board.pageRows())) }
}

func openShowcase(m *model) tea.Cmd {
	number := m.board.screen.Status.Showcase
	if number == 0 {
		m.status.say("That takes the bundled examples and model. Press e for a sentence that the parser gets wrong.")
		return nil
	}
	m.board.closeHelp()
	m.board.screen.Layout = pane.Layout{}
	return m.run(fmt.Sprint("sentence ", number), "view trees")
}

func switchesView(distance int) func(*model) tea.Cmd {
	return func(m *model) tea.Cmd {
		views := panes.Tabs(m.board.state())
		at := slices.Index(views, m.board.screen.View) + distance + len(views)
		return runs("view " + string(views[at%len(views)]))(m)
	}
}

// togglePlain changes the layout. A view that has no plain layout gives way to the first view.
func togglePlain(m *model) tea.Cmd {
	b := &m.board
	b.closeHelp()
	if b.onPage() && b.page.Plain {
		m.status.say("This page is always plain. Later lessons show the full layout.")
		return nil
	}
	b.plain = !b.plain
	b.resetScrolling()
	if b.onPage() {
		return nil
	}
	b.screen.Layout = pane.Layout{}
	if b.plain && !b.view().HasPlain() {
		return m.run("view " + string(panes.Tabs(b.state())[0]))
	}
	return m.run("close")
}

// askWhy explains the selected error or reading, or with no gold tree the least sure bracket.
// Where the parse is right, it has the user select words.
func askWhy(m *model) tea.Cmd {
	m.board.closeHelp()
	switch status := m.board.screen.Status; {
	case m.board.view().WholeCorpus:
		return m.run("open sentences")
	case status.F1 != nil && !panes.HasErrors(status) && !status.OtherTree:
		return selectWords(m)
	}
	return m.run("why")
}

func selectWords(m *model) tea.Cmd {
	if !m.board.view().WholeCorpus {
		m.board.closeHelp()
		m.selection.start(m.board.screen)
	}
	return nil
}

func toggleMouse(m *model) tea.Cmd {
	m.options.NoMouse = !m.options.NoMouse
	if m.options.NoMouse {
		m.status.say("The mouse is off, so the terminal can select text. M turns it on again.")
		return tea.DisableMouse
	}
	m.status.say("The mouse is on.")
	return tea.EnableMouseCellMotion
}

func openLessons(m *model) tea.Cmd {
	if m.options.Lessons == nil {
		return nil
	}
	m.wantsLessons = true
	return tea.Quit
}

func closeOrGoBack(m *model) tea.Cmd {
	if request, closed := m.board.closeTop(); closed {
		return m.request(request)
	}
	return m.request(m.board.back())
}

func closeOrQuit(m *model) tea.Cmd {
	if request, closed := m.board.closeTop(); closed {
		return m.request(request)
	}
	return m.quit()
}
