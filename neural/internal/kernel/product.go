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
		transpose(left, a.RowRange(k, depth))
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

const (
	panelCols  = 16  // two AVX2 registers, or four of NEON
	wideCols   = 64  // four AVX-512 registers
	tileRows   = 6   // with panelCols, as many sums as the registers hold
	blockDepth = 256 // so much of a tile's rows of A stays in the first-level cache
	blockCols  = 128 // and a block of B this wide in the second
)

// Packed is a copy of the right-hand matrix B of a product, laid out in the
// order in which the product reads it. Pack weights once and multiply often:
// any number of goroutines may multiply at once. The zero value is ready to
// pack into, and packing again reuses its memory.
type Packed struct {
	rows, cols int
	// For assembly, panels of 16 columns one after another, the last padded with
	// zeros. For gonum, plain rows.
	data []float32
}

// PackedSize is how many numbers a B of this shape takes.
func PackedSize(rows, cols int) int { return rows * ((cols + panelCols - 1) / panelCols * panelCols) }

// PackedIn returns a Packed that uses the given memory for any B that fits there.
func PackedIn(memory []float32) Packed { return Packed{data: memory} }

func (p *Packed) resize(rows, cols int) {
	p.rows, p.cols = rows, cols
	size := PackedSize(rows, cols)
	p.data = slices.Grow(p.data[:0], size)[:size]
}

func (p *Packed) plain() Matrix { return Shape(p.data, p.rows, p.cols) }

// blankPanel is the panel that starts at column col, with its padding zeroed.
func (p *Packed) blankPanel(col int) Matrix {
	panel := Shape(p.data[col*p.rows:], p.rows, panelCols)
	if col+panelCols > p.cols {
		clear(panel.Data)
		panel.Cols = p.cols - col
	}
	return panel
}

// Pack sets B to b.
func (p *Packed) Pack(b Matrix) {
	mustFit(b.whole())
	p.resize(b.Rows, b.Cols)
	if !useSIMD {
		Copy(p.plain(), b)
		return
	}
	const strip = 16 // rows read side by side, few enough for the prefetcher
	full := b.Cols &^ (panelCols - 1)
	for row := 0; row < b.Rows; row += strip {
		for col := 0; col < full; col += panelCols {
			packPanelSIMD(&p.data[col*p.rows+row*panelCols], &b.Data[row*b.Stride+col], b.Stride, min(strip, b.Rows-row))
		}
	}
	if full < b.Cols {
		Copy(p.blankPanel(full), b.ColRange(full, b.Cols-full))
	}
}

// PackTransposed sets B to bᵀ.
func (p *Packed) PackTransposed(b Matrix) {
	p.resize(b.Cols, b.Rows)
	if !useSIMD {
		transpose(p.plain(), b)
		return
	}
	for col := 0; col < p.cols; col += panelCols {
		panel := p.blankPanel(col)
		transpose(panel, b.RowRange(col, panel.Cols))
	}
}

// Copy sets dst to src.
func Copy(dst, src Matrix) {
	mustFit(dst.Rows == src.Rows && dst.Cols == src.Cols)
	for i := range dst.Rows {
		copy(dst.Row(i), src.Row(i))
	}
}

// Mul sets c to a·B, plus bias in every row unless bias is nil.
func (p *Packed) Mul(c, a Matrix, bias []float32) {
	mustFit(bias == nil || len(bias) == c.Cols)
	if useSIMD && bias != nil && p.rows > 0 {
		p.multiply(c, a, Matrix{Data: bias}) // with a stride of 0, every row is bias
		return
	}
	for i := range c.Rows {
		row := c.Row(i)
		clear(row[copy(row, bias):])
	}
	p.MulAdd(c, a)
}

// MulAdd adds a·B to c.
func (p *Packed) MulAdd(c, a Matrix) {
	if useSIMD {
		p.multiply(c, a, c)
		return
	}
	gemm(blas.NoTrans, c, a, p.plain())
}

// multiply sets c to start + a·B, a block of B at a time.
func (p *Packed) multiply(c, a, start Matrix) {
	mustFit(a.Cols == p.rows && c.Cols == p.cols && c.Rows == a.Rows && a.whole() && c.whole())
	from := &start
	for k := 0; k < p.rows; k += blockDepth {
		depth := min(blockDepth, p.rows-k)
		for first := 0; first < p.cols; first += blockCols {
			end := min(first+blockCols, p.cols)
			for row := 0; row < a.Rows; {
				rows := nextTile(a.Rows - row)
				for col := first; col < end; {
					panel, cols := &p.data[col*p.rows+k*panelCols], min(panelCols, end-col)
					dst, src, left := c.Data[row*c.Stride+col:], from.Data[row*from.Stride+col:], &a.Data[row*a.Stride+k]
					switch {
					case useAVX512 && end-col >= wideCols:
						cols = wideCols
						wideTile(rows, &dst[0], c.Stride, &src[0], from.Stride, left, a.Stride, panel, panelCols*p.rows, depth)
					case cols == panelCols:
						tile(rows, &dst[0], c.Stride, &src[0], from.Stride, left, a.Stride, panel, 0, depth)
					default:
						narrowTile(rows, cols, dst, c.Stride, src, from.Stride, left, a.Stride, panel, depth)
					}
					col += cols
				}
				row += rows
			}
		}
		from = &c
	}
}

// nextTile is how many of the rows left to take. It avoids ending on under
// four, which are too few sums to keep the multipliers busy.
func nextTile(left int) int {
	if left > tileRows && left < 2*tileRows {
		return (left + 1) / 2
	}
	return min(left, tileRows)
}

func tile(rows int, c *float32, cStride int, start *float32, startStride int, a *float32, aStride int, b *float32, panelStride, depth int) {
	switch rows {
	case 1:
		tile1SIMD(c, cStride, start, startStride, a, aStride, b, panelStride, depth)
	case 2:
		tile2SIMD(c, cStride, start, startStride, a, aStride, b, panelStride, depth)
	case 3:
		tile3SIMD(c, cStride, start, startStride, a, aStride, b, panelStride, depth)
	case 4:
		tile4SIMD(c, cStride, start, startStride, a, aStride, b, panelStride, depth)
	case 5:
		tile5SIMD(c, cStride, start, startStride, a, aStride, b, panelStride, depth)
	default:
		tile6SIMD(c, cStride, start, startStride, a, aStride, b, panelStride, depth)
	}
}

// wideTile is tile for four panels at once.
func wideTile(rows int, c *float32, cStride int, start *float32, startStride int, a *float32, aStride int, b *float32, panelStride, depth int) {
	switch rows {
	case 1:
		tile1AVX512(c, cStride, start, startStride, a, aStride, b, panelStride, depth)
	case 2:
		tile2AVX512(c, cStride, start, startStride, a, aStride, b, panelStride, depth)
	case 3:
		tile3AVX512(c, cStride, start, startStride, a, aStride, b, panelStride, depth)
	case 4:
		tile4AVX512(c, cStride, start, startStride, a, aStride, b, panelStride, depth)
	case 5:
		tile5AVX512(c, cStride, start, startStride, a, aStride, b, panelStride, depth)
	default:
		tile6AVX512(c, cStride, start, startStride, a, aStride, b, panelStride, depth)
	}
}

// narrowTile is tile for the last few columns, by way of a full-width copy.
func narrowTile(rows, cols int, c []float32, cStride int, start []float32, startStride int, a *float32, aStride int, b *float32, depth int) {
	var wide [tileRows * panelCols]float32
	for i := range rows {
		copy(wide[i*panelCols:], start[i*startStride:][:cols])
	}
	tile(rows, &wide[0], panelCols, &wide[0], panelCols, a, aStride, b, 0, depth)
	for i := range rows {
		copy(c[i*cStride:][:cols], wide[i*panelCols:])
	}
}
