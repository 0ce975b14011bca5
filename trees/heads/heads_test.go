package heads_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
	"github.com/beamscope/beamscope/trees/internal/randomtree"
)

var tables = []string{"english", "german", "left", "right"}

func parse(text string) *trees.Tree {
	tree, err := trees.Parse(text)
	if err != nil {
		panic(err)
	}
	return tree
}

// show writes b with a star on temporary nodes, and < or > pointing to heads.
func show(b *heads.Binary) string {
	label := b.Label
	if b.Temporary {
		label += "*"
	}
	switch {
	case b.Left == nil:
		return b.Word
	case b.Right == nil:
		return fmt.Sprintf("(%s %s)", label, show(b.Left))
	case b.HeadLeft:
		return fmt.Sprintf("(%s %s < %s)", label, show(b.Left), show(b.Right))
	}
	return fmt.Sprintf("(%s %s > %s)", label, show(b.Left), show(b.Right))
}

func Example() {
	rules, _ := heads.Named("english")
	binary := rules.Binarize(parse("(S (NP (NNP John)) (VP (VBZ has) (NP (DT a) (NN dog))) (. .))"))
	fmt.Println(show(binary))
	fmt.Println(binary.Tree())
	// Output:
	// (S (NP John) > (S* (VP has < (NP a > dog)) < .))
	// (TOP (S (NP (NNP John)) (VP (VBZ has) (NP (DT a) (NN dog))) (. .)))
}

func TestHead(t *testing.T) {
	for _, c := range []struct {
		table, phrase string // the parent's label, then its children's
		want          int
		matched       bool
	}{
		{"english", "VP MD VBD VBD", 1, true},   // the earlier label wins, from the left
		{"english", "NP NN NNS DT", 1, true},    // R-any goes by place
		{"english", "NP NP PP NP", 0, true},     // a later step
		{"english", "NP NN , CC NN", 0, true},   // the conjunct before
		{"english", "NP , CC NN", 2, true},      // there is none
		{"english", "VP , XX YY", 1, false},     // the rule's side, past punctuation
		{"english", "VP , .", 0, false},         // only punctuation
		{"english", "TITLE NP NP .", 1, false},  // an unknown parent
		{"english", "PRN -LRB- NP NP", 1, true}, // a rule with no labels
		{"english", "TITLE NP", 0, true},        // no choice
		{"english", "VP VBD NP-HD", 1, true},
		{"german", "S NP VVFIN VP $.", 1, true},
		{"left", "ANY , A B", 1, true},
		{"right", "ANY A B $.", 1, true},
	} {
		labels := strings.Fields(c.phrase)
		tree := parse("(" + labels[0] + " (" + strings.Join(labels[1:], " w) (") + " w))")
		rules, _ := heads.Named(c.table)
		if got, matched := rules.Head(tree.Children[0]); got != c.want || matched != c.matched {
			t.Errorf("%s: got %d, %v, want %d, %v", c.phrase, got, matched, c.want, c.matched)
		}
	}
}

func TestBinarize(t *testing.T) {
	rules, _ := heads.Named("english")
	for text, want := range map[string]string{
		"(VP (RB a) (RB b) (VB c) (RB d) (RB e))": "(VP a > (VP* b > (VP* (VP* c < d) < e)))",
		"( (INTJ (UH Hi)) (VB-HD sit) (. .) )":    "(TOP (TOP* (INTJ Hi) < sit) < .)",
		"(TOP (UH Oops))":                         "Oops",
	} {
		if got := show(rules.Binarize(parse(text))); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
	if got := rules.Binarize(&trees.Tree{Label: trees.Top}); got != nil {
		t.Errorf("a tree with no words gave %v", got)
	}
}

func TestTreeUndoesBinarize(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules, _ := heads.Named(rapid.SampledFrom(tables).Draw(t, "table"))
		tree := randomtree.Over(t, randomtree.Tokens(t))
		if got := rules.Binarize(tree).Tree(); !reflect.DeepEqual(got, tree) {
			t.Fatalf("got %s\nwant %s", got, tree)
		}
	})
}

func TestAnEditedTableTakesEffect(t *testing.T) {
	english, _ := heads.Named("english")
	edited, err := heads.Parse(english.String()+"TITLE = L-any VP NP\r\n", "edited")
	if err != nil {
		t.Fatal(err)
	}
	if got, matched := edited.Head(parse("(TITLE (DT a) (NP b) (VP c))").Children[0]); got != 1 || !matched {
		t.Errorf("got %d, %v", got, matched)
	}
	if _, ok := heads.Named("klingon"); ok {
		t.Error("an unknown name has a table")
	}
}

func TestParseNamesTheLineAtFault(t *testing.T) {
	for text, want := range map[string]string{
		"# only a comment":  "my.heads: no head rules",
		"\nVP L VB":         "my.heads:2: expected a rule",
		"VP = left VB":      `my.heads:1: the step "left VB" must begin with L, R`,
		"VP = L VB;":        `my.heads:1: the step "" must begin`,
		"VP = L; R VB":      "my.heads:1: a step with no labels",
		"VP = L\nNP VP = R": "my.heads:2: VP already has a rule",
	} {
		if _, err := heads.Parse(text, "my.heads"); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestDetect(t *testing.T) {
	for text, want := range map[string]string{
		"(S (DT The) (NN owl) (VBZ hoots))":    "english",
		"(S (ART Die) (NN Eule) (VVFIN ruft))": "german",
		"(SENT (DET Le) (NC hibou) (V hue))":   "right",
	} {
		if got := heads.Detect([]*trees.Tree{parse(text)}); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{"* = L", "=", "S = R-any ; L", "punctuation\nconjunctions A\nS = R B # A"} {
		f.Add(text)
	}
	phrase := parse("(S (A a) (B b))").Children[0]
	f.Fuzz(func(t *testing.T, text string) {
		if rules, err := heads.Parse(text, "fuzz"); err == nil {
			if head, _ := rules.Head(phrase); head != 0 && head != 1 {
				t.Fatalf("the head is child %d of 2", head)
			}
		}
	})
}
