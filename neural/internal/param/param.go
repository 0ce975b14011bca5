// Package param keeps a network's weights and their gradients.
//
// A network first declares its weights in a [Set], which allocates nothing.
// Then it either draws them at random or loads them from a file.
package param

import (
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
	index  int
	init   Init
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
