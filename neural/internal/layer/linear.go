// Package layer holds the parts that networks are built from, each with its
// backward pass. A matrix has one row for each item of a batch. By convention
// dx is the gradient of the loss with respect to x.
package layer

import (
	"math"
	"slices"
	"sync"
	"unsafe"

	"github.com/beamscope/beamscope/neural/internal/kernel"
	"github.com/beamscope/beamscope/neural/internal/param"
)

// Linear is the map y = x·W + b.
type Linear struct {
	Weights           *param.Param
	Bias              *param.Param // nil in a map without one
	forward, backward kernel.Packed
	rounded           *kernel.Quantized // if not nil, Set uses it in place of forward
}

// Stack declares the layers of a network, and keeps their packed copies of
// the weights up to date.
type Stack struct {
	Params  param.Set
	linears []*Linear
}

// Linear declares a map without a bias. Its weights start within ±1/√fan,
// where fan is usually the number of inputs.
func (s *Stack) Linear(name string, in, out, fan int) *Linear {
	l := &Linear{Weights: s.Params.Dense(name+".weights", in, out, initial(fan))}
	s.linears = append(s.linears, l)
	return l
}

// Affine is [Stack.Linear] with a bias.
func (s *Stack) Affine(name string, in, out, fan int) *Linear {
	l := s.Linear(name, in, out, fan)
	l.Bias = s.Params.Dense(name+".bias", 1, out, initial(fan))
	return l
}

func initial(fan int) param.Init { return param.Uniform(1 / math.Sqrt(float64(fan))) }

// PackForward must come between a change of the weights and a forward pass.
func (s *Stack) PackForward() {
	for _, l := range s.linears {
		l.forward.Pack(l.Weights.Matrix)
		l.rounded = nil
	}
}

// Round has each map multiply in 8 bits until the next PackForward, if it is faster that way.
func (s *Stack) Round() {
	for _, l := range s.linears {
		if l.Bias != nil {
			l.rounded = kernel.Quantize(l.Weights.Matrix)
		}
	}
}

var roundedRows = sync.Pool{New: func() any { return new(kernel.QuantizedRows) }}

// PackBackward must come between a change of the weights and a backward pass.
func (s *Stack) PackBackward() {
	for _, l := range s.linears {
		l.backward.PackTransposed(l.Weights.Matrix)
	}
}

// Set sets y to x·W + b.
func (l *Linear) Set(y, x kernel.Matrix) {
	var bias []float32
	if l.Bias != nil {
		bias = l.Bias.Data
	}
	if l.rounded == nil {
		l.forward.Mul(y, x, bias)
		return
	}
	rows := roundedRows.Get().(*kernel.QuantizedRows)
	defer roundedRows.Put(rows)
	rows.Set(x, nil)
	l.rounded.Mul(y, rows, bias)
}

// Apply returns x·W + b.
func (l *Linear) Apply(a *Arena, x kernel.Matrix) kernel.Matrix {
	y := a.Matrix(x.Rows, l.Weights.Cols)
	l.Set(y, x)
	return y
}

// applyOnce is Apply, to the bit, for rows of which many are equal. It multiplies each only once.
func (l *Linear) applyOnce(a *Arena, x kernel.Matrix) kernel.Matrix {
	distinct, places, seen := a.Matrix(x.Rows, x.Cols), make([]int, x.Rows), make(map[string]int, x.Rows)
	for i := range places {
		key := unsafe.String((*byte)(unsafe.Pointer(&x.Row(i)[0])), 4*x.Cols)
		place, found := seen[key]
		if !found {
			place = len(seen)
			seen[key] = place
			copy(distinct.Row(place), x.Row(i))
		}
		places[i] = place
	}
	y := a.Matrix(x.Rows, l.Weights.Cols)
	l.Set(y.RowRange(0, len(seen)), distinct.RowRange(0, len(seen)))
	for i, place := range slices.Backward(places) { // no place lies after its row, so none is overwritten before it is read
		copy(y.Row(i), y.Row(place))
	}
	return y
}

// Add adds x·W + b to y.
func (l *Linear) Add(y, x kernel.Matrix) {
	l.forward.MulAdd(y, x)
	if l.Bias != nil {
		for i := range y.Rows {
			kernel.Add(y.Row(i), l.Bias.Data)
		}
	}
}

// Learn adds the gradient of the weights to g.
func (l *Linear) Learn(g *param.Gradient, x, dy kernel.Matrix) {
	kernel.AddAtB(g.Of(l.Weights), x, dy)
	if l.Bias != nil {
		for i := range dy.Rows {
			kernel.Add(g.Of(l.Bias).Data, dy.Row(i))
		}
	}
}

// Propagate adds the gradient of the input to dx.
func (l *Linear) Propagate(dx, dy kernel.Matrix) { l.backward.MulAdd(dx, dy) }

// Backward adds the gradient of the weights to g, and returns that of x.
func (l *Linear) Backward(a *Arena, g *param.Gradient, x, dy kernel.Matrix) kernel.Matrix {
	l.Learn(g, x, dy)
	dx := a.Matrix(x.Rows, x.Cols)
	l.backward.Mul(dx, dy, nil)
	return dx
}

// Arena hands out matrices that all live until the next Reset. Once it has
// grown to fit the largest batch, it allocates no more.
type Arena struct {
	memory []float32
	used   int // may pass the end of memory, which then grows at Reset
}

// Reset takes back every matrix.
func (a *Arena) Reset() {
	if a.used > len(a.memory) {
		a.memory = make([]float32, a.used+a.used/4)
	}
	a.used = 0
}

// Matrix returns a matrix with arbitrary contents.
func (a *Arena) Matrix(rows, cols int) kernel.Matrix {
	const cacheLine = 16
	start := a.used
	a.used += (rows*cols + cacheLine - 1) &^ (cacheLine - 1)
	if a.used > len(a.memory) {
		return kernel.NewMatrix(rows, cols)
	}
	return kernel.Shape(a.memory[start:], rows, cols)
}

// Zeros returns a matrix of zeros.
func (a *Arena) Zeros(rows, cols int) kernel.Matrix {
	m := a.Matrix(rows, cols)
	clear(m.Data)
	return m
}
