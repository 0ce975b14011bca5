package optimize

import (
	"math"

	"github.com/beamscope/beamscope/neural/internal/kernel"
	"github.com/beamscope/beamscope/neural/internal/param"
)

// NewAdam returns Adam (Kingma and Ba 2015). schedule gives the learning rate
// of each update, counted from 0, and is asked once for each.
func NewAdam(params param.Set, beta1, beta2 float64, schedule func(update int) float64) *Optimizer {
	return newOptimizer(params, &adam{beta1: beta1, beta2: beta2, schedule: schedule})
}

const adamEpsilon = 1e-8

type adam struct {
	beta1, beta2 float64
	schedule     func(update int) float64
	rates        []float64 // so far, corrected for the averages' start at zero
	zeros        []float32
}

func (a *adam) rate(update int) float64 {
	for n := len(a.rates); n <= update; n++ {
		t := float64(n + 1)
		a.rates = append(a.rates, a.schedule(n)*math.Sqrt(1-math.Pow(a.beta2, t))/(1-math.Pow(a.beta1, t)))
	}
	return a.rates[update]
}

func (a *adam) apply(w, grad, mean, square []float32, gain float32, n int) {
	kernel.Adam(w, grad, mean, square, kernel.AdamStep{
		Gain: gain, Beta1: float32(a.beta1), Beta2: float32(a.beta2), Rate: float32(a.rate(n)), Epsilon: adamEpsilon,
	})
}

// coast uses the fact that with no gradient, and leaving epsilon aside, each
// step is the one before it times β₁/√β₂.
func (a *adam) coast(w, mean, square []float32, from, to int) {
	ratio := a.beta1 / math.Sqrt(a.beta2)
	var distance float64
	for n, share := from, ratio; n < to && share > 1e-5; n, share = n+1, share*ratio {
		distance += share * a.rate(n)
	}
	if len(a.zeros) < len(w) {
		a.zeros = make([]float32, len(w))
	}
	none, missed := a.zeros[:len(w)], float64(to-from)
	move := kernel.AdamStep{Beta1: 1, Beta2: 1, Rate: float32(distance), Epsilon: adamEpsilon}
	decay := kernel.AdamStep{Beta1: float32(math.Pow(a.beta1, missed)), Beta2: float32(math.Pow(a.beta2, missed)), Epsilon: adamEpsilon}
	kernel.Adam(w, none, mean, square, move)
	kernel.Adam(w, none, mean, square, decay)
}
