// Package transition says what a transition system is: a set of actions that
// build a tree on a stack, from a queue of words. Each system has a folder here.
// The search, constrained decoding and replay know only the System interface.
package transition

import (
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

// A System is a transition system for one treebank. It never changes.
//
// A system embeds an *Inventory, which gives it the first four methods.
type System interface {
	// Actions names the system's actions and labels.
	Actions() *Inventory
	// Start returns the state before any action on a sentence of so many words.
	Start(words int) State
	// Tree returns the tree of a finished state.
	Tree(state *State, tokens []trees.Token) *trees.Tree
	// Show returns an item of the stack as the debugger draws it. It has its children
	// from child, which may give the same ones to other callers.
	Show(item *Node, tokens []trees.Token, child func(*Node) *contract.Node) *contract.Node

	// Barred returns the rule that bars an action, or Legal. The rules leave no
	// dead end and no endless path: every run of legal actions finishes.
	Barred(state *State, action Action) Rule
	// Apply stores in next the state after a legal action.
	Apply(state *State, action Action, next *State)
	// Oracle returns the actions that build a tree, or says why there are none.
	Oracle(tree *trees.Tree) ([]Action, error)
	// Remaining bounds the copies of a bracket that later actions build.
	Remaining(state *State, goal *Goal) Bounds
	// Pointers returns the three gaps between words that a network reads in a state.
	Pointers(state *State) neural.Pointers
	// Describe says in a plain sentence how the last action opened or built a phrase.
	Describe(state *State, tokens []trees.Token) string
}

// A Rule is the reason why an action is illegal.
type Rule string

// Legal is the Rule of an action that nothing bars.
const Legal Rule = ""

// The rules that most systems have.
const (
	QueueIsEmpty Rule = "the queue is empty"
	StackIsEmpty Rule = "the stack is empty"
)

// LegalActions returns the actions that nothing bars in a state.
func LegalActions(system System, state *State) []Action {
	var legal []Action
	for action := range Action(len(system.Actions().Names())) {
		if system.Barred(state, action) == Legal {
			legal = append(legal, action)
		}
	}
	return legal
}

// After returns the state after a legal action.
func After(system System, state *State, action Action) *State {
	next := new(State)
	system.Apply(state, action, next)
	return next
}

// Path returns the states that legal actions pass through, the start included.
func Path(system System, words int, actions []Action) []*State {
	states := append(make([]*State, 0, len(actions)+1), new(system.Start(words)))
	for step, action := range actions {
		states = append(states, After(system, states[step], action))
	}
	return states
}

// Checked returns an oracle's actions, or else says which of them is the first to be barred.
func Checked(system System, words int, actions []Action) ([]Action, error) {
	state := new(system.Start(words))
	for _, action := range actions {
		if rule := system.Barred(state, action); rule != Legal {
			return nil, fmt.Errorf("%s is barred: %s", system.Actions().Names()[action], rule)
		}
		state = After(system, state, action)
	}
	return actions, nil
}

// Pad returns a finished derivation with enough idles to make it length long.
func Pad(actions []Action, length int) []Action {
	return slices.Concat(actions, slices.Repeat([]Action{Idle}, max(0, length-len(actions))))
}
