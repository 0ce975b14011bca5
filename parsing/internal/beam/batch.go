package beam

import (
	"context"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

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
