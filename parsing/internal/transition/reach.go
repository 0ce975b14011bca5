package transition

import (
	"slices"

	"github.com/beamscope/beamscope/internal/trace"
)

// A Goal answers two questions about one bracket, exactly and without search:
// can it still be built from a state, and can it still be avoided? Both are
// counts, since a unary chain, or punctuation at its edge, can repeat a bracket.
type Goal struct {
	trace.Target
	wanted  []bool // by Label
	exists  bool   // the system has such a label
	only    bool   // and no other that a reduce could use
	unaries int
}

// Goal returns the Goal for a bracket.
func (s *System) Goal(target trace.Target) *Goal {
	g := &Goal{Target: target, wanted: make([]bool, len(s.labels)), unaries: s.maxUnaries}
	for label, name := range s.labels {
		g.wanted[label] = Label(label) != Top && slices.Contains(target.Labels, name)
	}
	g.exists, g.only = slices.Contains(g.wanted, true), !slices.Contains(g.wanted[1:], false)
	return g
}

// Exact reports whether Least is reached. It may not be in a system with no
// other label to build, where Least is only a lower bound.
func (g *Goal) Exact() bool { return !g.only }

// JustBuilt counts the copies, 0 or 1, that the last action completed.
func (g *Goal) JustBuilt(state *State) int {
	node := state.Built()
	return count(node != nil && node.Label != Leaf && !node.Temporary && g.wanted[node.Label] && g.Fits(node.Span()))
}

// Built counts the copies that are complete in a state.
func (g *Goal) Built(state *State) int {
	copies := 0
	for ; int(state.Next()) >= g.Core.End; state = state.Parent {
		copies += g.JustBuilt(state)
	}
	return copies
}

// Most returns the most copies that later actions can add.
func (g *Goal) Most(state *State) int {
	if state.Finished || !g.exists {
		return 0
	}
	s0, next := state.S0, int(state.Next())
	if s0 == nil || !s0.Temporary {
		return g.mostOnceWhole(s0, next, g.unaries-int(state.Unaries))
	}
	// A temporary s0 gets a sibling from one side or the other. Closing it as
	// soon as possible is never worse, since a whole phrase can grow with any label.
	most := 0
	if s0.HeadLeft && state.Next() < state.Length {
		word := Node{Below: s0, Start: s0.End, End: s0.End + 1, Label: Leaf}
		most = g.mostOnceWhole(&word, next+1, g.unaries)
	}
	if s1 := s0.Below; s1 != nil && !s1.Temporary {
		closed := Node{Below: s1.Below, Start: s1.Start, End: s0.End, Label: s0.Label}
		most = max(most, count(g.wanted[s0.Label] && g.Fits(closed.Span()))+g.mostOnceWhole(&closed, next, g.unaries))
	}
	return most
}

// mostOnceWhole is Most where s0 is absent or whole. The best plan builds the
// smallest span that fits, widens it a word or an item at a time, and puts a
// full chain of unaries on each.
func (g *Goal) mostOnceWhole(s0 *Node, next, unariesLeft int) int {
	if next > g.Outer.End || s0 != nil && s0.Label == Top {
		return 0
	}
	perSpan := 1 + g.unaries
	most, item := 0, s0
	if next <= g.Core.Start {
		most = g.unaries + count(g.Core.Len() > 1) + perSpan*(g.Core.Start-max(next, g.Outer.Start))
	} else {
		for int(item.Start) > g.Core.Start {
			item = item.Below
		}
		switch {
		case int(item.Start) < g.Outer.Start || item.Label == Top:
			return 0
		case next < g.Core.End:
			most = perSpan // even a temporary item can close first, and leave the label free
		case item == s0:
			most = unariesLeft
		default:
			most = g.onJoining(item)
		}
		item = item.Below
	}
	most += perSpan * (g.Outer.End - max(next, g.Core.End))
	for ; item != nil && int(item.Start) >= g.Outer.Start; item = item.Below {
		most += g.onJoining(item)
	}
	return most
}

// onJoining returns the most copies made by reducing with item as the left child.
func (g *Goal) onJoining(item *Node) int {
	if item.Label == Top {
		return 0
	}
	return g.unaries + count(!item.Temporary || g.wanted[item.Label])
}

// Least returns the fewest copies that later actions must add. Only temporary
// nodes force any: each is a promise to build a phrase with its label.
func (g *Goal) Least(state *State) int {
	s0, next, length := state.S0, int(state.Next()), int(state.Length)
	if s0 == nil || !s0.Temporary {
		return g.leastOnceWhole(s0, next, length)
	}
	least := length
	if s0.HeadLeft && next < length {
		least = g.leastOnceWhole(s0, next+1, length)
	}
	if s1 := s0.Below; s1 != nil && !s1.Temporary {
		endFits := g.Core.End <= next && next <= g.Outer.End
		least = min(least, count(endFits && g.trapped(s0, s1))+g.leastOnceWhole(s1, next, length))
	}
	return least
}

// leastOnceWhole is Least for the items from item down, once whatever is above
// them is a whole phrase that ends at next.
func (g *Goal) leastOnceWhole(item *Node, next, length int) int {
	if next < g.Core.End || g.Outer.End < length {
		return 0 // all can close at once, before the bracket's end or after it
	}
	least := 0
	for ; item != nil; item = item.Below {
		least += count(item.Temporary && g.trapped(item, item))
	}
	return least
}

// trapped reports whether a temporary node that must take in everything down to
// the item nearest starts as the bracket does, however many more it takes.
func (g *Goal) trapped(temporary, nearest *Node) bool {
	furthest := nearest
	for furthest.Below != nil && !furthest.Below.Temporary {
		furthest = furthest.Below
	}
	return g.wanted[temporary.Label] && int(nearest.Start) <= g.Core.Start && int(furthest.Start) >= g.Outer.Start
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
