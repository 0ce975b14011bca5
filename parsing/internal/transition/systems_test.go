package transition_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/corpora"
	"github.com/beamscope/beamscope/parsing/internal/toybank"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/parsing/internal/transition/inorder"
	"github.com/beamscope/beamscope/parsing/internal/transition/shiftreduce"
	"github.com/beamscope/beamscope/parsing/internal/transition/topdown"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

type constructor = func(transition.Spec) (transition.System, error)

// Every test in this folder runs on each of these systems, and those that do not speak of phrases also on arcSystems.
var systems = []struct {
	name string
	new  constructor
	john string // the derivation in its package's comment
}{
	{"shift-reduce", newShiftReduce, "shift unary-NP shift shift shift reduce-R-NP reduce-L-VP shift reduce-L-S* reduce-R-S finish"},
	{"in-order", inorder.New, "shift project-NP reduce project-S shift project-VP shift project-NP shift reduce reduce shift reduce finish"},
	{"top-down", topdown.New, "open-TOP open-S open-NP shift reduce open-VP shift open-NP shift shift reduce reduce shift reduce reduce"},
}

func newShiftReduce(spec transition.Spec) (transition.System, error) {
	rules, _ := heads.Named("english")
	return shiftreduce.New(spec, rules)
}

func onEachSystem(t *testing.T, test func(*testing.T, constructor)) {
	for _, system := range systems {
		t.Run(system.name, func(t *testing.T) {
			t.Parallel()
			test(t, system.new)
		})
	}
}

func onEverySystem(t *testing.T, test func(*testing.T, constructor)) {
	onEachSystem(t, test)
	onArcSystems(t, test)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func specOf(maxUnaries, maxOpen int, labels ...string) transition.Spec {
	return transition.Spec{Labels: append([]string{trees.Top}, labels...), MaxUnaries: maxUnaries, MaxOpen: maxOpen}
}

func spell(system transition.System, actions []transition.Action) string {
	return strings.Join(system.Actions().Spell(actions), " ")
}

func wordsUpTo(count int) []trees.Token {
	tokens := make([]trees.Token, count)
	for i := range tokens {
		tokens[i] = trees.Token{Word: strconv.Itoa(i), Tag: "T"}
	}
	return tokens
}

func TestTheWorkedDerivations(t *testing.T) {
	for _, test := range systems {
		system := must(transition.Learn([]*trees.Tree{toybank.John()}, test.new))
		if got := spell(system, must(system.Oracle(toybank.John()))); got != test.john {
			t.Errorf("%s:\n got %s\nwant %s", test.name, got, test.john)
		}
	}
}

// randomTree draws a tree that may have unary chains, flat phrases, several roots, or no phrase at all.
func randomTree(t *rapid.T) *trees.Tree {
	words := 0
	var grow func(label string, depth int) *trees.Tree
	grow = func(label string, depth int) *trees.Tree {
		children := make([]*trees.Tree, rapid.IntRange(1, 4).Draw(t, "children"))
		for i := range children {
			if depth < 4 && rapid.Bool().Draw(t, "phrase") {
				children[i] = grow(rapid.SampledFrom([]string{"NP", "S", "S*"}).Draw(t, "label"), depth+1)
			} else {
				children[i] = trees.Leaf(trees.Token{Word: "w", Tag: "NN"}, words)
				words++
			}
		}
		return trees.Phrase(label, children...)
	}
	return grow(trees.Top, 0)
}

func roundTrip(system transition.System, tree *trees.Tree) string {
	actions, err := system.Oracle(tree)
	if err != nil {
		return err.Error()
	}
	last := transition.Path(system, tree.Len(), actions)[len(actions)]
	if !last.Finished {
		return "an unfinished derivation"
	}
	return system.Tree(last, tree.Tokens()).String()
}

func TestTheOracleRoundTripsRandomTrees(t *testing.T) {
	onEachSystem(t, func(t *testing.T, newSystem constructor) {
		rapid.Check(t, func(t *rapid.T) {
			tree := randomTree(t)
			system := must(transition.Learn([]*trees.Tree{tree, toybank.John()}, newSystem))
			if got := roundTrip(system, tree); got != tree.String() {
				t.Fatalf("%s gave %s", tree, got)
			}
		})
	})
}

func TestTheOracleRoundTripsTreebanks(t *testing.T) {
	for _, name := range []string{"masc/dev", "german/dev"} {
		bank := must(trees.ReadTreebank(corpora.Path(t, "treebanks/"+name), trees.ReadOptions{})).Trees
		for _, test := range systems {
			system := must(transition.Learn(bank, test.new))
			for _, tree := range bank {
				if got := roundTrip(system, tree); got != tree.String() {
					t.Fatalf("%s: %s gave %s", test.name, tree, got)
				}
			}
		}
	}
}

func TestTheOracleSaysWhyATreeIsOutOfReach(t *testing.T) {
	onEachSystem(t, func(t *testing.T, newSystem constructor) {
		system := must(newSystem(specOf(1, 9, "S", "VP")))
		for text, want := range map[string]string{"(PP (IN of) (NN it))": "PP", "(S (VP (VB sit)))": "is barred"} {
			if got := roundTrip(system, must(trees.Parse(text))); !strings.Contains(got, want) || strings.HasPrefix(got, "(") {
				t.Errorf("%s gave %s", text, got)
			}
		}
	})
}

func longestChain(tree *trees.Tree) (longest int) {
	tree.Walk(func(node *trees.Tree) {
		chain := 0
		for ; len(node.Children) == 1 && node.Label != trees.Top; node = node.Children[0] {
			chain++
		}
		longest = max(longest, chain)
	})
	return longest
}

// isSound reports whether a tree keeps to the limit on unaries, or else has one root and no circle.
func isSound(tree *trees.Tree, spec transition.Spec) bool {
	if !tree.HasArcs() {
		return longestChain(tree) <= spec.MaxUnaries
	}
	_, err := trees.CheckArcs(tree.Arcs(), strconv.Itoa)
	return err == nil && len(trees.Dependents(tree.Arcs())[trees.Root]) == 1
}

func TestEveryLegalPathFinishes(t *testing.T) {
	onEverySystem(t, func(t *testing.T, newSystem constructor) {
		rapid.Check(t, func(t *rapid.T) {
			spec := specOf(rapid.IntRange(0, 2).Draw(t, "unaries"), rapid.IntRange(1, 8).Draw(t, "open"), "A", "B", "C")
			system, tokens := must(newSystem(spec)), wordsUpTo(rapid.IntRange(1, 30).Draw(t, "words"))
			state := new(system.Start(len(tokens)))
			for longest := 5 * len(tokens) * (1 + spec.MaxUnaries); !state.Finished; {
				legal := transition.LegalActions(system, state)
				if len(legal) == 0 || int(state.Step) > longest || system.Actions().MaxOpen < state.OpenCount() {
					t.Fatalf("stuck, or past a limit, after %s", spell(system, state.Actions()))
				}
				// Drawing from all actions alike would seldom shift, and never build a deep stack.
				if legal[0] == transition.Shift && rapid.Bool().Draw(t, "shift") {
					legal = legal[:1]
				}
				state = transition.After(system, state, rapid.SampledFrom(legal).Draw(t, "action"))
			}
			if legal := transition.LegalActions(system, state); !slices.Equal(legal, []transition.Action{transition.Idle}) {
				t.Fatalf("once finished: %s", spell(system, legal))
			}
			tree := system.Tree(state, tokens)
			oneTop := tree.Label == trees.Top && strings.Count(tree.String(), trees.Top) == 1
			if !oneTop || !slices.Equal(tree.Tokens(), tokens) || !isSound(tree, spec) {
				t.Fatalf("%s gave %s", spell(system, state.Actions()), tree)
			}
		})
	})
}

func TestEveryActionHasANameOfItsOwn(t *testing.T) {
	onEverySystem(t, func(t *testing.T, newSystem constructor) {
		inventory := must(newSystem(specOf(1, 1, "S", "S*", "ADJP*OC"))).Actions()
		for action, name := range inventory.Names() {
			if got, err := inventory.Named(name); err != nil || int(got) != action {
				t.Errorf("%s is action %d, want %d", name, got, action)
			}
		}
		if got := inventory.Spell([]transition.Action{transition.Shift, transition.Idle}); !slices.Equal(got, []string{"shift", "idle"}) {
			t.Errorf("the shared actions are called %v", got)
		}
	})
}
