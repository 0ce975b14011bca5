package teaching

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/tools/teach/lessons"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/panes"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// An Exercise is a screen of its own, which Run shows until the student leaves it.
type Exercise struct {
	Title, Summary string
	Run            func() error
}

// A List is the screen on which a student picks a lesson. It quits when they have, or when they leave.
type List struct {
	terminal
	lessons   []*lessons.Lesson
	exercises []Exercise
	progress  *lessons.Progress

	at     int // among the lessons, and then the exercises
	number int // that the last keys spelt, if they were digits
	chosen bool
	news   text.Line
}

var (
	listStart  = keys.New("enter", "right").WithHelp("enter  →", "start what is selected").WithHint("enter", "start")
	listDown   = keys.Down.WithHelp("↑ ↓  k j", "select a lesson or an exercise")
	listNumber = keys.New(append(digitKeys.Keys(), "0")...).WithHelp("digits", "select a lesson by its number")
	listQuit   = keys.New("q", "esc", "ctrl+c").WithHelp("q  esc", "quit").WithHint("q", "quit")

	listKeys = []keys.Binding{listStart, listDown, listNumber, listQuit}
)

// NewList returns a List with the first lesson that is not done selected.
func NewList(all []*lessons.Lesson, exercises []Exercise, progress *lessons.Progress, painter *text.Painter) *List {
	next := slices.IndexFunc(all, func(l *lessons.Lesson) bool { return !progress.Of(l).Done })
	return &List{terminal: terminal{painter: painter}, lessons: all, exercises: exercises, progress: progress, at: max(next, 0)}
}

// Choose picks a lesson, as the student would.
func (l *List) Choose(lesson *lessons.Lesson) {
	l.at = max(0, slices.Index(l.lessons, lesson))
	l.chosen = true
}

// Chosen returns what the student picked, counting the lessons and then the exercises, unless they left.
func (l *List) Chosen() (index int, ok bool) { return l.at, l.chosen }

// Complete records that a lesson's end was reached. If no question was skipped, it moves on to the next.
func (l *List) Complete(ended *Lesson) {
	lesson := ended.lesson
	err := l.progress.Reach(lesson, lesson.Pages()+1)
	if skipped := l.progress.Skipped(lesson); !l.progress.Of(lesson).Done {
		const unfinished = "You skipped %s, so “%s” is not done yet. Enter goes back to page %d."
		l.news = text.Format(text.Gold, unfinished, prose.Count(len(skipped), "question"), lesson.Title, skipped[0])
	} else {
		l.news = text.Format(text.Good, "You finished “%s”.", lesson.Title)
		if score := ended.Score(); score.Answered > 0 {
			const words = " You got %d of %s right at the first try."
			l.news = text.Concat(l.news, text.Format(text.Plain, words, score.Points, prose.Count(score.Answered, "question")))
		}
		l.move(1)
	}
	if err != nil {
		l.news = text.Of(text.Bad, err.Error())
	}
}

func (l *List) move(distance int) {
	last := len(l.lessons) + len(l.exercises) - 1
	l.at = max(min(l.at+distance, last), 0)
}

// Init forgets the last choice.
func (l *List) Init() tea.Cmd {
	l.chosen = false
	return nil
}

// Update answers a message.
func (l *List) Update(msg tea.Msg) (tea.Model, tea.Cmd) { return l, l.receive(msg, l.press) }

func (l *List) press(pressed tea.KeyMsg) tea.Cmd {
	typed := l.number
	l.number = 0
	switch {
	case l.chosen: // the screen is closing
	case listDown.Matches(pressed):
		l.move(1)
	case keys.Up.Matches(pressed):
		l.move(-1)
	case listNumber.Matches(pressed):
		digit := int(pressed.Runes[0] - '0')
		if l.number = 10*typed + digit; l.number > len(l.lessons) {
			l.number = digit
		}
		if 1 <= l.number && l.number <= len(l.lessons) {
			l.at = l.number - 1
		}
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
	width := min(l.width-2, widestProse)
	top := l.news.Wrap(width)
	if l.news == nil {
		top = text.Wrap(text.Plain, listIntroduction, width)
	}
	var gap []text.Line
	if l.height >= panes.FullHeight {
		top, gap = text.ToHeight(top, max(len(top), 2)), []text.Line{nil}
	} else if l.news == nil {
		top = nil
	}
	const otherLines = 4 // the banner, the summary and the keys
	table := panes.Canvas{Width: min(width, 68), Focused: true}.List(panes.Listing{
		Columns: []text.Column{{Right: true}, {Least: 20}, {Right: true, Drop: 1}, {Least: 4, Fills: true}},
		Count:   len(l.lessons) + len(l.exercises), Selected: l.at, Untitled: true, Row: l.row,
	}, l.height-len(top)-3*len(gap)-otherLines)
	summary := text.ToHeight(text.Wrap(text.Plain, l.summary(), width), 2)
	lines := slices.Concat([]text.Line{banner("Learn", width)}, gap, top, gap, table, gap, summary)
	footer := keys.Footer(width, listStart, listDown, listQuit)
	return l.paint(text.Indent(text.ToHeight(lines, l.height-1)...), text.Indent(footer))
}

func (l *List) summary() string {
	if l.at < len(l.lessons) {
		return l.lessons[l.at].Summary
	}
	return l.exercises[l.at-len(l.lessons)].Summary
}

func (l *List) row(i int) []text.Line {
	if i >= len(l.lessons) {
		return []text.Line{text.Of(text.Dim, "+"), text.Of(text.Plain, l.exercises[i-len(l.lessons)].Title), nil, nil}
	}
	lesson := l.lessons[i]
	var minutes text.Line
	if lesson.Minutes > 0 {
		minutes = text.Format(text.Dim, "%d min", lesson.Minutes)
	}
	state := text.Of(text.Gold, l.progress.Describe(lesson))
	if place := l.progress.Of(lesson); place.Done && place.Page == 0 {
		state = text.Of(text.Good, "✓ done")
	}
	return []text.Line{text.Format(text.Dim, "%d", i+1), text.Of(text.Strong, lesson.Title), minutes, state}
}
