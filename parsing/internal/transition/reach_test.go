package transition

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/trees"
)

// A future is all that a state's later actions depend on. States that differ
// only inside their subtrees share one, which keeps the enumeration small.
type future struct {
	state *State
	next  []edge
}

type edge struct {
	to    int
	built *Node // a whole phrase, or nil
}

// futures returns every state of a sentence, each after all that follow it.
func futures(system *System, length int) []future {
	var all []future
	index := map[string]int{}
	var visit func(state *State) int
	visit = func(state *State) int {
		key := sketch(system, state)
		if at, seen := index[key]; seen {
			return at
		}
		here := future{state: state}
		for _, action := range system.LegalActions(state) {
			if action == Idle {
				continue
			}
			next := state.Apply(action)
			e := edge{to: visit(next)}
			if kind := action.Kind(); kind >= KindUnary && !kind.Temporary() {
				e.built = next.S0
			}
			here.next = append(here.next, e)
		}
		index[key], all = len(all), append(all, here)
		return len(all) - 1
	}
	visit(Start(length))
	return all
}

func sketch(system *System, state *State) string {
	var text strings.Builder
	fmt.Fprint(&text, "unaries ", state.Unaries, ", finished ", state.Finished, ", from the top:")
	for node := state.S0; node != nil; node = node.Below {
		name := "word"
		if node.Label != Leaf {
			name = system.LabelName(node.Label, node.Temporary)
		}
		fmt.Fprintf(&text, " %s[%d,%d]", name, node.Start, node.End)
		if node.Temporary && node.HeadLeft {
			text.WriteByte('L')
		}
	}
	return text.String()
}

// targets returns every Core, with every Outer around it.
func targets(length int, labels ...string) []trace.Target {
	var spans []trees.Span
	for end := range length + 1 {
		for start := range end {
			spans = append(spans, trees.Span{Start: start, End: end})
		}
	}
	var all []trace.Target
	for _, core := range spans {
		for _, outer := range spans {
			if outer.Contains(core) {
				all = append(all, trace.Target{Labels: labels, Core: core, Outer: outer})
			}
		}
	}
	return all
}

// bounds returns the fewest and the most copies that follow each state, over every way to finish.
func bounds(system *System, all []future, target trace.Target) (least, most []int) {
	least, most = make([]int, len(all)), make([]int, len(all))
	for i, f := range all {
		if !f.state.Finished {
			least[i] = math.MaxInt
		}
		for _, e := range f.next {
			copies := count(e.built != nil && target.Matches(system.labels[e.built.Label], e.built.Span()))
			least[i], most[i] = min(least[i], copies+least[e.to]), max(most[i], copies+most[e.to])
		}
	}
	return least, most
}

func TestGoalAgreesWithEnumeration(t *testing.T) {
	for _, test := range []struct {
		labels, wanted    []string
		unaries, maxWords int
	}{
		{[]string{"A", "B"}, []string{"A"}, 0, 6},
		{[]string{"A", "B"}, []string{"A"}, 1, 6},
		{[]string{"A", "B"}, []string{"A"}, 2, 5},
		{[]string{"A", "B", "C"}, []string{"A", "C"}, 1, 4},
		{[]string{"A", "B"}, []string{"unknown"}, 1, 3},
		{[]string{"A"}, []string{"A"}, 1, 5},
	} {
		system := mustNew(t, test.unaries, test.labels...)
		for length := 1; length <= test.maxWords; length++ {
			all := futures(system, length)
			for _, target := range targets(length, test.wanted...) {
				goal := system.Goal(target)
				least, most := bounds(system, all, target)
				for i, f := range all {
					gotLeast, gotMost := goal.Least(f.state), goal.Most(f.state)
					if gotMost != most[i] || gotLeast > least[i] || goal.Exact() && gotLeast != least[i] {
						t.Fatalf("%+v, %d words, %v\n%s\nfrom %d to %d copies, want %d to %d",
							test, length, target, sketch(system, f.state), gotLeast, gotMost, least[i], most[i])
					}
				}
			}
		}
	}
}

func TestBuiltCountsThePhrasesOnTheStack(t *testing.T) {
	const length = 3
	system := mustNew(t, 1, "A", "B")
	var goals []*Goal
	for _, target := range targets(length, "A") {
		goals = append(goals, system.Goal(target))
	}
	var copies func(node *Node, target trace.Target) int
	copies = func(node *Node, target trace.Target) int {
		if node == nil || node.Label == Leaf {
			return 0
		}
		here := count(!node.Temporary && target.Matches(system.labels[node.Label], node.Span()))
		return here + copies(node.Left, target) + copies(node.Right, target)
	}
	var visit func(state *State)
	visit = func(state *State) {
		for _, goal := range goals {
			want := 0
			for item := state.S0; item != nil; item = item.Below {
				want += copies(item, goal.Target)
			}
			if got := goal.Built(state); got != want {
				t.Fatalf("%v after %s: %d copies, want %d", goal.Target, spell(system, state.Actions()), got, want)
			}
		}
		if !state.Finished {
			for _, action := range system.LegalActions(state) {
				visit(state.Apply(action))
			}
		}
	}
	visit(Start(length))
}

func TestNoStateIsADeadEnd(t *testing.T) {
	system := mustNew(t, 1, "A", "B")
	for length := 1; length <= 5; length++ {
		for _, f := range futures(system, length) {
			if !f.state.Finished && len(f.next) == 0 {
				t.Fatalf("%d words: nothing is legal in %s", length, sketch(system, f.state))
			}
		}
	}
}
