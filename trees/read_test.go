package trees_test

import (
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/internal/randomtree"
)

const (
	owls      = "(S (NP (NNS Owls)) (VP (VBP hoot)))"
	cleanOwls = "(TOP " + owls + ")"
)

// read returns the trees in text as strings, up to any error, and the notes.
func read(text string, o trees.ReadOptions) (got, notes []string, err error) {
	for tree, err := range trees.Read(strings.NewReader(text), "bank", o, func(note string) { notes = append(notes, note) }) {
		if err != nil {
			return got, notes, err
		}
		got = append(got, tree.String())
	}
	return got, notes, nil
}

func TestLayoutAndWrappersMakeNoDifference(t *testing.T) {
	for _, text := range []string{
		owls, cleanOwls, "( " + owls + " )", "(" + owls + ")", "(ROOT " + owls + ")", "(ROOT (ROOT " + owls + "))",
		"(S1 " + owls + ")", "( (VROOT " + owls + "))",
		"(S(NP(NNS Owls))(VP(VBP hoot)))",
		"( (S\n    (NP (NNS Owls) )\n\t(VP (VBP hoot) )\n  )\n)\n",
		"(ROOT\n(S\n(NP (NNS Owls))\n(VP (VBP hoot))))",
		"(S (NP (NNS Owls))\n(VP (VBP hoot)))",
		"(S\u00a0(NP (NNS\u00a0Owls))\u00a0\u00a0(VP (VBP hoot\u00a0)))",
		"(S ( (NP (NNS Owls)) (VP (VBP hoot))))",
		"\ufeff(S (NP (NNS Owls))\u200b (VP (VBP hoot)))\x1a",
		"# sentence 1 :)\n" + owls,
		"<S ID=1>\n" + owls + "\n</S>",
	} {
		got, _, err := read("A small treebank (version 2)\n(c) Its makers\n*x* *x*\n\n"+text+"\n"+text, trees.ReadOptions{})
		if err != nil || !slices.Equal(got, []string{cleanOwls, cleanOwls}) {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
	if got, _, err := read(owls+" "+owls+owls, trees.ReadOptions{}); err != nil || len(got) != 3 {
		t.Errorf("three trees on a line: got %q, %v", got, err)
	}
}

func TestCleaning(t *testing.T) {
	for _, c := range []struct{ text, want, note string }{
		{"( (INTJ (UH Hi)) (S (VP (VB sit))) (. .) )", "(TOP (INTJ (UH Hi)) (S (VP (VB sit))) (. .))", ""},
		{"(TOP (UH Oops))", "(TOP (UH Oops))", ""},
		{"(UH Oops)", "(TOP (UH Oops))", ""},
		{"(NP-SBJ=4 (NP=4 (PRP$ my) (-LRB- -LRB-) (CC-1 or) (# #)))", "(TOP (NP (NP (PRP$ my) (-LRB- -LRB-) (CC or) (# #))))", ""},
		{`(S ($( ") ($-LRB- ") ($(-PUNC -) (-- x) ($ $))`, `(TOP (S ($-LRB- ") ($-LRB- ") ($-LRB- -) (-- x) ($ $)))`, ""},
		{"(S ($(\u00a0-))", "(TOP (S ($-LRB- -)))", ""},
		{"(S* (ADJP*OC (JJ red)))", "(TOP (S* (ADJP*OC (JJ red))))", ""},
		{"(S (NP (-NONE- *)) (VP (VB Run)))", "(TOP (S (VP (VB Run))))", "dropped 1 empty element (-NONE-)"},
		{"(S (NP -NONE- *-1) (VB Run) (S (NP (-NONE- *))))", "(TOP (S (VB Run)))", "dropped 2 empty elements (-NONE-)"},
		{"(X (CODE -LRB-) (CODE -RRB-))", "(TOP (X (-LRB- -LRB-) (-RRB- -RRB-)))", "retagged 2 CODE brackets as -LRB- or -RRB-"},
		{"( (CODE <P>) (UH Hi) (ID a.1))", "(TOP (UH Hi))", "dropped 2 markup leaves (CODE, ID)"},
		{`(X (SYM \))`, `(TOP (X (SYM \)))`, ""},
		{"(QP (CD 7\u00a03/8))", "(TOP (QP (CD 7\u00a03/8)))", ""},
		{"(NP (NNP Port Elm))", "(TOP (NP (NNP Port\u00a0Elm)))", "kept 1 leaf that holds a space as one word"},
		{"(S (TOP (UH Hi)))", "(TOP (S (UH Hi)))", "spliced out 1 inner bracket with no label"},
		{"(NP-SB (NN##lem=Haus|case=nom## Haus) ($(##lem=--## -))", "(TOP (NP (NN Haus) ($-LRB- -)))", ""},
	} {
		got, notes, err := read(c.text, trees.ReadOptions{})
		if err != nil || !slices.Equal(got, []string{c.want}) || strings.Join(notes, "; ") != c.note {
			t.Errorf("%s\n got %q, %q, %v\nwant %s, %q", c.text, got, notes, err, c.want, c.note)
		}
	}
}

func TestHDMarksTheHead(t *testing.T) {
	tree, err := trees.Parse("(NP (ART-NK das) (NN-HD Haus) (NN-HD##lem=a-b## a) (NN##lem=x-HD## b) (NN##c##-HD c) (NN-HDX d))")
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []bool{false, true, true, false, true, false} {
		if child := tree.Children[0].Children[i]; child.MarkedHead != want {
			t.Errorf("%s: MarkedHead = %v", child, child.MarkedHead)
		}
	}
}

func TestTreesWithNoWordsAreCountedOrKept(t *testing.T) {
	const text = "(S (-NONE- *))\n(())\n" + owls + "\n(TOP)"
	got, notes, err := read(text, trees.ReadOptions{})
	if err != nil || len(got) != 1 || !slices.Contains(notes, "skipped 3 trees with no words") {
		t.Errorf("got %q, %q, %v", got, notes, err)
	}
	got, _, err = read(text+"\n(S (", trees.ReadOptions{KeepEmpty: true, SkipBad: true})
	if want := []string{"(TOP)", "(TOP)", cleanOwls, "(TOP)", "(TOP)"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("with KeepEmpty, got %q, %v", got, err)
	}
}

func TestAWrongBracketSpoilsOnlyItsOwnTree(t *testing.T) {
	layouts := map[string]string{
		"bare lines":    owls + "\n",
		"wrapped lines": cleanOwls + "\n",
		"indented":      "( (S (NP (NNS Owls))\n     (VP (VBP hoot))\n  ) )\n\n",
		"bare indented": "(S\n  (NP (NNS Owls))\n  (VP (VBP hoot)))\n",
	}
	for name, good := range layouts {
		few, many := strings.Replace(good, "Owls)", "Owls", 1), strings.Replace(good, "Owls)", "Owls))", 1)
		for _, bad := range [][2]string{{few, few}, {few, many}, {many, few}} {
			for _, before := range []int{0, 399} {
				text := strings.Repeat(good, before) + bad[0] + good + bad[1] + good
				if before == 0 && bad == [2]string{few, many} && strings.HasPrefix(name, "bare") {
					continue // with no wrapper and no earlier tree to go by, these are one balanced tree
				}
				got, notes, err := read(text, trees.ReadOptions{SkipBad: true})
				place := "bank:" + strconv.Itoa(before*strings.Count(good, "\n")+1) + ":1: this tree "
				if err != nil || len(got) != before+2 || len(notes) != 1 || !strings.HasPrefix(notes[0], "skipped 2 malformed trees (first: "+place) {
					t.Errorf("%s, after %d: %d trees, %q, %v", name, before, len(got), notes, err)
				}
			}
		}
	}
}

func TestErrorsGiveThePlaceAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		owls + "\n  (S (NN a)":                         `bank:2:3: this tree lacks 1 ")"`,
		"(S (NN a)\n  (NN b)))":                        `bank:1:1: this tree has a ")" too many, or a "(" too few: nothing is open at line 2, column 10`,
		"S (NP (NN a)))":                               `bank:1:1: "S" is outside any tree`,
		owls + " stray":                                `bank:1:37: "stray" is outside any tree`,
		"(S (NN f(x)))":                                `bank:1:9: the bracket "x" holds nothing`,
		"/* a note\n" + owls:                           "bank:1:1: this comment never ends",
		"(S (NN é) VBZ runs (. .))":                    `bank:1:11: the word "VBZ runs" has no tag`,
		"[S [NP Owls] [VP hoot]\n[S [NP Bats]]":        `bank:1:1: this tree lacks 1 "]"`,
		"[S [NP Owls]]]":                               `bank:1:1: this tree has a "]" too many`,
		"1. `(S (NP (NNS Owls))`\n2. `" + owls + "`":   `bank:1:5: this tree lacks 1 ")"`,
		"Tree('S', [Tree('NP', ['Owls']), ...])":       `bank:1:34: the bracket "..." holds nothing`,
		"(S" + strings.Repeat(" (X a)", 250_001) + ")": "bank:1:1: this sentence is longer than the limit of 250,000 words",
		"(NP (dog))":                                   `bank:1:5: the bracket "dog" holds nothing`,
		strings.Repeat("(X ", 20_001):                  "bank:1:1: this tree nests deeper than the limit of 20,000",
		"(X " + strings.Repeat("a", 1<<16+1) + ")":     "bank:1:4: this token is longer than the limit of 64 KB",
	} {
		if _, _, err := read(text, trees.ReadOptions{}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %s", text, err, want)
		}
	}
}

func TestParseWantsOneTree(t *testing.T) {
	for _, text := range []string{"", "Owls (mostly) hoot", "(())", owls + owls, owls + "\n)", "(NN \xff)"} {
		if tree, err := trees.Parse(text); err == nil {
			t.Errorf("%q: got %s, want an error", text, tree)
		}
	}
}

func TestStringReadsBackTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := randomtree.Over(t, randomtree.Tokens(t))
		got, err := trees.Parse(want.String())
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %v, %v\nwant %s", got, err, want)
		}
	})
}

// checkSound fails unless tree has words, and every span is that of its words.
func checkSound(t *testing.T, tree *trees.Tree) {
	t.Helper()
	words := 0
	tree.Walk(func(node *trees.Tree) {
		if node.Start != words || node.Len() == 0 || node.Len() != len(node.Tokens()) || node.Label == "" {
			t.Fatalf("%s has the span %v in %s", node, node.Span, tree)
		}
		if node.IsLeaf() {
			words++
		}
	})
}

var placed = regexp.MustCompile(`:\d+:\d+: `)

// damaged returns seeded variants of text, each with a few pieces cut out,
// repeated, or put in from elsewhere.
func damaged(text string) []string {
	random := rand.New(rand.NewPCG(1, 2))
	variants := []string{text}
	for range 300 {
		variant := text
		for range 1 + random.IntN(3) {
			at, from := random.IntN(len(variant)+1), random.IntN(len(text))
			piece := text[from:min(from+random.IntN(4), len(text))]
			variant = variant[:at] + piece + variant[min(at+random.IntN(4), len(variant)):]
		}
		variants = append(variants, variant)
	}
	return variants
}

// endsReading matches the errors that are about a whole file.
var endsReading = regexp.MustCompile("does not read|never ends")

// fuzzReader checks that any text, and at first damaged copies of sample, gives sound trees or an error with its place.
func fuzzReader(f *testing.F, sample string) {
	f.Helper()
	for _, text := range damaged(sample) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, _, err := read(text, trees.ReadOptions{SkipBad: true}); err != nil && !endsReading.MatchString(err.Error()) {
			t.Fatalf("SkipBad stopped at %v", err)
		}
		for tree, err := range trees.Read(strings.NewReader(text), "bank", trees.ReadOptions{}, nil) {
			if err == nil {
				checkSound(t, tree)
			} else if !placed.MatchString(err.Error()) {
				t.Fatalf("the error has no place: %v", err)
			}
		}
	})
}

func FuzzBrackets(f *testing.F) {
	fuzzReader(f, "title\n( (S (NP-SB=1 (NN-HD##a=b## é))\n  ($( -LRB-) (-NONE- *)) )\n(ROOT (CODE x) (X a\u00a0b c))\n"+owls)
}
