package transition

import (
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/stepping"
	"github.com/beamscope/beamscope/trees"
)

// A Sentence is a system at work on some words, with no scores. It implements contract.Rules.
type Sentence struct {
	System System
	Tokens []trees.Token
}

// Oracle implements contract.Rules.
func (s Sentence) Oracle(tree *trees.Tree) ([]string, error) {
	actions, err := s.System.Oracle(tree)
	return s.System.Actions().Spell(actions), err
}

// Outline implements contract.Rules.
func (s Sentence) Outline(names []string) (contract.Outline, error) { return s.Follow(names) }

// An Outline is a run of legal actions.
type Outline = stepping.Outline[*State, Action]

// Follow takes some actions from the start, or says which of them is not legal.
func (s Sentence) Follow(names []string) (*Outline, error) { return stepping.Follow(steps(s), names) }

// Walk returns the first state.
func (s Sentence) Walk() contract.Walk { return stepping.Walk(steps(s)) }

// steps is a Sentence as a stepping.System.
type steps Sentence

func (s steps) Start() *State                        { return new(s.System.Start(len(s.Tokens))) }
func (s steps) Named(name string) (Action, error)    { return s.System.Actions().Named(name) }
func (s steps) Barred(state *State, a Action) string { return string(s.System.Barred(state, a)) }
func (s steps) After(state *State, a Action) *State  { return After(s.System, state, a) }

func (s steps) Tree(state *State) *trees.Tree {
	if !state.Finished {
		return nil
	}
	return s.System.Tree(state, s.Tokens)
}

func (s steps) Reach(state *State, target contract.Target) contract.Reach {
	goal := s.System.Goal(target)
	built, remaining := goal.Built(state), s.System.Remaining(state, goal)
	return contract.Reach{Built: built, Least: built + remaining.Least, Most: built + remaining.Most, Exact: remaining.Exact}
}

func (s steps) NewPainter() stepping.Painter[*State] {
	nodes := map[*Node]*contract.Node{}
	root := &contract.Node{Word: "ROOT"}
	var show func(*Node) *contract.Node
	show = func(item *Node) *contract.Node {
		if nodes[item] == nil {
			nodes[item] = s.System.Show(item, s.Tokens, show)
		}
		return nodes[item]
	}
	return func(state *State, items int) contract.State {
		shown := contract.State{Next: int(state.Next()), Finished: state.Finished}
		for item := state.S0; item != nil && len(shown.Stack) < items; item = item.Below {
			shown.Stack = append(shown.Stack, show(item))
		}
		if system, ok := s.System.(ArcSystem); ok {
			shown.Arcs = append([]trees.Arc{}, system.Arcs(state)...)
			if left, right, paired := system.Pair(state); paired {
				shown.Pair = [2]int{left, right}
			}
			if len(shown.Stack) < items {
				shown.Stack = append(shown.Stack, root)
			}
		}
		if state.Built() != nil {
			fresh := *shown.Stack[0]
			fresh.Fresh, shown.Stack[0] = true, &fresh
		}
		slices.Reverse(shown.Stack)
		return shown
	}
}

// Quote returns the words of a node for a description, with the middle of a long one left out.
func Quote(node *Node, tokens []trees.Token) string { return trees.Quote(tokens, node.Span(), 5) }

// Describe leaves to the system only the actions that are its own.
func (s steps) Describe(state *State) string {
	switch _, arcs := s.System.(ArcSystem); {
	case arcs && state.Step == 0:
		return "is the start: ROOT is on the stack, and every word waits in the queue."
	case arcs && state.Action != Idle:
		return s.System.Describe(state, s.Tokens)
	case state.Step == 0:
		return "is the start: the stack is empty, and every word waits in the queue."
	case state.Action == Shift:
		return fmt.Sprintf("shifted %s from the queue onto the stack.", Quote(state.S0, s.Tokens))
	case state.Action == Idle:
		return "idled: this tree is done, and waits for longer derivations."
	case state.Finished:
		return "finished: one tree covers every word."
	default:
		return s.System.Describe(state, s.Tokens)
	}
}
