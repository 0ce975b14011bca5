package practice

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/sessions/pane"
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
		return append(lines, Scoring)
	}
	return c.position()
}

func (c *Course) position() []string {
	v := c.View()
	var arcs []string
	if step := len(v.Taken); v.Arcs != nil {
		if _, made := v.Arcs.Made(step); made {
			arcs = strings.Split(v.Arcs.Gold.Text(v.Arcs.Built(step), pageWidth), "\n")
		}
	}
	if v.Outcome != "" {
		return append(arcs, v.Outcome)
	}
	items := []string{"Stack:"}
	for _, item := range v.Stack.Items {
		items = append(items, summary(item, v.Tokens))
	}
	queue := trees.Text(v.Tokens[v.Next:])
	return append(arcs, strings.TrimSpace(strings.Join(items, " ")+"  Queue: "+queue), v.WayOut)
}

func summary(item *pane.Node, tokens []trees.Token) string {
	if item.Label == "" {
		return item.Word // of a dependency tree
	}
	return "[" + strings.TrimSpace(item.Label+" "+trees.Excerpt(tokens, item.Span, quoted)) + "]"
}
