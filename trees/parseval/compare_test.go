package parseval_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/internal/randomtree"
	"github.com/beamscope/beamscope/trees/parseval"
)

const owls = "(S (NP (NNS Owls)) (VP (VBP hoot)) (. !))"

// parse reads a tree, and "" as a failed parse.
func parse(text string) *trees.Tree {
	if text == "" {
		return &trees.Tree{Label: trees.Top}
	}
	tree, err := trees.Parse(text)
	if err != nil {
		panic(err)
	}
	return tree
}

func compare(t *testing.T, gold, test string) parseval.Comparison {
	t.Helper()
	c, err := parseval.Collins().Compare(parse(gold), parse(test))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func Example() {
	gold := parse("(S (NP (NNP John)) (VP (VBZ has) (NP (DT a) (NN dog))) (. .))")
	test := parse("(S (NP (NNP John)) (VP (VBZ has) (DT a) (NN dog) (. .)))")
	c, err := parseval.Collins().Compare(gold, test)
	if err != nil {
		panic(err)
	}
	fmt.Printf("F1 %.1f, missing %v", c.F1(), c.Missing)
	// Output: F1 85.7, missing [{NP {2 4}}]
}

func TestCompare(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("(NP ", depth) + "(NN owl)" + strings.Repeat(")", depth) }
	for name, c := range map[string]struct{ gold, test, want string }{ // F1, missing, extra, crossing, correct tags
		"gold tags say what is punctuation": {owls, "(S (NP (NNS Owls)) (VP (VBP hoot) (NP (NN !))))", "100 [] [] [] 2"},
		"ROOT earns nothing":                {"(ROOT " + owls + ")", "(ROOT (FRAG (NNS Owls) (NN hoot) (. !)))", "0 [{S {0 3}} {NP {0 1}} {VP {1 2}}] [{FRAG {0 3}}] [] 1"},
		"a failed parse":                    {owls, "", "0 [{S {0 3}} {NP {0 1}} {VP {1 2}}] [] [] 0"},
		"ADVP is PRT":                       {"(ADVP (RB up))", "(PRT (RP up))", "100 [] [] [] 0"},
		"no brackets":                       {"(UH Oops)", "(UH Oops)", "100 [] [] [] 1"},
		"copies match one to one":           {nested(300), nested(299), "100 [{NP {0 1}}] [] [] 1"},
		"the identical copy is the match":   {"(NP (NN a) (, ,))", "(NP (NP (NN a)) (, ,))", "67 [] [{NP {0 1}}] [] 1"},
		"crossing":                          {"(S (A (X a) (X b)) (X c))", "(S (X a) (A (X b) (X c)))", "50 [{A {0 2}}] [{A {1 3}}] [{A {1 3}}] 3"},
		"respelled quotes":                  {"(NP (`` ``) (NN a))", `(NP (NN ") (NN a))`, "100 [] [] [] 1"},
	} {
		r := compare(t, c.gold, c.test)
		if got := fmt.Sprintf("%.0f %v %v %v %d", r.F1(), r.Missing, r.Extra, r.Crossing, r.CorrectTags); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func phrasesOf(tree *trees.Tree) (phrases []parseval.Bracket) {
	tree.Walk(func(node *trees.Tree) {
		if !node.IsLeaf() {
			phrases = append(phrases, parseval.Bracket{Label: node.Label, Span: node.Span})
		}
	})
	return phrases
}

func TestCompareMatchesAsManyCopiesAsBothTreesHave(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		params, tokens := parseval.Collins(), randomtree.Tokens(t)
		gold, test := randomtree.Over(t, tokens), randomtree.Over(t, tokens)
		c, err := params.Compare(gold, test)
		if err != nil {
			t.Fatal(err)
		}
		for _, b := range slices.Concat(c.Matched, c.Missing, c.Extra) {
			among := func(list []parseval.Bracket) (count int) {
				for _, other := range list {
					if params.Canonical(other.Label) == params.Canonical(b.Label) && params.Core(other.Span, tokens) == params.Core(b.Span, tokens) {
						count++
					}
				}
				return count
			}
			inGold, inTest := among(phrasesOf(gold)), among(phrasesOf(test))
			if among(c.Matched) != min(inGold, inTest) || among(c.Missing) != max(inGold-inTest, 0) || among(c.Extra) != max(inTest-inGold, 0) {
				t.Fatalf("%v has %d copies in %s and %d in %s, but %+v", b, inGold, gold, inTest, test, c)
			}
		}
	})
}

func TestAlign(t *testing.T) {
	const a, b = "(NP (NN a))", "(NP (NN b))"
	bank := func(texts []string) (bank []*trees.Tree) {
		for _, text := range texts {
			bank = append(bank, parse(text))
		}
		return bank
	}
	for _, c := range []struct {
		gold, test []string
		want       string
	}{
		{[]string{a, "", b}, []string{a, "", ""}, "2 pairs"},
		{[]string{a, "", b}, []string{a, b}, "2 pairs"},
		{[]string{a, a}, []string{a, b}, `sentence 2: word 1 is "a" in the gold tree but "b" in the parse`},
		{[]string{a}, []string{"(NP (NN a) (NN a))"}, "sentence 1: the gold tree has 1 words but the parse has 2"},
		{[]string{a, b}, []string{b}, `in the parse (gold trees: 2, parses: 1)`},
		{[]string{a}, []string{a, b}, "sentence 2 is in only one of the files"},
	} {
		gold, test, err := parseval.Collins().Align(bank(c.gold), bank(c.test))
		if got := fmt.Sprint(len(gold), " pairs ", err); !strings.Contains(got, c.want) || len(gold) != len(test) {
			t.Errorf("%q, %q: got %s, want %s", c.gold, c.test, got, c.want)
		}
	}
}

func TestOnlyTheScoredWordsMustAgree(t *testing.T) {
	const full, bare = "(S (`` ``) (NP (NNS Owls) (, ,) (NNS bats)) (VP (VBP fly)) (. .))", "(S (NP (NNS Owls) (NNS bats)) (VP (VBP fly)))"
	for _, pair := range [][2]string{{full, bare}, {bare, full}, {full, "(S (NP (XX Owls) (XX bats)) (VP (XX fly) (XX .)))"}} {
		if c := compare(t, pair[0], pair[1]); c.F1() != 100 || len(c.Matched) != 3 {
			t.Errorf("%q: got %+v", pair, c)
		}
	}
	if _, err := parseval.Collins().Compare(parse(full), parse("(S (NP (NNS Owls)) (VP (VBP fly)))")); err == nil {
		t.Error("a parse that lacks a scored word was compared")
	}
}

func TestScoredPunctuationIsNamed(t *testing.T) {
	bank := []*trees.Tree{parse("(S (XX Il) (XX dort) (XX ,) (HYPH -) (PONCT .) (. !))")}
	if got := parseval.Collins().ScoredPunctuation(bank); !slices.Equal(got, []string{"PONCT"}) || parseval.SPMRL().ScoredPunctuation(bank) != nil {
		t.Errorf("got %q", got)
	}
}

func TestTotalsAndBreakdowns(t *testing.T) {
	params := parseval.Collins()
	long := "(NP " + strings.Repeat("(NN a)", 41) + ")"
	all := []parseval.Comparison{compare(t, owls, strings.Replace(owls, "VP", "NP", 1)), compare(t, owls, ""), compare(t, long, long)}
	summary := params.Summarize(all)
	text, err := json.Marshal(summary)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`{"sentences":3,"failed":1,"recall":42.8`, `"precision":75,"f1":54.5`, `"matched":3,"gold":7,"test":4,"complete_match":33.3`, `"tagging_accuracy":95.5`, `"within_cutoff":{"sentences":2`} {
		if !strings.Contains(string(text), want) {
			t.Errorf("%s lacks %s", text, want)
		}
	}
	for want, rows := range map[string][]parseval.Row{
		"NP 2/3/3, S 1/2/1, VP 0/2/0, ": params.ByLabel(all),
		"1-10 2/6/3, 41-50 1/1/1, ":     parseval.ByLength(all),
		"1 1/4/2, 3 1/2/1, 41+ 1/1/1, ": parseval.BySpan(all),
	} {
		got := ""
		for _, row := range rows {
			got += fmt.Sprintf("%s %d/%d/%d, ", row.Name, row.Matched, row.Gold, row.Test)
		}
		if got != want {
			t.Errorf("got %s want %s", got, want)
		}
	}
	nps := all[0].Select(func(b parseval.Bracket) bool { return b.Label == "NP" })
	if got := fmt.Sprint(nps.Matched, nps.Missing, nps.Extra, len(all[0].Matched)); got != "[{NP {0 1}}] [] [{NP {1 2}}] 2" {
		t.Errorf("Select gave %s", got)
	}
}

func TestParams(t *testing.T) {
	spmrl, collins := parseval.SPMRL(), parseval.Collins()
	if spmrl.Deletes(".") || spmrl.Counts("VROOT") || spmrl.Canonical("PRT#x") != "PRT" || spmrl.Canonical("#") != "#" || spmrl.Summarize(nil).Cutoff != 70 {
		t.Errorf("spmrl:\n%s", spmrl)
	}
	if !collins.Deletes(".") || collins.Deletes(`"`) || collins.Counts("TOP") || collins.Canonical("PRT") != "ADVP" {
		t.Errorf("collins:\n%s", collins)
	}
	chained, err := parseval.ParseParams("EQ_LABEL C B\nEQ_LABEL A B", "chained")
	if err != nil || chained.Canonical("C") != "A" {
		t.Errorf("got %v, %v", chained, err)
	}
	for text, want := range map[string]string{
		"# x\nDELETE TOP": `my.prm:2: unknown keyword "DELETE"`,
		"EQ_LABEL A":      "my.prm:1: EQ_LABEL takes two values",
		"DELETE_LABEL":    "my.prm:1: DELETE_LABEL takes one label",
		"CUTOFF_LEN many": "my.prm:1: CUTOFF_LEN takes one whole number",
	} {
		if _, err := parseval.ParseParams(text, "my.prm"); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
	if _, err := parseval.LoadParams("colins"); err == nil || !strings.Contains(err.Error(), "use collins, spmrl") {
		t.Errorf("got %v", err)
	}
}

func FuzzParamsReadBackTheSame(f *testing.F) {
	for _, text := range []string{parseval.Collins().String(), parseval.SPMRL().String(), "LABELED 0\r\nEQ_WORD a A\nQUOTE_LABEL POS", "DEBUG"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		first, err := parseval.ParseParams(text, "fuzz")
		if err != nil {
			return
		}
		if second, err := parseval.ParseParams(first.String(), "fuzz"); err != nil || !reflect.DeepEqual(first, second) {
			t.Fatalf("%#v became %#v, %v", first, second, err)
		}
	})
}
