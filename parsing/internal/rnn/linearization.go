// Package rnn scores derivations with sequence-to-sequence networks, each of
// which reads a derivation as a sequence of tokens (Ma et al. 2017, §3.2).
// For "a dog", after two shifts:
//
//	action  reduce-R-NP
//	bo1     REDUCE-R-NP               the action itself
//	bo2     REDUCE-R-NP-(LEAF,LEAF)   with its children's labels
//	nb      REDUCE-NP-2               on the tree that is not binarized
//
// The first of these suits any transition system, and the others need shift-reduce.
package rnn

import (
	"strings"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// A Linearization is a way of writing one system's derivations as tokens.
type Linearization interface {
	System() transition.System
	// Silent reports whether an action emits no token, and so scores 0.
	Silent(action transition.Action) bool
	situation(state *transition.State) situation
	// token returns what an action that is not silent emits.
	token(at situation, action transition.Action) string
	pointers(state *transition.State) neural.Pointers
}

// A situation is all that the next token takes from the stack, besides the action.
type situation struct {
	s1, s0   string // labels
	children int32  // of the phrase that a reduce would complete
}

// Actions returns the linearization that has a token for each action but idle.
// For the shift-reduce system, that is bo1.
func Actions(system transition.System) Linearization { return actions{system} }

type actions struct{ system transition.System }

func (l actions) System() transition.System             { return l.system }
func (l actions) Silent(action transition.Action) bool  { return action == transition.Idle }
func (l actions) situation(*transition.State) situation { return situation{} }

func (l actions) pointers(state *transition.State) neural.Pointers { return l.system.Pointers(state) }

func (l actions) token(_ situation, action transition.Action) string {
	name := l.system.Actions().Names()[action]
	verb, _, _ := strings.Cut(name, "-")
	return strings.ToUpper(verb) + name[len(verb):]
}

// Wait stands where an action emits no token.
const Wait = "■"

// Tokens returns the token of each action of a derivation, with Wait for a silent one.
func Tokens(l Linearization, path []*transition.State) []string {
	tokens := make([]string, len(path)-1)
	for i, state := range path[1:] {
		tokens[i] = Wait
		if !l.Silent(state.Action) {
			tokens[i] = l.token(l.situation(state.Parent), state.Action)
		}
	}
	return tokens
}

// Linearize returns the sequence that a network reads for a derivation, which for TD must be finished.
func Linearize(l Linearization, words []trees.Token, actions []transition.Action) Sequence {
	sequence, path := Sequence{Words: words}, transition.Path(l.System(), len(words), actions)
	if ReadsWholeTrees(l) {
		sequence.Tokens = TopDown(l.System().Tree(path[len(actions)], words))
		return sequence
	}
	for i, token := range Tokens(l, path) {
		if !l.Silent(actions[i]) {
			sequence.Tokens = append(sequence.Tokens, token)
			sequence.Pointers = append(sequence.Pointers, l.pointers(path[i]))
		}
	}
	return sequence
}
