package param

import (
	"math"

	"github.com/beamscope/beamscope/neural/internal/kernel"
)

// Gradient is one goroutine's running sum of the gradient of a [Set]. For a
// sparse table it notes the rows in use, and never visits the others.
type Gradient struct {
	params  Set
	sums    Set
	touched [][]int  // for each table, in the order of first use
	seen    [][]bool // the same rows, by number
}

// NewGradient returns a gradient of zero.
func NewGradient(params Set) *Gradient {
	g := &Gradient{params, params.Zeros(""), make([][]int, len(params)), make([][]bool, len(params))}
	for i, p := range params {
		if p.Sparse {
			g.seen[i] = make([]bool, p.Rows)
		}
	}
	return g
}

// Of is the gradient of p. Write to a sparse table only through [Gradient.Row].
func (g *Gradient) Of(p *Param) kernel.Matrix { return g.sums[p.index].Matrix }

// Row is the gradient of one row of p, to be added to.
func (g *Gradient) Row(p *Param, row int) []float32 {
	if p.Sparse && !g.seen[p.index][row] {
		g.seen[p.index][row] = true
		g.touched[p.index] = append(g.touched[p.index], row)
	}
	return g.Of(p).Row(row)
}

// Touched lists the rows of a sparse table that have a gradient.
func (g *Gradient) Touched(p *Param) []int { return g.touched[p.index] }

// Spans calls visit with each run of weights that has a gradient. The run
// begins at element start of the i-th matrix of the set.
func (g *Gradient) Spans(visit func(i, start int, grad []float32)) {
	for i, p := range g.params {
		if !p.Sparse {
			visit(i, 0, g.sums[i].Data)
		}
		for _, row := range g.touched[i] {
			visit(i, row*p.Cols, g.sums[i].Row(row))
		}
	}
}

// Absorb moves other into g, and leaves other at zero.
func (g *Gradient) Absorb(other *Gradient) {
	for i, p := range g.params {
		if !p.Sparse {
			kernel.Add(g.sums[i].Data, other.sums[i].Data)
		}
		for _, row := range other.touched[i] {
			kernel.Add(g.Row(p, row), other.sums[i].Row(row))
		}
	}
	other.Clear()
}

// Norm is the Euclidean length of the whole gradient.
func (g *Gradient) Norm() float64 {
	var sum float64
	g.Spans(func(_, _ int, grad []float32) { sum += float64(kernel.Dot(grad, grad)) })
	return math.Sqrt(sum)
}

// Clear sets the gradient to zero.
func (g *Gradient) Clear() {
	g.Spans(func(_, _ int, grad []float32) { clear(grad) })
	for i, rows := range g.touched {
		for _, row := range rows {
			g.seen[i][row] = false
		}
		g.touched[i] = rows[:0]
	}
}
