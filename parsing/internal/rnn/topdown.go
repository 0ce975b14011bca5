package rnn

import (
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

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
