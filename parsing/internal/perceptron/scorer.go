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
func (m *Model) Size() int { return m.weights.Filled }

// A Scorer scores beams with a Model, for one goroutine.
type Scorer struct {
	model     *Model
	muted     []int // templates
	extractor *feature.Extractor
	keys      []feature.Key
	adder     adder
	// Scores that hypotheses share are worked out once, and kept in shared.
	shared []float32
	known  map[feature.Signature]int32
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
	var offsets [feature.Rest]int32
	for i, item := range items {
		for group := range feature.Rest {
			offsets[group] = s.share(group, &item.State)
		}
		clear(rows[i])
		neural.SumRows(rows[i], s.shared, offsets[:])
		s.addGroup(rows[i], feature.Rest, &item.State)
	}
}

// share returns where in s.shared a group's scores for a state are.
func (s *Scorer) share(group feature.Group, state *transition.State) int32 {
	signature := s.extractor.Signature(group, state)
	offset, ok := s.known[signature]
	if !ok {
		offset = int32(len(s.shared))
		s.known[signature] = offset
		s.shared = append(s.shared, make([]float32, s.model.weights.Width)...)
		s.addGroup(s.shared[offset:], group, state)
	}
	return offset
}

func (s *Scorer) addGroup(scores []float32, group feature.Group, state *transition.State) {
	s.keys = s.unmuted(s.extractor.AppendGroup(s.keys[:0], group, state))
	s.adder.add(s.model.weights, scores, s.keys)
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
