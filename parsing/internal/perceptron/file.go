package perceptron

import (
	"cmp"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/transition"
)

// Encode returns the weights as varints: the numbers of features, of sparse
// entries and of dense rows, and then for each feature in order of key, the step
// from the last key, the row's length, and each action with its weight in units.
func (m *Model) Encode() []byte {
	t := m.weights
	slots := slices.DeleteFunc(slices.Clone(t.Slots), func(s slot) bool { return s.Key == 0 })
	slices.SortFunc(slots, func(a, b slot) int { return cmp.Compare(a.Key, b.Key) })
	var data []byte
	for _, count := range []int{len(slots), len(t.Sparse), len(t.Dense) / t.Width} {
		data = binary.AppendUvarint(data, uint64(count))
	}
	var last feature.Key
	var row []entry
	for _, s := range slots {
		row = t.appendRow(row[:0], s)
		data = binary.AppendUvarint(binary.AppendUvarint(data, uint64(s.Key-last)), uint64(len(row)))
		for _, e := range row {
			data = binary.AppendVarint(binary.AppendUvarint(data, uint64(e.Action)), int64(e.Weight/unit))
		}
		last = s.Key
	}
	return data
}

var errDamaged = errors.New("the perceptron's weights are damaged")

// Decode reads what Encode wrote.
func Decode(data []byte, set *feature.Set, system *transition.System) (*Model, error) {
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
	t := newTable(system.Width(), features)
	t.Sparse = roomFor[entry](int(next(size / 2)))
	t.Dense = roomFor[float32](int(next(size/(2*longestSparse))) * t.Width)
	actions := uint64(len(system.Names()))
	var key feature.Key
	var row []entry
	for ok && len(data) > 0 && t.Filled < features {
		key += feature.Key(next(^uint64(key)))
		row = row[:0]
		for range next(actions) {
			action, zigzag := next(actions-1), next(1<<24)
			row = append(row, entry{transition.Action(action), unit * float32(int64(zigzag>>1)^-int64(zigzag&1))})
		}
		ok = ok && key != 0
		t.put(key, row)
	}
	if !ok || len(data) > 0 || t.Filled != features {
		return nil, errDamaged
	}
	return &Model{set, system, t}, nil
}
