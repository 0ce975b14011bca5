package optimize

import (
	"math"

	"github.com/beamscope/beamscope/neural/internal/param"
)

// NewAdadelta returns Adadelta (Zeiler 2012), which needs no learning rate.
func NewAdadelta(params param.Set, rho, epsilon float32) *Optimizer {
	return newOptimizer(params, adadelta{rho, epsilon})
}

// adadelta averages the squares of the gradients and of its own steps.
type adadelta struct{ rho, epsilon float32 }

func (a adadelta) apply(w, grad, gradSquare, stepSquare []float32, gain float32, _ int) {
	for i, g := range grad {
		g *= gain
		gradSquare[i] = flush(a.rho*gradSquare[i] + (1-a.rho)*g*g)
		step := g * float32(math.Sqrt(float64((stepSquare[i]+a.epsilon)/(gradSquare[i]+a.epsilon))))
		stepSquare[i] = flush(a.rho*stepSquare[i] + (1-a.rho)*step*step)
		w[i] -= step
	}
}

// coast only ages the averages, since a step is a multiple of its gradient.
func (a adadelta) coast(_, gradSquare, stepSquare []float32, from, to int) {
	decay := float32(math.Pow(float64(a.rho), float64(to-from)))
	for i := range gradSquare {
		gradSquare[i], stepSquare[i] = flush(decay*gradSquare[i]), flush(decay*stepSquare[i])
	}
}

// flush keeps an average out of the slow denormal numbers.
func flush(square float32) float32 {
	if square < 1e-30 {
		return 0
	}
	return square
}
