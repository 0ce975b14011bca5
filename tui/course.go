package tui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"github.com/beamscope/beamscope/internal/tools/teach/lessons"
	"github.com/beamscope/beamscope/tui/internal/panes"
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

// An Exercise is a screen of its own, listed after the lessons.
type Exercise = teaching.Exercise

// Learn lists a course and plays what the student picks, until they quit. It begins with first, unless that is nil.
func Learn(ctx context.Context, course Course, first *lessons.Lesson, options Options) error {
	options.Lessons, options.Welcome = nil, false
	list := teaching.NewList(course.Lessons, course.Exercises, course.Progress, terminalPainter(options))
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

// A lessonPrinter lays out a lesson's pages as plain text, with a debugger that has no terminal.
type lessonPrinter struct {
	Printer
	model  *model
	player *lessons.Player
}

// startPrinting writes the lesson's title and summary.
func (p Printer) startPrinting(ctx context.Context, chosen *lessons.Lesson, player *lessons.Player) (lessonPrinter, error) {
	lesson := teaching.NewLesson(chosen, nil)
	source := lesson.Source(func(context.Context) (*lessons.Player, error) { return player, nil })
	m := newModel(ctx, source, Options{Plain: p.Plain}, nil)
	m.lesson = lesson
	m.board.width, m.board.height = panes.FullWidth, panes.FullHeight
	load := m.worker.Load(ctx, false)
	m.worker.Update(load())

	printer := lessonPrinter{p, m, player}
	title := []text.Line{text.Of(text.Plain, chosen.Title), nil}
	return printer, printer.write(append(title, text.Wrap(text.Plain, chosen.Summary, panes.FullWidth)...))
}

func (p lessonPrinter) write(lines []text.Line) error {
	_, err := fmt.Fprintln(p.Out, text.NewPainter(nil, p.ASCII).Paint(lines...))
	return err
}

// layOut returns the open page as it now is, after an empty line, and its answer.
func (p lessonPrinter) layOut(ctx context.Context) (page, answer []text.Line, err error) {
	snapshot, err := p.model.worker.Snapshot(ctx)
	p.model.show(snapshot)
	page, answer = p.model.lesson.Print(p.model.lessonFrame())
	return slices.Insert(page, 0, nil), answer, err
}

// PrintLesson writes every page of a lesson as plain text, and then the answers.
// After that it returns the faults of its pages, if they have any.
func (p Printer) PrintLesson(ctx context.Context, chosen *lessons.Lesson, player *lessons.Player) error {
	printer, err := p.startPrinting(ctx, chosen, player)
	if err != nil {
		return err
	}
	var lines, answers []text.Line
	var faults []error
	for number := 1; number <= chosen.Pages(); number++ {
		if err := player.Open(ctx, number); err != nil {
			return err
		}
		page, answer, err := printer.layOut(ctx)
		faults = slices.Concat(faults, player.Page().Faults, []error{err})
		lines, answers = append(lines, page...), append(answers, answer...)
	}
	if answers != nil {
		lines = slices.Concat(lines, []text.Line{nil, text.Of(text.Plain, "Answers"), nil}, answers)
	}
	if err := printer.write(lines); err != nil {
		return err
	}
	return errors.Join(faults...)
}

// AskLesson takes a lesson in plain text. It writes each page, and answers the lines that read returns
// until the page's question is settled. It stops at io.EOF.
func (p Printer) AskLesson(
	ctx context.Context, chosen *lessons.Lesson, player *lessons.Player, read func() (string, error),
) error {
	printer, err := p.startPrinting(ctx, chosen, player)
	for number := 1; number <= chosen.Pages() && err == nil; number++ {
		if err = player.Open(ctx, number); err == nil {
			err = printer.ask(ctx, read)
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (p lessonPrinter) ask(ctx context.Context, read func() (string, error)) error {
	page, _, err := p.layOut(ctx)
	if err = errors.Join(err, p.write(page)); err != nil {
		return err
	}
	for !p.player.Page().Settled() {
		typed, err := read()
		if typed = strings.TrimSpace(typed); err != nil || typed == ">" {
			return err
		}
		reply, err := p.obey(ctx, typed)
		if ctx.Err() != nil || errors.Is(err, io.EOF) {
			return cmp.Or(ctx.Err(), err)
		} else if err != nil {
			reply = text.Wrap(text.Bad, err.Error(), panes.FullWidth)
		}
		if err := p.write(slices.Insert(reply, 0, text.Of(text.Plain, "> "+typed))); err != nil {
			return err
		}
	}
	return nil
}

// obey takes a line as a debugger command, as a plea for the answer, or as an answer.
func (p lessonPrinter) obey(ctx context.Context, typed string) (reply []text.Line, err error) {
	command, isCommand := strings.CutPrefix(typed, ":")
	switch {
	case isCommand:
		if output, err := p.player.Session().RunScripted(ctx, command); err != nil {
			return nil, err
		} else if output.Quit {
			return nil, io.EOF
		}
		reply, _, err = p.layOut(ctx)
		return reply, err
	case typed == "!":
		err = p.player.Tell(ctx)
	case typed == "" && p.player.Page().Question.Kind != lessons.Task:
		err = errors.New("type an answer, ! to be told it, or > to skip the question")
	default:
		err = p.player.Answer(ctx, typed)
	}
	return teaching.ReplyText(p.player.Page(), panes.FullWidth), err
}
