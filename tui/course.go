package tui

import (
	"context"

	"github.com/charmbracelet/lipgloss"

	"github.com/beamscope/beamscope/internal/tools/teach/lessons"
	"github.com/beamscope/beamscope/tui/internal/teaching"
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
	list := newList(course, terminalPainter(options))
	if first != nil {
		list.Choose(first)
	} else if err := runScreen(ctx, list); err != nil {
		return err
	}
	for {
		at, chosen := list.Chosen()
		switch {
		case !chosen:
			return nil
		case at >= len(course.Lessons):
			if err := course.Exercises[at-len(course.Lessons)].Run(); err != nil {
				return err
			}
		default:
			m := newLessonModel(ctx, course, course.Lessons[at], options, text.TerminalRenderer())
			err := runDebugger(ctx, m)
			m.worker.Close()
			if err != nil || m.lesson.Ending == teaching.Quit {
				return err
			}
			if m.lesson.Ending == teaching.Completed {
				list.Complete(m.lesson)
			}
		}
		if err := runScreen(ctx, list); err != nil {
			return err
		}
	}
}

func newList(course Course, painter *text.Painter) *teaching.List {
	var extras []teaching.Extra
	for _, e := range course.Exercises {
		extras = append(extras, teaching.Extra{Title: e.Title, Summary: e.Summary})
	}
	return teaching.NewList(course.Lessons, extras, course.Progress, painter)
}

// newLessonModel returns a debugger that opens a lesson where the student left it.
func newLessonModel(
	ctx context.Context, course Course, chosen *lessons.Lesson, options Options, renderer *lipgloss.Renderer,
) *model {
	page := max(1, course.Progress.Of(chosen).Page)
	if page > 1 {
		options.Notes = func() []string { return []string{"This is where you left off. < goes back a page."} }
	}
	lesson := teaching.NewLesson(chosen, course.Progress)
	source := lesson.Source(func(ctx context.Context) (*lessons.Player, error) {
		player, err := course.Start(ctx, chosen)
		if err != nil {
			return nil, err
		}
		return player, player.Open(ctx, page)
	})
	m := newModel(ctx, source, options, renderer)
	m.lesson = lesson
	return m
}
