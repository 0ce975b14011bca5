package layer

import "github.com/beamscope/beamscope/neural/internal/kernel"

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
