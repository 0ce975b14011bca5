package rnn

import (
	"fmt"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/parsing/internal/transition/shiftreduce"
)

// BO2 returns the linearization that adds the children's labels to each
// shift-reduce action. The system must be a *shiftreduce.System.
func BO2(system transition.System) Linearization {
	return bo2{actions{system}, system.(*shiftreduce.System)}
}

type bo2 struct {
	actions
	shiftReduce *shiftreduce.System
}

func (l bo2) situation(state *transition.State) situation {
	return situation{s1: l.label(state.S1()), s0: l.label(state.S0)}
}

func (l bo2) label(node *transition.Node) string {
	if node == nil || node.Label == transition.Leaf {
		return "LEAF"
	}
	return l.shiftReduce.LabelName(node.Label, node.Partial)
}

func (l bo2) token(at situation, action transition.Action) string {
	token := l.actions.token(at, action)
	switch kind := shiftreduce.KindOf(action); {
	case kind == shiftreduce.KindUnary:
		return token + "-" + at.s0
	case kind.Reduces():
		return token + "-(" + at.s1 + "," + at.s0 + ")"
	}
	return token
}

// NB returns the linearization that reads shift-reduce actions on the tree that
// is not binarized. It has no token for a temporary node. The system must be a *shiftreduce.System.
func NB(system transition.System) Linearization {
	return nb{actions{system}, system.(*shiftreduce.System)}
}

type nb struct {
	actions
	shiftReduce *shiftreduce.System
}

func (l nb) Silent(action transition.Action) bool {
	return action == transition.Idle || shiftreduce.KindOf(action).Temporary()
}

func (l nb) situation(state *transition.State) situation {
	if s1 := state.S1(); s1 != nil {
		return situation{children: shiftreduce.JoinedChildren(s1, state.S0)}
	}
	return situation{}
}

func (l nb) token(at situation, action transition.Action) string {
	if !shiftreduce.KindOf(action).Reduces() {
		return l.actions.token(at, action)
	}
	return fmt.Sprintf("REDUCE-%s-%d", l.shiftReduce.LabelName(shiftreduce.LabelOf(action), false), at.children)
}

// pointers follow nb's own stack, on which the children of a temporary node are still separate items.
func (l nb) pointers(state *transition.State) neural.Pointers {
	pointers := neural.Pointers{-1, -1, state.Next()}
	wanted := 1
	var take func(node *transition.Node)
	take = func(node *transition.Node) {
		switch {
		case wanted < 0:
		case node.Partial:
			take(node.Right)
			take(node.Left)
		default:
			pointers[wanted] = node.Start
			wanted--
		}
	}
	for node := state.S0; node != nil && wanted >= 0; node = node.Below {
		take(node)
	}
	return pointers
}
