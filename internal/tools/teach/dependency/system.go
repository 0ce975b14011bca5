package dependency

import (
	"fmt"
	"slices"
	"strings"
)

// A System is a transition system, by the name that --actions gives it. Both start with ROOT on the stack.
type System string

// The systems, each with its derivation of "John has a dog".
const (
	// ArcStandard joins the top two words of the stack, and removes the dependent.
	// It ends when the queue is empty and only ROOT is left.
	//
	//	action      stack after it     arc
	//	shift       ROOT John
	//	shift       ROOT John has
	//	left-arc    ROOT has           has → John
	//	shift       ROOT has a
	//	shift       ROOT has a dog
	//	left-arc    ROOT has dog       dog → a
	//	right-arc   ROOT has           has → dog
	//	right-arc   ROOT               ROOT → has
	ArcStandard System = "arc-standard"
	// ArcEager joins the top of the stack and the front of the queue, so that a word can
	// get its head before it has its own right dependents. It ends when the queue is empty.
	//
	//	action      stack after it     arc
	//	shift       ROOT John
	//	left-arc    ROOT               has → John
	//	right-arc   ROOT has           ROOT → has
	//	shift       ROOT has a
	//	left-arc    ROOT has           dog → a
	//	right-arc   ROOT has dog       has → dog
	ArcEager System = "arc-eager"
)

// The actions. One that makes an arc may have a label after it, as in "left-arc nsubj".
const (
	Shift    = "shift"
	LeftArc  = "left-arc"
	RightArc = "right-arc"
	Reduce   = "reduce"
)

// Actions returns a system's actions, with no labels.
func (s System) Actions() []string {
	if s == ArcEager {
		return []string{Shift, LeftArc, RightArc, Reduce}
	}
	return []string{Shift, LeftArc, RightArc}
}

// A State is a stack, a queue and the arcs so far. It never changes, so later states share its parts.
type State struct {
	Front int // the next word of the queue

	top    *item
	last   *link // nil before the first arc
	system System
	words  int
}

// An item is a word on the stack.
type item struct {
	word    int
	hasHead bool
	below   *item
}

type link struct {
	Arc
	before *link
}

// Start returns the state before any action on a sentence of so many words.
func (s System) Start(words int) State {
	return State{Front: 1, top: &item{word: Root}, system: s, words: words}
}

// Stack returns the words on the stack, bottom first.
func (s State) Stack() (words []int) {
	for item := s.top; item != nil; item = item.below {
		words = append(words, item.word)
	}
	slices.Reverse(words)
	return words
}

// Arcs returns the arcs in the order in which they were made.
func (s State) Arcs() (arcs []Arc) {
	for link := s.last; link != nil; link = link.before {
		arcs = append(arcs, link.Arc)
	}
	slices.Reverse(arcs)
	return arcs
}

func (s State) queueEmpty() bool { return s.Front > s.words }

// Finished reports whether the derivation is over.
func (s State) Finished() bool { return s.queueEmpty() && (s.system == ArcEager || s.top.below == nil) }

// Pair returns the two words that an arc would join now, if there are two.
func (s State) Pair() (left, right int, ok bool) {
	if s.system == ArcEager {
		return s.top.word, s.Front, !s.queueEmpty()
	}
	if s.top.below == nil {
		return 0, 0, false
	}
	return s.top.below.word, s.top.word, true
}

// Barred returns the rule that bars an action, or nothing if it is legal.
func (s State) Barred(action string) string {
	kind, _, _ := strings.Cut(action, " ")
	left, _, paired := s.Pair()
	switch {
	case !slices.Contains(s.system.Actions(), kind):
		return fmt.Sprintf("%s has no action %s", s.system, kind)
	case s.Finished():
		return "the derivation is finished"
	case kind == Shift && s.queueEmpty():
		return "the queue is empty"
	case kind == Shift:
	case !paired:
		return "an arc joins the top two items, and the stack holds only ROOT"
	case kind == LeftArc && left == Root:
		return "that would give ROOT a head, and it has none"
	case kind == LeftArc && s.top.hasHead:
		return "the top of the stack has a head already, and a word has only one"
	case kind == Reduce && left == Root:
		return "ROOT stays on the stack"
	case kind == Reduce && !s.top.hasHead:
		return "the top of the stack has no head yet, and once it was gone it could never get one"
	}
	return ""
}

// After returns the state after a legal action.
func (s State) After(action string) State {
	kind, label, _ := strings.Cut(action, " ")
	left, right, _ := s.Pair()
	switch {
	case kind == Shift:
		s.top, s.Front = &item{word: s.Front, below: s.top}, s.Front+1
	case kind == RightArc && s.system == ArcEager:
		s.top, s.Front = &item{word: right, hasHead: true, below: s.top}, s.Front+1
	case kind == LeftArc && s.system == ArcStandard:
		s.top = &item{word: right, below: s.top.below.below}
	default:
		s.top = s.top.below
	}
	switch kind {
	case LeftArc:
		s.last = &link{Arc{Head: right, Dependent: left, Label: label}, s.last}
	case RightArc:
		s.last = &link{Arc{Head: left, Dependent: right, Label: label}, s.last}
	}
	return s
}

// An oracle knows how far each word's gold arcs reach.
type oracle struct {
	*Tree
	leftmost, rightmost []int // by word, the furthest that it has an arc with
}

func newOracle(gold *Tree) oracle {
	o := oracle{gold, slices.Repeat([]int{gold.Len()}, gold.Len()+1), make([]int, gold.Len()+1)}
	for _, arc := range gold.Arcs() {
		o.leftmost[arc.right()] = min(o.leftmost[arc.right()], arc.left())
		o.rightmost[arc.left()] = max(o.rightmost[arc.left()], arc.right())
	}
	return o
}

// Oracle returns the usual derivation of a projective tree, with no labels.
func (s System) Oracle(gold *Tree) []string {
	actions, _ := newOracle(gold).complete(s.Start(gold.Len()))
	return actions
}

// usual returns the action of the static oracle, which makes each gold arc as early as it safely can.
func (o oracle) usual(s State) string {
	switch left, right, paired := s.Pair(); {
	case !paired:
	case o.links(right, left):
		return LeftArc
	case o.links(left, right) && (s.system == ArcEager || o.rightmost[right] < s.Front):
		return RightArc
	case s.system == ArcEager && o.leftmost[right] < left:
		return Reduce
	}
	return Shift
}

// complete follows the static oracle to the end, and reports whether that is the gold tree.
// If any actions lead there, the oracle's do: to make a safe arc early never costs another.
func (o oracle) complete(s State) (actions []string, exact bool) {
	for !s.Finished() {
		action := o.usual(s)
		if s.Barred(action) != "" {
			return actions, false
		}
		actions, s = append(actions, action), s.After(action)
	}
	return actions, s.Matches(o.Tree) == o.Len()
}

// Matches counts the arcs so far that a tree has too.
func (s State) Matches(gold *Tree) int {
	return len(slices.DeleteFunc(s.Arcs(), func(arc Arc) bool { return !gold.Has(arc) }))
}

// Rights returns every action after which the whole gold tree is still within reach, the usual one first.
// An arc is listed with no label, and with each label that counts as gold's.
func (s State) Rights(gold *Tree) []string {
	var rights []string
	o := newOracle(gold)
	for _, action := range slices.Concat([]string{o.usual(s)}, s.system.Actions()) {
		if s.Barred(action) != "" || slices.Contains(rights, action) {
			continue
		}
		next := s.After(action)
		if _, exact := o.complete(next); !exact {
			continue
		}
		rights = append(rights, action)
		if next.last != s.last {
			for _, label := range spellings(gold.ArcTo(next.last.Dependent).Label)[1:] {
				rights = append(rights, action+" "+label)
			}
		}
	}
	return rights
}

// Lost returns the gold arcs that no later action can make.
func (s State) Lost(gold *Tree) []Arc {
	stack, made := s.Stack(), map[int]Arc{}
	for _, arc := range s.Arcs() {
		made[arc.Dependent] = arc
	}
	return slices.DeleteFunc(gold.Arcs(), func(arc Arc) bool {
		if own, attached := made[arc.Dependent]; attached {
			return gold.Has(own)
		}
		_, stacked := slices.BinarySearch(stack, arc.Head)
		bothRead := s.system == ArcEager && arc.right() < s.Front // it makes no arc within the stack
		return (stacked || arc.Head >= s.Front) && !bothRead
	})
}
