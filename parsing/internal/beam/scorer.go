package beam

import (
	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// A Scorer gives every action a score in every state of a beam. It belongs to
// one Search, and may keep what it likes between calls.
type Scorer interface {
	// Begin starts a sentence.
	Begin(tokens []trees.Token)
	// Score is called once a step. It sets rows[i][a] to the score of action a
	// from beam[i], before λ. Scores of illegal actions are ignored.
	Score(beam []*Item, rows [][]float32)
}

// A Featured scorer can name the weights that sum to its score.
type Featured interface {
	Features(state *transition.State, action transition.Action) []trace.Feature
}

// A Reader is a scorer that reads a derivation as a sequence of tokens.
type Reader interface {
	// Reading describes beam[rank] of the last call to Score. Its Tokens hold
	// only what the action that led there emitted.
	Reading(rank int) trace.Reading
	// Silent reports whether an action emits no token.
	Silent(action transition.Action) bool
}

// A Weighted scorer is one term of Ma et al.'s equation 3.
type Weighted struct {
	Scorer
	Name   string
	Lambda float32
}
