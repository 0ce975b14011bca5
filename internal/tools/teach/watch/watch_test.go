package watch

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/sessions/examples"
	"github.com/beamscope/beamscope/trees"
)

func train(t *testing.T, bank []*trees.Tree, options Options) *Run {
	t.Helper()
	run, err := Train(t.Context(), bank, options)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func parse(t *testing.T, texts ...string) (bank []*trees.Tree) {
	t.Helper()
	for _, text := range texts {
		tree, err := trees.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		bank = append(bank, tree)
	}
	return bank
}

func TestFirstUpdate(t *testing.T) {
	// All actions tie and shift comes first, so a greedy search shifts where gold makes "John" an NP.
	u := train(t, Examples(), Options{Beam: 1}).Updates[0]
	if !slices.Equal(u.Gold.Actions, []string{"shift", "unary-NP"}) || !slices.Equal(u.Predicted.Actions, []string{"shift", "shift"}) || u.Left != 2 || u.Shared != 1 {
		t.Fatalf("got %+v", u.Update)
	}
	for _, c := range u.Changes {
		if want := map[string]float64{"unary-NP": 1, "shift": -1}[c.Action]; c.Before != 0 || c.After != want {
			t.Errorf("got %+v", c)
		}
	}
	if want := 2 * len(Templates()); len(u.Changes) != want {
		t.Errorf("%d weights moved, not %d", len(u.Changes), want)
	}
}

// The description of an update is worked out apart from the trainer's own, so this holds the two together.
func TestUpdatesAreTheTrainersOwn(t *testing.T) {
	var all []*trees.Tree
	for _, example := range examples.All() {
		all = append(all, example.Tree)
	}
	for _, options := range []Options{{}, {Beam: 1}, {Beam: 8}, {MaxViolation: true}, {Beam: 1, MaxViolation: true}} {
		for _, bank := range [][]*trees.Tree{Examples(), Choose(all, 6)} {
			run := train(t, bank, options)
			t.Log(options, len(bank), run.Outcome())
			if !run.Learnt() || run.RightAfter(len(run.Updates)) != len(bank) || run.RightAfter(0) == len(bank) {
				t.Errorf("%+v: %s", options, run.Outcome())
			}
			weights := map[[3]string]float64{}
			for n, u := range run.Updates {
				moved := 0.0
				for _, c := range u.Changes {
					key := [3]string{c.Template, c.Value, c.Action}
					if weights[key] != c.Before {
						t.Fatalf("%+v, update %d: %v moved unseen from %v", options, n+1, c, weights[key])
					}
					weights[key], moved = c.After, moved+(c.After-c.Before)*(c.After-c.Before)
				}
				// Adding the difference of two feature vectors widens their gap by its squared length.
				before, after := u.Gold.Before-u.Predicted.Before, u.Gold.After-u.Predicted.After
				if before > 0 || after-before != moved {
					t.Fatalf("%+v, update %d: the gap went from %v to %v, and not by %v", options, n+1, before, after, moved)
				}
				if u.Left > 0 && (len(u.Ranks) != u.Left-1 || !options.MaxViolation && u.Step() != u.Left) || run.Right[n][u.Sentence] {
					t.Fatalf("%+v, update %d: got %+v", options, n+1, u.Update)
				}
			}
		}
	}
}

func TestGivesUpOnTreesThatContradictEachOther(t *testing.T) {
	run := train(t, parse(t, "(NP (NN fish))", "(VP (NN fish))"), Options{})
	if run.Learnt() || !strings.Contains(run.Outcome(), "gives up") {
		t.Error(run.Outcome())
	}
}

func TestStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Train(ctx, Examples(), Options{}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestChoosePrefersShortSentencesAndKeepsTheirOrder(t *testing.T) {
	flat := func(words int) string { return "(NP" + strings.Repeat(" (NN a)", words) + ")" }
	bank := parse(t, flat(MostWords+1), flat(20), flat(4), flat(1), flat(5))
	for n, want := range map[int][]*trees.Tree{2: {bank[2], bank[4]}, 3: {bank[1], bank[2], bank[4]}, 9: bank[1:]} {
		if got := Choose(bank, n); !slices.Equal(got, want) {
			t.Errorf("%d: got %v", n, got)
		}
	}
}
