// Package perceptron is the feature-rich scorer: an averaged structured
// perceptron over the keys of package feature, and its training.
package perceptron

import (
	"iter"
	"math"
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
	regions []region // by template
	// marks has, by bucket, the marks of all keys whose home it is. A third of all
	// lookups are for absent keys, and this small filter stops most of them.
	marks  []uint16
	sparse []entry // with longestSparse of spare capacity, so that any row can be read at that length
	dense  []float32
}

// A region is the buckets that are home to one template's features. A template
// with few features, such as s0.cat, so stays in the processor's cache.
type region struct{ Start, Buckets, Features int32 }

// A bucket is one cache line. A key goes in the first that has room, from its home on.
type bucket [4]slot

type slot struct {
	Key     feature.Key // 0 if the slot is empty
	Offset  int32       // into sparse or dense
	Length  uint8       // of a sparse row
	Dense   bool
	Spilled bool // in a bucket's first slot: some key has gone on to the next bucket
}

// An element is what the large slices of a table and a learner hold.
type element interface {
	bucket | region | entry | float32 | uint16 | uint8
}

func newTable(templates, width int, unit float32) *table {
	t := &table{width: width, unit: unit, regions: make([]region, templates), sparse: grown[entry](nil, 0)}
	t.index(t.slots)
	return t
}

func (t *table) size() (features int) {
	for _, r := range t.regions {
		features += int(r.Features)
	}
	return features
}

// grown returns items with more zeros at the end.
func grown[T element](items []T, more int) []T {
	if room := len(items) + more + longestSparse; room > cap(items) {
		items = append(roomFor[T](max(room, len(items)*5/4)), items...)
	}
	return items[:len(items)+more]
}

// home returns where the search for a key starts, and the key's two-bit mark. A
// region can have any size, since the hash is scaled to it by a multiplication.
func (t *table) home(key feature.Key) (bucket int, mark uint16) {
	hash, r := uint64(key^key>>29)*0x9E3779B97F4A7C15, &t.regions[key.Template()]
	return int(r.Start) + int(hash>>32*uint64(r.Buckets)>>32), 1<<(hash>>28&15) | 1<<(hash>>24&15)
}

// expect starts to fetch the buckets of keys that will be looked up one by one.
func (t *table) expect(keys []feature.Key) {
	var homes [64]int32
	for keys := range slices.Chunk(keys, len(homes)) {
		for i, key := range keys {
			home, _ := t.home(key)
			homes[i] = int32(home)
		}
		prefetch(t.buckets, homes[:len(keys)])
	}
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
	for i, _ := t.home(key); ; i = t.after(i) {
		if s := t.buckets[i].match(key); s.Key == key {
			return s
		} else if !s.Spilled {
			return nil
		}
	}
}

func (t *table) after(bucket int) int {
	if bucket+1 == len(t.buckets) {
		return 0
	}
	return bucket + 1
}

// add returns a slot for a key that has none.
func (t *table) add(key feature.Key) *slot {
	r := &t.regions[key.Template()]
	if r.Features >= 3*r.Buckets {
		old := *t
		t.index(old.slots)
	}
	r.Features++
	return t.place(key)
}

func (t *table) place(key feature.Key) *slot {
	home, mark := t.home(key)
	t.marks[home] |= mark
	for i := home; ; i = t.after(i) {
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

// index makes new buckets for slots, and leaves each region at most half full.
func (t *table) index(slots iter.Seq[*slot]) {
	clear(t.regions)
	for s := range slots {
		t.regions[s.Key.Template()].Features++
	}
	var buckets int32
	for i := range t.regions {
		r := &t.regions[i]
		r.Start, r.Buckets = buckets, 16+r.Features/2+min(r.Features/2, 1024)
		buckets += r.Buckets
	}
	t.buckets, t.marks = grown[bucket](nil, int(buckets)), grown[uint16](nil, int(buckets))
	for from := range slots {
		to := t.place(from.Key)
		to.Offset, to.Length, to.Dense = from.Offset, from.Length, from.Dense
	}
}

// each yields the slots of a list.
func each(list []slot) iter.Seq[*slot] {
	return func(yield func(*slot) bool) {
		for i := range list {
			if !yield(&list[i]) {
				return
			}
		}
	}
}

// slots yields those that are filled.
func (t *table) slots(yield func(*slot) bool) {
	for i := range t.buckets {
		for j := range t.buckets[i] {
			if s := &t.buckets[i][j]; s.Key != 0 && !yield(s) {
				return
			}
		}
	}
}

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
