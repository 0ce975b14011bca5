package tui

import (
	"context"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/teach/lessons"
)

// A lesson is what the terminal keeps while the debugger plays one.
type lesson struct {
	*lessons.Lesson
	player   *lessons.Player // lent to jobs, along with its session
	progress *lessons.Progress

	page    lessons.Page
	opening pane.Status // as the page opened
	typed   string      // the answer so far
	scroll  int         // of the text
	update  updateView
	ending  ending
}

// An ending says how the student left a lesson.
type ending int

const (
	quitted ending = iota
	backToList
	completed
)

// onPage reports whether the panes are those of a lesson's page. The student can
// cover them with help or another view, and the debugger is then as ever.
func (m *model) onPage() bool {
	if m.lesson == nil || m.session == nil || m.helping || m.screen.Overlay != "" {
		return false
	}
	view := m.lesson.page.Layout.View
	return view == "" || view == m.screen.View
}

// teaching reports whether the page's text is on screen too.
func (m *model) teaching() bool { return m.onPage() && !m.screen.Layout.Zoom }

// asks reports whether the page has an open question of a kind.
func (l *lesson) asks(kind lessons.Kind) bool {
	return !l.page.Settled() && l.page.Question.Kind == kind
}

var lessonKeys = []entry{
	{Group: "In a lesson", Usage: "enter", Help: "check an answer, or go to the next page"},
	{Group: "In a lesson", Usage: "1-9", Help: "pick a choice"},
	{Group: "In a lesson", Usage: "!", Help: "show the answer"},
	{Group: "In a lesson", Usage: "< >", Help: "go back a page, or skip to the next"},
	{Group: "In a lesson", Usage: "R", Help: "put the debugger back as the page had it"},
	{Group: "In a lesson", Usage: "pgup  pgdn", Help: "scroll the text"},
	{Group: "In a lesson", Usage: "esc", Help: "come back from another view, or else go to the list of lessons"},
}

// lessonKey answers a key, unless it is one for the debugger.
func (m *model) lessonKey(key tea.KeyMsg) (cmd tea.Cmd, answered bool) {
	l, name := m.lesson, key.String()
	if l == nil {
		return nil, false
	}
	if !m.teaching() {
		if m.helping || m.screen.Overlay != "" || m.screen.Layout.Zoom || name != "esc" && name != "q" {
			return nil, false
		}
		return m.run("view " + string(l.page.Layout.View)), true
	}
	if l.asks(lessons.Typed) && l.edit(key) {
		return nil, true
	}
	switch layout := l.page.Layout; {
	case name == "enter":
		return m.goOn(), true
	case name == "<":
		return m.turnTo(max(1, l.page.Number-1)), true
	case name == ">":
		return m.turnTo(l.page.Number + 1), true
	case name == "R":
		return m.turnTo(l.page.Number), true
	case name == "!" && !l.page.Settled():
		return m.teach(l.player.Tell), true
	case name == "esc":
		l.ending = backToList
		return tea.Quit, true
	case name == "pgup" || name == "pgdown":
		l.scroll += map[string]int{"pgup": -3, "pgdown": 3}[name]
	case len(name) == 1 && "1" <= name && name <= "9":
		if l.asks(lessons.Choice) {
			return m.answer(name), true
		}
	case name == "q" || name == "?":
		return nil, false
	case (name == "up" || name == "down") && l.page.Training != nil:
		l.update.scroll += map[string]int{"up": -1, "down": 1}[name]
	case layout.View == "" || !steps(layout.View) && slices.Contains(arrows, name):
		// In Trees and Corpus, the arrows would leave what the page is about.
		m.say("There is nothing to step through here. Enter goes on, and < goes back.")
	default:
		return nil, false
	}
	return nil, true
}

func steps(view pane.View) bool { return view == pane.StepView || view == pane.SearchView }

// edit takes a key as part of a typed answer. No answer starts with one of the lesson's own keys.
func (l *lesson) edit(key tea.KeyMsg) bool {
	switch typed := []rune(l.typed); {
	case key.Type == tea.KeyBackspace:
		l.typed = string(typed[:max(0, len(typed)-1)])
	case key.Type != tea.KeyRunes && key.Type != tea.KeySpace, l.typed == "" && strings.ContainsAny(string(key.Runes), "<>!?:"):
		return false
	default:
		l.typed += string(key.Runes)
	}
	return true
}

// goOn is what Enter does: it hands an answer in, or else turns the page.
func (m *model) goOn() tea.Cmd {
	switch l := m.lesson; {
	case l.page.Settled():
		return m.turnTo(l.page.Number + 1)
	case l.asks(lessons.Choice):
		m.say("Answer with the number of a choice.")
	case l.asks(lessons.Typed) && strings.TrimSpace(l.typed) == "":
		m.say("Type your answer first.")
	default:
		return m.answer(l.typed)
	}
	return nil
}

func (m *model) answer(given string) tea.Cmd {
	return m.teach(func(ctx context.Context) error { return m.lesson.player.Answer(ctx, given) })
}

// turnTo opens a page afresh. The one after the last ends the lesson.
func (m *model) turnTo(number int) tea.Cmd {
	l := m.lesson
	if number > l.Pages() {
		l.ending = completed
		return tea.Quit
	}
	clear(m.scrolls)
	return m.teach(func(ctx context.Context) error {
		if err := l.player.Open(ctx, number); err != nil {
			return err
		}
		return l.progress.Reach(l.Lesson, number)
	})
}

// teach has the player do something, as a job.
func (m *model) teach(act func(context.Context) error) tea.Cmd {
	m.lesson.typed, m.lesson.scroll = "", 0
	return m.lend(func(ctx context.Context) (pane.Output, error) { return pane.Output{}, act(ctx) })
}

// show puts a page in place.
func (l *lesson) show(page lessons.Page, status pane.Status) {
	if page.Number != l.page.Number {
		l.opening, l.update = status, updateView{run: page.Training, n: page.Layout.Update}
	}
	l.page = page
}

// lessonHints returns the keys that matter on a page, the most pressing first.
func (m *model) lessonHints() []string {
	l, status := m.lesson, m.screen.Status
	var hints []string
	add := func(applies bool, more ...string) {
		if applies {
			hints = append(hints, more...)
		}
	}
	add(l.page.Settled() && l.page.Number < l.Pages(), "enter next page")
	add(l.page.Settled() && l.page.Number == l.Pages(), "enter finish")
	if l.asks(lessons.Choice) {
		add(true, "1-"+string(rune('0'+len(l.page.Question.Options)))+" answer")
	}
	add(l.asks(lessons.Typed), "enter check your answer")
	add(l.asks(lessons.Task), "enter check")
	add(!l.page.Settled() && l.page.Reply.Explanation != nil, "! show the answer")
	add(!l.asks(lessons.Typed) && (status.Sentence != l.opening.Sentence || status.Parser != l.opening.Parser), "R reset the page")
	add(steps(l.page.Layout.View), "←→ step")
	_, selects := m.screen.Panes[m.focus()].(interface{ Selection() int })
	add(selects && l.page.Layout.View != "", "↑↓ select")
	add(l.page.Layout.Update > 0, "↑↓ scroll")
	add(l.page.Number > 1, "< page back")
	add(!l.page.Settled(), "> skip")
	add(len(m.focusOrder()) > 1, "tab pane")
	add(true, "esc lessons")
	add(!l.asks(lessons.Typed), "q quit")
	return hints
}
