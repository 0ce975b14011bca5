package shiftreduce

import (
	"fmt"

	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// Show implements transition.System. It keeps the temporary nodes, and marks the heads.
func (s *System) Show(item *transition.Node, tokens []trees.Token) *trace.Node {
	if item.Label == transition.Leaf {
		return s.Inventory.Show(item, tokens)
	}
	shown := &trace.Node{Label: s.LabelName(item.Label, item.Partial), Span: item.Span(), Partial: item.Partial}
	shown.Children = []*trace.Node{s.Show(item.Left, tokens)}
	if item.Right != nil {
		shown.Children = append(shown.Children, s.Show(item.Right, tokens))
		shown.Children[0].Head, shown.Children[1].Head = item.HeadLeft, !item.HeadLeft
	}
	return shown
}

// Describe implements transition.System.
func (s *System) Describe(state *transition.State, tokens []trees.Token) string {
	words := func(node *transition.Node) string { return prose.Quote(tokens, node.Span(), 3) }
	node := state.S0
	phrase := prose.Article(s.Labels[node.Label])
	if node.Right == nil {
		return fmt.Sprintf("made %s %s on its own.", words(node), phrase)
	}
	if node.Partial {
		phrase = "part of " + phrase
	}
	head := tokens[node.Head].Word
	return fmt.Sprintf("joined %s and %s into %s, headed by “%s”.", words(node.Left), words(node.Right), phrase, head)
}
