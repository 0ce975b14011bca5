// Package randomtree makes random sentences and trees for property tests.
package randomtree

import (
	"pgregory.net/rapid"

	"github.com/beamscope/beamscope/trees"
)

var (
	words  = rapid.SampledFrom([]string{"owl", "(", ":)", "f(x)", "7\u00a03/8", `\`, "#", "$", "猫", "é", "*"})
	tags   = rapid.SampledFrom([]string{"NN", "NN", "VBZ", "IN", "CC", ",", ".", "-LRB-", "$(", "PRP$", "#"})
	labels = rapid.SampledFrom([]string{"NP", "NP", "VP", "PP", "S", "S*", "ADVP", "PRT"})
)

// Tokens draws a sentence, with punctuation and awkward words among the rest.
func Tokens(t *rapid.T) []trees.Token {
	tokens := make([]trees.Token, rapid.IntRange(1, 12).Draw(t, "length"))
	for i := range tokens {
		tokens[i] = trees.Token{Word: words.Draw(t, "word"), Tag: tags.Draw(t, "tag")}
	}
	return tokens
}

// Over draws a tree over tokens. It may have unary chains, X over X, and any
// number of children under TOP.
func Over(t *rapid.T, tokens []trees.Token) *trees.Tree {
	nodes := make([]*trees.Tree, len(tokens))
	for i, token := range tokens {
		nodes[i] = trees.Leaf(token, i)
	}
	for range rapid.IntRange(0, 2*len(tokens)).Draw(t, "phrases") {
		start := rapid.IntRange(0, len(nodes)-1).Draw(t, "start")
		end := rapid.IntRange(start+1, min(start+4, len(nodes))).Draw(t, "end")
		phrase := trees.Phrase(labels.Draw(t, "label"), append([]*trees.Tree(nil), nodes[start:end]...)...)
		nodes = append(append(nodes[:start], phrase), nodes[end:]...)
	}
	return trees.Phrase(trees.Top, nodes...)
}
