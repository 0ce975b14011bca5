package kernel

import "math"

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
