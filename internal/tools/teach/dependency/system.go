package dependency

import (
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/teaching"
)

// A System is a transition system, by the name that --actions gives it. Its rules are the parsers' own.
type System string

// The systems.
const (
	ArcStandard = System(parsing.ArcStandard)
	ArcEager    = System(parsing.ArcEager)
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

// A State is a state of the parsers' system, with the labels that a student gave to its arcs. It never changes.
type State struct {
	teaching.ArcState
	last   *link // nil before the first arc
	system System
}

type link struct {
	Arc
	before *link
}

// Start returns the state before any action on a sentence of so many words.
func (s System) Start(words int) State {
	return State{ArcState: teaching.StartArcs(parsing.System(s), words), system: s}
}

// Arcs returns the arcs in the order in which they were made.
func (s State) Arcs() (arcs []Arc) {
	for link := s.last; link != nil; link = link.before {
		arcs = append(arcs, link.Arc)
	}
	slices.Reverse(arcs)
	return arcs
}

// Barred returns the rule that bars an action, or nothing if it is legal.
func (s State) Barred(action string) string {
	kind, _, _ := strings.Cut(action, " ")
	if !slices.Contains(s.system.Actions(), kind) {
		return fmt.Sprintf("%s has no action %s", s.system, kind)
	}
	return s.ArcState.Barred(kind)
}

// After returns the state after a legal action.
func (s State) After(action string) State {
	kind, label, _ := strings.Cut(action, " ")
	s.ArcState = s.ArcState.After(kind)
	if arc, made := s.Made(); made {
		arc.Label = label
		s.last = &link{arc, s.last}
	}
	return s
}

// An oracle names the usual action on the way to a tree.
type oracle struct {
	*Tree
	usual func(teaching.ArcState) string
}

// Oracle returns the usual derivation of a projective tree, with no labels.
func (s System) Oracle(gold *Tree) []string {
	start := s.Start(gold.Len())
	actions, _ := oracle{gold, start.Oracle(gold.Arcs())}.complete(start)
	return actions
}

// complete follows the static oracle to the end, and reports whether that is the gold tree.
// If any actions lead there, the oracle's do: to make a safe arc early never costs another.
func (o oracle) complete(s State) (actions []string, exact bool) {
	for !s.Finished() {
		action := o.usual(s.ArcState)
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
	o := oracle{gold, s.Oracle(gold.Arcs())}
	for _, action := range slices.Concat([]string{o.usual(s.ArcState)}, s.system.Actions()) {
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
	made := map[int]Arc{}
	for _, arc := range s.Arcs() {
		made[arc.Dependent] = arc
	}
	return slices.DeleteFunc(gold.Arcs(), func(arc Arc) bool {
		if own, attached := made[arc.Dependent]; attached {
			return gold.Has(own)
		}
		return s.CanJoin(arc)
	})
}
