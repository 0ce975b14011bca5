package contrast_test

import (
	"fmt"
	"testing"

	"github.com/beamscope/beamscope/internal/tools/study/contrast"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// compareDeep compares a left-branching parse and a mislabelled one with a right-branching gold tree.
func compareDeep(tb testing.TB, words int) *contrast.Report {
	tb.Helper()
	leaf := func(i int) *trees.Tree { return trees.Leaf(trees.Token{Word: "owl", Tag: "NN"}, i) }
	gold, left, mislabelled := leaf(words-1), leaf(0), leaf(words-1)
	for i := 1; i < words; i++ {
		gold = trees.Phrase("NP", leaf(words-1-i), gold)
		mislabelled = trees.Phrase("VP", leaf(words-1-i), mislabelled)
		left = trees.Phrase("NP", left, leaf(i))
	}
	bank := func(tree *trees.Tree) []*trees.Tree { return []*trees.Tree{trees.Phrase(trees.Top, tree)} }
	report, err := contrast.Compare(tb.Context(), bank(gold), contrast.Output{Trees: bank(left)}, contrast.Output{Trees: bank(mislabelled)},
		contrast.Options{Params: parseval.Collins(), Resamples: 10})
	if err != nil {
		tb.Fatal(err)
	}
	return report
}

func TestEveryErrorOfADeepTreeHasAClass(t *testing.T) {
	const words = 3000
	mended, broken := 0, 0
	for _, change := range compareDeep(t, words).Classes {
		mended, broken = mended+change.Mended, broken+change.Broken
	}
	// Both miss the same inner brackets, and only B misses the outermost.
	if mended != words-2 || broken != words {
		t.Errorf("%d mended and %d broken", mended, broken)
	}
}

func BenchmarkDeepTrees(b *testing.B) {
	for _, words := range []int{1000, 4000, 16000} {
		b.Run(fmt.Sprint(words), func(b *testing.B) {
			for b.Loop() {
				compareDeep(b, words)
			}
		})
	}
}
