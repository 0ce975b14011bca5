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
func (m *Model) Size() int { return m.weights.size() }

// A Scorer scores beams with a Model, for one goroutine.
type Scorer struct {
	model     *Model
	muted     []int // templates
	extractor *feature.Extractor
	batch     batch
	// Scores that hypotheses share are worked out once, and kept in shared.
	shared  []float32
	known   [1 << knownBits]note // by a fingerprint's top bits; a clash only costs working one out again
	era     int32                // of the notes that still hold
	offsets []int32              // into shared, by item and group
}

const knownBits = 12

// A note says where in shared the scores are of the group with a fingerprint.
type note struct {
	fingerprint uint64
	offset, era int32
}

// NewScorer returns a Scorer that leaves out the templates with the muted indexes.
func (m *Model) NewScorer(muted ...int) *Scorer {
	return &Scorer{model: m, muted: muted, extractor: m.Set.NewExtractor()}
}

// Begin starts a sentence.
func (s *Scorer) Begin(tokens []trees.Token) {
	s.extractor.Begin(tokens)
	s.forget()
}

func (s *Scorer) forget() {
	s.shared = s.shared[:0]
	s.era++
}

// Score implements beam.Scorer.
func (s *Scorer) Score(items []*beam.Item, rows [][]float32) {
	const cacheSize = 1 << 16 // scores; older ones are seldom needed again
	if len(s.shared) > cacheSize {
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
			known := &s.known[fingerprint>>(64-knownBits)]
			if known.fingerprint != fingerprint || known.era != s.era {
				*known = note{fingerprint, int32(len(s.shared)), s.era}
				s.shared = s.shared[:len(s.shared)+width]
				s.request(s.shared[known.offset:], group)
			}
			s.offsets = append(s.offsets, known.offset)
		}
	}
	s.batch.sum(s.model.weights)
	for i, row := range rows {
		clear(row)
		neural.SumRows(row, s.shared, s.offsets[i*groups:][:groups])
	}
}

// request has the batch set scores to those of one group's features in the state last read.
func (s *Scorer) request(scores []float32, group feature.Group) {
	b, from := &s.batch, len(s.batch.keys)
	b.keys = s.extractor.AppendGroup(b.keys, group)
	b.keys = b.keys[:from+len(s.unmuted(b.keys[from:]))]
	b.request(s.model.weights, scores)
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
