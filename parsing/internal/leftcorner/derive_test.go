package leftcorner

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

func TestDerivations(t *testing.T) {
	g := newGrammar([][]string{{"NP"}, {"S"}, {"VP"}, {"S", "VP"}}, 3)
	for text, want := range map[string]string{
		"(TOP (S (NP (X a)) (VP (X b) (X c))))":  "shift project-NP project-S shift project-VP shift attach attach attach",
		"(TOP (NP (NP (NP (X a)) (X b)) (X c)))": "shift project-NP shift modify shift modify attach",
		"(TOP (NP (NP (X a)) (X b) (X c)))":      "shift project-NP project-NP shift attach shift attach attach",
		"(TOP (S (VP (X a) (X b))))":             "shift project-S+VP shift attach attach",
		"(TOP (S (VP (VP (X a)) (X b))))":        "shift project-S+VP shift modify attach",
		"(TOP (S (S (VP (X a))) (X b)))":         "shift project-VP project-S shift modify attach",
		"(TOP (NP (X a)) (X b))":                 "shift project-NP project-TOP shift attach attach",
		"(TOP (X a))":                            "shift attach",
	} {
		if got := strings.Join(g.actions(g.derive(must(trees.Parse(text)))), " "); got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}

// roundTrip says what goes wrong on the way from a tree to its derivation and back.
func roundTrip(g *grammar, tree *trees.Tree) string {
	s, decisions := startState(), g.derive(tree)
	states := make([]state, len(decisions))
	for i, d := range decisions {
		if r := g.barred(s, d, tree.Len()); r != "" {
			return g.name(d) + " is barred: " + string(r)
		}
		states[i].configuration = s.apply(d)
		s = &states[i]
	}
	if !s.finished() {
		return "the derivation does not finish"
	}
	if back := g.build(decisions, tree.Tokens()); !sameTree(back, tree) {
		return "it comes back as " + back.String()
	}
	return ""
}

func sameTree(a, b *trees.Tree) bool {
	return a.Label == b.Label && a.Word == b.Word && a.Span == b.Span && slices.EqualFunc(a.Children, b.Children, sameTree)
}

func TestAnyTreeSurvivesItsDerivation(t *testing.T) {
	g := newGrammar([][]string{{"NP"}, {"S"}, {"VP"}, {"NP", "NP"}, {"S", "VP"}, {"NP", "S"}, {"S", "S", "VP"}}, 9)
	rapid.Check(t, func(t *rapid.T) {
		tree := drawTree(t, "NP", "S", "VP")
		if fault := roundTrip(g, tree); fault != "" {
			t.Fatalf("%s: %s", tree, fault)
		}
	})
}

func TestTreebanksSurviveTheirDerivations(t *testing.T) {
	for name, parts := range map[string][]string{
		"CRAFT": {"craft/train.mrg", "craft/dev.mrg", "craft/test.mrg"},
		"MASC":  {"masc/train", "masc/dev", "masc/test"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var treebank []*trees.Tree
			for _, part := range parts {
				treebank = append(treebank, sharedTreebank(t, part)...)
			}
			g := learnGrammar(treebank)
			if _, ok := g.byName["S+VP"]; !ok {
				t.Errorf("S over VP is not among %v", g.names)
			}
			for i, tree := range treebank {
				if fault := roundTrip(g, tree); fault != "" {
					t.Fatalf("tree %d: %s", i+1, fault)
				}
			}
		})
	}
}

// smallSearches are the grammars and sentence lengths that brute force can cover.
var smallSearches = []struct {
	*grammar
	words int
}{
	{tinyGrammar, 1},
	{tinyGrammar, 2},
	{newGrammar([][]string{{"S"}, {"VP"}, {"S", "VP"}}, 1), 3},
	{newGrammar([][]string{{"S"}}, 2), 3},
	{newGrammar([][]string{{"S"}}, 1), 4},
}

func TestLegalStatesFinishAndNoTreeHasTwoDerivations(t *testing.T) {
	for _, g := range smallSearches {
		finished := 0
		enumerate(g.grammar, startState(), g.words, func(s *state, choices int) {
			if s.finished() != (choices == 0) {
				t.Fatalf("%v has %d legal decisions", g.actions(s.history()), choices)
			}
			if s.finished() {
				finished++
				tree := g.build(s.history(), telescope)
				if !reflect.DeepEqual(g.derive(tree), s.history()) {
					t.Fatalf("%v is a second derivation of %s", g.actions(s.history()), tree)
				}
			}
		})
		if finished < 10 {
			t.Errorf("only %d derivations of %d words", finished, g.words)
		}
	}
}

func TestReachBoundsEveryContinuation(t *testing.T) {
	span := func(start, end int) trees.Span { return trees.Span{Start: start, End: end} }
	for _, g := range smallSearches {
		for _, target := range []contract.Target{
			{Labels: []string{"S"}, Core: span(0, 1), Outer: span(0, 1)},
			{Labels: []string{"VP"}, Core: span(0, 2), Outer: span(0, 2)},
			{Labels: []string{"S"}, Core: span(1, 2), Outer: span(1, 3)},
			{Labels: []string{"S", "VP"}, Core: span(1, 3), Outer: span(0, 4)},
			{Labels: []string{"TOP"}, Core: span(0, 2), Outer: span(0, 2)},
		} {
			copies := map[*state][]int{} // the least and most of the trees that go on from a state
			enumerate(g.grammar, startState(), g.words, func(s *state, _ int) {
				c := constraints{grammar: g.grammar, limits: []contract.Limit{{Target: target}}}
				reach, found := g.reach(s, target, c.copies(s)[0], g.words), copies[s]
				if s.finished() {
					found = []int{target.Copies(g.build(s.history(), telescope))}
				}
				least, most := slices.Min(found), slices.Max(found)
				if reach.Built > reach.Least || reach.Least > least || reach.Most < most || s.finished() && (reach.Built != least || reach.Most != most) {
					t.Fatalf("%v after %v: %+v, but trees have %d to %d", target, g.actions(s.history()), reach, least, most)
				}
				delete(copies, s)
				copies[s.previous] = append(copies[s.previous], least, most)
			})
		}
	}
}
