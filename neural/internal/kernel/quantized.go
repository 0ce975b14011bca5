package kernel

import (
	"math"
	"slices"
	"unsafe"
)

// An 8-bit product takes its depth a span at a time. Each span of a row, and of a column, has a scale of
// its own, so that a transformer's few huge channels coarsen only their neighbours.
const (
	spanSize = 128
	steps    = spanSize / 4 // step s takes elements s, s+steps, s+2·steps and s+3·steps

	// AVX2 adds up the products of half a step, over so many steps, in 16 bits. That is exact if those
	// eight weights of either sign come to at most 128, and rounding can add 4 to the limit.
	narrowSteps = 4
	weightLimit = 124

	// Adding this to a small float32 rounds it, and leaves the whole number in the lowest bits.
	rounder = 3 << 22
)

// An inputSpan stands for the numbers scale·(value + offset). The assembly knows its layout.
type inputSpan struct {
	values [steps][4]uint8
	offset int32
	scale  float32
}

// A weightSpan stands for the numbers scale·value, in a panel's columns. The assembly knows its layout.
type weightSpan struct {
	values [steps][panelCols][4]int8
	sums   [panelCols]int32
	scales [panelCols]float32
}

// QuantizedIsFast reports whether this processor has assembly for [Quantized], whose plain Go is slower than floats.
func QuantizedIsFast() bool { return useSIMD && hasByteProducts }

func spansIn(depth int) int { return (depth + spanSize - 1) / spanSize }

// spanOf returns a span of a row, in spare and padded with zeros if the row ends early.
func spanOf(row []float32, span int, spare *[spanSize]float32) *[spanSize]float32 {
	if row = row[span*spanSize:]; len(row) >= spanSize {
		return (*[spanSize]float32)(row)
	}
	clear(spare[copy(spare[:], row):])
	return spare
}

// Quantized is like [Packed], with B rounded to 8 bits. The sums of its products are
// whole numbers and exact, and every path gives the same bits, the plain Go among them.
type Quantized struct {
	rows, cols int
	spans      []weightSpan // panel after panel
}

// QuantizedBytes is how much memory a B of this shape takes.
func QuantizedBytes(rows, cols int) int {
	return spansIn(rows) * ((cols + panelCols - 1) / panelCols) * int(unsafe.Sizeof(weightSpan{}))
}

// QuantizeTransposed makes bᵀ the B of a product, in QuantizedBytes of zeroed and aligned memory.
func QuantizeTransposed(memory []byte, b Matrix) *Quantized {
	mustFit(len(memory) == QuantizedBytes(b.Cols, b.Rows))
	q := &Quantized{b.Cols, b.Rows, unsafe.Slice((*weightSpan)(unsafe.Pointer(&memory[0])), len(memory)/int(unsafe.Sizeof(weightSpan{})))}
	var spare [spanSize]float32
	for col := range q.cols {
		panel := q.panel(col)
		for span := range panel {
			panel[span].set(col%panelCols, spanOf(b.Row(col), span, &spare))
		}
	}
	return q
}

// Quantize makes b the B of a product, or returns nil if floats would be as fast.
func Quantize(b Matrix) *Quantized {
	if !QuantizedIsFast() || b.Rows%spanSize != 0 || b.Cols%panelCols != 0 {
		return nil
	}
	transposed := NewMatrix(b.Cols, b.Rows)
	transpose(transposed, b)
	return QuantizeTransposed(make([]byte, QuantizedBytes(b.Rows, b.Cols)), transposed)
}

func (q *Quantized) panel(col int) []weightSpan {
	spans := spansIn(q.rows)
	return q.spans[col/panelCols*spans:][:spans]
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// set rounds one column. Here and below, float32() keeps a compiler from fusing a product with a sum.
func (w *weightSpan) set(col int, x *[spanSize]float32) {
	twice := float32(1e-20) // the most that eight weights of one sign come to, doubled
	for _, half := range [...]int{0, 2 * steps} {
		for first := half; first < half+steps; first += narrowSteps {
			var sum, size float32
			for k := first; k < first+narrowSteps; k++ {
				sum, size = sum+(x[k]+x[k+steps]), size+(abs(x[k])+abs(x[k+steps]))
			}
			twice = max(twice, size+abs(sum))
		}
	}
	gain, sum := 2*weightLimit/twice, int32(0)
	round := func(x float32) int8 { return int8(math.Float32bits(float32(x*gain) + rounder)) }
	for s := range steps {
		a, b, c, d := round(x[s]), round(x[s+steps]), round(x[s+2*steps]), round(x[s+3*steps])
		w.values[s][col] = [4]int8{a, b, c, d}
		sum += int32(a) + int32(b) + int32(c) + int32(d)
	}
	w.sums[col], w.scales[col] = sum, 1/gain
}

// QuantizedRows is the left-hand matrix A of an 8-bit product. The zero value is ready for use.
type QuantizedRows struct {
	rows, cols int
	spans      []inputSpan // a tile's rows side by side, span after span, and then the next tile's
	shifted    []float32
}

// Set rounds each row of a on its own, after adding shift to it unless that is nil.
func (q *QuantizedRows) Set(a Matrix, shift []float32) {
	spans := spansIn(a.Cols)
	size := (a.Rows + tileRows) * spans
	q.rows, q.cols, q.spans = a.Rows, a.Cols, slices.Grow(q.spans[:0], size)[:size]
	var spare [spanSize]float32
	for i := range a.Rows {
		row := a.Row(i)
		if shift != nil {
			q.shifted = append(q.shifted[:0], row...)
			Add(q.shifted, shift)
			row = q.shifted
		}
		tile := q.spans[(i-i%tileRows)*spans:]
		for span := range spans {
			tile[span*tileRows+i%tileRows].set(spanOf(row, span, &spare))
		}
	}
}

// set spreads the values from 0 to 255 over the range of x and 0.
func (in *inputSpan) set(x *[spanSize]float32) {
	var low, high float32
	if useSIMD {
		low, high = minSIMD(x[:]), maxSIMD(x[:])
	} else {
		low, high = slices.Min(x[:]), slices.Max(x[:])
	}
	low = min(low, 0)
	gain := 254 / (max(high, 1e-20) - low) // each end may be rounded outwards
	shift := rounder - float32(low*gain)
	in.offset, in.scale = int32(rounder-shift), 1/gain
	if useSIMD {
		quantizeSIMD(x[:steps], x[steps:], x[2*steps:], x[3*steps:], in.values[:], gain, shift)
		return
	}
	for k, v := range x {
		in.values[k%steps][k/steps] = uint8(math.Float32bits(float32(v*gain) + shift))
	}
}

// Mul sets c to a·B, plus bias in every row.
func (q *Quantized) Mul(c Matrix, a *QuantizedRows, bias []float32) {
	mustFit(a.cols == q.rows && c.Cols == q.cols && c.Rows == a.rows && len(bias) == c.Cols && c.whole())
	spans := spansIn(q.rows)
	for col, cols := 0, 0; col < q.cols; col += cols {
		tiles, panel := &byteTiles, q.panel(col)
		if cols = min(panelCols, q.cols-col); useVNNI && q.cols-col >= wideCols {
			tiles, cols = &wideByteTiles, wideCols
		}
		for row := 0; row < a.rows; row += tileRows {
			rows, left := min(tileRows, a.rows-row), a.spans[row*spans:]
			if cols < panelCols || !QuantizedIsFast() {
				plainByteTile(c.view(row, col, rows, cols), bias[col:], left, panel)
				continue
			}
			// Each tile fetches a quarter of the next columns' weights, so that memory and arithmetic overlap.
			ahead := cols / panelCols * spans * int(unsafe.Sizeof(panel[0])) * (4 + min(row/tileRows, 3)) / 4
			tiles[rows-1](&c.Data[row*c.Stride+col], c.Stride, &bias[col], &left[0].values[0][0], &panel[0].values[0][0][0], spans, ahead)
		}
	}
}

// The assembly for each number of rows: for one panel, and for four.
var (
	byteTiles     = [...]byteTile{bytes1SIMD, bytes2SIMD, bytes3SIMD, bytes4SIMD, bytes5SIMD, bytes6SIMD}
	wideByteTiles = [...]byteTile{bytes1VNNI, bytes2VNNI, bytes3VNNI, bytes4VNNI, bytes5VNNI, bytes6VNNI}
)

type byteTile func(c *float32, cStride int, bias *float32, a *uint8, b *int8, spans, ahead int)

func plainByteTile(c Matrix, bias []float32, a []inputSpan, b []weightSpan) {
	for i := range c.Rows {
		row := c.Row(i)
		copy(row, bias)
		for span := range b {
			in, w := &a[span*tileRows+i], &b[span]
			for j := range row {
				sum := in.offset * w.sums[j]
				for s := range steps {
					x, y := &in.values[s], &w.values[s][j]
					sum += int32(x[0])*int32(y[0]) + int32(x[1])*int32(y[1]) + int32(x[2])*int32(y[2]) + int32(x[3])*int32(y[3])
				}
				row[j] += float32(float32(sum) * in.scale * w.scales[j])
			}
		}
	}
}
