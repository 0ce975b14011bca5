package rnn

import (
	"cmp"
	"context"
	"fmt"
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

// CanBatch implements beam.Batchable. A shared encoder reads one sentence at a time, for all its heads.
func (m *Model) CanBatch() bool {
	attends := func(member *neural.Seq2Seq) bool { return member.Config().Context == neural.Attention }
	return m.Shared == nil && !slices.ContainsFunc(m.Members, attends)
}

// BeginBatch implements beam.BatchScorer.
func (s *Scorer) BeginBatch(_ context.Context, sentences [][]trees.Token) error {
	s.words = s.words[:0] // so that the next Begin encodes afresh
	ids := make([][][]int32, len(sentences))
	for i, words := range sentences {
		ids[i] = s.model.Vocabularies.encode(words)
	}
	for _, decoder := range s.decoders {
		decoder.EncodeBatch(ids)
	}
	return nil
}

// BeginMasked implements beam.Masker. What is hidden is read as unknown.
func (s *Scorer) BeginMasked(ctx context.Context, words []trees.Token, mask contract.Mask) error {
	return s.begin(ctx, words, mask)
}

// likeliestShown is the number of next tokens in a Linearization.
const likeliestShown = 5

// Linearization implements beam.Reader.
func (s *Scorer) Linearization(rank int) contract.Linearization {
	members := len(s.decoders)
	reading := s.read(rank, 0, members)
	if members > 1 {
		for member := range members {
			one := s.read(rank, member, member+1)
			one.Name = fmt.Sprintf("#%d", member+1)
			reading.Members = append(reading.Members, one)
		}
	}
	return reading
}

// read returns the average view of the members from first up to end.
func (s *Scorer) read(rank, first, end int) contract.Linearization {
	mean := func(p place, index int, of func(output) []float32) (sum float64) {
		for _, out := range p.outputs[first:end] {
			sum += float64(of(out)[index]) / float64(end-first)
		}
		return sum
	}
	logProbs := func(out output) []float32 { return out.logProbs }

	var reading contract.Linearization
	here, l := s.now[rank], s.model.Linearization
	if item := here.item; item.From != nil {
		var emitted contract.Emission
		if parent := s.before[item.From.Rank]; !l.Silent(item.Action) {
			emitted.Token = l.token(l.situation(item.Parent), item.Action)
			emitted.LogProb = mean(parent, int(parent.tokens[item.Action]), logProbs)
		}
		reading.Tokens = []contract.Emission{emitted}
	}
	if here.item.Finished {
		return reading
	}
	for id := range s.model.Vocabularies.Tokens.Size() {
		logProb := mean(here, id, logProbs)
		if len(reading.Next) == likeliestShown && logProb <= reading.Next[likeliestShown-1].LogProb {
			continue
		}
		reading.Next = append(reading.Next, contract.Emission{Token: s.model.Vocabularies.Tokens.Name(int32(id)), LogProb: logProb})
		slices.SortStableFunc(reading.Next, func(a, b contract.Emission) int { return cmp.Compare(b.LogProb, a.LogProb) })
		reading.Next = reading.Next[:min(likeliestShown, len(reading.Next))]
	}
	if s.model.Members[first].Config().Context == neural.Attention {
		reading.HeatName = "attention"
		for word := range s.words {
			reading.Heat = append(reading.Heat, mean(here, word, func(out output) []float32 { return out.attention }))
		}
		return reading
	}
	for _, gap := range l.pointers(&here.item.State) {
		reading.Pointers = append(reading.Pointers, int(gap))
	}
	return reading
}
