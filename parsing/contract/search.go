package contract

import (
	"slices"

	"github.com/beamscope/beamscope/trees"
)

// PrunedShown is the number of pruned candidates that a Round keeps whole.
const PrunedShown = 24

// A Search is a finished decoding.
type Search struct {
	// Rounds[0] holds the start alone. The Winner leads the last round.
	Rounds []Round
	Winner *Hypothesis
}

// A Round is one cut of the beam.
type Round struct {
	Kept         []*Hypothesis // best first
	Pruned       []*Hypothesis // the best PrunedShown of those cut, best first
	PrunedScores []float32     // of every candidate that was cut, in any order
}

// RankOf returns the rank, from 1, that a candidate with this score, cut from
// the round or never offered to it, has among the round's candidates.
func (r Round) RankOf(score float64) int {
	rank := len(r.Kept) + 1
	for _, other := range r.PrunedScores {
		if other > float32(score) {
			rank++
		}
	}
	return rank
}

// A Hypothesis is a state that the search reached. Hypotheses that share a
// history share its ancestors.
type Hypothesis struct {
	Parent *Hypothesis // nil at the start
	Action string      // what led here from Parent
	Step   int
	Score  float64
	Parts  []float64 // running totals, by Profile.Parts
	// Round and Rank, from 1, place it in Search.Rounds. A state that a parser
	// passes through between two rounds has Rank 0 and the Round before it.
	Round, Rank int
	Finished    bool
}

// Actions returns the derivation that leads to h.
func (h *Hypothesis) Actions() []string {
	actions := make([]string, 0, h.Step)
	for ; h.Parent != nil; h = h.Parent {
		actions = append(actions, h.Action)
	}
	slices.Reverse(actions)
	return actions
}

// Ranked returns h or its nearest ancestor that has a place in a round.
func (h *Hypothesis) Ranked() *Hypothesis {
	for h.Rank == 0 {
		h = h.Parent
	}
	return h
}

// A Parse is one analysis of a sentence. A parser that gives only trees fills in just the Tree.
type Parse struct {
	Tree    *trees.Tree
	Actions []string
	Score   float64
	Parts   []float64 // by Profile.Parts
}
