package panes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/text"
)

var latticePane = Pane{
	Name: pane.LatticePane, Title: "Search",
	content: shows[pane.Lattice]{draw: Canvas.lattice},
	selects: true,
	opens:   true,
	hints:   fixedHints(keys.Enter.As("open in Step"), keys.Down.As("rank")),
}

// A column of the lattice is a link, which may turn, and then a cell with a space on each side.
const aroundCell = 3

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

func (c Canvas) lattice(l pane.Lattice) Drawing {
	const margin, otherLines = 4, 3
	ranks, longest := 0, 1
	for _, column := range l.Columns {
		ranks = max(ranks, len(column))
		for _, cell := range column {
			longest = max(longest, len(strings.Join(cell.Actions, " ")))
		}
	}
	room := min(max((c.Width-margin)/len(l.Columns)-aroundCell, 1), longest)
	across := max(1, (c.Width-margin)/(room+aroundCell))
	first := min(max(l.Round-across/2, 0), max(0, len(l.Columns)-across))
	rows := Listing{Count: ranks, Selected: l.Rank - 1, Untitled: true}
	top, bottom := rows.page(c.Height - otherLines)

	lines := []text.Line{text.Of(text.Dim, l.Unit).Fit(margin)}
	for rank := top + 1; rank <= bottom; rank++ {
		lines = append(lines, text.Format(text.Dim, "%*d", margin, rank))
	}
	for round := first; round < min(len(l.Columns), first+across); round++ {
		style := text.Dim
		if round == l.Round {
			style = text.Accent
		}
		lines[0] = append(lines[0], text.Format(style, "%*d", aroundCell, round%1000).Fit(room+aroundCell)...)
		for rank := top + 1; rank <= bottom; rank++ {
			lines[rank-top] = append(lines[rank-top], latticeCell(l, round, rank, room)...)
		}
	}
	d := Drawing{Aside: JoinAsides("rank by "+l.Unit, "● winner  ★ gold  ◆ both"), Lines: lines}
	if bottom < ranks {
		d.Aside = JoinAsides(d.Aside, "↓ more")
	}
	d = c.withLastLine(d, stackInBrief(l.Stack, c.status.Tokens, c.Width))
	if at := len(d.Lines) - 2; at >= len(lines) {
		d.Lines[at] = text.Spread(latticeDetail(l), initials(l), c.Width)
	}
	return d
}

// latticeCell draws one place of the lattice, with room for its actions.
func latticeCell(l pane.Lattice, round, rank, room int) text.Line {
	column := l.Columns[round]
	link, in, cell, out := text.Space(1), text.Space(1), text.Space(room), text.Space(1)
	if rank <= len(column) {
		cell = text.Of(text.Dim, abbreviated(column[rank-1].Actions, room)).Fit(room)
	}
	var joined sides
	for _, t := range tracks {
		at := slices.IndexFunc(column, t.holds)
		if at < 0 {
			continue
		}
		if reaches := turn(column[at].From, at+1, rank); reaches != 0 {
			joined |= reaches
			link = text.Of(t.style, joints[joined])
		}
		if at+1 != rank {
			continue
		}
		if round > 0 {
			in = text.Of(t.style, "─")
		}
		onward := " "
		if round+1 < len(l.Columns) && slices.ContainsFunc(l.Columns[round+1], t.holds) {
			onward, out = "─", text.Of(t.style, "─")
		}
		cell = text.Of(t.style, onPath(column[at], room)+strings.Repeat(onward, room)).Cut(0, room)
	}
	if round == l.Round && rank == l.Rank {
		in, out = text.Of(text.Cursor, "["), text.Of(text.Cursor, "]")
		cell = text.Of(text.Cursor, onPath(column[rank-1], room)).Fit(room).Styled(text.Cursor)
	}
	line := text.Concat(link, in, cell, out)
	if rank > len(column) {
		return line
	}
	return line.OnClick(fmt.Sprintf("select %s %d\nselect %s %d", pane.TimelinePane, round+1, pane.BeamPane, rank))
}

// sides are those of a cell that lines reach.
type sides uint8

const (
	west sides = 1 << iota
	east
	north
	south
)

var joints = map[sides]string{
	west | east:                 "─",
	north | south:               "│",
	west | south:                "╮",
	west | north:                "╯",
	east | north:                "╰",
	east | south:                "╭",
	west | east | south:         "┬",
	west | east | north:         "┴",
	north | south | east:        "├",
	north | south | west:        "┤",
	west | east | north | south: "┼",
}

// turn returns the piece, at one rank, of a line from one rank to another.
func turn(from, to, rank int) (reaches sides) {
	if from == 0 || rank < min(from, to) || rank > max(from, to) {
		return 0
	}
	if rank == from {
		reaches |= west
	}
	if rank == to {
		reaches |= east
	}
	if rank > min(from, to) {
		reaches |= north
	}
	if rank < max(from, to) {
		reaches |= south
	}
	return reaches
}

// onPath returns a path's mark, and its actions if they fit after that.
func onPath(cell pane.Cell, room int) string {
	const leastForBoth = 4
	var mark string
	switch {
	case cell.Gold && cell.Winning:
		mark = "◆"
	case cell.Gold:
		mark = "★"
	case cell.Winning:
		mark = "●"
	default:
		return abbreviated(cell.Actions, room)
	}
	if room < leastForBoth {
		return mark
	}
	return mark + abbreviated(cell.Actions, room-1)
}

// abbreviated spells actions as fully as fits: whole, by initial and label, or by initial alone.
func abbreviated(actions []string, room int) string {
	var labelled []string
	letters := ""
	for _, action := range actions {
		label := ""
		if at := strings.LastIndex(action, "-"); at >= 0 {
			label = action[at+1:]
		}
		labelled, letters = append(labelled, action[:1]+label), letters+action[:1]
	}
	switch whole, short := strings.Join(actions, " "), strings.Join(labelled, " "); {
	case len(whole) <= room:
		return whole
	case len(short) <= room && strings.Contains(whole, "-"):
		return short
	}
	return letters[:min(len(letters), room)]
}

// initials says what the lattice's letters stand for.
func initials(l pane.Lattice) text.Line {
	var kinds []string
	for _, cell := range slices.Concat(l.Columns...) {
		for _, action := range cell.Actions {
			if kind, _, _ := strings.Cut(action, "-"); !slices.Contains(kinds, kind) {
				kinds = append(kinds, kind)
			}
		}
	}
	var line text.Line
	for _, kind := range kinds {
		line = text.Concat(line, text.Of(text.Strong, " "+kind[:1]), text.Of(text.Dim, kind[1:]))
	}
	return line
}

func latticeDetail(l pane.Lattice) text.Line {
	where := text.Of(text.Bad, "off the beam")
	if l.Rank > 0 {
		cell := l.Columns[l.Round][l.Rank-1]
		where = text.Concat(
			text.Format(text.Accent, "rank %d  ", l.Rank),
			text.Of(text.Strong, strings.Join(cell.Actions, " ")),
			text.Of(text.Dim, "  score "),
			plainScore(cell.Score),
		)
	}
	if l.Behind > 0 {
		where = text.Concat(where, text.Format(text.Dim, ", %.2f behind the best", l.Behind))
	}
	return where
}

// stackInBrief returns the stack as labelled brackets in one line, with its top in view.
func stackInBrief(stack []*pane.Node, tokens []trees.Token, width int) text.Line {
	var items text.Line
	for _, item := range stack {
		label, style := nodeLabel(item)
		words := text.Of(text.Plain, prose.Words(tokens, item.Span, 4))
		if awaitsWords(item) {
			words = text.Of(text.Dim, noWordsYet)
		}
		inside := text.Join(text.Space(1), text.Of(style, label), words)
		items = text.Concat(items, text.Of(text.Dim, " ["), inside, text.Of(text.Dim, "]"))
	}
	return text.Concat(text.Of(text.Dim, "stack"), items.Around(unbounded, width-len("stack")))
}
