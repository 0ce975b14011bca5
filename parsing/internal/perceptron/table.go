// Package perceptron is the feature-rich scorer: an averaged structured
// perceptron over the keys of package feature, and its training.
package perceptron

import (
	"math/bits"

	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/transition"
)

// A table maps a feature to its row of weights, by open addressing. One lookup
// serves every action. Most features have weights for a few actions, and a
// sparse row. The commonest have a dense row, which is added as a vector.
type table struct {
	Width  int // of a dense row
	Slots  []slot
	Filled int
	Sparse []entry
	Dense  []float32
}

type slot struct {
	Key    feature.Key
	Offset int32  // into Sparse or Dense
	Length uint16 // entries in Sparse, or dense
}

type entry struct {
	Action transition.Action
	Weight float32
}

// An element is what the large slices of a table and a learner hold.
type element interface {
	slot | entry | float32 | uint8
}

const (
	dense         = 1<<16 - 1
	longestSparse = 16
)

func newTable(width, features int) *table {
	return &table{Width: width, Slots: grown[slot](nil, max(64, features*2))}
}

// grown returns items with more zeros at the end.
func grown[T element](items []T, more int) []T {
	if length := len(items) + more; length > cap(items) {
		items = append(roomFor[T](max(length, len(items)*3/2)), items...)
	}
	return items[:len(items)+more]
}

// home returns where the search for a key starts. The table can have any size,
// since the hash is scaled to it by a multiplication.
func (t *table) home(key feature.Key) int {
	hash := uint64(key^key>>29) * 0x9E3779B97F4A7C15
	index, _ := bits.Mul64(hash, uint64(len(t.Slots)))
	return int(index)
}

// find returns the key's slot, or the empty one where it belongs.
func (t *table) find(key feature.Key) *slot { return t.findFrom(t.home(key), key) }

func (t *table) findFrom(home int, key feature.Key) *slot {
	for i := home; ; i++ {
		if i == len(t.Slots) {
			i = 0
		}
		if s := &t.Slots[i]; s.Key == key || s.Key == 0 {
			return s
		}
	}
}

// insert returns the key's slot, which it adds if need be.
func (t *table) insert(key feature.Key) *slot {
	if t.Filled*3 > len(t.Slots)*2 {
		old := t.Slots
		t.Slots = grown[slot](nil, len(old)*3/2)
		for _, s := range old {
			if s.Key != 0 {
				*t.find(s.Key) = s
			}
		}
	}
	s := t.find(key)
	if s.Key == 0 {
		s.Key = key
		t.Filled++
	}
	return s
}

// put stores the whole row of a new feature.
func (t *table) put(key feature.Key, row []entry) {
	s := t.insert(key)
	if len(row) <= longestSparse {
		s.Offset, s.Length = int32(len(t.Sparse)), uint16(len(row))
		t.Sparse = grown(t.Sparse, len(row))
		copy(t.Sparse[s.Offset:], row)
		return
	}
	s.Offset, s.Length = int32(len(t.Dense)), dense
	t.Dense = grown(t.Dense, t.Width)
	for _, e := range row {
		t.Dense[int(s.Offset)+int(e.Action)] = e.Weight
	}
}

// appendRow appends a slot's weights that are not 0.
func (t *table) appendRow(row []entry, s slot) []entry {
	if s.Length != dense {
		return append(row, t.Sparse[s.Offset:][:s.Length]...)
	}
	for action, weight := range t.Dense[s.Offset:][:t.Width] {
		if weight != 0 {
			row = append(row, entry{transition.Action(action), weight})
		}
	}
	return row
}

// weight returns one feature's weight for one action.
func (t *table) weight(key feature.Key, action transition.Action) float32 {
	s := t.find(key)
	if s.Length == dense {
		return t.Dense[int(s.Offset)+int(action)]
	}
	for _, e := range t.Sparse[s.Offset:][:s.Length] {
		if e.Action == action {
			return e.Weight
		}
	}
	return 0
}
