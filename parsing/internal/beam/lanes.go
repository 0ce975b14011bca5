package beam

import (
	"context"
	"fmt"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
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

// A Batchable model may have scorers that are BatchScorers.
type Batchable interface {
	CanBatch() bool
}

// A BatchScorer can score the beams of several sentences as one. Each item names its Sentence.
type BatchScorer interface {
	// BeginBatch is called in place of Begin.
	BeginBatch(ctx context.Context, sentences [][]trees.Token) error
}

// RunBatch is Run for several sentences side by side, and gives each the same winner.
// Their beams lie one after another in the Search's own, so that a network
// scores them all in one matrix product. Every scorer must be a BatchScorer.
func (s *Search) RunBatch(ctx context.Context, sentences [][]trees.Token) ([]*Item, error) {
	if err := s.startBatch(ctx, sentences); err != nil {
		return nil, err
	}
	winners := make([]*Item, len(sentences))
	var kept []candidate
	for len(s.beam) > 0 {
		if err := s.Score(ctx); err != nil {
			return nil, err
		}
		kept = kept[:0]
		for rest := s.beam; len(rest) > 0; {
			var beam []*Item
			if beam, rest = cutSentence(rest); beam[0].Finished {
				winners[beam[0].Sentence] = beam[0]
				continue
			}
			best := s.shortlist(beam)
			if len(best) == 0 {
				return nil, contract.ErrNoDerivation
			}
			kept = append(kept, best...)
		}
		s.advance(kept...)
	}
	return winners, nil
}

func (s *Search) startBatch(ctx context.Context, sentences [][]trees.Token) error {
	for _, scorer := range s.Scorers {
		if err := scorer.Scorer.(BatchScorer).BeginBatch(ctx, sentences); err != nil {
			return err
		}
	}
	s.items.reset()
	s.beam, s.scored = s.beam[:0], false
	for i, tokens := range sentences {
		first := s.items.next(len(s.Scorers))
		*first = Item{State: s.System.Start(len(tokens)), Sentence: i, Rank: i, Adds: first.Adds}
		s.beam = append(s.beam, first)
	}
	return nil
}

// cutSentence splits off the items of the first sentence.
func cutSentence(items []*Item) (first, rest []*Item) {
	end := 1
	for end < len(items) && items[end].Sentence == items[0].Sentence {
		end++
	}
	return items[:end], items[end:]
}
