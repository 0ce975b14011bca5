package tui

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/teach/lessons"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// PrintLesson writes every page of a lesson as plain text, and then the answers.
// After that it returns the faults of its pages, if they have any.
func (p Printer) PrintLesson(ctx context.Context, chosen *lessons.Lesson, player *lessons.Player) error {
	const height = 14
	m := newModel(ctx, nil, Options{}, nil)
	m.width, m.height, m.session, m.lesson = fullWidth, fullHeight, player.Session(), &lesson{Lesson: chosen, player: player}
	pages := append([]text.Line{text.Of(text.Plain, chosen.Title), nil}, text.Wrap(text.Plain, chosen.Summary, fullWidth)...)
	var key []text.Line
	var faults []error
	for number := 1; number <= chosen.Pages(); number++ {
		if err := player.Open(ctx, number); err != nil {
			return err
		}
		seen, err := m.look(ctx)
		m.show(seen)
		page := seen.page
		faults = append(append(faults, page.Faults...), err)
		pages = append(pages, nil, m.heading(nil))
		if page.Layout.View != "" || page.Training != nil {
			pages = append(pages, m.figure(height)...)
		}
		lines, _ := pageText(page, "", fullWidth)
		if pages = append(pages, lines...); page.Question != nil {
			key = append(key, answerText(page)...)
		}
	}
	if key != nil {
		pages = slices.Concat(pages, []text.Line{nil, text.Of(text.Plain, "Answers"), nil}, key)
	}
	if _, err := fmt.Fprintln(p.Out, text.NewPainter(nil, p.ASCII).Paint(pages...)); err != nil {
		return err
	}
	return errors.Join(faults...)
}

func answerText(page lessons.Page) []text.Line {
	q := page.Question
	at := slices.IndexFunc(q.Options, func(o lessons.Option) bool { return o.Right })
	var answer text.Line
	switch q.Kind {
	case lessons.Choice:
		answer = text.Format(text.Plain, "Choice %d.", at+1)
	case lessons.Typed:
		answer = text.Format(text.Plain, "%s.", q.Options[at].Text)
	}
	return hanging(text.Format(text.Plain, "page %-3d", page.Number), text.Join(text.Space(1), answer, styled(q.Options[at].Explanation, text.Plain)), fullWidth)
}
