// Package perceptron is the feature-rich scorer: an averaged structured
// perceptron over the keys of package feature, and its training.
package perceptron

import (
	"math"
	"math/bits"
	"slices"

	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/transition"
)

// A table maps a feature to its row of weights, by open addressing. One lookup
// serves every action. Most features have weights for a few actions, and a
// sparse row. The commonest have a dense row, which is added as a vector.
type table struct {
	width   int     // of a dense row
	unit    float32 // every weight is a whole number of these
	buckets []bucket
	filled  int
	sparse  []entry // with longestSparse of spare capacity, so that any row can be read at that length
	dense   []float32
}

// A bucket is one cache line. A key goes in the first that has room, from its home on.
type bucket [4]slot

type slot struct {
	Key     feature.Key // 0 if the slot is empty
	Offset  int32       // into sparse or dense
	Length  uint8       // of a sparse row
	Dense   bool
	Spilled bool // in a bucket's first slot: some key has gone on to the next bucket
}

type entry struct {
	Action transition.Action
	Units  int16
}

// A cell is a weight of either kind of row.
type cell struct {
	action transition.Action
	units  int32
}

// An element is what the large slices of a table and a learner hold.
type element interface {
	bucket | entry | float32 | uint8
}

const longestSparse = 16

func newTable(width, features int, unit float32) *table {
	return &table{width: width, unit: unit, buckets: grown[bucket](nil, max(16, features/2)), sparse: grown[entry](nil, 0)}
}

// grown returns items with more zeros at the end.
func grown[T element](items []T, more int) []T {
	if room := len(items) + more + longestSparse; room > cap(items) {
		items = append(roomFor[T](max(room, len(items)*5/4)), items...)
	}
	return items[:len(items)+more]
}

// home returns where the search for a key starts. The table can have any size,
// since the hash is scaled to it by a multiplication.
func (t *table) home(key feature.Key) int {
	hash := uint64(key^key>>29) * 0x9E3779B97F4A7C15
	index, _ := bits.Mul64(hash, uint64(len(t.buckets)))
	return int(index)
}

// match returns the key's slot if the bucket has it, and else the first. It does not branch.
func (b *bucket) match(key feature.Key) *slot {
	return &b[(bit(b[1].Key == key)|bit(b[2].Key == key)*2|bit(b[3].Key == key)*3)&3]
}

func bit(yes bool) int32 {
	if yes {
		return 1
	}
	return 0
}

// find returns the key's slot, or nil.
func (t *table) find(key feature.Key) *slot {
	for i := t.home(key); ; i = (i + 1) % len(t.buckets) {
		if s := t.buckets[i].match(key); s.Key == key {
			return s
		} else if !s.Spilled {
			return nil
		}
	}
}

// add returns a slot for a key that has none.
func (t *table) add(key feature.Key) *slot {
	if t.filled >= 3*len(t.buckets) {
		t.rehash(len(t.buckets) * 3 / 2)
	}
	t.filled++
	for i := t.home(key); ; i = (i + 1) % len(t.buckets) {
		b := &t.buckets[i]
		for j := range b {
			if b[j].Key == 0 {
				b[j].Key = key
				return &b[j]
			}
		}
		b[0].Spilled = true
	}
}

func (t *table) rehash(buckets int) {
	old := *t
	t.buckets, t.filled = grown[bucket](nil, buckets), 0
	for from := range old.slots {
		to := t.add(from.Key)
		to.Offset, to.Length, to.Dense = from.Offset, from.Length, from.Dense
	}
}

// slots yields those that are filled, in the order of their hashes.
func (t *table) slots(yield func(*slot) bool) {
	for i := range t.buckets {
		for j := range t.buckets[i] {
			if s := &t.buckets[i][j]; s.Key != 0 && !yield(s) {
				return
			}
		}
	}
}

func fitsEntry(units int32) bool { return -math.MaxInt16 <= units && units <= math.MaxInt16 }

// put stores the whole row of a new feature.
func (t *table) put(key feature.Key, row []cell) {
	s := t.add(key)
	if len(row) <= longestSparse && !slices.ContainsFunc(row, func(c cell) bool { return !fitsEntry(c.units) }) {
		s.Offset, s.Length = int32(len(t.sparse)), uint8(len(row))
		t.sparse = grown(t.sparse, len(row))
		for i, c := range row {
			t.sparse[int(s.Offset)+i] = entry{c.action, int16(c.units)}
		}
		return
	}
	s.Offset, s.Dense = int32(len(t.dense)), true
	t.dense = grown(t.dense, t.width)
	for _, c := range row {
		t.dense[int(s.Offset)+int(c.action)] = float32(c.units) * t.unit
	}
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
