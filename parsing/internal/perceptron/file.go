package perceptron

import (
	"cmp"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/parsing/internal/transition/shiftreduce"
)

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
func Decode(data []byte, set *feature.Set, system *shiftreduce.System) (*Model, error) {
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
	t, slots := newTable(len(set.Templates), system.Width(), unit), make([]slot, 0, features)
	t.sparse = roomFor[entry](int(next(size/2)) + longestSparse)
	t.dense = roomFor[float32](int(min(next(size/4), size/(2*longestSparse)))*t.width + longestSparse)
	actions := uint64(len(system.Names()))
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
