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

// A State is a stack, a queue and the arcs so far. It never changes.
type State struct {
	Stack []int // bottom first
	Front int   // the next word of the queue
	Arcs  []Arc // in the order in which they were made

	system System
	words  int
}

// Start returns the state before any action on a sentence of so many words.
func (s System) Start(words int) State {
	return State{Stack: []int{Root}, Front: 1, system: s, words: words}
}

func (s State) top() int         { return s.Stack[len(s.Stack)-1] }
func (s State) queueEmpty() bool { return s.Front > s.words }

func (s State) hasHead(word int) bool {
	return slices.ContainsFunc(s.Arcs, func(arc Arc) bool { return arc.Dependent == word })
}

// Finished reports whether the derivation is over.
func (s State) Finished() bool { return s.queueEmpty() && (s.system == ArcEager || len(s.Stack) == 1) }

// Pair returns the two words that an arc would join now, if there are two.
func (s State) Pair() (left, right int, ok bool) {
	if s.system == ArcEager {
		return s.top(), s.Front, !s.queueEmpty()
	}
	if len(s.Stack) < 2 {
		return 0, 0, false
	}
	return s.Stack[len(s.Stack)-2], s.top(), true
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
	case kind == LeftArc && s.hasHead(left):
		return "the top of the stack has a head already, and a word has only one"
	case kind == Reduce && left == Root:
		return "ROOT stays on the stack"
	case kind == Reduce && !s.hasHead(left):
		return "the top of the stack has no head yet, and once it was gone it could never get one"
	}
	return ""
}

// After returns the state after a legal action.
func (s State) After(action string) State {
	kind, label, _ := strings.Cut(action, " ")
	left, right, _ := s.Pair()
	switch kind {
	case Shift:
		return s.shifted()
	case Reduce:
		return s.without(left)
	case LeftArc:
		return s.with(Arc{Head: right, Dependent: left, Label: label}).without(left)
	}
	s = s.with(Arc{Head: left, Dependent: right, Label: label})
	if s.system == ArcEager {
		return s.shifted()
	}
	return s.without(right)
}

func (s State) shifted() State {
	s.Stack, s.Front = append(slices.Clip(s.Stack), s.Front), s.Front+1
	return s
}

func (s State) with(arc Arc) State {
	s.Arcs = append(slices.Clip(s.Arcs), arc)
	return s
}

func (s State) without(word int) State {
	s.Stack = slices.DeleteFunc(slices.Clone(s.Stack), func(other int) bool { return other == word })
	return s
}
