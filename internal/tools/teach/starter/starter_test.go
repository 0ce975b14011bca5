package starter

import (
	"fmt"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/corpora"
	"github.com/beamscope/beamscope/trees"
)

func treesOf(t *testing.T, names ...string) (bank []*trees.Tree) {
	t.Helper()
	files := contents()
	for _, name := range names {
		for line := range strings.Lines(string(files[name])) {
			tree, err := trees.Parse(line)
			if err != nil || tree.String() != strings.TrimSpace(line) {
				t.Fatalf("%s: %s reads as %v, %v", name, line, tree, err)
			}
			bank = append(bank, tree)
		}
	}
	return bank
}

func wordsOf(tree *trees.Tree) string {
	return strings.ToLower(trees.Excerpt(tree.Tokens(), tree.Span, tree.Len()))
}

func TestNoSentenceComesTwice(t *testing.T) {
	seen := map[string]bool{}
	for _, tree := range treesOf(t, "train.mrg", "dev.mrg", "test.mrg", "examples.mrg") {
		if seen[wordsOf(tree)] {
			t.Errorf("%q is repeated", wordsOf(tree))
		}
		seen[wordsOf(tree)] = true
	}
}

func TestTheReadmeCountsTheTrees(t *testing.T) {
	want := fmt.Sprintf("of %d, %d and %d other trees", len(treesOf(t, "train.mrg")), len(treesOf(t, "dev.mrg")), len(treesOf(t, "test.mrg")))
	if !strings.Contains(string(contents()["README.md"]), want) {
		t.Errorf("it lacks %q", want)
	}
}

func TestTreesFollowMASCAndAreNotItsOwn(t *testing.T) {
	masc, err := trees.ReadTreebank(corpora.Path(t, "treebanks/masc/train"), trees.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	usesOf := func(bank []*trees.Tree) (pairs map[[2]string]int, sentences map[string]bool) {
		pairs, sentences = map[[2]string]int{}, map[string]bool{}
		for _, tree := range bank {
			sentences[wordsOf(tree)] = true
			tree.Walk(func(parent *trees.Tree) {
				for _, child := range parent.Children {
					pairs[[2]string{parent.Label, child.Label}]++
				}
			})
		}
		return pairs, sentences
	}
	theirPairs, theirSentences := usesOf(masc.Trees)
	pairs, sentences := usesOf(treesOf(t, "train.mrg", "dev.mrg", "test.mrg"))
	for pair := range pairs {
		if theirPairs[pair] < 20 { // too few to be a convention
			t.Errorf("MASC has %s over %s only %d times", pair[0], pair[1], theirPairs[pair])
		}
	}
	for sentence := range sentences {
		if theirSentences[sentence] {
			t.Errorf("MASC has %q", sentence)
		}
	}
}
