package layer

import (
	"cmp"
	"slices"

	"github.com/beamscope/beamscope/neural/internal/kernel"
)

// Timeline gives each step of several sequences a row, with no padding. All
// first steps come first, then all second steps, and so on, each time from
// the longest sequence to the shortest. So the sequences that are still
// running are always the first rows of a step, and one product advances them.
type Timeline struct {
	order []int // sequences, longest first
	rank  []int // each sequence's place in order
	start []int // each step's first row, then the number of rows
}

// Arrange lays out sequences of the given lengths.
func (t *Timeline) Arrange(sequences int, length func(sequence int) int) {
	t.order = t.order[:0]
	for i := range sequences {
		t.order = append(t.order, i)
	}
	slices.SortStableFunc(t.order, func(a, b int) int { return cmp.Compare(length(b), length(a)) })
	t.rank = append(t.rank[:0], t.order...)
	for rank, i := range t.order {
		t.rank[i] = rank
	}
	t.start = append(t.start[:0], 0)
	for running := sequences; running > 0; {
		if step := t.Steps(); length(t.order[running-1]) > step {
			t.start = append(t.start, t.start[step]+running)
		} else {
			running--
		}
	}
}

// Steps is the length of the longest sequence.
func (t *Timeline) Steps() int { return len(t.start) - 1 }

// Rows is the sum of the lengths.
func (t *Timeline) Rows() int { return t.start[t.Steps()] }

// Row is the row of one step of one sequence.
func (t *Timeline) Row(sequence, step int) int { return t.start[step] + t.rank[sequence] }

// Sequence is the sequence that has the i-th row of every step it lasts for.
func (t *Timeline) Sequence(i int) int { return t.order[i] }

// At is the rows of m for one step. There are none outside the timeline.
func (t *Timeline) At(m kernel.Matrix, step int) kernel.Matrix {
	if step < 0 || step >= t.Steps() {
		return m.RowRange(0, 0)
	}
	return m.RowRange(t.start[step], t.start[step+1]-t.start[step])
}
