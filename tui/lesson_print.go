package tui

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/teach/lessons"
	"github.com/beamscope/beamscope/tui/internal/panes"
	"github.com/beamscope/beamscope/tui/internal/teaching"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// PrintLesson writes every page of a lesson as plain text, and then the answers.
// After that it returns the faults of its pages, if they have any.
func (p Printer) PrintLesson(ctx context.Context, chosen *lessons.Lesson, player *lessons.Player) error {
	lesson := teaching.NewLesson(chosen, nil)
	source := lesson.Source(func(context.Context) (*lessons.Player, error) { return player, nil })
	m := newModel(ctx, source, Options{Plain: p.Plain}, nil)
	m.lesson = lesson
	m.board.width, m.board.height = panes.FullWidth, panes.FullHeight
	load := m.worker.Load(ctx, false)
	m.worker.Update(load())

	lines := []text.Line{text.Of(text.Plain, chosen.Title), nil}
	lines = append(lines, text.Wrap(text.Plain, chosen.Summary, panes.FullWidth)...)
	var answers []text.Line
	var faults []error
	for number := 1; number <= chosen.Pages(); number++ {
		if err := player.Open(ctx, number); err != nil {
			return err
		}
		snapshot, err := m.worker.Snapshot(ctx)
		faults = slices.Concat(faults, snapshot.Page.Faults, []error{err})
		m.show(snapshot)
		page, answer := lesson.Print(m.lessonFrame())
		lines = slices.Concat(lines, []text.Line{nil}, page)
		answers = append(answers, answer...)
	}
	if answers != nil {
		lines = slices.Concat(lines, []text.Line{nil, text.Of(text.Plain, "Answers"), nil}, answers)
	}
	if _, err := fmt.Fprintln(p.Out, text.NewPainter(nil, p.ASCII).Paint(lines...)); err != nil {
		return err
	}
	return errors.Join(faults...)
}
