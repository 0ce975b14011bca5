// Package beam is beam search over any transition system, with any scorers.
// Training, batch parsing, constrained decoding and the debugger's replay all step through it.
package beam

import (
	"context"
	"fmt"
	"iter"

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

// A candidate is an action from an item, and the score that it would reach.
type candidate struct {
	score  float64
	from   *Item
	action transition.Action
}

// A shortlist holds the best candidates so far, best first. On a tie the earlier one wins.
type shortlist struct {
	candidates []candidate
	width      int
}

func (l *shortlist) reset(width int) { l.candidates, l.width = l.candidates[:0], width }

func (l *shortlist) full() bool { return len(l.candidates) == l.width }

// insert adds a contender, and drops the last candidate if the list is full.
func (l *shortlist) insert(c candidate) {
	if !l.full() {
		l.candidates = append(l.candidates, c)
	}
	at := len(l.candidates) - 1
	for ; at > 0 && l.candidates[at-1].score < c.score; at-- {
		l.candidates[at] = l.candidates[at-1]
	}
	l.candidates[at] = c
}

// contenders yields each of an item's actions that scores enough to join the
// list as it then stands, with that score.
func (l *shortlist) contenders(item *Item, adds []float32) iter.Seq2[transition.Action, float64] {
	if item.Finished {
		adds = adds[:transition.Idle+1]
	}
	return func(yield func(transition.Action, float64) bool) {
		for action := l.nextContender(item, adds, 0); action < len(adds); action = l.nextContender(item, adds, action+1) {
			if !yield(transition.Action(action), item.Score+float64(adds[action])) {
				return
			}
		}
	}
}

// nextContender returns the first contender from an action on, or else len(adds).
func (l *shortlist) nextContender(item *Item, adds []float32, action int) int {
	if !l.full() {
		return action
	}
	worst := l.candidates[l.width-1].score
	// The quick test's bar is rounded, so it is set a little low.
	bar := float32(worst-item.Score) - 1.0/64
	for action = skipUnder(bar, adds, action); action < len(adds); action = skipUnder(bar, adds, action+1) {
		if item.Score+float64(adds[action]) > worst {
			break
		}
	}
	return action
}

// skipUnder returns the first action, from one on, that adds at least bar, or
// else len(adds). It is the search's innermost loop, and so tests eight at a time.
func skipUnder(bar float32, adds []float32, action int) int {
	for ; action+8 <= len(adds); action += 8 {
		a := (*[8]float32)(adds[action:])
		if !(a[0] < bar && a[1] < bar && a[2] < bar && a[3] < bar && a[4] < bar && a[5] < bar && a[6] < bar && a[7] < bar) {
			break
		}
	}
	for action < len(adds) && adds[action] < bar {
		action++
	}
	return action
}
