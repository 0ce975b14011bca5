package dependency

import (
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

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
