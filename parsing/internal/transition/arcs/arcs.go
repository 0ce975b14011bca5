// Package arcs has the two systems that build dependency trees (Nivre 2008). ROOT lies under the stack.
//
// Arc-standard joins the top two words of the stack, and removes the dependent. For "John has a dog":
//
//	action          stack after it     arc
//	shift           ROOT John
//	shift           ROOT John has
//	left-arc-nsubj  ROOT has           has → John
//	shift           ROOT has a
//	shift           ROOT has a dog
//	left-arc-det    ROOT has dog       dog → a
//	right-arc-obj   ROOT has           has → dog
//	right-arc-root  ROOT               ROOT → has
//
// Arc-eager joins the top of the stack and the front of the queue, so that a word can get its
// head before it has its own right dependents. A reduce removes a word that has its head.
//
//	shift           ROOT John
//	left-arc-nsubj  ROOT               has → John
//	right-arc-root  ROOT has           ROOT → has
//	shift           ROOT has a
//	left-arc-det    ROOT has           dog → a
//	right-arc-obj   ROOT has dog       has → dog
package arcs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// The names of the systems.
const (
	Standard = "arc-standard"
	Eager    = "arc-eager"
)

// The actions besides transition's two. Each relation has a left arc and a right arc, and these are the first one's.
const (
	Reduce   transition.Action = 1
	LeftArc  transition.Action = 3
	RightArc transition.Action = 4
)

// A System implements transition.System. Its labels, after TOP, are relations.
type System struct {
	*transition.Inventory
	// Lax drops the rules that make every derivation a tree with one root, as textbooks do.
	Lax bool

	eager bool
	root  transition.Label // the relation that the root word alone has, or else 0
}

// New returns the system with a name.
func New(name string, spec transition.Spec) (*System, error) {
	if name != Standard && name != Eager {
		return nil, fmt.Errorf("%q is neither %s nor %s", name, Standard, Eager)
	}
	s, names := &System{eager: name == Eager}, []string{"shift", "reduce", "idle"}
	for label := 1; label < len(spec.Labels); label++ {
		names = append(names, "left-arc-"+spec.Labels[label], "right-arc-"+spec.Labels[label])
	}
	var err error
	s.root = transition.Label(max(0, slices.IndexFunc(spec.Labels, isRoot)))
	s.Inventory, err = transition.NewInventory(spec, transition.Notation{Names: names, Examples: "shift, left-arc-nsubj and right-arc-obj"})
	return s, err
}

func isRoot(relation string) bool { return strings.EqualFold(relation, "root") }

// labelled returns LeftArc or RightArc with a relation.
func labelled(kind transition.Action, relation transition.Label) transition.Action {
	return kind + 2*transition.Action(relation-1)
}

// split is the inverse of labelled. The other actions are their own kinds.
func split(action transition.Action) (kind transition.Action, relation transition.Label) {
	if action < LeftArc {
		return action, 0
	}
	return LeftArc + (action-LeftArc)%2, transition.Label(1 + (action-LeftArc)/2)
}

// number returns the number of an item's word, or Root for what lies under the stack.
func number(item *transition.Node) int {
	if item == nil {
		return trees.Root
	}
	return int(item.Head) + 1
}

// Pair implements transition.ArcSystem.
func (s *System) Pair(state *transition.State) (left, right int, ok bool) {
	if s.eager {
		return number(state.S0), int(state.Next()) + 1, !state.QueueEmpty()
	}
	return number(state.S1()), number(state.S0), state.S0 != nil
}

// Barred implements transition.System.
func (s *System) Barred(state *transition.State, action transition.Action) transition.Rule {
	kind, relation := split(action)
	left, _, paired := s.Pair(state)
	switch {
	case state.Finished && action != transition.Idle:
		return "the derivation is finished"
	case !state.Finished && action == transition.Idle:
		return "only a finished derivation idles"
	case action == transition.Idle:
		return transition.Legal
	case kind == Reduce && !s.eager:
		return "arc-standard has no action reduce"
	case kind == transition.Shift && state.QueueEmpty():
		return transition.QueueIsEmpty
	case kind == transition.Shift:
	case !paired:
		return "an arc joins the top two items, and the stack holds only ROOT"
	case kind == LeftArc && left == trees.Root:
		return "that would give ROOT a head, and it has none"
	case kind == LeftArc && state.S0.Relation != 0:
		return "the top of the stack has a head already, and a word has only one"
	case kind == Reduce && left == trees.Root:
		return "ROOT stays on the stack"
	case kind == Reduce && state.S0.Relation == 0:
		return "the top of the stack has no head yet, and once it was gone it could never get one"
	case kind != Reduce && !s.fits(left, relation):
		return "the arc from ROOT is labelled root, and no other is"
	}
	if s.Lax {
		return transition.Legal
	}
	return s.barsForest(state, kind)
}

// fits reports whether an arc from a head may have a relation.
func (s *System) fits(head int, relation transition.Label) bool {
	return s.root == 0 || (head == trees.Root) == (relation == s.root)
}

// barsForest holds the rules that give every word a head, and ROOT just one dependent.
func (s *System) barsForest(state *transition.State, kind transition.Action) transition.Rule {
	switch last := state.Next() == state.Length-1; {
	case !s.eager && kind == RightArc && state.S1() == nil && !state.QueueEmpty():
		return "ROOT takes one dependent, and so only at the end"
	case !s.eager:
	case kind == Reduce && state.S1() == nil:
		return "the root word stays on the stack, or the words to come could not hang from it"
	case kind == transition.Shift && last:
		return "the last word would be left with no head"
	case kind == RightArc && last && !allHaveHeads(state.S0):
		return "that would empty the queue while a word on the stack has no head"
	}
	return transition.Legal
}

// allHaveHeads reports whether an item and all those under it have their heads.
func allHaveHeads(item *transition.Node) bool {
	for item != nil && item.Relation != 0 {
		item = item.Below
	}
	return item == nil
}

// Apply implements transition.System. A node is a word with its dependents so far. In arc-eager, a
// right dependent waits on the stack above its head, and joins the head's node when it is reduced.
func (s *System) Apply(state *transition.State, action transition.Action, next *transition.State) {
	s0, s1 := state.S0, state.S1()
	switch kind, relation := split(action); {
	case kind == transition.Idle:
		state.Finish(next, action)
	case kind == transition.Shift || kind == RightArc && s.eager:
		word := front(state)
		word.Below, word.Relation = s0, relation
		state.Push(next, action, word)
	case kind == LeftArc && s.eager:
		head := state.Front
		if head == nil {
			head = new(front(state))
		}
		state.Push(next, action, join(s0, head, false, relation))
		next.S0, next.Front, next.Queue = s1, next.S0, state.Queue
	case s1 == nil: // ROOT needs no node
		state.Push(next, action, transition.Node{})
		next.S0, next.Front, next.Queue = nil, state.Front, state.Queue
	default:
		state.Push(next, action, join(s1, s0, kind != LeftArc, max(relation, s0.Relation)))
		next.Front, next.Queue = state.Front, state.Queue
	}
	next.Finished = next.QueueEmpty() && (s.eager || next.S0 == nil)
}

// front returns the next word of the queue, with any dependents that it has.
func front(state *transition.State) transition.Node {
	if state.Front != nil {
		return *state.Front
	}
	word := state.Next()
	return transition.Node{Start: word, End: word + 1, Head: word, Label: transition.Leaf}
}

func join(left, right *transition.Node, headLeft bool, relation transition.Label) transition.Node {
	head := right
	if headLeft {
		head = left
	}
	return transition.Node{
		Left: left, Right: right, Below: left.Below, Start: left.Start, End: right.End,
		Label: relation, HeadLeft: headLeft, Head: head.Head, Relation: head.Relation,
	}
}

// Made returns the arc that the last action made, if it made one.
func (s *System) Made(state *transition.State) (trees.Arc, bool) {
	kind, relation := split(state.Action)
	if relation == 0 {
		return trees.Arc{}, false
	}
	head, dependent, _ := s.Pair(state.Parent)
	if kind == LeftArc {
		head, dependent = dependent, head
	}
	return trees.Arc{Head: head, Dependent: dependent, Label: s.Labels[relation]}, true
}

// Arcs implements transition.ArcSystem.
func (s *System) Arcs(state *transition.State) (arcs []trees.Arc) {
	for ; state != nil; state = state.Parent {
		if arc, made := s.Made(state); made {
			arcs = append(arcs, arc)
		}
	}
	slices.Reverse(arcs)
	return arcs
}

// Tree implements transition.System. It lowers the arcs that are marked as lifted.
func (s *System) Tree(state *transition.State, tokens []trees.Token) *trees.Tree {
	arcs := make([]trees.Arc, len(tokens))
	for _, arc := range s.Arcs(state) {
		arcs[arc.Dependent-1] = arc
	}
	lower(arcs)
	return trees.FromArcs(tokens, arcs)
}

// Show implements transition.System. An item is drawn as its bare word, since the arcs are drawn over the sentence.
func (s *System) Show(item *transition.Node, tokens []trees.Token, _ func(*transition.Node) *contract.Node) *contract.Node {
	token := tokens[item.Head]
	return &contract.Node{Label: token.Tag, Word: token.Word, Span: trees.Span{Start: int(item.Head), End: int(item.Head) + 1}}
}

// Pointers implements transition.System: it gives the gaps before the words of s1 and s0, and before the queue.
func (s *System) Pointers(state *transition.State) neural.Pointers {
	return neural.Pointers{int32(number(state.S1()) - 1), int32(number(state.S0) - 1), state.Next()}
}

// Describe implements transition.System.
func (s *System) Describe(state *transition.State, tokens []trees.Token) string {
	quote := func(word int) string { return trees.QuoteWord(tokens, word) }
	arc, made := s.Made(state)
	relation, lowerTo, lifted := strings.Cut(arc.Label, trees.LiftMark)
	switch {
	case state.Action == transition.Shift:
		return fmt.Sprintf("shifted %s from the queue onto the stack.", quote(number(state.S0)))
	case !made:
		return fmt.Sprintf("removed %s from the stack.", quote(number(state.Parent.S0)))
	case arc.Head == trees.Root:
		return fmt.Sprintf("made %s the root.", quote(arc.Dependent))
	case lifted:
		return fmt.Sprintf("hung %s from %s for now; it is the %s of some %s below that.", quote(arc.Dependent), quote(arc.Head), relation, lowerTo)
	}
	return fmt.Sprintf("made %s depend on %s as %s.", quote(arc.Dependent), quote(arc.Head), relation)
}
