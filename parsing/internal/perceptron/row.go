package perceptron

import (
	"math"
	"slices"

	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/transition"
)

// An entry is one weight of a sparse row.
type entry struct {
	Action transition.Action
	Units  int16
}

// A cell is a weight of either kind of row.
type cell struct {
	action transition.Action
	units  int32
}

const longestSparse = 16

func fitsEntry(units int32) bool { return -math.MaxInt16 <= units && units <= math.MaxInt16 }

// store keeps the whole row of a new feature, and returns its slot, for index.
func (t *table) store(key feature.Key, row []cell) slot {
	s := slot{Key: key}
	if len(row) <= longestSparse && !slices.ContainsFunc(row, func(c cell) bool { return !fitsEntry(c.units) }) {
		s.Offset, s.Length = int32(len(t.sparse)), uint8(len(row))
		t.sparse = grown(t.sparse, len(row))
		for i, c := range row {
			t.sparse[int(s.Offset)+i] = entry{c.action, int16(c.units)}
		}
		return s
	}
	s.Offset, s.Dense = int32(len(t.dense)), true
	t.dense = grown(t.dense, t.width)
	for _, c := range row {
		t.dense[int(s.Offset)+int(c.action)] = float32(c.units) * t.unit
	}
	return s
}

// appendRow appends a slot's weights, less the zeros of a dense row.
func (t *table) appendRow(row []cell, s *slot) []cell {
	if !s.Dense {
		for _, e := range t.sparse[s.Offset:][:s.Length] {
			row = append(row, cell{e.Action, int32(e.Units)})
		}
		return row
	}
	for action, weight := range t.dense[s.Offset:][:t.width] {
		if weight != 0 {
			row = append(row, cell{transition.Action(action), int32(weight / t.unit)})
		}
	}
	return row
}

// weight returns one feature's weight for one action.
func (t *table) weight(key feature.Key, action transition.Action) float32 {
	s := t.find(key)
	if s == nil {
		return 0
	}
	if s.Dense {
		return t.dense[int(s.Offset)+int(action)]
	}
	for _, e := range t.sparse[s.Offset:][:s.Length] {
		if e.Action == action {
			return float32(e.Units) * t.unit
		}
	}
	return 0
}
