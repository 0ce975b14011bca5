package beam

import (
	"context"
	"fmt"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/transition"
)

// Several searches of one sentence have most of their states in common. Run side by side, with
// the union of their beams as the Search's own, each state is scored once, and in a larger batch.

// A Lane is one of several searches that run side by side.
type Lane struct {
	Filter Filter  // may be nil
	Beam   []*Item // best first; empty if the filter has left no way on
}

// Done reports whether the lane's search has ended.
func (l *Lane) Done() bool { return len(l.Beam) == 0 || l.Beam[0].Finished }

// RunLanes takes a Search that has just started, and steps until every lane is done.
// Each lane ends with the beam that Run would have had under its filter.
func (s *Search) RunLanes(ctx context.Context, lanes []Lane) error {
	for i := range lanes {
		lanes[i].Beam = []*Item{s.beam[0]}
	}
	for {
		var choices []Choice
		ends := make([]int, len(lanes)) // of each lane's choices
		if err := s.Score(ctx); err != nil {
			return err
		}
		for i := range lanes {
			if lane := &lanes[i]; !lane.Done() {
				s.Filter = lane.Filter
				for _, c := range s.shortlist(lane.Beam) {
					choices = append(choices, Choice{c.from, c.action})
				}
			}
			ends[i] = len(choices)
		}
		items, start := s.Take(choices), 0
		for i, end := range ends {
			if !lanes[i].Done() {
				lanes[i].Beam = items[start:end]
			}
			start = end
		}
		if len(items) == 0 {
			return nil
		}
	}
}

// A Choice is a legal action from an item of the beam.
type Choice struct {
	From   *Item
	Action transition.Action
}

// Take steps from a scored beam by some choices, whatever their scores, and
// returns the item that each leads to. Equal choices share one.
func (s *Search) Take(choices []Choice) []*Item {
	ranks, distinct := make(map[Choice]int, len(choices)), s.best.candidates[:0]
	for _, c := range choices {
		if _, seen := ranks[c]; !seen {
			ranks[c] = len(distinct)
			distinct = append(distinct, candidate{c.From.Score + float64(s.add(c.From.Rank, c.Action)), c.From, c.Action})
		}
	}
	s.best.candidates = distinct
	s.advance(distinct...)
	items := make([]*Item, len(choices))
	for i, c := range choices {
		items[i] = s.beam[ranks[c]]
	}
	return items
}

// Follow takes a Search that has just started along some derivations, side by side. It calls
// visit with the scored item of each derivation at each of its steps, the start included.
func (s *Search) Follow(ctx context.Context, derivations [][]transition.Action, visit func(int, *Item) error) error {
	going, items := make([]int, len(derivations)), make([]*Item, len(derivations))
	for i := range derivations {
		going[i], items[i] = i, s.beam[0]
	}
	var choices []Choice
	for step := 0; len(going) > 0; step++ {
		if err := s.Score(ctx); err != nil {
			return err
		}
		longer := going[:0]
		choices = choices[:0]
		for at, i := range going {
			if err := visit(i, items[at]); err != nil {
				return err
			}
			if step == len(derivations[i]) {
				continue
			}
			action := derivations[i][step]
			if s.Bars(items[at].Rank, action) {
				return fmt.Errorf("%s is not legal at step %d: %w", s.System.Actions().Names()[action], step, contract.ErrBarred)
			}
			longer, choices = append(longer, i), append(choices, Choice{items[at], action})
		}
		going, items = longer, s.Take(choices)
	}
	return nil
}
