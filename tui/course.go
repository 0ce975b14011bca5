package tui

import (
	"context"
	"fmt"
	"os"
	"slices"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/internal/teach/lessons"
	"github.com/beamscope/beamscope/sessions"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// A Course is what a student can choose from.
type Course struct {
	Lessons  []*lessons.Lesson
	Progress *lessons.Progress
	// Start starts a lesson, behind its first frame.
	Start func(context.Context, *lessons.Lesson) (*lessons.Player, error)
	// Exercises are listed after the lessons.
	Exercises []Exercise
}

// An Exercise is a screen of its own, which Run shows until the student leaves it.
type Exercise struct {
	Title, Summary string
	Run            func() error
}

// Learn lists a course and plays what the student picks, until they quit. It begins with first, unless that is nil.
func Learn(ctx context.Context, course Course, first *lessons.Lesson, options Options) error {
	options.Lessons = nil
	list := &courseList{Course: course, painter: text.NewPainter(lipgloss.NewRenderer(os.Stdout), options.ASCII)}
	list.at = max(0, slices.IndexFunc(course.Lessons, func(l *lessons.Lesson) bool {
		return l == first || first == nil && !course.Progress.Of(l).Done
	}))
	for list.chosen = first != nil; ; list.chosen = false {
		if !list.chosen {
			if err := runAlone(ctx, list); err != nil || !list.chosen {
				return err
			}
		}
		if list.at >= len(course.Lessons) {
			if err := course.Exercises[list.at-len(course.Lessons)].Run(); err != nil {
				return err
			}
			continue
		}
		m := newLessonModel(ctx, course, course.Lessons[list.at], options, lipgloss.NewRenderer(os.Stdout))
		err := m.play(ctx)
		if m.close(); err != nil || m.lesson.ending == quitted {
			return err
		}
		if m.lesson.ending == completed {
			list.complete(m.lesson)
		}
	}
}

// newLessonModel returns a debugger that opens a lesson where the student left it.
func newLessonModel(ctx context.Context, course Course, chosen *lessons.Lesson, options Options, renderer *lipgloss.Renderer) *model {
	l, page := &lesson{Lesson: chosen, progress: course.Progress}, max(1, course.Progress.Of(chosen).Page)
	if page > 1 {
		options.Notes = func() []string { return []string{"This is where you left off. < goes back a page."} }
	}
	m := newModel(ctx, func(ctx context.Context, _ bool) (session *sessions.Session, err error) {
		if l.player, err = course.Start(ctx, chosen); err != nil {
			return nil, err
		}
		return l.player.Session(), l.player.Open(ctx, page)
	}, options, renderer)
	m.lesson = l
	return m
}

// A courseList is the screen on which a student picks a lesson.
type courseList struct {
	Course
	painter       *text.Painter
	width, height int

	at     int // among the lessons, and then the exercises
	chosen bool
	news   []text.Line
}

// complete records that a lesson is done, and moves on to the next.
func (c *courseList) complete(l *lesson) {
	c.news = []text.Line{text.Format(text.Good, "You finished “%s”.", l.Title)}
	if right, tried := l.player.Score(); tried > 0 {
		c.news = append(c.news, text.Format(text.Plain, "You got %d of %s right at the first try.", right, prose.Count(tried, "question")))
	}
	if err := c.Progress.Reach(l.Lesson, l.Pages()+1); err != nil {
		c.news = []text.Line{text.Of(text.Bad, err.Error())}
	}
	c.at = min(c.at+1, c.count()-1)
}

func (c *courseList) count() int { return len(c.Lessons) + len(c.Exercises) }

func (c *courseList) Init() tea.Cmd { return nil }

func (c *courseList) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		c.width, c.height = msg.Width, msg.Height
	case tea.KeyMsg:
		switch name := msg.String(); name {
		case "down", "j":
			c.at = min(c.at+1, c.count()-1)
		case "up", "k":
			c.at = max(c.at-1, 0)
		case "ctrl+z":
			return c, tea.Suspend
		case "enter", "right", "q", "esc", "ctrl+c":
			c.chosen = name == "enter" || name == "right"
			return c, tea.Quit
		default:
			if number := int(name[0] - '0'); len(name) == 1 && number >= 1 && number <= min(len(c.Lessons), 9) {
				c.at = number - 1
			}
		}
	}
	return c, nil
}

func (c *courseList) View() string {
	if c.width < 1 || c.height < 1 {
		return ""
	}
	width := min(c.width-2, widestProse)
	rows, summaries := c.rows()
	intro := text.Wrap(text.Plain, "A parser finds the structure of a sentence. These lessons show how, in the real debugger. They assume nothing, and are best taken in order.", width)
	about := toHeight(text.Wrap(text.Plain, summaries[c.at], width), 2)
	if c.height < fullHeight {
		intro = nil
	}
	l := listing{
		columns: []text.Column{{Right: true}, {Least: 20}, {Right: true, Drop: 1}, {Least: 4, Fills: true}},
		count:   len(rows), selected: c.at, untitled: true, row: func(i int) []text.Line { return rows[i] },
	}
	list := canvas{width: min(width, 68), focused: true}.list(l, c.height-len(intro)-10)
	lines := slices.Concat([]text.Line{banner("Learn", []fact{{}}, width), nil}, intro, []text.Line{nil}, list, []text.Line{nil}, about, []text.Line{nil}, c.news)
	return paintWithin(c.painter, inMargin(append(toHeight(lines, c.height-1), keyLine(width, "enter start", "↑↓ select", "q quit"))...), c.width, c.height)
}

func (c *courseList) rows() (rows [][]text.Line, summaries []string) {
	for i, l := range c.Lessons {
		var minutes text.Line
		if l.Minutes > 0 {
			minutes = text.Format(text.Dim, "%d min", l.Minutes)
		}
		state := text.Of(text.Gold, c.Progress.Describe(l))
		if record := c.Progress.Of(l); record.Done && record.Page == 0 {
			state = text.Of(text.Good, "✓ done")
		}
		rows, summaries = append(rows, []text.Line{text.Of(text.Dim, fmt.Sprint(i+1)), text.Of(text.Strong, l.Title), minutes, state}), append(summaries, l.Summary)
	}
	for _, e := range c.Exercises {
		rows, summaries = append(rows, []text.Line{text.Of(text.Dim, "+"), text.Of(text.Plain, e.Title), nil, nil}), append(summaries, e.Summary)
	}
	return rows, summaries
}
