package systems

import (
	"slices"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

func compare(t *testing.T, text string) *Comparison {
	t.Helper()
	tree, err := trees.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	english, _ := heads.Named("english")
	c, err := OfPhrases(tree, english)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestTheSystemsAfterTheVerb(t *testing.T) {
	var got []string
	for _, r := range compare(t, "(S (NP (NNP John)) (VP (VBZ has) (NP (DT a) (NN dog))) (. .))").Runs {
		got = append(got, r.Name+": "+strings.Join(r.AtWord(2), " ")+": "+r.Stack(r.Through(2)))
	}
	want := []string{
		"shift-reduce: shift: NP has",
		"in-order: shift project-VP: (S NP (VP has",
		"top-down: shift open-NP: (TOP (S NP (VP has (NP",
		"left-corner: shift project-VP: ROOT (S NP (VP has",
		"arc-standard: shift left-arc: ROOT has",
		"arc-eager: right-arc: ROOT has",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestEveryActionBelongsToOneWordInAnyTree(t *testing.T) {
	for _, text := range []string{
		"(t a)", "(A (A (A (A (A (A (t a) (t b)))))))", "(TOP (A (t a)) (t b) (B (t c) (t d)))",
		"(A (A (t a) (t b)) (B* (t c) (t d) (t e)))", "(A+B (A (B (t a))) (ROOT (t b)))",
	} {
		c := compare(t, text)
		for i, r := range c.Runs {
			var all []string
			for word := range len(c.Tokens) + 1 {
				if all = append(all, r.AtWord(word)...); r.State(len(all)).Next != word {
					t.Errorf("%s: %s is out of step at word %d", text, r.Name, word)
				}
			}
			if r.Name != Kinds[i].Name || !slices.Equal(all, r.Actions) || !r.State(len(all)).Finished {
				t.Errorf("%s: %s has %q, and by word %q", text, r.Name, r.Actions, all)
			}
		}
	}
}
