package perceptron

import (
	"math"
	"math/bits"

	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/transition"
)

// A learner is a table whose weights change. To average them without touching
// every weight at every tick, each has a lag: the sum of its changes, each
// times the tick at which it was made. The average is weight − lag/ticks.
type learner struct {
	Table     *table
	SparseLag []float32
	DenseLag  []float32
	Ticks     int
	// Sightings counts, by hash, the updates that a feature has missed while it
	// has no row. Most features come up once, and would only fill the memory.
	Sightings []uint8
}

// An update moves a weight by 1. The averages are rounded to a fraction of that,
// and then scaled down so that they weigh about as much as log-probabilities,
// which puts good λs near 1. Both are powers of two, so sums of weights are exact.
const (
	rounding = 1.0 / 32
	scale    = 1.0 / 32
	unit     = rounding * scale
)

// admits counts an update for a feature, and reports whether it has had enough to get a row.
func (l *learner) admits(key feature.Key, after int) bool {
	if l.Table.find(key).Key != 0 {
		return true
	}
	index, _ := bits.Mul64(uint64(key^key>>31)*0xD6E8FEB86659FD93, uint64(len(l.Sightings)))
	if int(l.Sightings[index]) < after {
		l.Sightings[index]++
		return false
	}
	return true
}

// change adds delta to one weight.
func (l *learner) change(key feature.Key, action transition.Action, delta float32) {
	t, lag := l.Table, delta*float32(l.Ticks)
	s := t.insert(key)
	if s.Length != dense {
		for i := int(s.Offset); i < int(s.Offset)+int(s.Length); i++ {
			if t.Sparse[i].Action == action {
				t.Sparse[i].Weight += delta
				l.SparseLag[i] += lag
				return
			}
		}
		if s.Length < longestSparse {
			at := l.lengthen(s)
			t.Sparse[at], l.SparseLag[at] = entry{action, delta}, lag
			return
		}
		l.densify(s)
	}
	t.Dense[int(s.Offset)+int(action)] += delta
	l.DenseLag[int(s.Offset)+int(action)] += lag
}

// lengthen adds an entry to a sparse row and returns its index. A row has room
// up to the next power of two; a full one moves to the end.
func (l *learner) lengthen(s *slot) int {
	t, from, length := l.Table, int(s.Offset), int(s.Length)
	if length&(length-1) == 0 {
		room := max(1, 2*length)
		s.Offset = int32(len(t.Sparse))
		t.Sparse, l.SparseLag = grown(t.Sparse, room), grown(l.SparseLag, room)
		copy(t.Sparse[s.Offset:], t.Sparse[from:from+length])
		copy(l.SparseLag[s.Offset:], l.SparseLag[from:from+length])
	}
	s.Length++
	return int(s.Offset) + length
}

func (l *learner) densify(s *slot) {
	t, offset := l.Table, len(l.Table.Dense)
	t.Dense, l.DenseLag = grown(t.Dense, t.Width), grown(l.DenseLag, t.Width)
	for i := int(s.Offset); i < int(s.Offset)+int(s.Length); i++ {
		at := offset + int(t.Sparse[i].Action)
		t.Dense[at], l.DenseLag[at] = t.Sparse[i].Weight, l.SparseLag[i]
	}
	s.Offset, s.Length = int32(offset), dense
}

// averaged returns the average of the weights over all ticks, less those smaller than floor updates.
func (l *learner) averaged(floor float64) *table {
	t := l.Table
	var row []entry
	keep := func(action transition.Action, weight, lag float32) {
		average := math.Round((float64(weight)-float64(lag)/float64(max(1, l.Ticks)))/rounding) * rounding
		if average != 0 && math.Abs(average) >= floor {
			row = append(row, entry{action, float32(average * scale)})
		}
	}
	// Rows come in the order of their hashes, which would pile up in a table that had to grow.
	averages := newTable(t.Width, t.Filled)
	for _, s := range t.Slots {
		row = row[:0]
		if at := int(s.Offset); s.Length == dense {
			for action := range t.Width {
				keep(transition.Action(action), t.Dense[at+action], l.DenseLag[at+action])
			}
		} else {
			for i := at; i < at+int(s.Length); i++ {
				keep(t.Sparse[i].Action, t.Sparse[i].Weight, l.SparseLag[i])
			}
		}
		if len(row) > 0 {
			averages.put(s.Key, row)
		}
	}
	return averages
}
