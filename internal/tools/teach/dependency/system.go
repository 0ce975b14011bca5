package dependency

import (
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/teaching"
	"github.com/beamscope/beamscope/trees"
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

// A Path is a run of legal actions on a gold tree's words, which can explain each of its steps.
type Path struct {
	Gold    *Tree
	Actions []string
	States  []State // by step, from the start

	nodes []*contract.Node // by word, shared by every step
}

// Follow takes some actions from the start, or says which of them is not legal.
func (s System) Follow(gold *Tree, actions []string) (Path, error) {
	p := Path{Gold: gold, Actions: actions, States: []State{s.Start(gold.Len())}}
	for word := range gold.Len() + 1 {
		p.nodes = append(p.nodes, &contract.Node{Word: gold.Word(word), Span: trees.Span{Start: max(word-1, 0), End: word}})
	}
	for step, action := range actions {
		if rule := p.Barred(step, action); rule != "" {
			return p, fmt.Errorf("%s is not legal at step %d: %s", action, step, rule)
		}
		p.States = append(p.States, p.States[step].After(action))
	}
	return p, nil
}

// Barred names the rule that bars an action at a step, or is empty if it is legal.
func (p Path) Barred(step int, action string) string { return p.States[step].Barred(action) }

// State returns a step in the shape that every parser has. The stack holds bare words.
func (p Path) State(step int) contract.State {
	s := p.States[step]
	state := contract.State{Next: s.Front() - 1, Finished: s.Finished()}
	for _, word := range s.Stack() {
		state.Stack = append(state.Stack, p.nodes[word])
	}
	return state
}

// Made returns the arc that the action before a step made, if it made one. A gold arc has gold's label.
func (p Path) Made(step int) (arc Arc, ok bool) {
	last := p.States[step].last
	if step == 0 || last == p.States[step-1].last {
		return arc, false
	}
	return p.labelled(last.Arc), true
}

// Built returns all the arcs at a step, labelled as Made has them.
func (p Path) Built(step int) []Arc {
	arcs := p.States[step].Arcs()
	for i, arc := range arcs {
		arcs[i] = p.labelled(arc)
	}
	return arcs
}

func (p Path) labelled(arc Arc) Arc {
	if p.Gold.Has(arc) {
		return p.Gold.ArcTo(arc.Dependent)
	}
	return arc
}

// Describe says what the action before a step did, in words that follow "Step 6 " or "you ".
func (p Path) Describe(step int) string {
	if step == 0 {
		return "is the start: ROOT is on the stack, and every word waits in the queue."
	}
	before, quote := p.States[step-1], p.Gold.Quote
	arc, made := p.Made(step)
	switch {
	case p.Actions[step-1] == Shift:
		return fmt.Sprintf("shifted %s from the queue onto the stack.", quote(before.Front()))
	case !made:
		return fmt.Sprintf("removed %s from the stack.", quote(slices.Max(before.Stack())))
	}
	text, then := fmt.Sprintf("made %s depend on %s", quote(arc.Dependent), quote(arc.Head)), "leaves the stack"
	if arc.Label != "" {
		text += " as " + arc.Label
	}
	if p.States[step].Front() > before.Front() {
		then = "moves onto the stack"
	}
	return fmt.Sprintf("%s. Now %s %s.", text, quote(arc.Dependent), then)
}

// Harm says what the action before a step did that gold cannot make up for. It is empty if no arc shows any.
func (p Path) Harm(step int) string {
	gold, before := p.Gold, p.States[step-1]
	lost := lists.Without(p.States[step].Lost(gold), before.Lost(gold))
	var sentences []string
	arc, made := p.Made(step)
	if made && !gold.Has(arc) {
		sentences = append(sentences, p.wrongArc(arc))
		lost = slices.DeleteFunc(lost, func(other Arc) bool { return other.Dependent == arc.Dependent })
	}
	if len(lost) == 0 {
		return strings.Join(sentences, " ")
	}
	cause := fmt.Sprintf("Once %s is off the stack, it can take no more dependents", gold.Quote(lost[0].Head))
	if p.States[step].Front() > before.Front() {
		cause = fmt.Sprintf("Once %s is on the stack, it can get no arc with a word beneath it", gold.Quote(before.Front()))
	}
	return strings.Join(append(sentences, fmt.Sprintf("%s, so %s.", cause, p.impossible(lost))), " ")
}

func (p Path) wrongArc(arc Arc) string {
	quote, wanted := p.Gold.Quote, p.Gold.ArcTo(arc.Dependent)
	switch {
	case wanted.Head == arc.Head && wanted.Label == "":
		return fmt.Sprintf("Gold has the arc %s, but gives it no label.", p.Gold.QuoteArc(arc))
	case wanted.Head == arc.Head:
		return fmt.Sprintf("Gold has the arc %s, but labels it %s, and not %s.", p.Gold.QuoteArc(arc), wanted.Label, arc.Label)
	case p.Gold.links(arc.Dependent, arc.Head):
		return fmt.Sprintf("It makes %s the head of %s, and gold has that arc the other way round.",
			quote(arc.Head), quote(arc.Dependent))
	}
	return fmt.Sprintf("It makes %s the head of %s, whose head in gold is %s.",
		quote(arc.Head), quote(arc.Dependent), quote(wanted.Head))
}

func (p Path) impossible(lost []Arc) string {
	const most = 3
	var names []string
	for _, arc := range lost {
		names = append(names, p.Gold.QuoteArc(arc))
	}
	if len(names) == 1 {
		return "the arc " + names[0] + " is lost"
	}
	return "the arcs " + prose.Some(names, most) + " are lost"
}

// LateShift explains the one mistake that loses no single arc: an arc-standard shift, just before
// a step, onto two words that had to be joined first.
func (p Path) LateShift(step int) string {
	left, right, _ := p.States[step-1].Pair()
	arc := Arc{Head: left, Dependent: right}
	if p.Gold.links(right, left) {
		arc = Arc{Head: right, Dependent: left}
	}
	return fmt.Sprintf("The arc %s had to come first. No word in the queue depends on %s, "+
		"so only a wrong arc could bring those two to the top of the stack again.", p.Gold.QuoteArc(arc), p.Gold.Quote(right))
}
