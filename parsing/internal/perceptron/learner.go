package perceptron

import (
	"math"
	"math/bits"
	"slices"

	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/transition"
)

// A learner is a table whose weights change. To average them without touching
// every weight at every tick, each has a lag: the sum of its changes, each
// times the tick at which it was made. The average is weight − lag/ticks.
type learner struct {
	*table
	sparseLag []float32
	denseLag  []float32
	ticks     int
	// missed counts, by hash, the updates that a feature has missed while it
	// has no row. Most features come up once, and would only fill the memory.
	missed []uint8
}

// An update moves a weight by 1. The averages are rounded to a fraction of that,
// and then scaled down so that they weigh about as much as log-probabilities,
// which puts good λs near 1. Both are powers of two, so sums of weights are exact.
const (
	rounding = 1.0 / 32
	scale    = 1.0 / 32
	unit     = rounding * scale
)

// admits counts an update for a feature with no row, and reports whether it has had enough to get one.
func (l *learner) admits(key feature.Key, after int) bool {
	index, _ := bits.Mul64(uint64(key^key>>31)*0xD6E8FEB86659FD93, uint64(len(l.missed)))
	if int(l.missed[index]) < after {
		l.missed[index]++
		return false
	}
	return true
}

// change adds 1 or −1 to one weight, unless the feature has still to sit out some of its patience.
func (l *learner) change(c change, patience int) {
	s, lag := l.find(c.key), c.delta*float32(l.ticks)
	if s == nil {
		if !l.admits(c.key, patience) {
			return
		}
		s = l.add(c.key)
	}
	if !s.Dense {
		at := slices.IndexFunc(l.sparse[s.Offset:][:s.Length], func(e entry) bool { return e.Action == c.action })
		if at < 0 && s.Length < longestSparse {
			at = int(s.Length)
			l.lengthen(s, c.action)
		}
		if i := int(s.Offset) + at; at >= 0 && fitsEntry(int32(l.sparse[i].Units)+int32(c.delta)) {
			l.sparse[i].Units += int16(c.delta)
			l.sparseLag[i] += lag
			return
		}
		l.densify(s)
	}
	l.dense[int(s.Offset)+int(c.action)] += c.delta
	l.denseLag[int(s.Offset)+int(c.action)] += lag
}

// lengthen adds an entry to a sparse row. A row has room up to the next power
// of two; a full one moves to the end.
func (l *learner) lengthen(s *slot, action transition.Action) {
	from, length := int(s.Offset), int(s.Length)
	if length&(length-1) == 0 {
		room := max(1, 2*length)
		s.Offset = int32(len(l.sparse))
		l.sparse, l.sparseLag = grown(l.sparse, room), grown(l.sparseLag, room)
		copy(l.sparse[s.Offset:], l.sparse[from:from+length])
		copy(l.sparseLag[s.Offset:], l.sparseLag[from:from+length])
	}
	l.sparse[int(s.Offset)+length].Action = action
	s.Length++
}

func (l *learner) densify(s *slot) {
	offset := len(l.dense)
	l.dense, l.denseLag = grown(l.dense, l.width), grown(l.denseLag, l.width)
	for i := int(s.Offset); i < int(s.Offset)+int(s.Length); i++ {
		at := offset + int(l.sparse[i].Action)
		l.dense[at], l.denseLag[at] = float32(l.sparse[i].Units), l.sparseLag[i]
	}
	s.Offset, s.Length, s.Dense = int32(offset), 0, true
}

// averaged returns the average of the weights over all ticks, less those smaller than floor updates.
func (l *learner) averaged(floor float64) *table {
	var row []cell
	averages, kept := newTable(len(l.regions), l.width, unit), make([]slot, 0, l.size())
	for s := range l.slots {
		if row = l.appendAverages(row[:0], s, floor); len(row) > 0 {
			kept = append(kept, averages.store(s.Key, row))
		}
	}
	averages.index(each(kept))
	return averages
}

func (l *learner) appendAverages(row []cell, s *slot, floor float64) []cell {
	keep := func(action transition.Action, weight, lag float32) {
		units := math.Round((float64(weight) - float64(lag)/float64(max(1, l.ticks))) / rounding)
		if units != 0 && math.Abs(units)*rounding >= floor {
			row = append(row, cell{action, int32(units)})
		}
	}
	at := int(s.Offset)
	for action := range l.width * int(bit(s.Dense)) {
		keep(transition.Action(action), l.dense[at+action], l.denseLag[at+action])
	}
	for i := at; i < at+int(s.Length); i++ {
		keep(l.sparse[i].Action, float32(l.sparse[i].Units), l.sparseLag[i])
	}
	return row
}
