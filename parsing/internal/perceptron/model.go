package perceptron

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// A Model is a trained perceptron. It is read-only, and implements beam.Featured.
type Model struct {
	Set     *feature.Set
	system  transition.System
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

// Evidence returns the steps of the trees' derivations at which a template has a value.
func (m *Model) Evidence(ctx context.Context, bank []*trees.Tree, template, value string) ([]contract.Firing, error) {
	all := m.Set
	index := all.Index(template)
	if index < 0 {
		return nil, fmt.Errorf("no template is called %s; `beamscope info --templates` lists them", template)
	}
	set, err := feature.Compile(all.Templates[index:index+1], all.Lexicon, m.system)
	if err != nil {
		return nil, err
	}
	var firings []contract.Firing
	var keys []feature.Key
	extractor, matches := set.NewExtractor(), map[feature.Key]bool{}
	for sentence, tree := range bank {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		actions, err := m.system.Oracle(tree)
		if err != nil {
			continue // training skips such a tree too
		}
		extractor.Begin(tree.Tokens())
		for step, state := range transition.Path(m.system, tree.Len(), actions)[:len(actions)] {
			keys = extractor.Append(keys[:0], state)
			for _, key := range keys {
				if _, spelt := matches[key]; !spelt {
					matches[key] = set.Value(key) == value
				}
				if matches[key] {
					action := m.system.Actions().Names()[actions[step]]
					firings = append(firings, contract.Firing{Sentence: sentence, Step: step, Word: int(state.Next()), Action: action})
				}
			}
		}
	}
	return firings, nil
}

// Encode returns the weights as varints: the numbers of features, of sparse
// entries and of dense rows, and then for each feature in order of key, the step
// from the last key, the row's length, and each action with its weight in units.
func (m *Model) Encode() []byte {
	t := m.weights
	slots := make([]slot, 0, t.size())
	for s := range t.slots {
		slots = append(slots, *s)
	}
	slices.SortFunc(slots, func(a, b slot) int { return cmp.Compare(a.Key, b.Key) })
	var data []byte
	for _, count := range []int{len(slots), len(t.sparse), len(t.dense) / t.width} {
		data = binary.AppendUvarint(data, uint64(count))
	}
	var last feature.Key
	var row []cell
	for s := range each(slots) {
		row = t.appendRow(row[:0], s)
		data = binary.AppendUvarint(binary.AppendUvarint(data, uint64(s.Key-last)), uint64(len(row)))
		for _, c := range row {
			data = binary.AppendVarint(binary.AppendUvarint(data, uint64(c.action)), int64(c.units))
		}
		last = s.Key
	}
	return data
}

var errDamaged = errors.New("the perceptron's weights are damaged")

// Decode reads what Encode wrote.
func Decode(data []byte, set *feature.Set, system transition.System) (*Model, error) {
	size, ok := uint64(len(data)), true
	next := func(atMost uint64) uint64 {
		value, n := binary.Uvarint(data)
		if n <= 0 || value > atMost {
			ok = false
			return 0
		}
		data = data[n:]
		return value
	}
	features := int(next(size / 4))
	t, slots := newTable(len(set.Templates), system.Actions().Width(), unit), make([]slot, 0, features)
	t.sparse = roomFor[entry](int(next(size/2)) + longestSparse)
	t.dense = roomFor[float32](int(min(next(size/4), size/(2*longestSparse)))*t.width + longestSparse)
	actions := uint64(len(system.Actions().Names()))
	var key feature.Key
	var row []cell
	for ok && len(data) > 0 && len(slots) < features {
		step := next(^uint64(key))
		key, row = key+feature.Key(step), row[:0]
		for range next(actions) {
			action, zigzag := next(actions-1), next(1<<24)
			row = append(row, cell{transition.Action(action), int32(zigzag>>1) ^ -int32(zigzag&1)})
		}
		ok = ok && step != 0 && uint(key.Template()) < uint(len(set.Templates))
		slots = append(slots, t.store(key, row))
	}
	if !ok || len(data) > 0 || len(slots) != features {
		return nil, errDamaged
	}
	t.index(each(slots))
	return &Model{Set: set, system: system, weights: t}, nil
}
