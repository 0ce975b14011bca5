package panes

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// This file lays a search out as a family tree in which no lines cross. The winner keeps to
// one lane, gold leaves it upwards, and every other hypothesis hangs below its parent:
//
//	         ╭─★2───★2───×
//	━●━━━●━━━┿━●━━━━●━┯━●
//	         ╰─3──┬─3 ╰─2
//	              ╰─4

// A twig is a hypothesis in one of the columns that are drawn.
type twig struct {
	pane.Cell
	rank     int // 0 if it marks where gold was cut
	column   int
	lane     int     // 0 is the winner's, and those above it are negative
	children []*twig // in the next column, best first
	reach    int     // the last column that it or a descendant is in
}

// growTwigs returns the start of the search, with the hypotheses down to some rank in each of the
// rounds, those on any marked path, and the ancestors of them all.
func growTwigs(l pane.Search, story goldStory, rounds []int, ranks int) *twig {
	var later []*twig
	for column, round := range slices.Backward(rounds) {
		byRank := map[int]*twig{}
		at := func(rank int) *twig {
			if byRank[rank] == nil {
				byRank[rank] = &twig{Cell: l.Columns[round][rank-1], rank: rank, column: column, reach: column}
			}
			return byRank[rank]
		}
		for i, cell := range l.Columns[round] {
			if i < ranks || cell.Gold || cell.Winning || cell.Followed {
				at(i + 1)
			}
		}
		for _, child := range later {
			parent := at(ancestorRank(l, rounds[column+1], child.From, round))
			parent.children, parent.reach = append(parent.children, child), max(parent.reach, child.reach)
		}
		later = nil
		for _, rank := range slices.Sorted(maps.Keys(byRank)) {
			later = append(later, byRank[rank])
		}
		if round > 0 && round == story.cut {
			from := slices.IndexFunc(l.Columns[round-1], isGold) + 1
			later = append(later, &twig{Cell: pane.Cell{Gold: true, From: from}, column: column, reach: column})
		}
	}
	return later[0]
}

// ancestorRank follows a hypothesis of a round, whose parent has some rank, back to an earlier round.
func ancestorRank(l pane.Search, round, parentRank, earlier int) int {
	for round--; round > earlier; round-- {
		parentRank = l.Columns[round][parentRank-1].From
	}
	return parentRank
}

// heir returns the child that keeps t's lane: the winner, gold, or the one whose line lasts longest.
func (t *twig) heir() (heir *twig) {
	for _, child := range t.children {
		switch {
		case child.Winning:
			return child
		case heir == nil, child.Gold, !heir.Gold && child.reach > heir.reach:
			heir = child
		}
	}
	return heir
}

// lanes has, for each column, how many lanes are taken above and below the winner's.
type lanes struct{ above, below []int }

// layOut gives every twig a lane, and returns the highest and the lowest.
func layOut(start *twig, columns int) (top, bottom int) {
	taken := lanes{make([]int, columns), make([]int, columns)}
	taken.place(start, 0)
	return -slices.Max(taken.above), slices.Max(taken.below)
}

// place puts a twig and its heirs in the nearest lane that is free on one side, which is -1 for
// above and 1 for below. Their other children follow, the latest first, which keeps lines apart.
func (l lanes) place(first *twig, side int) {
	var line []*twig
	for t := first; t != nil; t = t.heir() {
		line = append(line, t)
	}
	taken := l.below
	if side < 0 {
		taken = l.above
	}
	taken = taken[first.column:][:len(line)]
	distance := slices.Max(taken) + side*side
	for i, t := range line {
		t.lane, taken[i] = side*distance, distance
	}
	for _, t := range slices.Backward(line) {
		heir := t.heir()
		for _, child := range t.children {
			switch {
			case child == heir:
			case side < 0 || child.Gold:
				l.place(child, -1)
			default:
				l.place(child, 1)
			}
		}
	}
}

// A column of the search is a joint, and then a label with a cell on each side.
const aroundLabel = 3

// A track is a kind of line. Where two meet, the later one's style shows.
type track uint8

const (
	otherTrack track = iota
	followedTrack
	goldTrack
	winnerTrack
)

var trackStyles = [...]text.Style{text.Dim, text.Fresh, text.Gold, text.Accent}

func trackOf(cell pane.Cell) track {
	switch {
	case cell.Winning:
		return winnerTrack
	case cell.Gold:
		return goldTrack
	case cell.Followed:
		return followedTrack
	}
	return otherTrack
}

// line draws a track across some cells. The winner's is heavy, so that it needs no colour.
func (t track) line(cells int) text.Line {
	if t == winnerTrack {
		return text.Repeat(text.Accent, "━", cells)
	}
	return text.Repeat(trackStyles[t], "─", cells)
}

// sides are those of a joint that lines reach.
type sides uint8

const (
	west sides = 1 << iota
	east
	north
	south
)

var joints = map[sides]string{
	0: " ", west | east: "─", north | south: "│", east | north: "╰", east | south: "╭",
	west | east | south: "┬", west | east | north: "┴", north | south | east: "├", west | east | north | south: "┼",
}

var heavyJoints = strings.NewReplacer("─", "━", "┬", "┯", "┴", "┷", "┼", "┿")

// A spot is one lane of one column: the joint that leads into it, and the twig that is there, if any.
type spot struct {
	reaches sides
	track   track
	twig    *twig
}

func (s spot) joint() text.Line {
	glyph := joints[s.reaches]
	if s.track == winnerTrack {
		glyph = heavyJoints.Replace(glyph)
	}
	return text.Of(trackStyles[s.track], glyph)
}

// A searchPicture is a search that has been laid out.
type searchPicture struct {
	pane.Search
	rounds     []int // by column
	room       int   // for a label
	spots      map[[2]int]spot
	cursorLane int
}

// trace enters a twig, and the lines to all its descendants.
func (p *searchPicture) trace(t *twig) {
	here := p.spots[[2]int{t.column, t.lane}]
	here.twig = t
	p.spots[[2]int{t.column, t.lane}] = here
	if p.isCursor(t) {
		p.cursorLane = t.lane
	}
	for _, child := range t.children {
		upper, lower := min(t.lane, child.lane), max(t.lane, child.lane)
		for lane := upper; lane <= lower; lane++ {
			s := p.spots[[2]int{child.column, lane}]
			for side, reached := range map[sides]bool{
				west: lane == t.lane, east: lane == child.lane, north: lane > upper, south: lane < lower,
			} {
				if reached {
					s.reaches |= side
				}
			}
			s.track = max(s.track, trackOf(child.Cell))
			p.spots[[2]int{child.column, lane}] = s
		}
		p.trace(child)
	}
}

func (p *searchPicture) isCursor(t *twig) bool {
	return p.rounds[t.column] == p.Round && t.rank == p.Rank && t.rank > 0
}

// heading returns the numbers of the rounds.
func (p *searchPicture) heading() (line text.Line) {
	for column, round := range p.rounds {
		if foldsBefore(p.rounds, column) {
			line = append(line, text.Of(text.Dim, "…").Fit(foldWidth)...)
		}
		style := text.Dim
		if round == p.Round {
			style = text.Accent
		}
		line = append(line, text.Format(style, "  %d", round).Fit(p.room+aroundLabel)...)
	}
	return line
}

func (p *searchPicture) row(lane int) (line text.Line) {
	for column := range p.rounds {
		s := p.spots[[2]int{column, lane}]
		if foldsBefore(p.rounds, column) {
			glyph := " "
			if s.reaches&west != 0 {
				glyph = "┄"
			}
			line = append(line, text.Repeat(trackStyles[s.track], glyph, foldWidth)...)
		}
		line = append(append(line, s.joint()...), p.label(s.twig)...)
	}
	return line
}

// label draws a twig, with the line that leads in, and the one that leads on if it has children.
func (p *searchPicture) label(t *twig) text.Line {
	if t == nil {
		return text.Space(p.room + 2)
	}
	own := trackOf(t.Cell)
	if t.rank == 0 {
		return text.Concat(own.line(1), text.Of(text.Bad, "×cut").Cut(0, p.room+1)).Fit(p.room + 2)
	}
	style := trackStyles[own]
	if own == otherTrack {
		style = text.Plain
	}
	in, label := own.line(1), text.Of(style, t.spelt(p.room))
	if t.column == 0 {
		in = text.Space(1)
	}
	line := text.Concat(in, label)
	if p.isCursor(t) {
		line = text.Concat(text.Of(text.Cursor, "["), label.Styled(text.Cursor), text.Of(text.Cursor, "]"))
	}
	if len(t.children) > 0 {
		onward := otherTrack
		for _, child := range t.children {
			onward = max(onward, trackOf(child.Cell))
		}
		line = text.Concat(line, onward.line(p.room+2-line.Width()))
	}
	click := fmt.Sprintf("select %s %d\nselect %s %d", pane.TimelinePane, p.rounds[t.column]+1, pane.BeamPane, t.rank)
	return line.Fit(p.room + 2).OnClick(click)
}

// spelt returns a twig's mark, its rank unless it is a path that leads, and as much of its actions as fits.
func (t *twig) spelt(room int) string {
	var mark string
	switch {
	case t.Gold && t.Winning:
		mark = "◆"
	case t.Gold:
		mark = "★"
	case t.Winning:
		mark = "●"
	}
	if mark == "" || t.rank > 1 {
		mark += strconv.Itoa(t.rank)
	}
	const leastForGap = 6
	if room >= leastForGap && len(t.Actions) > 0 {
		mark += " "
	}
	return mark + abbreviated(t.Actions, max(room-text.Of(text.Plain, mark).Width(), 0))
}
