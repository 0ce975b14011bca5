package shiftreduce

import (
	"fmt"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// Show implements transition.System. It keeps the temporary nodes, and marks the heads.
func (s *System) Show(item *transition.Node, tokens []trees.Token, show func(*transition.Node) *contract.Node) *contract.Node {
	if item.Label == transition.Leaf {
		return s.Inventory.Show(item, tokens, show)
	}
	shown := &contract.Node{Label: s.LabelName(item.Label, item.Partial), Span: item.Span(), Partial: item.Partial}
	shown.Children = []*contract.Node{show(item.Left)}
	if item.Right != nil {
		left, right := *shown.Children[0], *show(item.Right)
		left.Head, right.Head = item.HeadLeft, !item.HeadLeft
		shown.Children = []*contract.Node{&left, &right}
	}
	return shown
}

// Describe implements transition.System.
func (s *System) Describe(state *transition.State, tokens []trees.Token) string {
	words := func(node *transition.Node) string { return trees.Quote(tokens, node.Span(), 3) }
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
