package transition

import (
	"cmp"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

// Tree implements System. It puts TOP over a tree that lacks it.
func (v *Inventory) Tree(state *State, tokens []trees.Token) *trees.Tree {
	tree := v.subtree(state.S0, tokens)
	if state.S0.Label == Top {
		return tree
	}
	return trees.Phrase(trees.Top, tree)
}

func (v *Inventory) subtree(node *Node, tokens []trees.Token) *trees.Tree {
	if node.Label == Leaf {
		return trees.Leaf(tokens[node.Start], int(node.Start))
	}
	tree := &trees.Tree{Label: v.Labels[node.Label], Span: node.Span()}
	for _, child := range node.children() {
		tree.Children = append(tree.Children, v.subtree(child, tokens))
	}
	return tree
}

// Show implements System.
func (v *Inventory) Show(item *Node, tokens []trees.Token, show func(*Node) *contract.Node) *contract.Node {
	if item.Label == Leaf {
		token := tokens[item.Start]
		return &contract.Node{Label: token.Tag, Word: token.Word, Span: item.Span()}
	}
	shown := &contract.Node{Label: v.Labels[item.Label], Span: item.Span(), Partial: item.Partial}
	for _, child := range item.children() {
		shown.Children = append(shown.Children, show(child))
	}
	return shown
}

// children returns the children of a phrase, with its partial nodes opened up.
func (n *Node) children() []*Node {
	children := n.appendBackward(nil)
	slices.Reverse(children)
	return children
}

func (n *Node) appendBackward(children []*Node) []*Node {
	if n.Left == nil {
		return children
	}
	for item := cmp.Or(n.Right, n.Left); item != n.Left.Below; item = item.Below {
		if item.Partial {
			children = item.appendBackward(children)
		} else {
			children = append(children, item)
		}
	}
	return children
}

// BelowTop leaves out a TOP over one child, which most systems do not build.
func BelowTop(tree *trees.Tree) *trees.Tree {
	if tree.Label == trees.Top && len(tree.Children) == 1 {
		return tree.Children[0]
	}
	return tree
}
