package shiftreduce

import "github.com/beamscope/beamscope/parsing/internal/transition"

// Remaining implements transition.System, exactly and without search. Only in a
// system with no other label to build may Least fall short.
func (s *System) Remaining(state *transition.State, goal *transition.Goal) transition.Bounds {
	r := reach{goal, s.MaxUnaries}
	return transition.Bounds{Least: r.least(state), Most: r.most(state), Exact: goal.Avoidable}
}

type reach struct {
	*transition.Goal
	unaries int
}

func (r reach) most(state *transition.State) int {
	if state.Finished || !r.Known {
		return 0
	}
	s0, next := state.S0, int(state.Next())
	if s0 == nil || !s0.Partial {
		return r.mostOnceWhole(s0, next)
	}
	// A temporary s0 gets a sibling from one side or the other. Closing it as
	// soon as possible is never worse, since a whole phrase can grow with any label.
	most := 0
	if s0.HeadLeft && !state.QueueEmpty() {
		word := transition.Node{Below: s0, Start: s0.End, End: s0.End + 1, Label: transition.Leaf}
		most = r.mostOnceWhole(&word, next+1)
	}
	if s1 := s0.Below; s1 != nil && !s1.Partial {
		closed := transition.Node{Below: s1.Below, Start: s1.Start, End: s0.End, Label: s0.Label}
		itself := transition.Count(r.Wants(s0) && r.Fits(closed.Span()))
		most = max(most, itself+r.mostOnceWhole(&closed, next))
	}
	return most
}

// mostOnceWhole is most where s0 is absent or whole. The best plan builds the
// smallest span that fits, widens it a word or an item at a time, and puts a
// full chain of unaries on each.
func (r reach) mostOnceWhole(s0 *transition.Node, next int) int {
	if next > r.Outer.End || s0 != nil && s0.Label == transition.Top {
		return 0
	}
	most, item := 0, s0
	if next <= r.Core.Start {
		most = r.MostInQueue(next, r.unaries)
	} else {
		for int(item.Start) > r.Core.Start {
			item = item.Below
		}
		switch {
		case !r.StartsWell(item) || item.Label == transition.Top:
			return 0
		case next < r.Core.End:
			most = 1 + r.unaries // even a temporary item can close first, and leave the label free
		case item == s0:
			most = r.unaries - int(s0.Unaries)
		default:
			most = r.onJoining(item)
		}
		item = item.Below
	}
	most += r.MostByGrowing(next, r.unaries)
	for ; item != nil && r.StartsWell(item); item = item.Below {
		most += r.onJoining(item)
	}
	return most
}

// onJoining returns the most copies made by reducing with item as the left child.
func (r reach) onJoining(item *transition.Node) int {
	if item.Label == transition.Top {
		return 0
	}
	return r.unaries + transition.Count(!item.Partial || r.Wants(item))
}

// least returns the fewest copies that later actions must add. Only temporary
// nodes force any: each is a promise to build a phrase with its label.
func (r reach) least(state *transition.State) int {
	s0, next, length := state.S0, int(state.Next()), int(state.Length)
	if s0 == nil || !s0.Partial {
		return r.leastOnceWhole(s0, next, length)
	}
	least := length
	if s0.HeadLeft && next < length {
		least = r.leastOnceWhole(s0, next+1, length)
	}
	if s1 := s0.Below; s1 != nil && !s1.Partial {
		endFits := r.Core.End <= next && next <= r.Outer.End
		least = min(least, transition.Count(endFits && r.trapped(s0, s1))+r.leastOnceWhole(s1, next, length))
	}
	return least
}

// leastOnceWhole is least for the items from item down, once whatever is above
// them is a whole phrase that ends at next.
func (r reach) leastOnceWhole(item *transition.Node, next, length int) int {
	if next < r.Core.End || r.Outer.End < length {
		return 0 // all can close at once, before the bracket's end or after it
	}
	least := 0
	for ; item != nil; item = item.Below {
		least += transition.Count(item.Partial && r.trapped(item, item))
	}
	return least
}

// trapped reports whether a temporary node that must take in everything down to
// the item nearest starts as the bracket does, however many more it takes.
func (r reach) trapped(temporary, nearest *transition.Node) bool {
	furthest := nearest
	for furthest.Below != nil && !furthest.Below.Partial {
		furthest = furthest.Below
	}
	return r.Wants(temporary) && r.StartsWell(nearest) && r.StartsWell(furthest)
}
