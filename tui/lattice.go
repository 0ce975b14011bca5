package tui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// A column of the lattice is a link, which may turn, and then a cell.
const latticeColumn = 4

// A track is a path that is traced through the lattice.
type track struct {
	style text.Style
	holds func(pane.Cell) bool
}

// Later tracks are drawn over earlier ones.
var tracks = []track{
	{text.Fresh, func(c pane.Cell) bool { return c.Followed }},
	{text.Gold, func(c pane.Cell) bool { return c.Gold }},
	{text.Accent, func(c pane.Cell) bool { return c.Winning }},
}

func (c canvas) lattice(l pane.Lattice) drawing {
	const margin, otherLines = 4, 3
	ranks := 0
	for _, column := range l.Columns {
		ranks = max(ranks, len(column))
	}
	across := max(1, (c.width-margin)/latticeColumn)
	first := min(max(l.Round-across/2, 0), max(0, len(l.Columns)-across))
	top, bottom := listing{count: ranks, selected: l.Rank - 1, untitled: true}.page(c.height - otherLines)

	lines := []text.Line{text.Of(text.Dim, l.Unit).Fit(margin)}
	for rank := top + 1; rank <= bottom; rank++ {
		lines = append(lines, text.Format(text.Dim, "%*d", margin, rank))
	}
	for round := first; round < min(len(l.Columns), first+across); round++ {
		style := text.Dim
		if round == l.Round {
			style = text.Accent
		}
		lines[0] = append(lines[0], text.Format(style, "%*d ", latticeColumn-1, round%1000)...)
		for rank := top + 1; rank <= bottom; rank++ {
			lines[rank-top] = append(lines[rank-top], latticeCell(l, round, rank)...)
		}
	}
	d := drawing{title: "Search", aside: "rank by " + l.Unit + " · ● winner  ★ gold  ◆ both", lines: lines}
	d = c.withLastLine(d, stackInBrief(l.Stack, c.status.Tokens, c.width))
	if at := len(d.lines) - 2; at >= len(lines) {
		d.lines[at] = latticeDetail(l, c.width)
	}
	return d
}

func latticeCell(l pane.Lattice, round, rank int) text.Line {
	column := l.Columns[round]
	link := [2]text.Line{text.Space(1), text.Space(1)} // the turn, and the way in from it
	cell, out := text.Space(1), text.Space(1)
	if rank <= len(column) {
		cell = text.Of(text.Dim, initial(column[rank-1].Action))
	}
	for _, t := range tracks {
		at := slices.IndexFunc(column, t.holds)
		if at < 0 {
			continue
		}
		if glyph := turn(column[at].From, at+1, rank); glyph != "" {
			link[0] = text.Of(t.style, glyph)
		}
		if at+1 != rank {
			continue
		}
		if cell = text.Of(t.style, pathGlyph(column[at])); round > 0 {
			link[1] = text.Of(t.style, "─")
		}
		if round+1 < len(l.Columns) && slices.ContainsFunc(l.Columns[round+1], t.holds) {
			out = text.Of(t.style, "─")
		}
	}
	if round == l.Round && rank == l.Rank {
		link[1], cell, out = text.Of(text.Cursor, "["), cell.Styled(text.Cursor), text.Of(text.Cursor, "]")
	}
	line := text.Concat(link[0], link[1], cell, out)
	if rank > len(column) {
		return line
	}
	return line.OnClick(fmt.Sprintf("select %s %d\nselect %s %d", pane.TimelinePane, round+1, pane.BeamPane, rank))
}

// turn returns the piece, at one rank, of a line from one rank to another.
func turn(from, to, rank int) string {
	switch {
	case from == 0 || rank < min(from, to) || rank > max(from, to):
		return ""
	case from == to:
		return "─"
	case rank == from && to > from:
		return "╮"
	case rank == from:
		return "╯"
	case rank == to && to > from:
		return "╰"
	case rank == to:
		return "╭"
	}
	return "│"
}

func pathGlyph(cell pane.Cell) string {
	switch {
	case cell.Gold && cell.Winning:
		return "◆"
	case cell.Gold:
		return "★"
	case cell.Winning:
		return "●"
	}
	return initial(cell.Action)
}

func initial(action string) string { return action[:min(len(action), 1)] }

func latticeDetail(l pane.Lattice, width int) text.Line {
	where := text.Of(text.Bad, "off the beam")
	if l.Rank > 0 {
		cell := l.Columns[l.Round][l.Rank-1]
		where = text.Concat(text.Format(text.Accent, "rank %d  ", l.Rank), text.Of(text.Strong, cell.Action), text.Of(text.Dim, "  score "), plainScore(cell.Score))
	}
	if l.Behind > 0 {
		where = text.Concat(where, text.Format(text.Dim, ", %.2f behind the best", l.Behind))
	}
	return text.Spread(where, text.Of(text.Dim, "a letter starts its action"), width)
}

// stackInBrief returns the stack as labelled brackets in one line, with its top in view.
func stackInBrief(stack []*pane.Node, tokens []trees.Token, width int) text.Line {
	var items text.Line
	for _, item := range stack {
		label, style := nodeLabel(item)
		words := strings.TrimRight(" "+prose.Words(tokens, item.Span, 4), " ")
		items = append(items, text.Concat(text.Of(text.Dim, " ["), text.Of(style, label), text.Of(text.Plain, words), text.Of(text.Dim, "]"))...)
	}
	return text.Concat(text.Of(text.Dim, "stack"), items.Around(unbounded, width-len("stack")))
}
