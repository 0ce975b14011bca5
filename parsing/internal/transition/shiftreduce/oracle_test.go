package shiftreduce

import (
	"strings"
	"testing"

	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

// The tests that every system must pass are in the folder above.
func TestOracle(t *testing.T) {
	rules, _ := heads.Named("english")
	system, err := New(transition.Spec{Labels: []string{trees.Top, "INTJ", "NP", "S", "S*", "VP"}, MaxUnaries: 2}, rules)
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ tree, want string }{
		{"(TOP (UH Oops))", "shift finish"},
		{"( (INTJ (UH Hi)) (S (VP (VB sit))) (. .) )", "shift unary-INTJ shift unary-VP unary-S reduce-L-TOP* shift reduce-L-TOP finish"},
		{"(S* (NN a) (NN b) (NN c))", `shift shift shift reduce-R-S\** reduce-R-S\* finish`},
		{"(PP (IN of) (NN it))", "the model has no label PP"},
		{"(S (S (VP (VB sit))))", "unary-S is barred: no training tree has a longer run of unary actions"},
	} {
		tree, err := trees.Parse(test.tree)
		if err != nil {
			t.Fatal(err)
		}
		actions, err := system.Oracle(tree)
		got := strings.Join(system.Spell(actions), " ")
		if err != nil {
			got = err.Error()
		}
		if got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.tree, got, test.want)
		}
	}
}
