// Package shiftreduce is the bottom-up system of Zhu et al. (2013). It builds
// binarized trees, two items at a time. For "John has a dog .":
//
//	action        stack after it
//	shift         John
//	unary-NP      NP
//	shift         NP  has
//	shift         NP  has  a
//	shift         NP  has  a  dog
//	reduce-R-NP   NP  has  NP
//	reduce-L-VP   NP  VP
//	shift         NP  VP  .
//	reduce-L-S*   NP  S*
//	reduce-R-S    S
//	finish        S
//
// L or R says which child is the head, and * marks a temporary node: a part of
// a phrase that has more than two children.
package shiftreduce

import (
	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

// A System implements transition.System.
type System struct {
	*transition.Inventory
	heads *heads.Rules
}

// New returns the system that binarizes trees by some head rules.
func New(spec transition.Spec, rules *heads.Rules) (*System, error) {
	inventory, err := transition.NewInventory(spec, notation(spec.Labels))
	if err != nil {
		return nil, err
	}
	return &System{inventory, rules}, nil
}

// Learn returns the smallest system that can build every one of the trees.
func Learn(bank []*trees.Tree, rules *heads.Rules) (*System, error) {
	return transition.Learn(bank, func(spec transition.Spec) (*System, error) { return New(spec, rules) })
}

// Apply implements transition.System.
func (s *System) Apply(state *transition.State, action transition.Action, next *transition.State) {
	s0 := state.S0
	switch kind := KindOf(action); kind {
	case KindShift:
		word := state.Next()
		state.Push(next, action, transition.Node{Below: s0, Start: word, End: word + 1, Head: word, Label: transition.Leaf})
	case KindFinish, KindIdle:
		state.Finish(next, action)
	case KindUnary:
		state.Push(next, action, transition.Node{
			Left: s0, Below: s0.Below, Start: s0.Start, End: s0.End, Label: LabelOf(action),
			Head: s0.Head, HeadLeft: true, Children: 1, Unaries: s0.Unaries + 1,
		})
	default:
		s1, head := s0.Below, s0.Head
		if kind.HeadLeft() {
			head = s1.Head
		}
		state.Push(next, action, transition.Node{
			Left: s1, Right: s0, Below: s1.Below, Start: s1.Start, End: s0.End, Label: LabelOf(action),
			Head: head, HeadLeft: kind.HeadLeft(), Children: JoinedChildren(s1, s0), Partial: kind.Temporary(),
		})
	}
}

// JoinedChildren counts the children of the phrase that two items make, with temporary nodes opened up.
func JoinedChildren(left, right *transition.Node) int32 { return share(left) + share(right) }

func share(item *transition.Node) int32 {
	if item.Partial {
		return item.Children
	}
	return 1
}

// Pointers implements transition.System.
func (s *System) Pointers(state *transition.State) neural.Pointers { return state.StackPointers() }
