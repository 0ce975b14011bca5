package shiftreduce

import "github.com/beamscope/beamscope/parsing/internal/transition"

// Barred implements transition.System.
func (s *System) Barred(state *transition.State, action transition.Action) transition.Rule {
	if state.Finished != (action == transition.Idle) {
		return "idle comes after finish, and nothing else does"
	}
	s0, queueEmpty := state.S0, state.QueueEmpty()
	switch kind := KindOf(action); {
	case kind == KindIdle:
	case kind == KindShift && queueEmpty:
		return transition.QueueIsEmpty
	case kind == KindShift && s0 != nil && s0.Partial && !s0.HeadLeft:
		return "s0 is a temporary node that is taking its left siblings, and must go on doing so"
	case kind == KindShift:
	case s0 == nil:
		return transition.StackIsEmpty
	case kind == KindFinish && (!queueEmpty || s0.Below != nil || s0.Partial):
		return "finish needs an empty queue and one whole phrase on the stack"
	case kind == KindUnary:
		return s.barsUnary(s0, LabelOf(action))
	case kind.Reduces():
		return barsReduce(s0, kind, LabelOf(action), queueEmpty)
	}
	return transition.Legal
}

func (s *System) barsUnary(s0 *transition.Node, label transition.Label) transition.Rule {
	switch {
	case s0.Partial:
		return "s0 is temporary, so it is not a whole phrase yet"
	case label == transition.Top || s0.Label == transition.Top:
		return "TOP only joins several roots, and nothing goes over it"
	case int(s0.Unaries) >= s.MaxUnaries:
		return "no training tree has a longer run of unary actions"
	}
	return transition.Legal
}

func barsReduce(s0 *transition.Node, kind Kind, label transition.Label, queueEmpty bool) transition.Rule {
	s1 := s0.Below
	if s1 == nil {
		return "a reduce needs two items on the stack"
	}
	head, dependent := s0, s1
	if kind.HeadLeft() {
		head, dependent = s1, s0
	}
	s2 := s1.Below
	switch {
	case dependent.Partial:
		return "a temporary child must be the head"
	case head.Partial && head.Label != label:
		return "a temporary child fixes the label of its parent"
	case label == transition.Top && (!kind.HeadLeft() || s2 != nil || kind.Temporary() == queueEmpty):
		return "TOP joins the only two items, left-headed: TOP* while words remain, and TOP at the end"
	case !kind.Temporary() || s2 != nil && !s2.Partial:
	case queueEmpty:
		return "that temporary node could never get another child"
	case !kind.HeadLeft():
		return "a head takes its right siblings first, with reduce-L; " +
			"after reduce-R it takes only left ones, and the stack would have none left for it"
	}
	return transition.Legal
}
