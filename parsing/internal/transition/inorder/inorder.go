// Package inorder is the system of Liu and Zhang (2017). A phrase is opened, or
// projected, as soon as its first child is whole. For "John has a dog .":
//
//	action       stack after it
//	shift        John
//	project-NP   (NP John
//	reduce       NP
//	project-S    (S NP
//	shift        (S NP   has
//	project-VP   (S NP   (VP has
//	shift        (S NP   (VP has   a
//	project-NP   (S NP   (VP has   (NP a
//	shift        (S NP   (VP has   (NP a   dog
//	reduce       (S NP   (VP has   NP
//	reduce       (S NP   VP
//	shift        (S NP   VP   .
//	reduce       S
//	finish       S
//
// A tree has one derivation, which needs no head rules and no binarization.
package inorder

import (
	"fmt"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

const (
	finish       transition.Action = 1
	reduce       transition.Action = 3
	firstProject transition.Action = 4 // and then one for each label
)

type system struct{ *transition.Inventory }

// New returns the in-order system for a treebank.
func New(spec transition.Spec) (transition.System, error) {
	names := []string{"shift", "finish", "idle", "reduce"}
	for _, label := range spec.Labels {
		names = append(names, "project-"+label)
	}
	spec.MaxOpen = max(spec.MaxOpen, 1) // or two words could never be joined
	inventory, err := transition.NewInventory(spec, transition.Notation{
		Names: names, Examples: "shift, project-NP, reduce and finish", Legend: "… still open",
	})
	return system{inventory}, err
}

func (s system) Apply(state *transition.State, action transition.Action, next *transition.State) {
	switch s0 := state.S0; action {
	case transition.Shift:
		state.Push(next, action, state.NextWord())
	case reduce:
		state.Push(next, action, state.Closed())
	case finish, transition.Idle:
		state.Finish(next, action)
	default:
		state.Push(next, action, transition.Node{
			Left: s0, Below: s0.Below, Start: s0.Start, End: s0.End,
			Label: transition.Label(action - firstProject), Partial: true, Within: s0.Within, Depth: s0.Depth,
		})
	}
}

func (s system) Barred(state *transition.State, action transition.Action) transition.Rule {
	switch {
	case state.Finished != (action == transition.Idle):
		return "idle comes after finish, and nothing else does"
	case action == transition.Idle:
	case action == transition.Shift && state.QueueEmpty():
		return transition.QueueIsEmpty
	case action == transition.Shift && state.S0 != nil && state.Open() == nil:
		return "no phrase is open to take the word, so one must be projected first"
	case action == transition.Shift:
	case state.S0 == nil:
		return transition.StackIsEmpty
	case action == finish && (!state.QueueEmpty() || state.Open() != nil):
		return "finish needs an empty queue and no open phrase"
	case action == reduce:
		return s.barsReduce(state)
	case action >= firstProject:
		return s.barsProject(state, transition.Label(action-firstProject))
	}
	return transition.Legal
}

func (s system) barsReduce(state *transition.State) transition.Rule {
	switch open := state.Open(); {
	case open == nil:
		return "no phrase is open"
	case open.Label == transition.Top && !state.QueueEmpty():
		return "TOP must take every word"
	case int(state.Closed().Unaries) > s.MaxUnaries:
		return transition.TooManyUnaries
	}
	return transition.Legal
}

func (s system) barsProject(state *transition.State, label transition.Label) transition.Rule {
	switch s0 := state.S0; {
	case s0.Partial:
		return "a phrase is projected from its first child, and the top item is still open"
	case s0.Label == transition.Top, label == transition.Top && (s0.Below != nil || state.QueueEmpty()):
		return "TOP only joins several roots, and nothing goes over it"
	case state.OpenCount() >= s.MaxOpen:
		return transition.TooManyOpen
	case state.QueueEmpty() && int(s0.Unaries) >= s.MaxUnaries: // no second child is left for it
		return transition.TooManyUnaries
	}
	return transition.Legal
}

// Oracle visits each phrase after its first child, and before the others.
func (s system) Oracle(tree *trees.Tree) ([]transition.Action, error) {
	if err := s.CheckLabels(tree); err != nil {
		return nil, err
	}
	actions := s.appendActions(nil, transition.BelowTop(tree))
	return transition.Checked(s, tree.Len(), append(actions, finish))
}

func (s system) appendActions(actions []transition.Action, node *trees.Tree) []transition.Action {
	if node.IsLeaf() {
		return append(actions, transition.Shift)
	}
	actions = s.appendActions(actions, node.Children[0])
	actions = append(actions, firstProject+transition.Action(s.Label(node.Label)))
	for _, child := range node.Children[1:] {
		actions = s.appendActions(actions, child)
	}
	return append(actions, reduce)
}

func (s system) Pointers(state *transition.State) neural.Pointers { return state.OpenPointers() }

func (s system) Describe(state *transition.State, tokens []trees.Token) string {
	if state.Action == reduce {
		return s.DescribeReduce(state.S0, tokens)
	}
	phrase := prose.Article(s.Labels[state.S0.Label])
	return fmt.Sprintf("opened %s, with %s as its first child.", phrase, transition.Quote(state.S0, tokens))
}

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
