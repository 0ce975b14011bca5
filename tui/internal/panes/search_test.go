package panes

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/beamscope/beamscope/sessions/pane"
)

// randomSearch has a winner, and a gold path that goes its own way until the beam has no child of it.
func randomSearch(random *rand.Rand) pane.Search {
	l := pane.Search{Unit: "step", Columns: [][]pane.Cell{{{Gold: true}}}, Rank: 1}
	for round := range 1 + random.IntN(60) {
		before, column := l.Columns[round], make([]pane.Cell, 1+random.IntN(8))
		for i := range column {
			from := random.IntN(len(before))
			column[i] = pane.Cell{Actions: []string{"shift"}, From: from + 1}
			column[i].Gold = before[from].Gold && !slices.ContainsFunc(column, isGold)
		}
		l.Columns = append(l.Columns, column)
	}
	for round, rank := len(l.Columns)-1, 1; round >= 0; round-- {
		l.Columns[round][rank-1].Winning = true
		rank = l.Columns[round][rank-1].From
	}
	l.Round = random.IntN(len(l.Columns))
	return l
}

// The test reads the picture as the eye does: left from a hypothesis, and along the joint to the lane that feeds it.
func TestEveryLineOfTheSearchLeadsToItsParent(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		l := randomSearch(random)
		story := storyOf(l)
		p := searchPicture{Search: l, room: 4, spots: map[[2]int]spot{}}
		p.rounds = roundsToDraw(l, story, 76, p.room+aroundLabel)
		for _, needed := range []int{0, l.Round, story.parts, story.cut, len(l.Columns) - 1} {
			if !slices.Contains(p.rounds, needed) || widthOf(p.rounds, p.room+aroundLabel) > 76 {
				t.Fatalf("the rounds %v lack %d, or are too wide", p.rounds, needed)
			}
		}
		start := growTwigs(l, story, p.rounds, 8)
		layOut(start, len(p.rounds))
		p.trace(start)
		drawn := 0
		for at, s := range p.spots {
			if _, hasGlyph := joints[s.reaches]; !hasGlyph {
				t.Fatalf("no joint reaches the sides %04b", s.reaches)
			}
			if s.twig != nil && s.twig.rank > 0 {
				drawn++
			}
			if s.twig != nil && at[0] > 0 {
				checkParent(t, p, at[0], at[1])
			}
		}
		for _, round := range p.rounds {
			drawn -= len(l.Columns[round])
		}
		if drawn != 0 {
			t.Fatalf("%d hypotheses are hidden under others", -drawn)
		}
	}
}

func checkParent(t *testing.T, p searchPicture, column, lane int) {
	t.Helper()
	child := p.spots[[2]int{column, lane}].twig
	want := child.From
	for round := p.rounds[column] - 1; round > p.rounds[column-1]; round-- {
		want = p.Columns[round][want-1].From
	}
	for p.spots[[2]int{column, lane}].reaches&north != 0 {
		lane--
	}
	var feeders []int
	for more := true; more; lane++ {
		reaches := p.spots[[2]int{column, lane}].reaches
		if reaches&west != 0 {
			feeders = append(feeders, p.spots[[2]int{column - 1, lane}].twig.rank)
		}
		more = reaches&south != 0
	}
	if !slices.Equal(feeders, []int{want}) || child.Winning && child.lane != 0 {
		t.Fatalf("in round %d, rank %d is joined to %v, and its parent is %d", p.rounds[column], child.rank, feeders, want)
	}
}
