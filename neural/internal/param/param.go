// Package param keeps a network's weights and their gradients.
//
// A network first declares its weights in a [Set], which allocates nothing.
// Then it either draws them at random or loads them from a file.
package param

import (
	"math"
	"math/rand/v2"

	"github.com/beamscope/beamscope/neural/internal/kernel"
	"github.com/beamscope/beamscope/neural/internal/safetensors"
)

// Param is one matrix of weights.
type Param struct {
	kernel.Matrix
	Name string
	// Sparse marks a table of which a batch reads only a few rows.
	Sparse bool
	// Added lists the places in Data that Inherit gave to something new.
	Added []int
	index int
	init  Init
}

// Inherit allocates p, and copies each of its rows and columns from the one of old that is listed for it.
// Nil lists old's own. If several copy the same, all but the first are new.
func (p *Param) Inherit(old *Param, rows, cols []int) {
	rows, newRows := repeats(rows, old.Rows)
	cols, newCols := repeats(cols, old.Cols)
	p.Data = make([]float32, 0, p.Rows*p.Cols)
	for i, row := range rows {
		for j, col := range cols {
			if newRows[i] || newCols[j] {
				p.Added = append(p.Added, len(p.Data))
			}
			p.Data = append(p.Data, old.Data[row*old.Stride+col])
		}
	}
}

// repeats marks the items of a list of numbers under size that came before. If it is nil, it lists them all.
func repeats(list []int, size int) (_ []int, repeated []bool) {
	if list == nil {
		for i := range size {
			list = append(list, i)
		}
	}
	seen := make([]bool, size)
	for _, item := range list {
		repeated, seen[item] = append(repeated, seen[item]), true
	}
	return list, repeated
}

// Init draws one initial weight.
type Init func(*rand.Rand) float32

// Uniform draws from between −bound and bound.
func Uniform(bound float64) Init {
	return func(rng *rand.Rand) float32 { return float32((2*rng.Float64() - 1) * bound) }
}

// Normal draws from the normal distribution around 0.
func Normal(deviation float64) Init {
	return func(rng *rand.Rand) float32 { return float32(rng.NormFloat64() * deviation) }
}

// Set is all the weights of a network, in the order of their declaration.
type Set []*Param

// Dense declares a matrix that every batch uses whole.
func (s *Set) Dense(name string, rows, cols int, init Init) *Param {
	p := &Param{Matrix: kernel.Matrix{Rows: rows, Cols: cols, Stride: cols}, Name: name, index: len(*s), init: init}
	*s = append(*s, p)
	return p
}

// Table declares a matrix that is read a row at a time, such as embeddings.
func (s *Set) Table(name string, rows, cols int, init Init) *Param {
	p := s.Dense(name, rows, cols, init)
	p.Sparse = true
	return p
}

// Size is the number of weights.
func (s Set) Size() int64 {
	var size int64
	for _, p := range s {
		size += int64(p.Rows) * int64(p.Cols)
	}
	return size
}

// Randomize allocates the weights and draws their initial values.
func (s Set) Randomize(rng *rand.Rand) {
	for _, p := range s {
		p.Data = make([]float32, p.Rows*p.Cols)
		for i := range p.Data {
			p.Data[i] = p.init(rng)
		}
	}
}

// Zeros returns a set of the same shapes, with prefix before each name.
func (s Set) Zeros(prefix string) Set {
	var zeros Set
	for _, p := range s {
		zeros.Dense(prefix+p.Name, p.Rows, p.Cols, nil).Data = make([]float32, p.Rows*p.Cols)
	}
	return zeros
}

// Tensors presents the weights for [safetensors.Write].
func (s Set) Tensors() []safetensors.Tensor {
	tensors := make([]safetensors.Tensor, len(s))
	for i, p := range s {
		tensors[i] = safetensors.Tensor{Name: p.Name, Shape: []int{p.Rows, p.Cols}, Data: p.Data}
	}
	return tensors
}

// Load takes the weights from a file that holds exactly this set. After an
// error they are unchanged.
func (s Set) Load(file *safetensors.File) error {
	tensors := s.Tensors()
	if err := file.Load(tensors); err != nil {
		return err
	}
	for i, p := range s {
		p.Data = tensors[i].Data
	}
	return nil
}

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
