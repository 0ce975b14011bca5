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
	// Linearization describes beam[rank] of the last call to Score. Its Tokens hold
	// only what the action that led there emitted.
	Linearization(rank int) contract.Linearization
	// Silent reports whether an action emits no token.
	Silent(action transition.Action) bool
}

// A Masker is a scorer that can read a sentence with a word or a tag hidden.
type Masker interface {
	// BeginMasked is called in place of Begin.
	BeginMasked(ctx context.Context, tokens []trees.Token, mask contract.Mask) error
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

// scores are what the scorers made of the current beam.
type scores struct {
	scored  bool
	actions int
	rows    [][][]float32 // by scorer, rank and action
	totals  []float32     // the row that Adds last returned
	barrers []Barrer      // those of the scorers that are
}

// Score has every scorer score the beam, unless that is done already.
func (s *Search) Score(ctx context.Context) error {
	if err := ctx.Err(); err != nil || s.scored {
		return err
	}
	if s.rows == nil {
		inventory := s.System.Actions()
		s.actions, s.totals = len(inventory.Names()), make([]float32, inventory.Width())
		s.rows = make([][][]float32, len(s.Scorers))
		for _, scorer := range s.Scorers {
			if barrer, ok := scorer.Scorer.(Barrer); ok {
				s.barrers = append(s.barrers, barrer)
			}
		}
	}
	for i, scorer := range s.Scorers {
		for len(s.rows[i]) < len(s.beam) {
			s.rows[i] = append(s.rows[i], make([]float32, len(s.totals)))
		}
		if err := scorer.Score(ctx, s.beam, s.rows[i][:len(s.beam)]); err != nil {
			return err
		}
	}
	s.scored = true
	return nil
}

// Bars reports whether a scorer rules out an action from a scored item.
func (s *Search) Bars(rank int, action transition.Action) bool {
	for _, barrer := range s.barrers {
		if barrer.Bars(rank, action) {
			return true
		}
	}
	return false
}

// Part returns one scorer's share, after λ, of an action from a scored item.
func (s *Search) Part(scorer, rank int, action transition.Action) float32 {
	return s.Scorers[scorer].Lambda * s.rows[scorer][rank][action]
}

// add is one element of Adds, rounded in the same way.
func (s *Search) add(rank int, action transition.Action) (total float32) {
	for i, scorer := range s.Scorers {
		total += scorer.Lambda * s.rows[i][rank][action]
	}
	return total
}

// Adds returns what each action would add to a scored item. The row lasts until the next call.
func (s *Search) Adds(rank int) []float32 {
	if len(s.Scorers) == 1 && s.Scorers[0].Lambda == 1 {
		return s.rows[0][rank][:s.actions]
	}
	totals := s.totals[:s.actions]
	clear(totals)
	for i, scorer := range s.Scorers {
		for action, score := range s.rows[i][rank][:len(totals)] {
			totals[action] += scorer.Lambda * score
		}
	}
	return totals
}
