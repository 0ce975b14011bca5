package confidence

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A Regression gives a bracket the chance σ(weights · features).
type Regression struct {
	names   []string
	weights []float64
}

// NewRegression returns the regression over some opinions that has the given weights, by name.
// If those are for other opinions, or are nil, it returns a rough guess and false.
func NewRegression(opinions []string, weights map[string]float64) (r Regression, known bool) {
	r.names = featureNames(opinions)
	for _, name := range r.names {
		weight, ok := weights[name]
		if !ok || len(weights) != len(r.names) {
			return guess(opinions), false
		}
		r.weights = append(r.weights, weight)
	}
	return r, true
}

// guess averages the opinions' log odds, and shrinks them, since parsers are too sure of themselves.
func guess(opinions []string) Regression {
	const shrink = 0.6
	r := Regression{names: featureNames(opinions)}
	r.weights = make([]float64, len(r.names))
	for i, name := range r.names {
		if strings.HasSuffix(name, oddsSuffix) {
			r.weights[i] = shrink / float64(len(opinions))
		}
	}
	return r
}

// Weights returns the weights by name, rounded for storing.
func (r Regression) Weights() map[string]float64 {
	weights := map[string]float64{}
	for i, name := range r.names {
		weights[name] = round(r.weights[i])
	}
	return weights
}

// Chance returns the chance that a bracket is right, to four places.
func (r Regression) Chance(e Evidence) float64 { return round(r.chance(e)) }

func (r Regression) chance(e Evidence) float64 {
	return 1 / (1 + math.Exp(-floats.Dot(r.weights, e.features)))
}

func round(x float64) float64 { return math.Round(x*1e4) / 1e4 }

// Fit returns the regression that makes some cases likeliest, by Newton's method.
// A weak pull towards the guess keeps the weights finite where nearly every bracket is right.
func Fit(opinions []string, cases []Case) (Regression, error) {
	const pull, mostSteps, longestStep, settled = 0.5, 100, 1.0, 1e-7
	r := guess(opinions)
	prior, n := slices.Clone(r.weights), len(r.weights)
	for range mostSteps {
		gradient, curvature := make([]float64, n), mat.NewSymDense(n, nil)
		for i := range n {
			gradient[i] = pull * (prior[i] - r.weights[i])
			curvature.SetSym(i, i, pull)
		}
		for _, c := range cases {
			p := r.chance(c.Evidence)
			floats.AddScaled(gradient, c.outcome()-p, c.features)
			curvature.SymRankOne(curvature, p*(1-p), mat.NewVecDense(n, c.features))
		}
		var step mat.VecDense
		if err := step.SolveVec(curvature, mat.NewVecDense(n, gradient)); err != nil {
			return r, fmt.Errorf("fitting the confidences: %w", err)
		}
		length := step.Norm(2)
		if length < settled {
			break
		}
		floats.AddScaled(r.weights, min(1, longestStep/length), step.RawVector().Data)
	}
	return r, nil
}

func (c Case) outcome() float64 {
	if c.Right {
		return 1
	}
	return 0
}
