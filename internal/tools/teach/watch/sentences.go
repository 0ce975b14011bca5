package watch

import (
	"slices"

	"github.com/beamscope/beamscope/sessions/examples"
	"github.com/beamscope/beamscope/trees"
)

// Examples returns the bundled sentences to watch. The last two have the same
// tags and different trees, so only their words can tell them apart.
func Examples() []*trees.Tree {
	texts := []string{"John has a dog.", "We ate the soup with a spoon.", "We ate the soup with a dumpling."}
	var bank []*trees.Tree
	for _, example := range examples.All() {
		if slices.Contains(texts, example.Text) {
			bank = append(bank, example.Tree)
		}
	}
	return bank
}

// Choose returns up to n of a treebank's trees, in its order, with none over
// MostWords. It takes the first that fit a small screen before any others.
func Choose(bank []*trees.Tree, n int) []*trees.Tree {
	const shortest, longest = 3, 10
	var handy, others []int
	for i, tree := range bank {
		switch words := tree.Len(); {
		case shortest <= words && words <= longest:
			handy = append(handy, i)
		case words <= MostWords:
			others = append(others, i)
		}
	}
	places := slices.Concat(handy, others)
	var chosen []*trees.Tree
	for _, i := range slices.Sorted(slices.Values(places[:min(n, len(places))])) {
		chosen = append(chosen, bank[i])
	}
	return chosen
}
