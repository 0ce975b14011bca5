package transition

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/beamscope/beamscope/internal/testkit/corpora"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

func mustNew(t *testing.T, maxUnaries int, labels ...string) *System {
	t.Helper()
	system, err := New(append([]string{trees.Top}, labels...), maxUnaries)
	if err != nil {
		t.Fatal(err)
	}
	return system
}

func spell(system *System, actions []Action) string {
	names := make([]string, len(actions))
	for i, action := range actions {
		names[i] = system.Names()[action]
	}
	return strings.Join(names, " ")
}

func binarize(t *testing.T, text string) *heads.Binary {
	t.Helper()
	tree, err := trees.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	rules, _ := heads.Named("english")
	return rules.Binarize(tree)
}

func TestOracle(t *testing.T) {
	system := mustNew(t, 2, "INTJ", "NP", "S", "S*", "VP")
	for _, test := range []struct{ tree, want string }{
		{"(S (NP (NNP John)) (VP (VBZ has) (NP (DT a) (NN dog))) (. .))",
			"shift unary-NP shift shift shift reduce-R-NP reduce-L-VP shift reduce-L-S* reduce-R-S finish"},
		{"(TOP (UH Oops))", "shift finish"},
		{"( (INTJ (UH Hi)) (S (VP (VB sit))) (. .) )", "shift unary-INTJ shift unary-VP unary-S reduce-L-TOP* shift reduce-L-TOP finish"},
		{"(S* (NN a) (NN b) (NN c))", `shift shift shift reduce-R-S\** reduce-R-S\* finish`},
		{"(PP (IN of) (NN it))", "the model has no label PP"},
		{"(S (S (VP (VB sit))))", "unary-S is barred: no training tree has a longer run of unary actions"},
	} {
		actions, err := system.Oracle(binarize(t, test.tree))
		got := spell(system, actions)
		if err != nil {
			got = err.Error()
		}
		if got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.tree, got, test.want)
		}
	}
}

func TestEveryTreebankTreeSurvivesItsActions(t *testing.T) {
	rules, _ := heads.Named("english")
	for _, name := range []string{"craft", "masc"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			bank, err := trees.ReadTreebank(corpora.Path(t, "treebanks/"+name), trees.ReadOptions{})
			if err != nil {
				t.Fatal(err)
			}
			binarized := make([]*heads.Binary, len(bank.Trees))
			for i, tree := range bank.Trees {
				binarized[i] = rules.Binarize(tree)
			}
			system, err := Learn(binarized)
			if err != nil {
				t.Fatal(err)
			}
			for i, tree := range bank.Trees {
				actions, err := system.Oracle(binarized[i])
				if err != nil {
					t.Fatalf("tree %d: %v", i+1, err)
				}
				if got := system.Tree(Path(tree.Len(), actions)[len(actions)], tree.Tokens()); got.String() != tree.String() {
					t.Fatalf("tree %d:\n got %s\nwant %s", i+1, got, tree)
				}
			}
			t.Logf("%d trees", len(bank.Trees))
		})
	}
}

func TestRandomLegalActionsReachAFinishedTree(t *testing.T) {
	const maxUnaries = 2
	system := mustNew(t, maxUnaries, "A", "B", "C")
	rapid.Check(t, func(t *rapid.T) {
		tokens := make([]trees.Token, rapid.IntRange(1, 30).Draw(t, "words"))
		for i := range tokens {
			tokens[i] = trees.Token{Word: strconv.Itoa(i), Tag: "T"}
		}
		state := Start(len(tokens))
		for longest := 2*len(tokens)*(1+maxUnaries) + 1; !state.Finished; {
			legal := system.LegalActions(state)
			if len(legal) == 0 || int(state.Step) > longest {
				t.Fatalf("stuck after %s", spell(system, state.Actions()))
			}
			// Drawing from all actions alike would seldom shift, and never build a deep stack.
			if legal[0] == Shift && rapid.Bool().Draw(t, "shift") {
				legal = legal[:1]
			}
			state = state.Apply(rapid.SampledFrom(legal).Draw(t, "action"))
		}
		if legal := system.LegalActions(state); !slices.Equal(legal, []Action{Idle}) {
			t.Fatalf("after finish: %s", spell(system, legal))
		}
		tree := system.Tree(state, tokens)
		if tree.Label != trees.Top || !slices.Equal(tree.Tokens(), tokens) || strings.Count(tree.String(), trees.Top) != 1 {
			t.Fatalf("%s gave %s", spell(system, state.Actions()), tree)
		}
	})
}

func TestEveryActionHasANameOfItsOwn(t *testing.T) {
	system := mustNew(t, 1, "S", "S*", "ADJP*OC")
	for action, name := range system.Names() {
		if got, ok := system.Named(name); !ok || int(got) != action {
			t.Errorf("%s is action %d, want %d", name, got, action)
		}
	}
}
