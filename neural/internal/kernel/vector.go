package kernel

import (
	"math"
)

// Add adds x to dst.
func Add(dst, x []float32) {
	mustFit(len(x) == len(dst))
	if useSIMD {
		addSIMD(dst, x)
		return
	}
	for i, v := range x {
		dst[i] += v
	}
}

// Axpy adds a·x to dst.
func Axpy(dst []float32, a float32, x []float32) {
	mustFit(len(x) == len(dst))
	if useSIMD {
		axpySIMD(dst, a, x)
		return
	}
	for i, v := range x {
		dst[i] += a * v
	}
}

// Scale multiplies x by a.
func Scale(x []float32, a float32) {
	if useSIMD {
		scaleSIMD(x, a)
		return
	}
	for i := range x {
		x[i] *= a
	}
}

// Dot returns x·y.
func Dot(x, y []float32) float32 {
	mustFit(len(x) == len(y))
	if useSIMD {
		return dotSIMD(x, y)
	}
	var sum float32
	for i, v := range x {
		sum += v * y[i]
	}
	return sum
}

// SumRows adds table[o:o+len(dst)] to dst for each offset o in turn. Both
// paths give the same bits.
func SumRows(dst, table []float32, offsets []int32) {
	done := 0
	if useSIMD && len(offsets) > 0 {
		var furthest uint32 // a negative offset is further than any table reaches
		for _, o := range offsets {
			furthest = max(furthest, uint32(o))
		}
		mustFit(int32(furthest) >= 0 && int(furthest) <= len(table)-len(dst))
		done = len(dst) &^ 7
		sumRowsSIMD(dst[:done], table, offsets)
	}
	if rest := dst[done:]; len(rest) > 0 {
		for _, o := range offsets {
			for i, v := range table[int(o)+done:][:len(rest)] {
				rest[i] += v
			}
		}
	}
}

// Dropout zeroes each element of x with probability rate, and scales up the
// others to keep the mean. The choice depends only on seed and the element's
// index, so the same call on the gradient is the backward pass.
func Dropout(x []float32, rate float32, seed uint32) {
	if rate == 0 {
		return
	}
	threshold, gain := uint32(rate*(1<<24)), 1/(1-rate)
	if useSIMD {
		dropoutSIMD(x, seed, threshold, gain)
		return
	}
	for i := range x {
		if scramble(seed+uint32(i))>>8 < threshold {
			x[i] = 0
		} else {
			x[i] *= gain
		}
	}
}

// scramble makes the high bits of a counter look random, as MurmurHash3's finalizer does.
func scramble(x uint32) uint32 {
	x = (x ^ x>>16) * 0x85ebca6b
	return (x ^ x>>13) * 0xc2b2ae35
}

// AdamStep holds the coefficients of one call to [Adam].
type AdamStep struct {
	Gain         float32 // multiplies the gradient first
	Beta1, Beta2 float32
	Rate         float32 // with any correction for bias already in it
	Epsilon      float32
}

// Adam updates the running mean and mean square of the gradient, and moves w
// by −Rate·mean/(√square + Epsilon). Values on their way to the denormal
// numbers become 0.
func Adam(w, grad, mean, square []float32, s AdamStep) {
	mustFit(len(grad) == len(w) && len(mean) == len(w) && len(square) == len(w))
	if useSIMD {
		adamSIMD(w, grad, mean, square, s.Gain, s.Beta1, s.Beta2, s.Rate, s.Epsilon)
		return
	}
	for i := range w {
		g := flush(grad[i]*s.Gain, 1e-15)
		mean[i] = flush(s.Beta1*mean[i]+(1-s.Beta1)*g, 1e-30)
		square[i] = flush(s.Beta2*square[i]+(1-s.Beta2)*g*g, 1e-30)
		w[i] -= s.Rate * mean[i] / (float32(math.Sqrt(float64(square[i]))) + s.Epsilon)
	}
}

func flush(x, floor float32) float32 {
	if x > floor || x < -floor {
		return x
	}
	return 0
}
