// Package rnn scores derivations with sequence-to-sequence networks, each of
// which reads a derivation as a sequence of tokens (Ma et al. 2017, §3.2).
// For "a dog", after two shifts:
//
//	action  reduce-R-NP
//	bo1     REDUCE-R-NP               the action itself
//	bo2     REDUCE-R-NP-(LEAF,LEAF)   with its children's labels
//	nb      REDUCE-NP-2               on the tree that is not binarized
package rnn

import (
	"fmt"
	"strings"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/internal/transition"
)

// A Linearization is a way of writing derivations as tokens.
type Linearization string

// The bottom-up linearizations, which can follow a search step by step.
const (
	BO1 Linearization = "bo1"
	BO2 Linearization = "bo2"
	NB  Linearization = "nb"
)

// BottomUp lists the linearizations that can score inside the beam.
var BottomUp = []Linearization{BO1, BO2, NB}

// Wait stands where nb emits no token.
const Wait = "■"

// A situation is all that the next token takes from the stack, besides the action.
type situation struct {
	s1, s0   string // bo2
	children int32  // nb: of the phrase that a reduce would complete
}

func (l Linearization) situation(system *transition.System, state *transition.State) situation {
	label := func(node *transition.Node) string {
		if node == nil || node.Label == transition.Leaf {
			return "LEAF"
		}
		return system.LabelName(node.Label, node.Temporary)
	}
	switch s1 := state.S1(); {
	case l == BO2:
		return situation{s1: label(s1), s0: label(state.S0)}
	case l == NB && s1 != nil:
		return situation{children: s1.Weight() + state.S0.Weight()}
	}
	return situation{}
}

// Silent reports whether an action emits no token, and so scores 0: idle never
// does, and nb has none for a temporary node.
func (l Linearization) Silent(action transition.Action) bool {
	return action == transition.Idle || l == NB && action.Kind().Temporary()
}

// token returns what an action that is not silent emits.
func (l Linearization) token(system *transition.System, at situation, action transition.Action) string {
	verb, rest, labelled := strings.Cut(system.Names()[action], "-")
	token := strings.ToUpper(verb)
	if labelled {
		token += "-" + rest
	}
	switch kind := action.Kind(); {
	case l == BO2 && kind == transition.KindUnary:
		return token + "-" + at.s0
	case l == BO2 && kind.Reduces():
		return token + "-(" + at.s1 + "," + at.s0 + ")"
	case l == NB && kind.Reduces():
		return fmt.Sprintf("REDUCE-%s-%d", system.LabelName(action.Label(), false), at.children)
	}
	return token
}

// Tokens returns the token of each action of a derivation, with Wait for a silent one.
func (l Linearization) Tokens(system *transition.System, path []*transition.State) []string {
	tokens := make([]string, len(path)-1)
	for i, state := range path[1:] {
		tokens[i] = Wait
		if !l.Silent(state.Action) {
			tokens[i] = l.token(system, l.situation(system, state.Parent), state.Action)
		}
	}
	return tokens
}

// pointers returns where s1, s0 and the queue start. nb has a stack of its own,
// on which the children of a temporary node are still separate items.
func (l Linearization) pointers(state *transition.State) neural.Pointers {
	pointers := neural.Pointers{-1, -1, state.Next()}
	wanted := 1
	var take func(node *transition.Node)
	take = func(node *transition.Node) {
		switch {
		case wanted < 0:
		case l == NB && node.Temporary:
			take(node.Right)
			take(node.Left)
		default:
			pointers[wanted] = node.Start
			wanted--
		}
	}
	for node := state.S0; node != nil && wanted >= 0; node = node.Below {
		take(node)
	}
	return pointers
}
