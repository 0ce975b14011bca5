package layer

import (
	"cmp"
	"slices"

	"github.com/beamscope/beamscope/neural/internal/kernel"
	"github.com/beamscope/beamscope/neural/internal/param"
)

// GRU is the recurrent half of a gated recurrent unit (Cho et al. 2014). The
// caller supplies the other half, the gates: an affine map of the input, three
// times as wide as the state. It does not depend on the state, so one large
// product can compute it for all steps.
type GRU struct {
	Width     int
	Recurrent *Linear
	direction int // 1 from the first step to the last, −1 the other way
}

// GRU declares a GRU that reads from left to right.
func (s *Stack) GRU(name string, width int) GRU {
	return GRU{width, s.Affine(name+".recurrent", width, 3*width, width), 1}
}

// reversed is the same GRU reading from right to left.
func (u GRU) reversed() GRU {
	u.direction = -u.direction
	return u
}

// Steps is what a GRU reads and remembers, with a row for each step taken.
// The backward pass replaces Gates and Recurrent by their gradients.
type Steps struct {
	Before, Gates, Recurrent kernel.Matrix
}

// NewSteps makes room for a step for each row of gates.
func (u GRU) NewSteps(a *Arena, gates kernel.Matrix) Steps {
	return Steps{a.Matrix(gates.Rows, u.Width), gates, a.Matrix(gates.Rows, 3*u.Width)}
}

// At is the rows of one step of a timeline.
func (s Steps) At(t *Timeline, step int) Steps {
	return Steps{t.At(s.Before, step), t.At(s.Gates, step), t.At(s.Recurrent, step)}
}

// Advance takes each row of s.Before to its row of next.
func (u GRU) Advance(next kernel.Matrix, s Steps) {
	u.Recurrent.Set(s.Recurrent, s.Before)
	for i := range next.Rows {
		kernel.GRU(next.Row(i), s.Before.Row(i), s.Gates.Row(i), s.Recurrent.Row(i))
	}
}

// Retreat undoes Advance: it turns grad from the gradient of next into that of s.Before.
func (u GRU) Retreat(grad kernel.Matrix, s Steps) {
	for i := range grad.Rows {
		kernel.GRUBackward(grad.Row(i), s.Before.Row(i), s.Gates.Row(i), s.Recurrent.Row(i))
	}
	u.Recurrent.Propagate(grad, s.Recurrent)
}

// step is the step that the GRU reads n-th.
func (u GRU) step(t *Timeline, n int) int {
	if u.direction < 0 {
		return t.Steps() - 1 - n
	}
	return n
}

// Run reads whole sequences from a state of zero, and writes the state after
// each step to states.
func (u GRU) Run(a *Arena, t *Timeline, states, gates kernel.Matrix) Steps {
	steps := u.NewSteps(a, gates)
	for n := range t.Steps() {
		step := u.step(t, n)
		now, previous := steps.At(t, step), t.At(states, step-u.direction)
		for i := range now.Before.Rows {
			if i < previous.Rows {
				copy(now.Before.Row(i), previous.Row(i))
			} else {
				clear(now.Before.Row(i))
			}
		}
		u.Advance(t.At(states, step), now)
	}
	return steps
}

// Backward is backpropagation through time. It overwrites dStates, adds the
// gradient of the weights to g, and returns that of the gates.
func (u GRU) Backward(g *param.Gradient, t *Timeline, steps Steps, dStates kernel.Matrix) kernel.Matrix {
	for n := t.Steps() - 1; n >= 0; n-- {
		step := u.step(t, n)
		grad, previous := t.At(dStates, step), t.At(dStates, step-u.direction)
		u.Retreat(grad, steps.At(t, step))
		for i := range min(grad.Rows, previous.Rows) {
			kernel.Add(previous.Row(i), grad.Row(i))
		}
	}
	u.Recurrent.Learn(g, steps.Before, steps.Recurrent)
	return steps.Gates
}

// BiGRU reads its input in both directions, and joins the two states.
type BiGRU struct {
	input       *Linear // the gates of both directions
	left, right GRU     // the forward state is the left half of the output
}

// BiSteps is what a [BiGRU] remembers for its backward pass.
type BiSteps struct {
	x, gates    kernel.Matrix
	left, right Steps
}

// BiGRU declares a bidirectional layer of the given width each way.
func (s *Stack) BiGRU(name string, in, width int) BiGRU {
	return BiGRU{
		input: s.Affine(name+".input", in, 6*width, width),
		left:  s.GRU(name+".forward", width),
		right: s.GRU(name+".backward", width).reversed(),
	}
}

// Halves splits the columns of m in two.
func Halves(m kernel.Matrix) (left, right kernel.Matrix) {
	return m.ColRange(0, m.Cols/2), m.ColRange(m.Cols/2, m.Cols/2)
}

// Run returns the joined states for each row of x.
func (b BiGRU) Run(a *Arena, t *Timeline, x kernel.Matrix) (kernel.Matrix, BiSteps) {
	return b.run(a, t, x, b.input.Apply(a, x))
}

// RunOnWords is Run for words' vectors with no noise. It is faster, since half of a batch's words are repeats.
func (b BiGRU) RunOnWords(a *Arena, t *Timeline, x kernel.Matrix) (kernel.Matrix, BiSteps) {
	return b.run(a, t, x, b.input.applyOnce(a, x))
}

func (b BiGRU) run(a *Arena, t *Timeline, x, gates kernel.Matrix) (kernel.Matrix, BiSteps) {
	states := a.Matrix(x.Rows, 2*b.left.Width)
	leftStates, rightStates := Halves(states)
	leftGates, rightGates := Halves(gates)
	return states, BiSteps{x, gates, b.left.Run(a, t, leftStates, leftGates), b.right.Run(a, t, rightStates, rightGates)}
}

// Backward overwrites dStates, adds the gradient of the weights to g, and
// returns that of the input.
func (b BiGRU) Backward(a *Arena, g *param.Gradient, t *Timeline, steps BiSteps, dStates kernel.Matrix) kernel.Matrix {
	dLeft, dRight := Halves(dStates)
	b.left.Backward(g, t, steps.left, dLeft)
	b.right.Backward(g, t, steps.right, dRight)
	return b.input.Backward(a, g, steps.x, steps.gates)
}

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
