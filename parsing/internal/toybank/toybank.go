// Package toybank generates small treebanks for tests, from a toy grammar of
// English with attachment ambiguity, coordination, unary chains and punctuation.
package toybank

import (
	"math/rand/v2"
	"strings"

	"github.com/beamscope/beamscope/trees"
)

// The first rule of each label does not recurse. A rule that is listed twice is twice as likely.
var rules = map[string][]string{
	trees.Top: {"S"},
	"S":       {"NP VP .", "NP VP .", "NP VP .", "PP , NP VP .", "VP"},
	"NP":      {"DT NN", "DT NN", "NNP", "NNP", "DT JJ NN", "NP PP", "NP CC NP"},
	"VP":      {"VBZ NP", "VBZ NP", "VBZ", "VBZ NP PP"},
	"PP":      {"IN NP"},
}

var lexicon = map[string][]string{
	"DT": {"a", "the"}, "NN": {"dog", "owl", "fern", "lamp", "park"}, "NNP": {"John", "Mary"}, "JJ": {"old", "green"},
	"VBZ": {"has", "sees", "paints"}, "IN": {"in", "with"}, "CC": {"and"}, ",": {","}, ".": {"."},
}

// Trees returns count trees, which follow from the seed.
func Trees(count int, seed uint64) []*trees.Tree {
	const deepest = 4
	random, words := rand.New(rand.NewPCG(seed, 0)), 0
	var grow func(label string, depth int) *trees.Tree
	grow = func(label string, depth int) *trees.Tree {
		if choices, isTag := lexicon[label]; isTag {
			words++
			return trees.Leaf(trees.Token{Word: choices[random.IntN(len(choices))], Tag: label}, words-1)
		}
		choices := rules[label]
		if depth >= deepest {
			choices = choices[:1]
		}
		var children []*trees.Tree
		for child := range strings.FieldsSeq(choices[random.IntN(len(choices))]) {
			children = append(children, grow(child, depth+1))
		}
		return trees.Phrase(label, children...)
	}
	bank := make([]*trees.Tree, count)
	for i := range bank {
		words = 0
		bank[i] = grow(trees.Top, 0)
	}
	return bank
}

// John returns the example of Ma et al.'s Fig. 2, "John has a dog ."
func John() *trees.Tree {
	leaf := func(position int, tag, word string) *trees.Tree {
		return trees.Leaf(trees.Token{Word: word, Tag: tag}, position)
	}
	return trees.Phrase(trees.Top, trees.Phrase("S",
		trees.Phrase("NP", leaf(0, "NNP", "John")),
		trees.Phrase("VP", leaf(1, "VBZ", "has"), trees.Phrase("NP", leaf(2, "DT", "a"), leaf(3, "NN", "dog"))),
		leaf(4, ".", ".")))
}
