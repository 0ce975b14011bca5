package pane

import (
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

// StackOf returns a state's stack, with nothing lit.
func StackOf(state contract.State) Stack { return Stack{Items: Nodes{}.Of(state.Stack)} }

// Nodes remembers the subtrees that have been converted, so that states which share one go on sharing it.
type Nodes map[*contract.Node]*Node

// Of converts subtrees.
func (known Nodes) Of(nodes []*contract.Node) []*Node {
	shown := make([]*Node, len(nodes))
	for i, n := range nodes {
		if known[n] == nil {
			known[n] = &Node{
				Label: n.Label, Word: n.Word, Span: n.Span, Head: n.Head, Partial: n.Partial, Fresh: n.Fresh,
				Children: known.Of(n.Children),
			}
		}
		shown[i] = known[n]
	}
	return shown
}

// QueueOf returns the words that a state has yet to read.
func QueueOf(state contract.State, tokens []trees.Token) Queue {
	var queue Queue
	for i := state.Next; i < len(tokens); i++ {
		queue.Words = append(queue.Words, &Node{Label: tokens[i].Tag, Word: tokens[i].Word, Span: trees.Span{Start: i, End: i + 1}})
	}
	return queue
}
