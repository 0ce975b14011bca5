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
	"fmt"
	"strings"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/parsing/internal/transition/shiftreduce"
	"github.com/beamscope/beamscope/parsing/internal/vocab"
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
	if verb == "left" || verb == "right" {
		verb += "-arc"
	}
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

// BO2 returns the linearization that adds the children's labels to each
// shift-reduce action. The system must be a *shiftreduce.System.
func BO2(system transition.System) Linearization {
	return bo2{actions{system}, system.(*shiftreduce.System)}
}

type bo2 struct {
	actions
	shiftReduce *shiftreduce.System
}

func (l bo2) situation(state *transition.State) situation {
	return situation{s1: l.label(state.S1()), s0: l.label(state.S0)}
}

func (l bo2) label(node *transition.Node) string {
	if node == nil || node.Label == transition.Leaf {
		return "LEAF"
	}
	return l.shiftReduce.LabelName(node.Label, node.Partial)
}

func (l bo2) token(at situation, action transition.Action) string {
	token := l.actions.token(at, action)
	switch kind := shiftreduce.KindOf(action); {
	case kind == shiftreduce.KindUnary:
		return token + "-" + at.s0
	case kind.Reduces():
		return token + "-(" + at.s1 + "," + at.s0 + ")"
	}
	return token
}

// NB returns the linearization that reads shift-reduce actions on the tree that
// is not binarized. It has no token for a temporary node. The system must be a *shiftreduce.System.
func NB(system transition.System) Linearization {
	return nb{actions{system}, system.(*shiftreduce.System)}
}

type nb struct {
	actions
	shiftReduce *shiftreduce.System
}

func (l nb) Silent(action transition.Action) bool {
	return action == transition.Idle || shiftreduce.KindOf(action).Temporary()
}

func (l nb) situation(state *transition.State) situation {
	if s1 := state.S1(); s1 != nil {
		return situation{children: shiftreduce.JoinedChildren(s1, state.S0)}
	}
	return situation{}
}

func (l nb) token(at situation, action transition.Action) string {
	if !shiftreduce.KindOf(action).Reduces() {
		return l.actions.token(at, action)
	}
	return fmt.Sprintf("REDUCE-%s-%d", l.shiftReduce.LabelName(shiftreduce.LabelOf(action), false), at.children)
}

// pointers follow nb's own stack, on which the children of a temporary node are still separate items.
func (l nb) pointers(state *transition.State) neural.Pointers {
	pointers := neural.Pointers{-1, -1, state.Next()}
	wanted := 1
	var take func(node *transition.Node)
	take = func(node *transition.Node) {
		switch {
		case wanted < 0:
		case node.Partial:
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

// WithPhrases returns the linearization of a top-down system in which every token names
// the phrase that is open after it. For the start of "John has a dog":
//
//	action  open-S  open-NP  shift          reduce
//	token   OPEN-S  OPEN-NP  SHIFT-INTO-NP  REDUCE-NP-INTO-S
//
// A network reads the last token before it predicts the next. With the bare actions, it
// would have to remember the S across all of the NP to know what it is building.
func WithPhrases(system transition.System) Linearization { return withPhrases{actions{system}} }

type withPhrases struct{ actions }

// situation has the innermost open phrase as s0, and the one round it as s1.
func (l withPhrases) situation(state *transition.State) (at situation) {
	labels := l.system.Actions().Labels
	if open := state.Open(); open != nil {
		if at.s0 = labels[open.Label]; open.Within != nil {
			at.s1 = labels[open.Within.Label]
		}
	}
	return at
}

func (l withPhrases) token(at situation, action transition.Action) string {
	token := l.actions.token(at, action)
	switch {
	case token == "SHIFT":
		return token + "-INTO-" + at.s0
	case token == "REDUCE" && at.s1 != "":
		return token + "-" + at.s0 + "-INTO-" + at.s1
	}
	return token
}

// asTrained returns the linearization whose tokens a network knows. That of
// english-large learnt the bare actions of the top-down system.
func asTrained(l Linearization, tokens *vocab.Vocabulary) Linearization {
	if rich, is := l.(withPhrases); is && tokens.ID("SHIFT") != vocab.Unknown {
		return rich.actions
	}
	return l
}

// TD returns the linearization that TopDown writes of a system's finished trees.
// It opens a phrase before its words, so it cannot follow a bottom-up search, and has no stack to point into.
func TD(system transition.System) Linearization { return td{actions{system}} }

type td struct{ actions }

// ReadsWholeTrees reports whether a linearization can only rerank.
func ReadsWholeTrees(l Linearization) bool {
	_, whole := l.(td)
	return whole
}

// TopDown linearizes a whole tree depth first, with tags in place of words
// (Vinyals et al. 2015). A TOP over one child is left out. For "a dog":
//
//	(NP DT NN )NP
func TopDown(tree *trees.Tree) []string {
	return appendTopDown(nil, transition.BelowTop(tree))
}

func appendTopDown(tokens []string, node *trees.Tree) []string {
	label := trees.Escape(node.Label)
	if node.IsLeaf() {
		return append(tokens, label)
	}
	tokens = append(tokens, "("+label)
	for _, child := range node.Children {
		tokens = appendTopDown(tokens, child)
	}
	return append(tokens, ")"+label)
}
