package kernel

import (
	"math"
	"slices"
)

// Relu sets dst to max(x, 0). Here and in the other activations, dst may be x.
func Relu(dst, x []float32) {
	mustFit(len(x) == len(dst))
	if useSIMD {
		reluSIMD(dst, x)
		return
	}
	for i, v := range x {
		dst[i] = max(v, 0)
	}
}

// ReluBackward zeroes grad wherever y, the output of [Relu], is not positive.
func ReluBackward(grad, y []float32) {
	mustFit(len(y) == len(grad))
	if useSIMD {
		reluBackwardSIMD(grad, y)
		return
	}
	for i, v := range y {
		if v <= 0 {
			grad[i] = 0
		}
	}
}

// Tanh sets dst to tanh x, to within 1e-6.
func Tanh(dst, x []float32) {
	mustFit(len(x) == len(dst))
	if useSIMD {
		tanhSIMD(dst, x)
		return
	}
	for i, v := range x {
		dst[i] = tanh(v)
	}
}

// Sigmoid sets dst to 1/(1 + exp −x), to within 1e-6.
func Sigmoid(dst, x []float32) {
	mustFit(len(x) == len(dst))
	if useSIMD {
		sigmoidSIMD(dst, x)
		return
	}
	for i, v := range x {
		dst[i] = sigmoid(v)
	}
}

// Exp sets dst to exp x, and is meant for log-probabilities. It stops growing
// at x = 88, and gives 0 for x ≤ −46 (about 1e-20), so that no gradient sinks
// into the denormal numbers, on which many processors are very slow.
func Exp(dst, x []float32) {
	mustFit(len(x) == len(dst))
	if useSIMD {
		expSIMD(dst, x)
		return
	}
	for i, v := range x {
		dst[i] = exp(v)
	}
}

// LogSoftmax turns scores into log-probabilities, in place.
func LogSoftmax(x []float32) {
	if len(x) == 0 {
		return
	}
	if useSIMD {
		top := maxSIMD(x)
		subtractSIMD(x, top, float32(math.Log(float64(sumExpSIMD(x, top)))))
		return
	}
	top, sum := slices.Max(x), 0.0
	for _, v := range x {
		sum += float64(exp(v - top))
	}
	logSum := float32(math.Log(sum))
	for i, v := range x {
		x[i] = v - top - logSum
	}
}

func tanh(x float32) float32 { return float32(math.Tanh(float64(x))) }

func sigmoid(x float32) float32 { return 0.5 + 0.5*tanh(0.5*x) }

func exp(x float32) float32 {
	if x <= -46 {
		return 0
	}
	return float32(math.Exp(float64(min(x, 88))))
}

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
