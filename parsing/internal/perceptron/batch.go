package perceptron

import (
	"slices"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/internal/feature"
)

// A batch is all the lookups of one step of the beam. Most of their cost is
// waiting for memory, and branches that go either way. So each stage is a loop
// over all keys with no such branch, and the processor fetches for many at once.
type batch struct {
	keys []feature.Key
	sums []sum

	homes   []*bucket
	rows    []row
	entries []entry // the sparse rows, end to end
	offsets []int32 // of the dense rows
	touched bool    // keeps the compiler from dropping the loads
}

// A sum is where the rows go of the keys up to end, from the end of the last sum.
type sum struct {
	scores []float32
	end    int
}

// A row says where a key's sparse row is in the table, and how many entries and
// offsets of the batch belong to the keys before it.
type row struct{ source, entries, offsets int32 }

// sum works out every sum, and empties the batch.
func (b *batch) sum(t *table) {
	b.fetchBuckets(t)
	b.findRows(t)
	b.gatherEntries(t)
	var from row
	for _, sum := range b.sums {
		to, scores, unit := b.rows[sum.end], sum.scores, t.unit
		clear(scores)
		for _, e := range b.entries[from.entries:to.entries] {
			scores[e.Action] += float32(e.Units) * unit
		}
		neural.SumRows(scores, t.dense, b.offsets[from.offsets:to.offsets])
		from = to
	}
	b.keys, b.sums = b.keys[:0], b.sums[:0]
}

func sized[T any](items []T, length int) []T { return slices.Grow(items[:0], length)[:length] }

func (b *batch) fetchBuckets(t *table) {
	homes, touched := sized(b.homes, len(b.keys)), feature.Key(0)
	for i, key := range b.keys {
		homes[i] = &t.buckets[t.home(key)]
	}
	for _, home := range homes {
		touched |= home[0].Key
	}
	b.homes, b.touched = homes, touched != 0
}

func (b *batch) findRows(t *table) {
	rows, offsets := sized(b.rows, len(b.keys)+1), sized(b.offsets, len(b.keys))
	var entries, dense int32
	for i, key := range b.keys {
		s := b.homes[i].match(key)
		hit := bit(s.Key == key)
		if bit(s.Spilled) > hit { // seldom
			if far := t.find(key); far != nil {
				s, hit = far, 1
			}
		}
		isDense := hit & bit(s.Dense)
		rows[i], offsets[dense] = row{s.Offset * (hit - isDense), entries, dense}, s.Offset
		entries, dense = entries+hit*int32(s.Length), dense+isDense
	}
	rows[len(b.keys)] = row{0, entries, dense}
	b.rows, b.offsets = rows, offsets
}

// gatherEntries copies every row at full length. The next one overwrites the excess.
func (b *batch) gatherEntries(t *table) {
	entries, sparse := sized(b.entries, int(b.rows[len(b.keys)].entries)+longestSparse), t.sparse[:cap(t.sparse)]
	var touched int16
	for _, r := range b.rows {
		touched |= sparse[r.source].Units
	}
	for _, r := range b.rows {
		whole := [longestSparse]entry(sparse[r.source:])
		*(*[longestSparse]entry)(entries[r.entries:]) = whole
	}
	b.entries, b.touched = entries, touched != 0
}
