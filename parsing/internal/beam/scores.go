package beam

import (
	"context"

	"github.com/beamscope/beamscope/parsing/internal/transition"
)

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
