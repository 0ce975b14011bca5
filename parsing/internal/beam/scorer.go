package beam

import (
	"context"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// A Model is what a scorer has learnt. It is read-only, and makes a Scorer for each search.
type Model interface {
	// System returns the transition system whose actions it scores.
	System() transition.System
	NewScorer() Scorer
}

// A Scorer gives every action a score in every state of a beam. It belongs to
// one Search, and may keep what it likes between calls. An error ends the search.
type Scorer interface {
	// Begin starts a sentence.
	Begin(ctx context.Context, tokens []trees.Token) error
	// Score is called once a step. It sets rows[i][a] to the score of action a
	// from beam[i], before λ. Scores of illegal actions are ignored.
	Score(ctx context.Context, beam []*Item, rows [][]float32) error
}

// A Featured model's score is a sum of weights, which come from named templates.
type Featured interface {
	Model
	// Features returns the weights that sum to an action's score in a state.
	Features(tokens []trees.Token, state *transition.State, action transition.Action) []contract.Feature
	// Without returns the model less one template, and reports whether it has that template.
	Without(template string) (Featured, bool)
}

// A Reader is a scorer that reads a derivation as a sequence of tokens.
type Reader interface {
	// Reading describes beam[rank] of the last call to Score. Its Tokens hold
	// only what the action that led there emitted.
	Reading(rank int) contract.Reading
	// Silent reports whether an action emits no token.
	Silent(action transition.Action) bool
}

// A Masker is a scorer that can read a sentence with a word or a tag hidden.
type Masker interface {
	// BeginMasked is called in place of Begin.
	BeginMasked(ctx context.Context, tokens []trees.Token, mask contract.Mask) error
}

// An Embedder is a scorer that sums up a state in a vector, so that like states lie close together.
type Embedder interface {
	// Vector returns that of beam[rank] of the last call to Score. The caller may keep it.
	Vector(ctx context.Context, rank int) ([]float32, error)
}

// A Barrer is a scorer with rules of its own, on top of the system's. It may leave a state no way on.
type Barrer interface {
	// Bars reports whether it rules out an action from beam[rank] of the last call to Score.
	Bars(rank int, action transition.Action) bool
}

// A Weighted scorer is one term of Ma et al.'s equation 3.
type Weighted struct {
	Scorer
	Name   string
	Lambda float32
}
