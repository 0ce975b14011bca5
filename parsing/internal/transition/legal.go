package transition

// A Rule is the reason why an action is illegal.
type Rule string

// Legal is the Rule of an action that nothing bars.
const Legal Rule = ""

// Barred returns the rule that bars an action, or Legal. The rules leave no
// dead end: from every state that they allow, some derivation finishes.
func (s *System) Barred(state *State, action Action) Rule {
	if state.Finished != (action == Idle) {
		return "idle comes after finish, and nothing else does"
	}
	s0, queueEmpty := state.S0, state.Next() == state.Length
	switch kind := action.Kind(); {
	case kind == KindIdle:
	case kind == KindShift && queueEmpty:
		return "the queue is empty"
	case kind == KindShift && s0 != nil && s0.Temporary && !s0.HeadLeft:
		return "s0 is a temporary node that is taking its left siblings, and must go on doing so"
	case kind == KindShift:
	case s0 == nil:
		return "the stack is empty"
	case kind == KindFinish && (!queueEmpty || s0.Below != nil || s0.Temporary):
		return "finish needs an empty queue and one whole phrase on the stack"
	case kind == KindUnary:
		return s.barsUnary(state, action.Label())
	case kind.Reduces():
		return barsReduce(s0, kind, action.Label(), queueEmpty)
	}
	return Legal
}

func (s *System) barsUnary(state *State, label Label) Rule {
	switch {
	case state.S0.Temporary:
		return "s0 is temporary, so it is not a whole phrase yet"
	case label == Top || state.S0.Label == Top:
		return "TOP only joins several roots, and nothing goes over it"
	case int(state.Unaries) >= s.maxUnaries:
		return "no training tree has a longer run of unary actions"
	}
	return Legal
}

func barsReduce(s0 *Node, kind Kind, label Label, queueEmpty bool) Rule {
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
	case dependent.Temporary:
		return "a temporary child must be the head"
	case head.Temporary && head.Label != label:
		return "a temporary child fixes the label of its parent"
	case label == Top && (!kind.HeadLeft() || s2 != nil || kind.Temporary() == queueEmpty):
		return "TOP joins the only two items, left-headed: TOP* while words remain, and TOP at the end"
	case kind.Temporary() && (s2 == nil || s2.Temporary) && (!kind.HeadLeft() || queueEmpty):
		return "that temporary node could never get another child"
	}
	return Legal
}

// LegalActions returns the actions that nothing bars in a state.
func (s *System) LegalActions(state *State) []Action {
	var legal []Action
	for action := range Action(len(s.names)) {
		if s.Barred(state, action) == Legal {
			legal = append(legal, action)
		}
	}
	return legal
}
