package pane

import (
	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/trees"
)

// StackOf returns a state's stack, with nothing lit.
func StackOf(state trace.State) Stack { return Stack{Items: nodesOf(state.Stack)} }

func nodesOf(nodes []*trace.Node) []*Node {
	shown := make([]*Node, len(nodes))
	for i, n := range nodes {
		shown[i] = &Node{Label: n.Label, Word: n.Word, Span: n.Span, Head: n.Head, Partial: n.Partial, Fresh: n.Fresh, Children: nodesOf(n.Children)}
	}
	return shown
}

// QueueOf returns the words that a state has yet to read.
func QueueOf(state trace.State, tokens []trees.Token) Queue {
	var queue Queue
	for i := state.Next; i < len(tokens); i++ {
		queue.Words = append(queue.Words, &Node{Label: tokens[i].Tag, Word: tokens[i].Word, Span: trees.Span{Start: i, End: i + 1}})
	}
	return queue
}
