package transition_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// A future is all that a state's later actions depend on. States that differ
// only inside their subtrees share one, which keeps the enumeration small.
type future struct {
	state *transition.State
	next  []edge
}

type edge struct {
	to    int
	built *transition.Node // a whole phrase, or nil
}

// futures returns every state of a sentence, each after all that follow it.
func futures(system transition.System, words int) []future {
	var all []future
	index := map[string]int{}
	var visit func(state *transition.State) int
	visit = func(state *transition.State) int {
		key := sketch(system, state)
		if at, seen := index[key]; seen {
			return at
		}
		here := future{state: state}
		for _, action := range transition.LegalActions(system, state) {
			if action == transition.Idle {
				continue
			}
			next := transition.After(system, state, action)
			e := edge{to: visit(next)}
			if built := next.Built(); built != nil && !built.Partial && built.Label != transition.Leaf {
				e.built = built
			}
			here.next = append(here.next, e)
		}
		index[key], all = len(all), append(all, here)
		return len(all) - 1
	}
	visit(new(system.Start(words)))
	return all
}

func sketch(system transition.System, state *transition.State) string {
	var text strings.Builder
	fmt.Fprint(&text, "finished ", state.Finished, ", at word ", state.Next(), ", from the top:")
	if top := state.S0; top != nil {
		fmt.Fprint(&text, " unaries ", top.Unaries)
		if top.Partial && top.Left != nil && top.Right == nil {
			fmt.Fprint(&text, " over ", top.Left.Unaries)
		}
	}
	for node := state.S0; node != nil; node = node.Below {
		fmt.Fprintf(&text, " %d[%d,%d]", node.Label, node.Start, node.End)
		if _, isArcs := system.(transition.ArcSystem); isArcs {
			fmt.Fprint(&text, node.Head, node.Relation)
		}
		if node.Partial {
			fmt.Fprint(&text, "*", node.HeadLeft)
		}
	}
	return text.String()
}

// targets returns every Core, with every Outer around it.
func targets(words int, labels ...string) []contract.Target {
	var spans []trees.Span
	for end := range words + 1 {
		for start := range end {
			spans = append(spans, trees.Span{Start: start, End: end})
		}
	}
	var all []contract.Target
	for _, core := range spans {
		for _, outer := range spans {
			if outer.Contains(core) {
				all = append(all, contract.Target{Labels: labels, Core: core, Outer: outer})
			}
		}
	}
	return all
}

// bounds returns the fewest and the most copies that follow each state, over every way to finish.
func bounds(labels []string, all []future, target contract.Target) (least, most []int) {
	least, most = make([]int, len(all)), make([]int, len(all))
	for i, f := range all {
		if !f.state.Finished {
			least[i] = math.MaxInt
		}
		for _, e := range f.next {
			copies := transition.Count(e.built != nil && target.Matches(labels[e.built.Label], e.built.Span()))
			least[i], most[i] = min(least[i], copies+least[e.to]), max(most[i], copies+most[e.to])
		}
	}
	return least, most
}

// mostStates keeps the test quick. Top-down has the most, and stops at shorter sentences.
const mostStates = 6000

func TestRemainingAgreesWithEnumeration(t *testing.T) {
	onEachSystem(t, func(t *testing.T, newSystem constructor) {
		cases, misleading := 0, 0
		for _, test := range []struct {
			spec     transition.Spec
			wanted   []string
			maxWords int
		}{
			{specOf(0, 6, "A", "B"), []string{"A"}, 5},
			{specOf(1, 5, "A", "B"), []string{"A"}, 5},
			{specOf(2, 5, "A", "B"), []string{"A"}, 4},
			{specOf(1, 2, "A", "B"), []string{"A"}, 4},
			{specOf(1, 4, "A", "B", "C"), []string{"A", "C"}, 4},
			{specOf(1, 4, "A", "B"), []string{"unknown"}, 3},
			{specOf(1, 5, "A"), []string{"A"}, 5},
		} {
			system := must(newSystem(test.spec))
			for words := 1; words <= test.maxWords; words++ {
				all := futures(system, words)
				if len(all) > mostStates {
					break
				}
				for _, target := range targets(words, test.wanted...) {
					goal := system.Actions().Goal(target)
					least, most := bounds(test.spec.Labels, all, target)
					for i, f := range all {
						got := system.Remaining(f.state, goal)
						if got.Least > least[i] || got.Most < most[i] || got.Exact && (got.Least != least[i] || got.Most != most[i]) {
							t.Fatalf("%+v, %d words, %v\n%s\ngot %+v, want %d to %d", test, words, target, sketch(system, f.state), got, least[i], most[i])
						}
						cases++
						misleading += transition.Count(got.Most > 0 && most[i] == 0)
					}
				}
			}
		}
		// Bounds that are not exact must still be of use, even with limits as tight as these.
		if misleading > cases/50 {
			t.Errorf("a bracket that is out of reach seemed within it in %d of %d cases", misleading, cases)
		}
	})
}

func TestBuiltCountsThePhrasesOnTheStack(t *testing.T) {
	onEachSystem(t, func(t *testing.T, newSystem constructor) {
		system, tokens := must(newSystem(specOf(1, 4, "A", "B"))), wordsUpTo(3)
		var copies func(node *contract.Node, target contract.Target) int
		copies = func(node *contract.Node, target contract.Target) int {
			count := transition.Count(!node.Partial && target.Matches(node.Label, node.Span))
			for _, child := range node.Children {
				count += copies(child, target)
			}
			return count
		}
		var show func(*transition.Node) *contract.Node
		show = func(item *transition.Node) *contract.Node { return system.Show(item, tokens, show) }
		for _, f := range futures(system, len(tokens)) {
			for _, target := range targets(len(tokens), "A") {
				want := 0
				for item := f.state.S0; item != nil; item = item.Below {
					want += copies(show(item), target)
				}
				if got := system.Actions().Goal(target).Built(f.state); got != want {
					t.Fatalf("%v after %s: %d copies, want %d", target, spell(system, f.state.Actions()), got, want)
				}
			}
		}
	})
}

func TestNoStateIsADeadEnd(t *testing.T) {
	onEverySystem(t, func(t *testing.T, newSystem constructor) {
		for unaries := range 3 {
			system := must(newSystem(specOf(unaries, 6, "A")))
			for words := 1; words <= 5; words++ {
				for _, f := range futures(system, words) {
					if !f.state.Finished && len(f.next) == 0 {
						t.Fatalf("%d words: nothing is legal after %s", words, spell(system, f.state.Actions()))
					}
				}
			}
		}
	})
}
