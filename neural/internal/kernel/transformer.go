package kernel

import "math"

// Gelu sets dst to x·Φ(x), where Φ is the standard normal distribution, to within 1e-6.
func Gelu(dst, x []float32) {
	mustFit(len(x) == len(dst))
	if useSIMD {
		geluSIMD(dst, x)
		return
	}
	for i, v := range x {
		dst[i] = v * float32(1+math.Erf(float64(v)/math.Sqrt2)) / 2
	}
}

// LayerNorm gives x a mean of 0 and a variance of 1, then multiplies it by gain
// and adds bias. epsilon is added to the variance that it divides by.
func LayerNorm(x, gain, bias []float32, epsilon float32) {
	mustFit(len(gain) == len(x) && len(bias) == len(x))
	centre(x)
	variance := Dot(x, x) / float32(len(x))
	scale := float32(1 / math.Sqrt(float64(variance+epsilon)))
	if useSIMD {
		rescaleSIMD(x, scale, gain, bias)
		return
	}
	for i, v := range x {
		x[i] = v*scale*gain[i] + bias[i]
	}
}

// centre subtracts the mean of x from it.
func centre(x []float32) {
	if useSIMD {
		subtractSIMD(x, sumSIMD(x)/float32(len(x)), 0)
		return
	}
	var sum float32
	for _, v := range x {
		sum += v
	}
	mean := sum / float32(len(x))
	for i := range x {
		x[i] -= mean
	}
}
