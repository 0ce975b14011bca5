package rnn

import (
	"context"
	"slices"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// A Scorer follows a beam with a Model, for one goroutine. It keeps the
// networks' vectors for two beams only: the one being scored, and its parents.
type Scorer struct {
	model    *Model
	decoders []*neural.Decoder // by member
	words    []trees.Token
	mask     contract.Mask
	now      []place // by rank
	before   []place
	queries  []neural.Query
}

// A place is where the networks stand after one item's tokens.
type place struct {
	item    *beam.Item
	tokens  []int32 // by action
	outputs []output
}

type output struct{ hidden, logProbs, attention []float32 }

// NewScorer implements beam.Model.
func (m *Model) NewScorer() beam.Scorer {
	s := &Scorer{model: m}
	for _, member := range m.Members {
		s.decoders = append(s.decoders, member.NewDecoder())
	}
	return s
}

// Begin encodes a sentence, unless it is the one just encoded.
func (s *Scorer) Begin(ctx context.Context, words []trees.Token) error {
	return s.begin(ctx, words, noMask)
}

func (s *Scorer) begin(ctx context.Context, words []trees.Token, mask contract.Mask) error {
	if mask == s.mask && slices.Equal(words, s.words) {
		return nil
	}
	encodings, err := s.model.encode(ctx, words, mask)
	if err != nil {
		return err
	}
	s.words, s.mask = append(s.words[:0], words...), mask
	for i, decoder := range s.decoders {
		decoder.Begin(encodings[i])
	}
	return nil
}

// Silent implements beam.Reader.
func (s *Scorer) Silent(action transition.Action) bool { return s.model.Linearization.Silent(action) }

// Score implements beam.Scorer.
func (s *Scorer) Score(_ context.Context, items []*beam.Item, rows [][]float32) error {
	s.now, s.before = s.before, s.now
	for len(s.now) < len(items) {
		s.now = append(s.now, s.newPlace())
	}
	for rank, item := range items {
		s.now[rank].item = item
		s.now[rank].tokens = s.model.tokenTable(s.model.Linearization.situation(&item.State))
		clear(rows[rank])
	}
	share := 1 / float32(len(s.decoders))
	for member := range s.decoders {
		s.step(member, items)
		for rank, item := range items {
			if item.Finished {
				continue
			}
			row, logProbs := rows[rank], s.now[rank].outputs[member].logProbs
			for action, token := range s.now[rank].tokens {
				if token != silence {
					row[action] += share * logProbs[token]
				}
			}
		}
	}
	return nil
}

// step moves one network on by the token that led to each item, all in one batch.
func (s *Scorer) step(member int, items []*beam.Item) {
	s.queries = s.queries[:0]
	attends := s.model.Members[member].Config().Context == neural.Attention
	for rank, item := range items {
		if item.Finished {
			continue
		}
		out := &s.now[rank].outputs[member]
		if attends {
			out.attention = slices.Grow(out.attention[:0], len(s.words))[:len(s.words)]
		}
		query := neural.Query{Previous: -1, Pointers: s.model.Linearization.pointers(&item.State), Next: out.hidden, LogProbs: out.logProbs, Attention: out.attention}
		query.Sentence = item.Sentence
		if item.From != nil {
			parent := &s.before[item.From.Rank]
			from := parent.outputs[member]
			query.Hidden, query.Previous = from.hidden, parent.tokens[item.Action]
			if query.Previous == silence { // nb waits where it was
				copy(out.hidden, from.hidden)
				copy(out.logProbs, from.logProbs)
				copy(out.attention, from.attention)
				continue
			}
		}
		s.queries = append(s.queries, query)
	}
	if len(s.queries) > 0 {
		s.decoders[member].Step(s.queries)
	}
}

func (s *Scorer) newPlace() place {
	var p place
	for _, decoder := range s.decoders {
		p.outputs = append(p.outputs, output{hidden: make([]float32, decoder.Width()), logProbs: make([]float32, s.model.Vocabularies.Tokens.Size())})
	}
	return p
}
