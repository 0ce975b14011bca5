package panes

import (
	"maps"
	"slices"

	"github.com/beamscope/beamscope/sessions/pane"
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
func growTwigs(l pane.Lattice, story goldStory, rounds []int, ranks int) *twig {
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
func ancestorRank(l pane.Lattice, round, parentRank, earlier int) int {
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
