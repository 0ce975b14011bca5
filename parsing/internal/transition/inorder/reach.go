package inorder

import "github.com/beamscope/beamscope/parsing/internal/transition"

// Remaining takes no notice of the limit on open phrases, so its bounds may be wide.
func (s system) Remaining(state *transition.State, goal *transition.Goal) transition.Bounds {
	if state.Finished || !goal.Known || int(state.Next()) > goal.Outer.End {
		return transition.Bounds{}
	}
	return transition.Bounds{Least: least(state, goal), Most: s.most(state, goal)}
}

// least counts the open phrases that can neither close before the bracket's end nor grow past it.
func least(state *transition.State, goal *transition.Goal) int {
	if int(state.Next()) < goal.Core.End || goal.Outer.End < int(state.Length) {
		return 0
	}
	copies := 0
	for open := state.Open(); open != nil; open = open.Within {
		copies += transition.Count(goal.Wants(open) && goal.StartsWell(open))
	}
	return copies
}

// most counts the copies at each place where one can still start: in the queue,
// at the top item, and at each open phrase. A chain of unaries can go over each.
func (s system) most(state *transition.State, goal *transition.Goal) int {
	next, copies := int(state.Next()), 0
	canStart := next <= goal.Core.Start
	if canStart {
		copies = goal.MostInQueue(next, s.MaxUnaries)
	}
	innermost := true
	for item := state.S0; item != nil; item = item.Within {
		if !goal.StartsWell(item) || item.Label == transition.Top {
			continue
		}
		switch {
		case next < goal.Core.End && innermost:
			copies += 1 + s.MaxUnaries // an open phrase can close early, and leave the label free
		case !item.Partial:
			copies += s.MaxUnaries - int(item.Unaries)
		case item == state.S0 && next >= goal.Core.End:
			copies += s.mostOverOneChild(item, goal)
		default:
			copies += transition.Count(goal.Wants(item)) + s.MaxUnaries
		}
		canStart, innermost = true, false
	}
	if !canStart {
		return 0
	}
	return copies + goal.MostByGrowing(next, s.MaxUnaries)
}

// mostOverOneChild counts the copies that end where an open phrase's first child does.
func (s system) mostOverOneChild(open *transition.Node, goal *transition.Goal) int {
	room := s.MaxUnaries - int(open.Left.Unaries)
	return max(0, room-transition.Count(!goal.Wants(open)))
}
