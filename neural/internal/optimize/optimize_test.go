package optimize

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/beamscope/beamscope/neural/internal/param"
)

func schedule(update int) float64 { return 0.01 / float64(1+update/50) }

// The rules as their papers write them, for one weight in float64.
var rules = map[string]struct {
	optimizer func(param.Set) *Optimizer
	step      func(g float64, first, second *float64, update int) float64
}{
	"Adam": {
		func(s param.Set) *Optimizer { return NewAdam(s, 0.9, 0.98, schedule) },
		func(g float64, m, v *float64, update int) float64 {
			*m, *v = 0.9**m+0.1*g, 0.98**v+0.02*g*g
			t := float64(update + 1)
			return schedule(update) * *m / (1 - math.Pow(0.9, t)) / (math.Sqrt(*v/(1-math.Pow(0.98, t))) + 1e-8)
		},
	},
	"Adadelta": {
		func(s param.Set) *Optimizer { return NewAdadelta(s, 0.95, 1e-6) },
		func(g float64, gradSquare, stepSquare *float64, _ int) float64 {
			*gradSquare = 0.95**gradSquare + 0.05*g*g
			step := g * math.Sqrt(*stepSquare+1e-6) / math.Sqrt(*gradSquare+1e-6)
			*stepSquare = 0.95**stepSquare + 0.05*step*step
			return step
		},
	},
}

// Row r has a gradient once in 3ʳ updates, so the last rows fall far behind.
func TestSkippedRowsEndWhereTheTextbookRulePutsThem(t *testing.T) {
	const rows, gain = 7, 0.5
	for name, rule := range rules {
		var set param.Set
		set.Dense("dense", rows, 1, param.Uniform(0))
		set.Table("table", rows, 1, param.Uniform(0))
		rng := rand.New(rand.NewPCG(1, 0))
		set.Randomize(rng)
		optimizer, gradient := rule.optimizer(set), param.NewGradient(set)
		var want, first, second [rows]float64
		for update := range 400 {
			for row := range rows {
				var g float64
				if rng.Float64() < math.Pow(3, -float64(row)) {
					g = rng.NormFloat64()
					gradient.Row(set[0], row)[0], gradient.Row(set[1], row)[0] = float32(g), float32(g)
				}
				want[row] -= rule.step(gain*g, &first[row], &second[row], update)
			}
			optimizer.Update(gradient, gain)
			gradient.Clear()
		}
		optimizer.Settle()
		for _, p := range set {
			for row, got := range p.Data {
				if !(math.Abs(float64(got)-want[row]) < 1e-5) {
					t.Errorf("%s, %s row %d: got %v, want %v", name, p.Name, row, got, want[row])
				}
			}
		}
	}
}
