// Package leftcorner is the generative left-corner parser of Henderson (2003),
// whose decisions are scored by a Simple Synchrony Network.
//
// A derivation builds a phrase's first child, then the phrase, then its other
// children. The stack starts and ends as [ROOT]:
//
//	   S            shift       ROOT a
//	 ┌─┴──┐         project-NP  ROOT NP
//	NP    VP        project-S   ROOT S
//	 │   ┌┴┐        shift       ROOT S b
//	 a   b c        project-VP  ROOT S VP
//	                shift       ROOT S VP c
//	                attach      ROOT S VP
//	                attach      ROOT S
//	                attach      ROOT
//
// Every tree has exactly one derivation, so the probability of the derivation
// is that of the tree together with its words.
package leftcorner

import (
	"fmt"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
)

// A kind is one of the four types of decision.
type kind uint8

const (
	shift   kind = iota // push the next word, and predict it
	project             // replace the top with a new phrase whose first child it is
	attach              // pop the top, and make it the next child of the node beneath
	modify              // pop the top, and make it a modifier of the node beneath
	kinds
)

var kindNames = [kinds]string{"shift", "project", "attach", "modify"}

// A decision is one step of a derivation. Only project has a label.
type decision struct {
	kind  kind
	label label
}

// name returns the action that d goes by outside this package.
func (g *grammar) name(d decision) string {
	if d.kind == project {
		return g.projections[d.label]
	}
	return kindNames[d.kind]
}

func (g *grammar) actions(decisions []decision) []string {
	return lists.Map(decisions, g.name)
}

// decision is the inverse of name.
func (g *grammar) decision(action string) (decision, error) {
	if name, ok := strings.CutPrefix(action, "project-"); ok {
		if l, ok := g.byName[name]; ok {
			return decision{project, l}, nil
		}
		return decision{}, fmt.Errorf("the model has no label %s", name)
	}
	for _, k := range []kind{shift, attach, modify} {
		if action == kindNames[k] {
			return decision{kind: k}, nil
		}
	}
	return decision{}, fmt.Errorf("%q is not a left-corner action: those are shift, project-LABEL, attach and modify", action)
}

// decisions lists every decision that a search may take.
func (g *grammar) decisions() []decision {
	all := []decision{{kind: shift}, {kind: attach}, {kind: modify}}
	for l := unknownLabel + 1; l <= g.top(); l++ {
		all = append(all, decision{project, l})
	}
	return all
}

// A state is the stack after some decisions, and what the model makes of it.
// Derivations that begin alike share their states.
type state struct {
	configuration
	scored
}

// A configuration describes the top node of the stack, and names every other
// node by the latest state in which that node was on top.
type configuration struct {
	previous *state
	last     decision // led here from previous
	step     int

	label       label
	start, next int // the top's words; next is also the front of the queue
	children    int // not counting modifiers
	modified    bool
	run         int // projections since the last decision of another kind

	earlier  *state // the same node, before its latest child was shifted
	beneath  *state
	leftmost *state // its first child
	recent   *state // its latest child or modifier
}

func startState() *state { return &state{configuration: configuration{label: rootLabel}} }

func (s *state) finished() bool { return s.label == rootLabel && s.children > 0 }

// after returns the state that a legal decision leads to.
func (s *state) after(d decision) *state { return &state{configuration: s.apply(d)} }

func (s *state) apply(d decision) configuration {
	t := configuration{previous: s, last: d, step: s.step + 1, next: s.next}
	switch d.kind {
	case shift:
		t.label, t.start, t.next, t.beneath = wordLabel, s.next, s.next+1, s
	case project:
		t.label, t.start, t.children, t.run = d.label, s.start, 1, s.run+1
		t.beneath, t.leftmost, t.recent = s.beneath, s, s
	default:
		parent := s.beneath
		t.label, t.start, t.children, t.modified = parent.label, parent.start, parent.children, d.kind == modify
		t.earlier, t.beneath, t.leftmost, t.recent = parent, parent.beneath, parent.leftmost, s
		if d.kind == attach {
			t.children++
		}
	}
	return t
}

// history returns the decisions that lead to s.
func (s *state) history() []decision {
	decisions := make([]decision, s.step)
	for ; s.previous != nil; s = s.previous {
		decisions[s.step-1] = s.last
	}
	return decisions
}
