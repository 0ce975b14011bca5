package kernel

import (
	"slices"
	"sync"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas32"
)

// scratch is where a product lays out operands that nobody packed beforehand.
type scratch struct {
	right Packed
	left  []float32
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// AddAB adds a·b to c. Where b is used again, [Packed] is faster.
func AddAB(c, a, b Matrix) {
	if !useSIMD {
		gemm(blas.NoTrans, c, a, b)
		return
	}
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	s.right.Pack(b)
	s.right.MulAdd(c, a)
}

// AddAtB adds aᵀ·b to c: the gradient of a layer's weights.
func AddAtB(c, a, b Matrix) {
	mustFit(a.Rows == b.Rows)
	if !useSIMD {
		gemm(blas.Trans, c, a, b)
		return
	}
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	const stride = blockDepth + 16 // rows a power of two apart would evict each other
	s.left = slices.Grow(s.left[:0], a.Cols*stride)
	for k := 0; k < a.Rows; k += blockDepth {
		depth := min(blockDepth, a.Rows-k)
		left := Shape(s.left, a.Cols, stride).ColRange(0, depth)
		Transpose(left, a.RowRange(k, depth))
		s.right.Pack(b.RowRange(k, depth))
		s.right.MulAdd(c, left)
	}
}

// gemm adds a product to c with gonum.
func gemm(transA blas.Transpose, c, a, b Matrix) {
	if c.Rows > 0 && c.Cols > 0 && a.Rows > 0 && a.Cols > 0 {
		blas32.Gemm(transA, blas.NoTrans, 1, blas32.General(a), blas32.General(b), 1, blas32.General(c))
	}
}
