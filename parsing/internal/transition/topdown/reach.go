package topdown

import "github.com/beamscope/beamscope/parsing/internal/transition"

// Remaining judges each open phrase by itself, and each place in the queue too.
// The limits can keep them from all being copies at once, so its bounds may be wide.
func (s system) Remaining(state *transition.State, goal *transition.Goal) transition.Bounds {
	var bounds transition.Bounds
	next := int(state.Next())
	if state.Finished || !goal.Known || next > goal.Outer.End {
		return bounds
	}
	if next <= goal.Core.Start {
		bounds.Most = goal.MostInQueue(next, s.MaxUnaries) + goal.MostByGrowing(next, s.MaxUnaries)
	}
	if state.S0 == nil {
		return bounds
	}
	if next == goal.Core.Start && state.S0.Partial { // nothing can close before the last chance to open
		bounds.Most = min(bounds.Most, s.MaxOpen-state.OpenCount())
	}
	for open, end := range s.earliestEnds(state.S0) {
		if goal.Wants(open) && goal.StartsWell(open) && int(end) <= goal.Outer.End {
			bounds.Most++
			trapped := int(end) >= goal.Core.End && goal.Outer.End >= int(state.Length)
			bounds.Least += transition.Count(trapped)
		}
	}
	return bounds
}
