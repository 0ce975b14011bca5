package transition

import (
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
)

// A Goal is a bracket that a user asks about, in one system's labels. Questions
// about it are counts, since a unary chain, or punctuation at its edge, can repeat a bracket.
type Goal struct {
	contract.Target
	wanted []bool // by Label
	// Known is true if the system has such a label, and Avoidable if it has another besides TOP.
	Known, Avoidable bool

	// Made is set if the goal is an arc, and reports whether the last action made it.
	Made func(*State) bool
	// Unwanted has Made also count an arc that may only turn out to be the goal.
	Unwanted bool
}

// Bounds hold the fewest and the most copies of a bracket over all ways to finish.
type Bounds struct {
	Least, Most int
	Exact       bool // some way gives Least, and some gives Most
}

// Goal implements System.
func (v *Inventory) Goal(target contract.Target) *Goal {
	wanted := make([]bool, len(v.Labels))
	for label, name := range v.Labels {
		wanted[label] = Label(label) != Top && slices.Contains(target.Labels, name)
	}
	return &Goal{Target: target, wanted: wanted, Known: slices.Contains(wanted, true), Avoidable: slices.Contains(wanted[1:], false)}
}

// Wants reports whether a node has the goal's label.
func (g *Goal) Wants(node *Node) bool { return node.Label != Leaf && g.wanted[node.Label] }

// StartsWell reports whether a node starts where the bracket may.
func (g *Goal) StartsWell(node *Node) bool {
	return g.Outer.Start <= int(node.Start) && int(node.Start) <= g.Core.Start
}

// JustBuilt counts the copies, 0 or 1, that the last action completed.
func (g *Goal) JustBuilt(state *State) int {
	if g.Made != nil {
		return Count(g.Made(state))
	}
	node := state.Built()
	return Count(node != nil && !node.Partial && g.Wants(node) && g.Fits(node.Span()))
}

// Built counts the copies that are complete in a state.
func (g *Goal) Built(state *State) int {
	copies := 0
	for ; int(state.Next()) >= g.Core.End; state = state.Parent {
		copies += g.JustBuilt(state)
	}
	return copies
}

// MostInQueue returns the most copies that can start in a queue that still holds
// the goal's core, and end with that core. Each span takes a phrase and a chain of unaries.
func (g *Goal) MostInQueue(next, maxUnaries int) int {
	earlierStarts := g.Core.Start - max(next, g.Outer.Start)
	return maxUnaries + Count(g.Core.Len() > 1) + earlierStarts*(1+maxUnaries)
}

// MostByGrowing returns the most copies that one more word at a time adds, once the core is built.
func (g *Goal) MostByGrowing(next, maxUnaries int) int {
	return (g.Outer.End - max(next, g.Core.End)) * (1 + maxUnaries)
}

// Count returns 1 if a condition holds, and otherwise 0.
func Count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
