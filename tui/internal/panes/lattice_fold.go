package panes

import (
	"cmp"
	"slices"

	"github.com/beamscope/beamscope/sessions/pane"
)

// This file chooses the rounds of a search to draw, when not all fit. The rest are folded away.

// foldWidth is the cells that a folded stretch takes, however long it is.
const foldWidth = 2

func isGold(c pane.Cell) bool    { return c.Gold }
func isWinning(c pane.Cell) bool { return c.Winning }

// A goldStory has the rounds at which gold leaves the winner's path, and at which the beam cuts it. 0 is never.
type goldStory struct{ parts, cut int }

func storyOf(l pane.Lattice) (story goldStory) {
	if !slices.ContainsFunc(l.Columns[0], isGold) {
		return story
	}
	for round, column := range l.Columns {
		at := slices.IndexFunc(column, isGold)
		if story.parts == 0 && (at < 0 || !column[at].Winning) {
			story.parts = round
		}
		if at < 0 {
			story.cut = round
			break
		}
	}
	return story
}

// roundsToDraw returns, in order, those that matter most and fit in a width. They are the cursor's,
// those at which gold parts and is cut, the ends, the cursor's neighbours, and those at which the
// winner or gold changes rank. Any room that is left goes to the quiet rounds nearest the cursor.
func roundsToDraw(l pane.Lattice, story goldStory, width, columnWidth int) []int {
	// Neighbours come in blocks, so that the picture holds still for a few steps at a time.
	const block = 4
	first, last := l.Round/block*block, len(l.Columns)-1
	nearest := make([]int, last+1)
	for round := range nearest {
		nearest[round] = round
	}
	distance := func(round int) int { return max(first-round, round-(first+block-1), 0) }
	slices.SortStableFunc(nearest, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })

	wanted := []int{0, l.Round, story.parts, story.parts - 1, story.cut, last}
	wanted = append(wanted, nearest[:min(block+1, len(nearest))]...)
	for _, round := range nearest {
		if round > 0 && changesRank(l.Columns[round-1], l.Columns[round]) {
			wanted = append(wanted, round)
		}
	}
	var drawn []int
	for i, round := range append(wanted, nearest...) {
		at, found := slices.BinarySearch(drawn, round)
		if found || round < 0 {
			continue
		}
		if more := slices.Insert(slices.Clone(drawn), at, round); i < 2 || widthOf(more, columnWidth) <= width {
			drawn = more
		}
	}
	return drawn
}

func changesRank(before, after []pane.Cell) bool {
	return slices.IndexFunc(before, isWinning) != slices.IndexFunc(after, isWinning) ||
		slices.IndexFunc(before, isGold) != slices.IndexFunc(after, isGold)
}

func widthOf(rounds []int, columnWidth int) int {
	width := len(rounds) * columnWidth
	for column := range rounds {
		if foldsBefore(rounds, column) {
			width += foldWidth
		}
	}
	return width
}

func foldsBefore(rounds []int, column int) bool {
	return column > 0 && rounds[column] > rounds[column-1]+1
}
