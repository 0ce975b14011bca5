package examples_test

import (
	"fmt"
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/corpora"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/examples"
	"github.com/beamscope/beamscope/trees"
)

func ExampleAll() {
	all := examples.All()
	fmt.Println(len(all), all[0].Text)
	fmt.Println(all[0].Tree)
	// Output:
	// 24 John has a dog.
	// (TOP (S (NP (NNP John)) (VP (VBZ has) (NP (DT a) (NN dog))) (. .)))
}

func TestTitlesAndNotesFitTheScreen(t *testing.T) {
	seen := map[string]bool{}
	for _, e := range examples.All() {
		if seen[e.Title] || utf8.RuneCountInString(e.Title) > 30 || utf8.RuneCountInString(e.Note) > 76 {
			t.Errorf("%q is repeated, or it or its note is too long", e.Title)
		}
		seen[e.Title] = true
	}
}

func TestTreesHoldTheWordsOfTheirText(t *testing.T) {
	sameWord := func(a, b trees.Token) bool { return a.Word == b.Word }
	for _, e := range examples.All() {
		got, err := input.FromText(e.Text, input.Options{})
		if err != nil || len(got) != 1 || !slices.EqualFunc(got[0].Tokens, e.Tree.Tokens(), sameWord) {
			t.Errorf("%s: the text reads as %v, %v", e.Title, got, err)
		}
	}
}

// pairs visits each parent and child, and so every label and tag.
func pairs(tree *trees.Tree, visit func(pair string)) {
	tree.Walk(func(parent *trees.Tree) {
		for _, child := range parent.Children {
			visit(parent.Label + " over " + child.Label)
		}
	})
}

func TestTreesFollowMASC(t *testing.T) {
	masc, err := trees.ReadTreebank(corpora.Path(t, "treebanks/masc/train"), trees.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	uses := map[string]int{}
	for _, tree := range masc.Trees {
		pairs(tree, func(pair string) { uses[pair]++ })
	}
	const enough = 20 // to be a convention, and not a slip
	for _, e := range examples.All() {
		pairs(e.Tree, func(pair string) {
			if uses[pair] < enough {
				t.Errorf("%s: MASC has %s only %d times", e.Title, pair, uses[pair])
			}
		})
	}
}
