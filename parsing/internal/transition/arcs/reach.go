package arcs

import (
	"strings"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// Goal implements transition.System, for a target that is an arc.
func (s *System) Goal(target contract.Target) *transition.Goal {
	goal := &transition.Goal{Target: target}
	wanted, isArc := target.Arc()
	for relation := transition.Label(1); isArc && int(relation) < len(s.Labels); relation++ {
		if arc := (trees.Arc{Head: wanted.Head, Dependent: wanted.Dependent, Label: s.Labels[relation]}); s.fits(arc.Head, relation) {
			copied := wanted.Accepts(arc) && !strings.Contains(arc.Label, trees.LiftMark)
			goal.Known, goal.Avoidable = goal.Known || copied, goal.Avoidable || !copied
		}
	}
	goal.Made = func(state *transition.State) bool {
		arc, made := s.Made(state)
		plain, _, lifted := strings.Cut(arc.Label, trees.LiftMark)
		if lifted { // it may be lowered to any head
			arc.Head, arc.Label = wanted.Head, plain
		}
		return isArc && made && wanted.Accepts(arc) && (!lifted || goal.Unwanted)
	}
	return goal
}

// Remaining implements transition.System, exactly.
func (s *System) Remaining(state *transition.State, goal *transition.Goal) transition.Bounds {
	arc, _ := goal.Arc()
	if !goal.Known || !s.CanJoin(state, arc.Head, arc.Dependent) {
		return transition.Bounds{Exact: true}
	}
	forced := !goal.Avoidable
	for other := int(state.Length); forced && other >= trees.Root; other-- {
		forced = other == arc.Head || !s.CanJoin(state, other, arc.Dependent)
	}
	return transition.Bounds{Least: transition.Count(forced), Most: 1, Exact: true}
}

// CanJoin reports whether later actions can still make an arc. A dynamic oracle
// counts the gold arcs for which an action makes it false (Goldberg and Nivre 2012).
func (s *System) CanJoin(state *transition.State, head, dependent int) bool {
	read, words := int(state.Next()), int(state.Length)
	above, below := stacked(state, head), stacked(state, dependent)
	switch {
	case head == dependent || max(head, dependent) > words:
		return false
	case head != trees.Root && head <= read && above == nil, dependent <= read && (below == nil || below.Relation != 0):
		return false // one has left the stack, or the dependent has its head
	case !s.eager || head > read:
		return true
	case dependent <= read:
		return false // arc-eager makes no arc within the stack
	case s.Lax:
		return true
	case head == trees.Root:
		bottom := state.S0
		for bottom != nil && bottom.Below != nil {
			bottom = bottom.Below
		}
		return bottom == nil || bottom.Relation == 0
	}
	return dependent < words || allHaveHeads(above)
}

// stacked returns a word's item on the stack, or nil.
func stacked(state *transition.State, word int) *transition.Node {
	item := state.S0
	for number(item) > word {
		item = item.Below
	}
	if number(item) != word {
		return nil
	}
	return item
}
