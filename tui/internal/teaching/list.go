package teaching

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/internal/teach/lessons"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/panes"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// An Extra is something to do that is listed after the lessons.
type Extra struct{ Title, Summary string }

// A List is the screen on which a student picks a lesson. It quits when they have, or when they leave.
type List struct {
	terminal
	lessons  []*lessons.Lesson
	extras   []Extra
	progress *lessons.Progress

	at     int // among the lessons, and then the extras
	chosen bool
	news   []text.Line
}

var (
	listStart  = keys.New("enter", "right").WithHelp("enter  →", "start what is selected").WithHint("enter", "start")
	listDown   = keys.Down.WithHelp("↑ ↓  k j", "select a lesson or an exercise")
	listNumber = digitKeys.WithHelp("1-9", "select a lesson by its number")
	listQuit   = keys.New("q", "esc", "ctrl+c").WithHelp("q  esc", "quit").WithHint("q", "quit")

	listKeys = []keys.Binding{listStart, listDown, listNumber, listQuit}
)

// NewList returns a List with the first lesson that is not done selected.
func NewList(all []*lessons.Lesson, extras []Extra, progress *lessons.Progress, painter *text.Painter) *List {
	next := slices.IndexFunc(all, func(l *lessons.Lesson) bool { return !progress.Of(l).Done })
	return &List{terminal: terminal{painter: painter}, lessons: all, extras: extras, progress: progress, at: max(next, 0)}
}

// Choose picks a lesson, as the student would.
func (l *List) Choose(lesson *lessons.Lesson) {
	l.at = max(0, slices.Index(l.lessons, lesson))
	l.chosen = true
}

// Chosen returns what the student picked, counting the lessons and then the extras, unless they left.
func (l *List) Chosen() (index int, ok bool) { return l.at, l.chosen }

// Complete records that a lesson is done, and moves on to the next.
func (l *List) Complete(done *Lesson) {
	l.news = []text.Line{text.Format(text.Good, "You finished “%s”.", done.lesson.Title)}
	if right, tried := done.Score(); tried > 0 {
		const score = "You got %d of %s right at the first try."
		l.news = append(l.news, text.Format(text.Plain, score, right, prose.Count(tried, "question")))
	}
	if err := l.progress.Reach(done.lesson, done.lesson.Pages()+1); err != nil {
		l.news = []text.Line{text.Of(text.Bad, err.Error())}
	}
	l.move(1)
}

func (l *List) move(distance int) {
	last := len(l.lessons) + len(l.extras) - 1
	l.at = max(min(l.at+distance, last), 0)
}

// Init forgets the last choice.
func (l *List) Init() tea.Cmd {
	l.chosen = false
	return nil
}

// Update answers a message.
func (l *List) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		l.resize(msg)
	case tea.KeyMsg:
		return l, l.press(msg)
	}
	return l, nil
}

func (l *List) press(pressed tea.KeyMsg) tea.Cmd {
	switch {
	case listDown.Matches(pressed):
		l.move(1)
	case keys.Up.Matches(pressed):
		l.move(-1)
	case listNumber.Matches(pressed):
		if number := int(pressed.Runes[0] - '0'); number <= len(l.lessons) {
			l.at = number - 1
		}
	case keys.Suspend.Matches(pressed):
		return tea.Suspend
	case listStart.Matches(pressed), listQuit.Matches(pressed):
		l.chosen = listStart.Matches(pressed)
		return tea.Quit
	}
	return nil
}

const listIntroduction = "A parser finds the structure of a sentence. These lessons show how, in the real debugger. " +
	"They assume nothing, and are best taken in order."

// View draws a frame.
func (l *List) View() string {
	if l.unsized() {
		return ""
	}
	width := min(l.width-2, widestProse)
	var introduction []text.Line
	if l.height >= panes.FullHeight {
		introduction = text.Wrap(text.Plain, listIntroduction, width)
	}
	table := panes.Canvas{Width: min(width, 68), Focused: true}.List(panes.Listing{
		Columns: []text.Column{{Right: true}, {Least: 20}, {Right: true, Drop: 1}, {Least: 4, Fills: true}},
		Count:   len(l.lessons) + len(l.extras), Selected: l.at, Untitled: true, Row: l.row,
	}, l.height-len(introduction)-10)
	summary := text.ToHeight(text.Wrap(text.Plain, l.summary(), width), 2)
	gap := []text.Line{nil}
	lines := slices.Concat([]text.Line{banner("Learn", width)}, gap, introduction, gap, table, gap, summary, gap, l.news)
	footer := keys.Footer(width, listStart, listDown, listQuit)
	return l.paint(text.Indent(text.ToHeight(lines, l.height-1)...), text.Indent(footer))
}

func (l *List) summary() string {
	if l.at < len(l.lessons) {
		return l.lessons[l.at].Summary
	}
	return l.extras[l.at-len(l.lessons)].Summary
}

func (l *List) row(i int) []text.Line {
	if i >= len(l.lessons) {
		return []text.Line{text.Of(text.Dim, "+"), text.Of(text.Plain, l.extras[i-len(l.lessons)].Title), nil, nil}
	}
	lesson := l.lessons[i]
	var minutes text.Line
	if lesson.Minutes > 0 {
		minutes = text.Format(text.Dim, "%d min", lesson.Minutes)
	}
	state := text.Of(text.Gold, l.progress.Describe(lesson))
	if record := l.progress.Of(lesson); record.Done && record.Page == 0 {
		state = text.Of(text.Good, "✓ done")
	}
	return []text.Line{text.Format(text.Dim, "%d", i+1), text.Of(text.Strong, lesson.Title), minutes, state}
}
