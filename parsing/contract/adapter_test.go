package contract

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/beamscope/beamscope/trees"
)

// A labeller is the smallest parser: its one action labels a sentence of one word.
type labeller struct{ taken []string }

var labels = []Move{{Action: "NP", Adds: -1}, {Action: "VP", Adds: -2}}

func (labeller) Profile() Profile { return Profile{} }

func (labeller) Oracle(tree *trees.Tree) ([]string, error) { return []string{tree.Label}, nil }

func (labeller) Replay(_ context.Context, actions []string) (Steps, error) {
	return labeller{actions}, nil
}

func (labeller) Search(context.Context) (*Search, error) {
	start, last := &Hypothesis{Rank: 1}, Round{}
	for _, move := range labels {
		last.Kept = append(last.Kept, &Hypothesis{Parent: start, Action: move.Action, Step: 1, Score: move.Adds, Finished: true})
	}
	return &Search{Rounds: []Round{{Kept: []*Hypothesis{start}}, last}, Winner: last.Kept[0]}, nil
}

func (l labeller) Moves() []Move       { return []Move{{Action: l.taken[0]}} }
func (labeller) State(step int) State  { return State{Finished: step == 1} }
func (labeller) Candidates(int) []Move { return labels }
func (l labeller) Tree() *trees.Tree {
	return trees.Phrase(l.taken[0], trees.Leaf(trees.Token{Word: "run", Tag: "X"}, 0))
}

func TestTheCoreAloneMakesAWholeDecoder(t *testing.T) {
	decoder, word := NewDecoder(labeller{}), trees.Span{End: 1}
	wanting := func(label string) Limit {
		return Limit{Target: Target{Labels: []string{label}, Core: word, Outer: word}, AtLeast: 1, AtMost: math.MaxInt}
	}
	if parses, err := decoder.Parses(t.Context(), 5); err != nil || len(parses) != 2 || parses[1].Tree.Label != "VP" {
		t.Errorf("the parses are %v (%v)", parses, err)
	}
	if rival, err := decoder.Rival(t.Context(), wanting("VP")); !slices.Equal(decoder.Pad(rival, 9), []string{"VP"}) {
		t.Errorf("the rival is %v (%v)", rival, err)
	}
	if _, err := decoder.Rival(t.Context(), wanting("PP")); !errors.Is(err, ErrNoDerivation) {
		t.Errorf("a rival that no parse holds gave %v", err)
	}
	outline, err := decoder.Outline([]string{"VP"})
	if err != nil {
		t.Fatal(err)
	}
	if outline.Barred(0, "NP") != "" || outline.Barred(0, "PP") == "" || outline.Describe(1) != "took the action VP." {
		t.Errorf("NP: %q, PP: %q, step 1: %q", outline.Barred(0, "NP"), outline.Barred(0, "PP"), outline.Describe(1))
	}
	if before, after := outline.Reach(0, wanting("NP").Target), outline.Reach(1, wanting("NP").Target); before.Most == 0 || after.Most != 0 {
		t.Errorf("an NP's reach goes from %+v to %+v", before, after)
	}
}
