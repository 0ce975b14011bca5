package practice

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

// pageWidth is the room for arcs in plain text.
const pageWidth = 100

// Converse is practice in plain text. It answers each line that read returns, until io.EOF or quit.
func (c *Course) Converse(ctx context.Context, read func() (string, error), out io.Writer) error {
	lines := slices.Concat([]string{c.Welcome()}, c.heading(), c.position())
	for {
		lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
		if _, err := fmt.Fprintln(out, strings.Join(lines, "\n")); err != nil {
			return err
		}
		typed, err := read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		before := c.current()
		feedback := c.Do(typed)
		if feedback.Quit {
			return nil
		}
		lines = []string{"> " + typed}
		if c.current() != before {
			lines = append(lines, c.heading()...)
		}
		if err := c.Unsaved(); err != nil {
			lines = append(lines, "The record "+err.Error()+".")
		}
		lines = append(lines, feedback.Text)
		if feedback.Opinion != nil {
			lines = append(lines, feedback.Opinion(ctx))
		}
		lines = append(lines, c.page(feedback.Page)...)
	}
}

func (c *Course) heading() []string {
	a := c.current()
	if a.concealed() {
		return []string{fmt.Sprintf("Sentence %d of %d: %s", a.number, c.count(), trees.Text(a.tokens()))}
	}
	return strings.Split(fmt.Sprintf("Sentence %d of %d. Gold:%s", a.number, c.count(), a.picture(pageWidth)), "\n")
}

func (c *Course) page(page Page) []string {
	switch page {
	case TreePage:
		return c.heading()
	case ScorePage:
		return c.FinalScore()
	case HelpPage:
		var lines []string
		for _, entry := range slices.Concat(c.Help()) {
			lines = append(lines, fmt.Sprintf("%-16s%s", entry.Usage, entry.Meaning))
		}
		return append(lines, c.Scoring())
	}
	return c.position()
}

func (c *Course) position() (lines []string) {
	a := c.current()
	if arcs, ok := a.path.(arcPath); ok {
		if _, made := arcs.Made(len(a.taken)); made {
			lines = slices.Collect(arcs.Gold.Lines(arcs.Built(len(a.taken)), pageWidth))
		}
	}
	if a.finished() {
		return append(lines, c.outcome())
	}
	return append(lines, a.describe(a.path.State(len(a.taken))), a.wayOut())
}

// describe writes a stack and a queue on one line.
func (a *attempt) describe(state contract.State) string {
	items, tokens := []string{"Stack:"}, a.tokens()
	for _, item := range state.Stack {
		if item.Label == "" || a.hidden && item.Word != "" {
			items = append(items, item.Word)
		} else {
			items = append(items, "["+strings.TrimSpace(item.Label+" "+trees.Excerpt(tokens, item.Span, quoted))+"]")
		}
	}
	return strings.TrimSpace(strings.Join(items, " ") + "  Queue: " + trees.Text(tokens[state.Next:]))
}
