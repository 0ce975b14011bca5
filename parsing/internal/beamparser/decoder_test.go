package beamparser

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/toybank"
	"github.com/beamscope/beamscope/trees"
)

// Even a beam of one must find a rival, since it never takes a step that loses the last chance.
func TestEachRivalMeetsItsLimit(t *testing.T) {
	parser := New(toy())
	rapid.Check(t, func(t *rapid.T) {
		tree := rapid.SampledFrom(testBank).Draw(t, "tree")
		start := rapid.IntRange(0, tree.Len()-1).Draw(t, "start")
		end := rapid.IntRange(start+1, tree.Len()).Draw(t, "end")
		slack := rapid.IntRange(0, 1)
		limit := contract.Limit{AtLeast: rapid.IntRange(0, 2).Draw(t, "at least"), Target: contract.Target{
			Labels: []string{rapid.SampledFrom([]string{"NP", "PP", "S", "VP"}).Draw(t, "label")},
			Core:   trees.Span{Start: start, End: end},
			Outer:  trees.Span{Start: max(0, start-slack.Draw(t, "before")), End: min(tree.Len(), end+slack.Draw(t, "after"))},
		}}
		if limit.AtLeast > 0 {
			limit.AtMost = math.MaxInt
		}
		decoder := must(parser.Decoder(tree.Tokens(), contract.Settings{Beam: rapid.SampledFrom([]int{1, 8}).Draw(t, "beam")})).(*decoder)
		actions, err := rivalOf(t.Context(), decoder, limit)
		if err != nil {
			t.Fatal(err)
		}
		rival := must(decoder.Replay(t.Context(), actions))
		copies := limit.Copies(rival.Tree())
		if !limit.MetBy(rival.Tree()) {
			t.Fatalf("%s has %d copies", rival.Tree(), copies)
		}
		for step := range len(actions) + 1 {
			if reach := rival.Reach(step, limit.Target); copies < reach.Least || copies > reach.Most {
				t.Fatalf("step %d reaches %+v, and the tree has %d copies", step, reach, copies)
			}
		}
	})
}

func TestForcedAndBannedActions(t *testing.T) {
	tree := toybank.John()
	free := must(newDecoder(t, tree, contract.Settings{}).Search(t.Context())).Winner.Actions()
	for step := 1; step < len(free); step++ {
		banned := must(newDecoder(t, tree, contract.Settings{Banned: [][]string{free[:step+1]}}).Search(t.Context()))
		for _, h := range banned.Rounds[step+1].Kept {
			if slices.Equal(h.Actions(), free[:step+1]) {
				t.Errorf("%v was banned, and kept", h.Actions())
			}
		}
	}
	forced := strings.Fields("shift shift reduce-L-PP unary-VP")
	got := must(newDecoder(t, tree, contract.Settings{Forced: forced}).Search(t.Context())).Winner
	if !got.Finished || !slices.Equal(got.Actions()[:len(forced)], forced) {
		t.Errorf("forcing %v gave %v", forced, got.Actions())
	}
}

func TestMutingTakesOutJustThatPart(t *testing.T) {
	tree, template := toybank.John(), moreTemplates[2]
	plain := newDecoder(t, tree, contract.Settings{})
	gold := must(plain.Oracle(tree))
	whole := must(plain.Replay(t.Context(), gold))
	_, want := totals(whole)
	for step, action := range gold {
		for _, feature := range whole.Features(step, action) {
			if feature.Template == template {
				want[0] -= feature.Weight
			}
		}
	}
	want[1] = 0
	muted := newDecoder(t, tree, contract.Settings{Muted: []string{template}, Lambdas: map[string]float64{"bo1": 0}})
	if _, got := totals(must(muted.Replay(t.Context(), gold))); !slices.Equal(got, want) {
		t.Errorf("parts %v, want %v", got, want)
	}
}

func TestImpossibleSettingsAreExplained(t *testing.T) {
	john := trees.Span{End: 1}
	limit := func(label string, atLeast, atMost int) contract.Limit {
		return contract.Limit{Target: contract.Target{Labels: []string{label}, Core: john, Outer: john}, AtLeast: atLeast, AtMost: atMost}
	}
	for _, test := range []struct {
		settings     contract.Settings
		want         string
		noDerivation bool
	}{
		{contract.Settings{Forced: []string{"hop"}}, "no action is called hop", false},
		{contract.Settings{Lambdas: map[string]float64{"td": 1}}, "no scorer is called td", false},
		{contract.Settings{Muted: []string{"s7.word"}}, "no scorer or template is called s7.word", false},
		{contract.Settings{Banned: [][]string{{"shift"}}}, "rule each other out", true},
		{contract.Settings{Limits: []contract.Limit{limit("QP", 1, 1)}}, "the model has no label QP", true},
		{contract.Settings{Limits: []contract.Limit{limit("NP", 9, 9)}}, "unary actions in a row", true},
		{contract.Settings{Limits: []contract.Limit{limit("NP", 1, 1), limit("NP", 0, 0)}}, "rule each other out", true},
	} {
		decoder, err := New(toy()).Decoder(toybank.John().Tokens(), test.settings)
		if err == nil {
			_, err = decoder.(contract.Stepper).Search(t.Context())
		}
		if err == nil || !strings.Contains(err.Error(), test.want) || errors.Is(err, contract.ErrNoDerivation) != test.noDerivation {
			t.Errorf("%+v: got %v, want %q", test.settings, err, test.want)
		}
	}
	if _, err := newDecoder(t, toybank.John(), contract.Settings{}).Replay(t.Context(), []string{"shift", "reduce-L-NP"}); err == nil {
		t.Error("an illegal action was replayed")
	}
}

func TestADerivationExplainsItsSteps(t *testing.T) {
	decoder := newDecoder(t, toybank.John(), contract.Settings{})
	derivation := must(decoder.Replay(t.Context(), must(decoder.Oracle(toybank.John()))))
	const step = 9 // after reduce-L-S*
	if got, want := derivation.Describe(step), "joined “has a dog” and “.” into part of an S, headed by “has”."; got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
	state := derivation.State(step)
	if s0 := state.Stack[len(state.Stack)-1]; len(state.Stack) != 2 || state.Next != 5 || s0.Label != "S*" || !s0.Partial || !s0.Fresh || !s0.Children[0].Head {
		t.Errorf("the state is %+v, with s0 %+v", state, s0)
	}
	_, parts := totals(derivation)
	for i, reading := range derivation.Linearizations(len(derivation.Moves())) {
		logProb := 0.0
		for _, token := range reading.Tokens {
			logProb += token.LogProb
		}
		want := []string{"REDUCE-L-S*", "REDUCE-L-S*-(VP,LEAF)", ""}[i]
		if got := reading.Tokens[step-1].Token; got != want || !near(reading.Lambda*logProb, parts[i+1]) {
			t.Errorf("%s emitted %q and sums to %g, want %q and %g", reading.Name, got, reading.Lambda*logProb, want, parts[i+1])
		}
	}
}

func rivalOf(ctx context.Context, decoder contract.Decoder, limit contract.Limit) ([]string, error) {
	rival := must(decoder.(contract.Constrainer).Rivals(ctx, []contract.Limit{limit}))[0]
	return rival.Actions, rival.Err
}
