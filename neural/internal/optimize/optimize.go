// Package optimize moves weights down their gradients.
//
// An update costs nothing for the rows of a sparse table that its batch left
// alone. Such a row is behind, and makes up its missed updates in one step
// when it is next needed, so the result is that of updating every row each time.
package optimize

import (
	"slices"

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

// Update makes one update with the gradient times gain.
func (o *Optimizer) Update(g *param.Gradient, gain float32) {
	for i, p := range o.params {
		for _, row := range g.Touched(p) {
			o.CatchUp(p, row)
			o.rowUpdates[i][row]++
		}
	}
	g.Spans(func(i, start int, grad []float32) {
		end := start + len(grad)
		o.rule.apply(o.params[i].Data[start:end], grad, o.first[i].Data[start:end], o.second[i].Data[start:end], gain, o.updates)
	})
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
