// Package kernel is the float32 arithmetic under the networks: matrix
// products, activations, the gates of a GRU, attention scores, layer
// normalisation and the step of Adam. [Quantized] is a product in 8 bits.
//
// Each function runs generated SIMD assembly: AVX2 and FMA on an amd64 that has
// them, and NEON on arm64. Products use AVX-512 too. The assembly gives the same bits
// on all three. Elsewhere, and under the purego build tag, a function runs gonum
// or the plain Go beside it, which also serves as its definition. The paths agree
// up to rounding. On each, a row's result never depends on the rows around it.
//
// Sizes that do not fit together are a bug in the caller, and panic.
package kernel

import (
	"gonum.org/v1/gonum/blas/blas32"
)

//go:generate go run -C gen . -pkg kernel -out ../simd_amd64.s -stubs ../simd_amd64.go

// Matrix is a row-major matrix, or a view of part of one.
type Matrix blas32.General

// NewMatrix returns a matrix of zeros.
func NewMatrix(rows, cols int) Matrix { return Shape(make([]float32, rows*cols), rows, cols) }

// Shape views the start of data as a matrix with no gaps between its rows.
func Shape(data []float32, rows, cols int) Matrix {
	return Matrix{Rows: rows, Cols: cols, Stride: cols, Data: data[: rows*cols : rows*cols]}
}

// Row is a view of row i.
func (m Matrix) Row(i int) []float32 {
	start := i * m.Stride
	return m.Data[start : start+m.Cols : start+m.Cols]
}

// RowRange is a view of n rows from row first.
func (m Matrix) RowRange(first, n int) Matrix { return m.view(first, 0, n, m.Cols) }

// ColRange is a view of n columns from column first.
func (m Matrix) ColRange(first, n int) Matrix { return m.view(0, first, m.Rows, n) }

func (m Matrix) view(row, col, rows, cols int) Matrix {
	mustFit(row+rows <= m.Rows && col+cols <= m.Cols)
	v := Matrix{Rows: rows, Cols: cols, Stride: m.Stride}
	if rows > 0 {
		start := row*m.Stride + col
		v.Data = m.Data[start : start+(rows-1)*m.Stride+cols]
	}
	return v
}

// whole reports whether Data holds every element, which assembly takes on trust.
func (m Matrix) whole() bool {
	return m.Rows == 0 || m.Stride >= m.Cols && len(m.Data) >= (m.Rows-1)*m.Stride+m.Cols
}

func mustFit(ok bool) {
	if !ok {
		panic("kernel: sizes do not fit")
	}
}

// transpose sets dst to srcᵀ.
func transpose(dst, src Matrix) {
	mustFit(dst.Rows == src.Cols && dst.Cols == src.Rows && dst.whole() && src.whole())
	var rows, cols int // the corner that whole 8×8 blocks cover
	if useSIMD && src.Cols >= 8 {
		rows, cols = src.Rows&^7, src.Cols&^7
		for i := 0; i < rows; i += 8 {
			transposeSIMD(&dst.Data[i], dst.Stride, &src.Data[i*src.Stride], src.Stride, cols/8)
		}
	}
	for i := range src.Rows {
		if i == rows {
			cols = 0
		}
		for j := cols; j < src.Cols; j++ {
			dst.Data[j*dst.Stride+i] = src.Data[i*src.Stride+j]
		}
	}
}
