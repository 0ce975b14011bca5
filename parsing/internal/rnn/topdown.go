package rnn

import "github.com/beamscope/beamscope/trees"

// TD is the linearization that TopDown writes. It opens a phrase before its
// words, so it cannot follow a search, and has no stack to point into.
const TD Linearization = "td"

// TopDown linearizes a whole tree depth first, with tags in place of words
// (Vinyals et al. 2015). A TOP over one child is left out. For "a dog":
//
//	(NP DT NN )NP
func TopDown(tree *trees.Tree) []string {
	if tree.Label == trees.Top && len(tree.Children) == 1 {
		tree = tree.Children[0]
	}
	return appendTopDown(nil, tree)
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
