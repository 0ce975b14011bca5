package perceptron

import (
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/parsing/internal/transition/shiftreduce"
	"github.com/beamscope/beamscope/trees"
)

// A Model is a trained perceptron. It is read-only, and implements beam.Featured.
type Model struct {
	Set     *feature.Set
	system  *shiftreduce.System
	weights *table
	muted   []int // templates that it leaves out
}

// System implements beam.Model.
func (m *Model) System() transition.System { return m.system }

// Size returns the number of features that have a weight.
func (m *Model) Size() int { return m.weights.size() }

// Without implements beam.Featured.
func (m *Model) Without(template string) (beam.Featured, bool) {
	index := m.Set.Index(template)
	muted := *m
	muted.muted = append(slices.Clip(m.muted), index)
	return &muted, index >= 0
}

// unmuted deletes the keys of muted templates.
func (m *Model) unmuted(keys []feature.Key) []feature.Key {
	if len(m.muted) == 0 {
		return keys
	}
	return slices.DeleteFunc(keys, func(key feature.Key) bool { return slices.Contains(m.muted, key.Template()) })
}

// Features implements beam.Featured. Weights are multiples of a power of two,
// so they sum to exactly what Score gives, in any order.
func (m *Model) Features(tokens []trees.Token, state *transition.State, action transition.Action) []contract.Feature {
	extractor := m.Set.NewExtractor()
	extractor.Begin(tokens)
	keys := m.unmuted(extractor.Append(nil, state))
	slices.Sort(keys)
	features := make([]contract.Feature, len(keys))
	for i, key := range keys {
		features[i] = contract.Feature{
			Template: m.Set.Templates[key.Template()].Name,
			Value:    m.Set.Value(key),
			Weight:   float64(m.weights.weight(key, action)),
		}
		for _, node := range extractor.Reads(key.Template(), state) {
			place := contract.Place{Span: node.Span()}
			if node.Label != transition.Leaf {
				place.Label = m.system.LabelName(node.Label, node.Partial)
			}
			features[i].Reads = append(features[i].Reads, place)
		}
	}
	return features
}
