// Package beam is beam search over any transition system, with any scorers.
// Training, batch parsing, constrained decoding and the debugger's replay all step through it.
package beam

import (
	"context"
	"fmt"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// Run decodes a sentence until the best item has finished, and returns that item.
func (s *Search) Run(ctx context.Context, tokens []trees.Token) (*Item, error) {
	if err := s.Start(ctx, tokens); err != nil {
		return nil, err
	}
	for !s.beam[0].Finished {
		if err := s.Step(ctx); err != nil {
			return nil, err
		}
	}
	return s.beam[0], nil
}

// Step extends every item by every action that it allows, and keeps the best Width.
func (s *Search) Step(ctx context.Context) error {
	if err := s.Score(ctx); err != nil {
		return err
	}
	best := s.shortlist(s.beam)
	if len(best) == 0 && s.Filter == nil {
		return fmt.Errorf("%w: the scorer bars every legal action at step %d", contract.ErrNoDerivation, s.beam[0].Step)
	}
	if len(best) == 0 {
		return contract.ErrNoDerivation
	}
	s.advance(best...)
	return nil
}

// shortlist returns the best Width ways to extend some scored items, best first.
func (s *Search) shortlist(items []*Item) []candidate {
	s.best.reset(s.Width)
	for _, item := range items {
		// Most actions fall short on score, so legality is tested last.
		for action, score := range s.best.contenders(item, s.Adds(item.Rank)) {
			if s.Allows(item, action) {
				s.best.insert(candidate{score, item, action})
			}
		}
	}
	return s.best.candidates
}

// Allows reports whether an action from a scored item is legal, and passes the scorers and the filter.
func (s *Search) Allows(item *Item, action transition.Action) bool {
	return s.System.Barred(&item.State, action) == transition.Legal && !s.Bars(item.Rank, action) &&
		(s.Filter == nil || s.Filter(item, action))
}

// advance applies each candidate's action, and makes the results the next beam.
func (s *Search) advance(candidates ...candidate) {
	next := s.spare[:0]
	for rank, c := range candidates {
		item := s.items.next(len(s.Scorers))
		s.System.Apply(&c.from.State, c.action, &item.State)
		item.From, item.Rank, item.Score, item.Sentence = c.from, rank, c.score, c.from.Sentence
		for scorer := range s.Scorers {
			item.Adds[scorer] = s.Part(scorer, c.from.Rank, c.action)
		}
		next = append(next, item)
	}
	if s.Observer != nil {
		s.Observer(s.beam, next)
	}
	s.beam, s.spare, s.scored = next, s.beam, false
}
