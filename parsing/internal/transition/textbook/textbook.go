// Package textbook is shift-reduce parsing as courses first teach it. One action
// builds a phrase of any size, and there are no heads. For "John has a dog .":
//
//	action        stack after it
//	shift         John
//	reduce NP 1   NP
//	shift         NP  has
//	shift         NP  has  a
//	shift         NP  has  a  dog
//	reduce NP 2   NP  has  NP
//	reduce VP 2   NP  VP
//	shift         NP  VP  .
//	reduce S 3    S
//	finish        S
package textbook

import (
	"fmt"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

const (
	finish      transition.Action = 1
	firstReduce transition.Action = 3
)

// A System implements transition.System.
type System struct {
	*transition.Inventory
	sizes []int
}

// New returns the system that has a reduce for each label and each of some
// numbers of children. It is free of dead ends only if 2 is among those.
func New(spec transition.Spec, sizes []int) (*System, error) {
	names := []string{"shift", "finish", "idle"}
	for _, label := range spec.Labels {
		for _, size := range sizes {
			names = append(names, fmt.Sprintf("reduce %s %d", label, size))
		}
	}
	inventory, err := transition.NewInventory(spec, transition.Notation{Names: names, Examples: "shift and reduce NP 2"})
	if err != nil {
		return nil, err
	}
	return &System{inventory, sizes}, nil
}

func (s *System) reduction(action transition.Action) (label transition.Label, size int) {
	index := int(action - firstReduce)
	return transition.Label(index / len(s.sizes)), s.sizes[index%len(s.sizes)]
}

// Barred implements transition.System.
func (s *System) Barred(state *transition.State, action transition.Action) transition.Rule {
	switch {
	case state.Finished && action != transition.Idle:
		return "the derivation is finished"
	case !state.Finished && action == transition.Idle:
		return "only a finished derivation idles"
	case action == transition.Shift && state.QueueEmpty():
		return transition.QueueIsEmpty
	case action == finish && (!state.QueueEmpty() || state.S1() != nil):
		return "finish needs an empty queue and one item on the stack"
	case action >= firstReduce:
		return s.barsReduce(state, action)
	}
	return transition.Legal
}

func (s *System) barsReduce(state *transition.State, action transition.Action) transition.Rule {
	label, size := s.reduction(action)
	items := 0
	for item := state.S0; item != nil; item = item.Below {
		items++
	}
	joinsAllRoots := state.QueueEmpty() && size == items && size > 1
	switch {
	case items == 0:
		return transition.StackIsEmpty
	case size > items:
		return transition.Rule("the stack holds only " + prose.Count(items, "item"))
	case label == transition.Top && !joinsAllRoots, state.S0.Label == transition.Top:
		return "TOP only joins several roots at the end, and nothing goes over it"
	case size == 1 && int(state.S0.Unaries) >= s.MaxUnaries:
		return transition.TooManyUnaries
	}
	return transition.Legal
}

// Apply implements transition.System.
func (s *System) Apply(state *transition.State, action transition.Action, next *transition.State) {
	switch action {
	case transition.Shift:
		state.Push(next, action, state.NextWord())
	case finish, transition.Idle:
		state.Finish(next, action)
	default:
		label, size := s.reduction(action)
		first := state.S0
		for range size - 1 {
			first = first.Below
		}
		phrase := transition.Node{Left: first, Below: first.Below, Start: first.Start, End: state.S0.End, Label: label}
		if size == 1 {
			phrase.Unaries = first.Unaries + 1
		} else {
			phrase.Right = state.S0
		}
		state.Push(next, action, phrase)
	}
}

// Oracle implements transition.System: it visits the tree's nodes, children first.
func (s *System) Oracle(tree *trees.Tree) ([]transition.Action, error) {
	actions, err := s.Read(append(appendNames(nil, transition.BelowTop(tree)), "finish"))
	if err != nil {
		return nil, err
	}
	return transition.Checked(s, tree.Len(), actions)
}

func appendNames(names []string, node *trees.Tree) []string {
	if node.IsLeaf() {
		return append(names, "shift")
	}
	for _, child := range node.Children {
		names = appendNames(names, child)
	}
	return append(names, fmt.Sprintf("reduce %s %d", node.Label, len(node.Children)))
}

// Remaining implements transition.System. No copy is ever forced. One can be
// built if it starts at an item or in the queue, and ends no sooner than the stack.
func (s *System) Remaining(state *transition.State, goal *transition.Goal) transition.Bounds {
	var bounds transition.Bounds
	next := int(state.Next())
	if state.Finished || !goal.Known || next > goal.Outer.End || state.S0 != nil && state.S0.Label == transition.Top {
		return bounds
	}
	canStart := next <= goal.Core.Start
	if canStart {
		bounds.Most = goal.MostInQueue(next, s.MaxUnaries)
	}
	for item := state.S0; item != nil; item = item.Below {
		switch {
		case !goal.StartsWell(item):
			continue
		case item == state.S0 && goal.Fits(item.Span()):
			bounds.Most += s.MaxUnaries - int(item.Unaries)
		default:
			bounds.Most += 1 + s.MaxUnaries
		}
		canStart = true
	}
	if canStart {
		bounds.Most += goal.MostByGrowing(next, s.MaxUnaries)
	}
	return bounds
}

// Pointers implements transition.System.
func (s *System) Pointers(state *transition.State) neural.Pointers { return state.StackPointers() }

// Describe implements transition.System.
func (s *System) Describe(state *transition.State, tokens []trees.Token) string {
	return fmt.Sprintf("made %s %s.", transition.Quote(state.S0, tokens), prose.Article(s.Labels[state.S0.Label]))
}
