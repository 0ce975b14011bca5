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
	"fmt"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/contract"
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

// A Kind is an action without its label.
type Kind uint8

// The first three kinds are whole actions. Every label has each of the rest.
const (
	KindShift Kind = iota
	KindFinish
	KindIdle
	KindUnary
	KindLeft
	KindRight
	KindLeftTemporary
	KindRightTemporary
)

// Finish ends a derivation.
const Finish = transition.Action(KindFinish)

const (
	firstLabelled = transition.Action(KindUnary)
	kindsPerLabel = 5
)

// Labelled returns the action of a kind that builds a node with the label.
func Labelled(kind Kind, label transition.Label) transition.Action {
	return transition.Action(kind) + transition.Action(label)*kindsPerLabel
}

// KindOf returns what an action does.
func KindOf(action transition.Action) Kind {
	if action < firstLabelled {
		return Kind(action)
	}
	return KindUnary + Kind((action-firstLabelled)%kindsPerLabel)
}

// LabelOf returns the label of the node that a unary or a reduce builds.
func LabelOf(action transition.Action) transition.Label {
	return transition.Label((action - firstLabelled) / kindsPerLabel)
}

// Reduces reports whether k joins two items.
func (k Kind) Reduces() bool { return k >= KindLeft }

// Temporary reports whether k builds a temporary node.
func (k Kind) Temporary() bool { return k >= KindLeftTemporary }

// HeadLeft reports whether k takes its head from its left child.
func (k Kind) HeadLeft() bool { return k == KindLeft || k == KindLeftTemporary }

func notation(labels []string) transition.Notation {
	names := []string{"shift", "finish", "idle"}
	for _, label := range labels {
		whole, temporary := labelName(label, false), labelName(label, true)
		names = append(names, "unary-"+whole, "reduce-L-"+whole, "reduce-R-"+whole)
		names = append(names, "reduce-L-"+temporary, "reduce-R-"+temporary)
	}
	return transition.Notation{
		Names:    names,
		Examples: "shift, unary-NP, reduce-L-VP and reduce-R-S*",
		Legend:   "° head  * partial",
	}
}

// LabelName returns a label as it is shown: NP, or NP* if temporary.
func (s *System) LabelName(label transition.Label, temporary bool) string {
	return labelName(s.Labels[label], temporary)
}

// labelName writes a treebank's own final * as \*, so that it never looks temporary.
func labelName(name string, temporary bool) string {
	if stem, starred := strings.CutSuffix(name, "*"); starred {
		name = stem + `\*`
	}
	if temporary {
		name += "*"
	}
	return name
}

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

// Oracle implements transition.System: it visits the binarized tree, children first.
func (s *System) Oracle(tree *trees.Tree) ([]transition.Action, error) {
	if err := s.CheckLabels(tree); err != nil {
		return nil, err
	}
	actions := s.appendActions(nil, s.heads.Binarize(tree))
	return transition.Checked(s, tree.Len(), append(actions, Finish))
}

func (s *System) appendActions(actions []transition.Action, node *heads.Binary) []transition.Action {
	switch {
	case node == nil:
		return actions
	case node.Left == nil:
		return append(actions, transition.Shift)
	}
	actions = s.appendActions(actions, node.Left)
	actions = s.appendActions(actions, node.Right)
	return append(actions, Labelled(kindThatBuilds(node), s.Label(node.Label)))
}

func kindThatBuilds(node *heads.Binary) Kind {
	switch {
	case node.Right == nil:
		return KindUnary
	case node.Temporary && node.HeadLeft:
		return KindLeftTemporary
	case node.Temporary:
		return KindRightTemporary
	case node.HeadLeft:
		return KindLeft
	}
	return KindRight
}

// Show implements transition.System. It keeps the temporary nodes, and marks the heads.
func (s *System) Show(item *transition.Node, tokens []trees.Token, show func(*transition.Node) *contract.Node) *contract.Node {
	if item.Label == transition.Leaf {
		return s.Inventory.Show(item, tokens, show)
	}
	shown := &contract.Node{Label: s.LabelName(item.Label, item.Partial), Span: item.Span(), Partial: item.Partial}
	shown.Children = []*contract.Node{show(item.Left)}
	if item.Right != nil {
		left, right := *shown.Children[0], *show(item.Right)
		left.Head, right.Head = item.HeadLeft, !item.HeadLeft
		shown.Children = []*contract.Node{&left, &right}
	}
	return shown
}

// Describe implements transition.System.
func (s *System) Describe(state *transition.State, tokens []trees.Token) string {
	words := func(node *transition.Node) string { return trees.Quote(tokens, node.Span(), 3) }
	node := state.S0
	phrase := prose.Article(s.Labels[node.Label])
	if node.Right == nil {
		return fmt.Sprintf("made %s %s on its own.", words(node), phrase)
	}
	if node.Partial {
		phrase = "part of " + phrase
	}
	head := tokens[node.Head].Word
	return fmt.Sprintf("joined %s and %s into %s, headed by “%s”.", words(node.Left), words(node.Right), phrase, head)
}
