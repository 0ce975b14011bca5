// Package topdown is the system of Dyer et al. (2016), in its discriminative
// form. A phrase is opened before any of its words. For "John has a dog .":
//
//	action     stack after it
//	open-TOP   (TOP
//	open-S     (TOP   (S
//	open-NP    (TOP   (S   (NP
//	shift      (TOP   (S   (NP   John
//	reduce     (TOP   (S   NP
//	open-VP    (TOP   (S   NP   (VP
//	shift      (TOP   (S   NP   (VP   has
//	open-NP    (TOP   (S   NP   (VP   has   (NP
//	shift      (TOP   (S   NP   (VP   has   (NP   a
//	shift      (TOP   (S   NP   (VP   has   (NP   a   dog
//	reduce     (TOP   (S   NP   (VP   has   NP
//	reduce     (TOP   (S   NP   VP
//	shift      (TOP   (S   NP   VP   .
//	reduce     (TOP   S
//	reduce     TOP
//
// A tree has one derivation, which needs no head rules and no binarization.
// Closing TOP finishes it.
package topdown

import (
	"fmt"
	"iter"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

const (
	reduce    transition.Action = 1
	firstOpen transition.Action = 3 // and then one for each label
	openTop                     = firstOpen + transition.Action(transition.Top)
)

type system struct{ *transition.Inventory }

// New returns the top-down system for a treebank.
func New(spec transition.Spec) (transition.System, error) {
	names := []string{"shift", "reduce", "idle"}
	for _, label := range spec.Labels {
		names = append(names, "open-"+label)
	}
	inventory, err := transition.NewInventory(spec, transition.Notation{
		Names: names, Examples: "open-NP, shift and reduce", Legend: "… still open",
	})
	return system{inventory}, err
}

func (s system) Apply(state *transition.State, action transition.Action, next *transition.State) {
	if action == transition.Idle {
		state.Finish(next, action)
		return
	}
	state.Push(next, action, pushed(state, action))
	next.Finished = next.Open() == nil
}

// pushed returns the node that an action puts on top of the stack.
func pushed(state *transition.State, action transition.Action) transition.Node {
	switch action {
	case transition.Shift:
		return state.NextWord()
	case reduce:
		return state.Closed()
	}
	return transition.Node{
		Below: state.S0, Start: state.Next(), End: state.Next(),
		Label: transition.Label(action - firstOpen), Partial: true, Within: state.Open(), Depth: int32(state.OpenCount()),
	}
}

func (s system) Barred(state *transition.State, action transition.Action) transition.Rule {
	switch {
	case state.Finished != (action == transition.Idle):
		return "idle comes after TOP is closed, and nothing else does"
	case (state.S0 == nil) != (action == openTop):
		return "a derivation begins with open-TOP, and has only one"
	case action == transition.Idle, action == openTop:
		return transition.Legal
	case action != reduce && state.QueueEmpty():
		return transition.QueueIsEmpty
	case action >= firstOpen && state.OpenCount() >= s.MaxOpen:
		return transition.TooManyOpen
	case action == reduce && state.S0.Partial:
		return "the open phrase has no child yet"
	case action == reduce && state.Open().Label == transition.Top && !state.QueueEmpty():
		return "TOP must take every word"
	}
	return s.barsUnaries(pushed(state, action), state.Length)
}

// barsUnaries bars a node that ends too long a chain of unaries, or leaves one that cannot be avoided.
func (s system) barsUnaries(top transition.Node, words int32) transition.Rule {
	if int(top.Unaries) > s.MaxUnaries {
		return transition.TooManyUnaries
	}
	if words-top.End > top.Depth { // a word to spare for each open phrase
		return transition.Legal
	}
	for _, end := range s.earliestEnds(&top) {
		if end > words {
			return "too few words would be left to close the open phrases, with no longer unary chain than in training"
		}
	}
	return transition.Legal
}

// earliestEnds yields each open phrase of a stack, innermost first, and the
// earliest gap at which it can close. A phrase needs one more word if it has no
// child yet, or if it would make a chain of unaries too long.
func (s system) earliestEnds(top *transition.Node) iter.Seq2[*transition.Node, int32] {
	return func(yield func(*transition.Node, int32) bool) {
		end, unaries := top.End, int(top.Unaries)
		open, oneChild := top.Within, top.Below == top.Within
		if top.Partial {
			open, oneChild, end = top, true, end+1
		}
		for ; open != nil; open, oneChild = open.Within, open.Below == open.Within {
			switch {
			case !oneChild || open.Label == transition.Top:
				unaries = 0
			case unaries < s.MaxUnaries:
				unaries++
			default:
				unaries, end = 0, end+1
			}
			if !yield(open, end) {
				return
			}
		}
	}
}

// Oracle visits each phrase before its children.
func (s system) Oracle(tree *trees.Tree) ([]transition.Action, error) {
	if err := s.CheckLabels(tree); err != nil {
		return nil, err
	}
	if tree.Label != trees.Top {
		tree = trees.Phrase(trees.Top, tree)
	}
	return transition.Checked(s, tree.Len(), s.appendActions(nil, tree))
}

func (s system) appendActions(actions []transition.Action, node *trees.Tree) []transition.Action {
	if node.IsLeaf() {
		return append(actions, transition.Shift)
	}
	actions = append(actions, firstOpen+transition.Action(s.Label(node.Label)))
	for _, child := range node.Children {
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
	return fmt.Sprintf("opened %s, which will start with “%s”.", phrase, tokens[state.Next()].Word)
}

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
