package transition_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/corpora"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/parsing/internal/transition/arcs"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

var arcSystems = map[string]string{ // with the derivations in their package's comment
	arcs.Standard: "shift shift left-arc-nsubj shift shift left-arc-det right-arc-obj right-arc-root",
	arcs.Eager:    "shift left-arc-nsubj right-arc-root shift left-arc-det right-arc-obj",
}

func onArcSystems(t *testing.T, test func(*testing.T, constructor)) {
	for name := range arcSystems {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, func(spec transition.Spec) (transition.System, error) { return arcs.New(name, spec) })
		})
	}
}

// arcTree takes a label such as 2:nsubj for each word.
func arcTree(labels string) *trees.Tree {
	var all []trees.Arc
	for i, label := range strings.Fields(labels) {
		arc, _ := trees.ArcOf(label, trees.Span{Start: i, End: i + 1})
		all = append(all, arc)
	}
	return trees.FromArcs(wordsUpTo(len(all)), all)
}

// arcTargets returns every arc, with each of some relations.
func arcTargets(words int, relations ...string) (all []contract.Target) {
	for pair := range words * (words + 1) {
		for _, relation := range relations {
			label, span := trees.Arc{Head: pair / words, Dependent: 1 + pair%words, Label: relation}.Bracket()
			all = append(all, contract.Target{Labels: []string{label}, Core: span, Outer: span})
		}
	}
	return all
}

func TestTheWorkedDerivationsOfArcs(t *testing.T) {
	john := arcTree("2:nsubj 0:root 4:det 2:obj")
	for name, want := range arcSystems {
		system := must(arcs.Learn(name, []*trees.Tree{john}))
		if got := spell(system, must(system.Oracle(john))); got != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
		if got := roundTrip(system, arcTree("2:amod 0:root")); got != "the model has no relation amod" {
			t.Errorf("%s, with a new relation: %s", name, got)
		}
		if got, want := roundTrip(system, arcTree("0:root 1:obj:x 0:root")), "the model has no relation dep"; got != want {
			t.Errorf("%s, with two roots: %s", name, got)
		}
	}
}

// If each word has a relation of its own, the marks say just where a lifted arc belongs.
func TestTheOracleRoundTripsAnArcThatCrosses(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		order := rapid.Permutation([]int{1, 2, 3, 4, 5, 6, 7}).Draw(t, "order")
		all := make([]trees.Arc, len(order))
		for i, word := range order {
			if all[word-1] = (trees.Arc{Dependent: word, Label: "root"}); i > 0 {
				all[word-1].Head, all[word-1].Label = rapid.SampledFrom(order[:i]).Draw(t, "head"), fmt.Sprint("r", word)
			}
		}
		tree := trees.FromArcs(wordsUpTo(len(all)), all)
		for name := range arcSystems {
			system := must(arcs.Learn(name, []*trees.Tree{tree, tree}))
			lifted := strings.Count(spell(system, must(system.Oracle(tree))), "^")
			if got := roundTrip(system, tree); lifted <= 1 && got != tree.String() || !isSound(must(trees.Parse(got)), system.Spec) {
				t.Fatalf("%s: %s gave %s", name, tree, got)
			}
		}
	})
}

func TestTheOracleKeepsNearlyEveryArcOfATreebank(t *testing.T) {
	bank := must(trees.ReadTreebank(corpora.Path(t, "treebanks/ewt/dev.conllu"), trees.ReadOptions{})).Trees
	for name := range arcSystems {
		var totals parseval.Totals
		system := must(arcs.Learn(name, slices.Concat(bank, bank)))
		for _, tree := range bank {
			totals.Add(must(parseval.Dependencies().Compare(tree, must(trees.Parse(roundTrip(system, tree))))))
		}
		if *totals.LAS < 99.95 {
			t.Errorf("%s: LAS %.3f", name, *totals.LAS)
		}
	}
}

func TestWhatRemainsOfAnArcAgreesWithEnumeration(t *testing.T) {
	onArcSystems(t, func(t *testing.T, newSystem constructor) {
		for _, relations := range [][]string{{"A"}, {"A", "root"}} {
			system := must(newSystem(specOf(0, 0, relations...)))
			for words := 1; words <= 5; words++ {
				for _, target := range arcTargets(words, "A", "root", "") {
					checkBounds(t, system, new(system.Start(words)), system.Goal(target))
				}
			}
		}
	})
}

// checkBounds returns the fewest and the most copies of an arc that follow a state.
func checkBounds(t *testing.T, system transition.System, state *transition.State, goal *transition.Goal) transition.Bounds {
	want := transition.Bounds{Least: transition.Count(!state.Finished), Exact: true}
	for _, action := range transition.LegalActions(system, state) {
		if action != transition.Idle {
			next := transition.After(system, state, action)
			later, made := checkBounds(t, system, next, goal), goal.JustBuilt(next)
			want.Least, want.Most = min(want.Least, made+later.Least), max(want.Most, made+later.Most)
		}
	}
	if got := system.Remaining(state, goal); got != want {
		t.Fatalf("%v of %d words, after %s: got %+v, want %+v", goal.Target, state.Length, spell(system, state.Actions()), got, want)
	}
	return want
}
