package tui

import (
	"cmp"
	"context"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// This file has what the screens for practice and for watching share. Their panes take no focus.

// A tile is a pane in a row. Its width takes in its borders, and is 0 to leave it out.
type tile struct {
	width int
	draw  func(canvas) drawing
}

// tiled returns just height lines of tiles side by side, with or without their bottom borders.
func tiled(height int, bottom bool, tiles ...tile) []text.Line {
	rows := make([]text.Line, max(height, 0))
	for _, t := range tiles {
		if t.width > 0 {
			for row, line := range t.boxed(height, bottom)[:len(rows)] {
				rows[row] = append(rows[row], line.Cut(0, t.width)...)
			}
		}
	}
	return rows
}

func (t tile) boxed(height int, bottom bool) []text.Line {
	c := canvas{width: max(t.width-4, 1), height: max(height-1, 1)}
	if bottom {
		c.height = max(height-2, 1)
	}
	d := t.draw(c)
	title := []fact{{line: text.Of(text.Strong, d.title)}}
	for i, part := range strings.Split(d.aside, " · ") {
		title = append(title, fact{text.Of(text.Dim, part), 1 + i})
	}
	edge := func(left string, label text.Line, right string) text.Line {
		if label.Width() > 0 {
			label = text.Concat(text.Space(1), label.Clip(c.width), text.Space(1))
		}
		return text.Concat(text.Of(text.Dim, left), label, text.Repeat(text.Dim, "─", t.width-2-label.Width()), text.Of(text.Dim, right))
	}
	lines := []text.Line{edge("╭", fitted(title, text.Of(text.Dim, " · "), c.width), "╮")}
	for _, line := range toHeight(d.lines, c.height) {
		lines = append(lines, text.Concat(text.Of(text.Dim, "│ "), line.Fit(c.width), text.Of(text.Dim, " │")))
	}
	return append(lines, edge("╰", d.footer, "╯"))
}

// toHeight cuts lines, or adds empty ones, to make just height of them.
func toHeight(lines []text.Line, height int) []text.Line {
	return slices.Concat(lines, make([]text.Line, max(height-len(lines), 0)))[:max(height, 0)]
}

func inMargin(lines ...text.Line) []text.Line {
	indented := make([]text.Line, len(lines))
	for i, line := range lines {
		indented[i] = text.Concat(text.Space(1), line)
	}
	return indented
}

// paintWithin paints a frame no larger than the terminal. In one that is too low, the last lines stay.
func paintWithin(painter *text.Painter, lines []text.Line, width, height int) string {
	lines = lines[max(0, len(lines)-height):]
	for i, line := range lines {
		lines[i] = line.Cut(0, width)
	}
	return painter.Paint(lines...)
}

// banner returns a screen's first line: its name, and as many facts as fit.
func banner(name string, facts []fact, width int) text.Line {
	left := text.Concat(text.Of(text.Strong, "beamscope "), text.Of(text.Accent, "["+name+"]"))
	return text.Spread(left, fitted(facts, text.Of(text.Dim, " · "), width-left.Width()-2), width)
}

// keyLine lays out hints such as "q quit". The first and the last are the last to be left out.
func keyLine(width int, hints ...string) text.Line {
	facts := make([]fact, len(hints))
	for i, hint := range hints {
		key, meaning, _ := strings.Cut(hint, " ")
		facts[i] = fact{text.Concat(text.Of(text.Accent, key), text.Of(text.Dim, " "+meaning)), i % (len(hints) - 1)}
	}
	return fitted(facts, text.Space(2), width)
}

// readSoFar returns a sentence with a bar before the front of the queue.
func readSoFar(tokens []trees.Token, next, width int) text.Line {
	read := text.Of(text.Strong, prose.Words(tokens, trees.Span{End: next}, len(tokens)))
	rest := text.Of(text.Plain, prose.Words(tokens, trees.Span{Start: next, End: len(tokens)}, len(tokens)))
	return text.Join(text.Space(1), read, text.Concat(text.Of(text.Accent, "▏"), rest)).Around(read.Width(), width)
}

func wholeSentence(tokens []trees.Token) string {
	return prose.Words(tokens, trees.Span{End: len(tokens)}, len(tokens))
}

// runAlone runs a screen until the user quits or ctx ends, and restores the terminal.
func runAlone(ctx context.Context, screen tea.Model) error {
	if _, err := tea.NewProgram(screen, tea.WithAltScreen(), tea.WithContext(ctx), tea.WithoutSignalHandler()).Run(); err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	return nil
}
