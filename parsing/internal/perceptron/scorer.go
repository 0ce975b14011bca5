package perceptron

import (
	"slices"

	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// A Model is a trained perceptron. It is read-only.
type Model struct {
	Set     *feature.Set
	system  *transition.System
	weights *table
}

// Size returns the number of features that have a weight.
func (m *Model) Size() int { return m.weights.filled }

// A Scorer scores beams with a Model, for one goroutine.
type Scorer struct {
	model     *Model
	muted     []int // templates
	extractor *feature.Extractor
	batch     batch
	// Scores that hypotheses share are worked out once, and kept in shared.
	shared  []float32
	known   map[feature.Signature]int32
	offsets []int32 // into shared, by item and group
}

// NewScorer returns a Scorer that leaves out the templates with the muted indexes.
func (m *Model) NewScorer(muted ...int) *Scorer {
	return &Scorer{model: m, muted: muted, extractor: m.Set.NewExtractor(), known: map[feature.Signature]int32{}}
}

// Begin starts a sentence.
func (s *Scorer) Begin(tokens []trees.Token) {
	s.extractor.Begin(tokens)
	s.forget()
}

func (s *Scorer) forget() {
	s.shared = s.shared[:0]
	clear(s.known)
}

// Score implements beam.Scorer.
func (s *Scorer) Score(items []*beam.Item, rows [][]float32) {
	const cacheSize = 1 << 16 // scores; older ones are seldom needed again
	if len(s.shared) > cacheSize {
		s.forget()
	}
	// With room for every group, shared does not move while the batch points into it.
	width := s.model.weights.width
	s.shared, s.offsets = slices.Grow(s.shared, len(items)*int(feature.Rest)*width), s.offsets[:0]
	for i, item := range items {
		for group := range feature.Rest {
			signature := s.extractor.Signature(group, &item.State)
			offset, ok := s.known[signature]
			if !ok {
				offset = int32(len(s.shared))
				s.known[signature], s.shared = offset, s.shared[:int(offset)+width]
				s.request(s.shared[offset:], group, &item.State)
			}
			s.offsets = append(s.offsets, offset)
		}
		s.request(rows[i], feature.Rest, &item.State)
	}
	s.batch.sum(s.model.weights)
	for i, row := range rows {
		neural.SumRows(row, s.shared, s.offsets[i*int(feature.Rest):][:feature.Rest])
	}
}

// request has the batch set scores to those of one group's features in a state.
func (s *Scorer) request(scores []float32, group feature.Group, state *transition.State) {
	b, from := &s.batch, len(s.batch.keys)
	b.keys = s.extractor.AppendGroup(b.keys, group, state)
	b.keys = b.keys[:from+len(s.unmuted(b.keys[from:]))]
	b.sums = append(b.sums, sum{scores, len(b.keys)})
}

func (s *Scorer) unmuted(keys []feature.Key) []feature.Key {
	if len(s.muted) == 0 {
		return keys
	}
	return slices.DeleteFunc(keys, func(key feature.Key) bool { return slices.Contains(s.muted, key.Template()) })
}

// Features implements beam.Featured. Weights are multiples of a power of two,
// so they sum to exactly what Score gives, in any order.
func (s *Scorer) Features(state *transition.State, action transition.Action) []trace.Feature {
	keys := s.unmuted(s.extractor.Append(nil, state))
	slices.Sort(keys)
	features := make([]trace.Feature, len(keys))
	for i, key := range keys {
		set := s.model.Set
		features[i] = trace.Feature{Template: set.Templates[key.Template()].Name, Value: set.Value(key), Weight: float64(s.model.weights.weight(key, action))}
		for _, node := range s.extractor.Reads(key.Template(), state) {
			place := trace.Place{Span: node.Span()}
			if node.Label != transition.Leaf {
				place.Label = s.model.system.LabelName(node.Label, node.Temporary)
			}
			features[i].Reads = append(features[i].Reads, place)
		}
	}
	return features
}
