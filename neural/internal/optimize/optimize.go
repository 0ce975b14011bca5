// Package optimize moves weights down their gradients.
//
// An update costs nothing for the rows of a sparse table that its batch left
// alone. Such a row is behind, and makes up its missed updates in one step
// when it is next needed, so the result is that of updating every row each time.
package optimize

import (
	"math"
	"slices"

	"github.com/beamscope/beamscope/neural/internal/kernel"
	"github.com/beamscope/beamscope/neural/internal/param"
)

// rule is what distinguishes one optimiser from another. Each keeps two
// running averages for every weight.
type rule interface {
	// apply makes update number n, counted from 0.
	apply(w, grad, first, second []float32, gain float32, n int)
	// coast makes the updates from one number up to another, with no gradient.
	coast(w, first, second []float32, from, to int)
}

// Optimizer updates one set of weights.
type Optimizer struct {
	rule          rule
	params        param.Set
	first, second param.Set
	updates       int
	rowUpdates    [][]int // how many updates each row of each sparse table has had
	position      map[*param.Param]int
	before        []float32 // the added weights, during an update
}

func newOptimizer(params param.Set, r rule) *Optimizer {
	o := &Optimizer{
		rule: r, params: params, first: params.Zeros("first."), second: params.Zeros("second."),
		rowUpdates: make([][]int, len(params)), position: map[*param.Param]int{},
	}
	for i, p := range params {
		o.position[p] = i
		if p.Sparse {
			o.rowUpdates[i] = make([]int, p.Rows)
		}
	}
	return o
}

// Updates is the number of updates so far.
func (o *Optimizer) Updates() int { return o.updates }

// haste is how many times further than the others a weight moves that was added to a trained
// network. It has all to learn, at a rate that is set low to spare the rest.
const haste = 30

// Update makes one update with the gradient times gain.
func (o *Optimizer) Update(g *param.Gradient, gain float32) {
	o.before = o.before[:0]
	for i, p := range o.params {
		for _, row := range g.Touched(p) {
			o.CatchUp(p, row)
			o.rowUpdates[i][row]++
		}
		for _, at := range p.Added {
			o.before = append(o.before, p.Data[at])
		}
	}
	g.Spans(func(i, start int, grad []float32) {
		end := start + len(grad)
		o.rule.apply(o.params[i].Data[start:end], grad, o.first[i].Data[start:end], o.second[i].Data[start:end], gain, o.updates)
	})
	before := o.before
	for _, p := range o.params {
		for i, at := range p.Added {
			p.Data[at] = before[i] + haste*(p.Data[at]-before[i])
		}
		before = before[len(p.Added):]
	}
	o.updates++
}

// CatchUp brings one row of a sparse table up to date. Call it before a
// forward pass reads the row.
func (o *Optimizer) CatchUp(table *param.Param, row int) {
	i := o.position[table]
	if from := o.rowUpdates[i][row]; from < o.updates {
		o.rule.coast(table.Row(row), o.first[i].Row(row), o.second[i].Row(row), from, o.updates)
		o.rowUpdates[i][row] = o.updates
	}
}

// Settle brings every row up to date. Call it before saving weights or state.
func (o *Optimizer) Settle() {
	for i, p := range o.params {
		for row := range o.rowUpdates[i] {
			o.CatchUp(p, row)
		}
	}
}

// State is the running averages, for a checkpoint to save and load.
func (o *Optimizer) State() param.Set {
	return slices.Concat(o.first, o.second)
}

// Resume declares that the weights and State are as they were when settled
// after so many updates.
func (o *Optimizer) Resume(updates int) {
	o.updates = updates
	for _, rows := range o.rowUpdates {
		for row := range rows {
			rows[row] = updates
		}
	}
}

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
