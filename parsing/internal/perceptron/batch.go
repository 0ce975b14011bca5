package perceptron

import (
	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/transition"
)

// A batch is all the lookups of one step of the beam. Waiting for memory is most
// of their cost, so it first touches every slot, and then every row, in loops
// with no branch on what they load: the processor then fetches many at once.
type batch struct {
	keys []feature.Key
	sums []sum

	homes   []int
	found   []slot
	offsets []int32
	touched float32 // keeps the compiler from dropping the loads
}

// A sum is where the rows go of the keys up to end, from the end of the last sum.
type sum struct {
	scores []float32
	end    int
}

// sum works out every sum, and empties the batch.
func (b *batch) sum(t *table) {
	homes, found, touched := b.homes[:0], b.found[:0], int32(0)
	for _, key := range b.keys {
		homes = append(homes, t.home(key))
	}
	for _, home := range homes {
		touched += t.Slots[home].Offset
	}
	for i, key := range b.keys {
		found = append(found, *t.findFrom(homes[i], key))
	}
	b.touched = float32(touched)
	if last := int32(len(t.Sparse) - 1); last >= 0 {
		var action transition.Action
		for _, s := range found {
			action += t.Sparse[min(s.Offset, last)].Action
		}
		b.touched += float32(action)
	}
	start := 0
	for _, sum := range b.sums {
		b.add(t, sum.scores, found[start:sum.end])
		start = sum.end
	}
	b.homes, b.found, b.keys, b.sums = homes, found, b.keys[:0], b.sums[:0]
}

func (b *batch) add(t *table, scores []float32, rows []slot) {
	clear(scores)
	offsets := b.offsets[:0]
	for _, s := range rows {
		if s.Length == dense {
			offsets = append(offsets, s.Offset)
			continue
		}
		for _, e := range t.Sparse[s.Offset:][:s.Length] {
			scores[e.Action] += e.Weight
		}
	}
	neural.SumRows(scores, t.Dense, offsets)
	b.offsets = offsets
}
