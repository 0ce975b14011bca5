package perceptron

import (
	"context"
	"slices"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/trees"
)

// A Scorer scores beams with a Model, for one goroutine.
type Scorer struct {
	model     *Model
	extractor *feature.Extractor
	batch     batch
	// Scores that hypotheses share are worked out once, and kept in shared.
	shared     []float32
	cache      [1 << cacheBits]cached // by a fingerprint's top bits; a clash only costs working one out again
	generation int32                  // of the entries of cache that still hold
	offsets    []int32                // into shared, by item and group
}

const cacheBits = 12

// cached says where in shared the scores are of the group with a fingerprint.
type cached struct {
	fingerprint        uint64
	offset, generation int32
}

// NewScorer implements beam.Model.
func (m *Model) NewScorer() beam.Scorer { return m.newScorer() }

func (m *Model) newScorer() *Scorer { return &Scorer{model: m, extractor: m.Set.NewExtractor()} }

// Begin implements beam.Scorer.
func (s *Scorer) Begin(_ context.Context, tokens []trees.Token) error {
	s.extractor.Begin(tokens)
	s.forget()
	return nil
}

func (s *Scorer) forget() {
	s.shared = s.shared[:0]
	s.generation++
}

// Score implements beam.Scorer.
func (s *Scorer) Score(_ context.Context, items []*beam.Item, rows [][]float32) error {
	const mostShared = 1 << 16 // older ones are seldom needed again
	if len(s.shared) > mostShared {
		s.forget()
	}
	// With room for every group, shared does not move while the batch points into it.
	width := s.model.weights.width
	const groups = int(feature.Groups)
	s.shared, s.offsets = slices.Grow(s.shared, len(items)*groups*width), s.offsets[:0]
	for _, item := range items {
		s.extractor.Read(&item.State)
		for group := range feature.Groups {
			fingerprint := s.extractor.Fingerprint(group)
			entry := &s.cache[fingerprint>>(64-cacheBits)]
			if entry.fingerprint != fingerprint || entry.generation != s.generation {
				*entry = cached{fingerprint, int32(len(s.shared)), s.generation}
				s.shared = s.shared[:len(s.shared)+width]
				s.request(s.shared[entry.offset:], group)
			}
			s.offsets = append(s.offsets, entry.offset)
		}
	}
	s.batch.sum(s.model.weights)
	for i, row := range rows {
		clear(row)
		neural.SumRows(row, s.shared, s.offsets[i*groups:][:groups])
	}
	return nil
}

// request has the batch set scores to those of one group's features in the state last read.
func (s *Scorer) request(scores []float32, group feature.Group) {
	b, from := &s.batch, len(s.batch.keys)
	b.keys = s.extractor.AppendGroup(b.keys, group)
	b.keys = b.keys[:from+len(s.model.unmuted(b.keys[from:]))]
	b.request(s.model.weights, scores)
}
