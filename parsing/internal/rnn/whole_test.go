package rnn

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/internal/toybank"
	"github.com/beamscope/beamscope/parsing/internal/transition"
)

func TestTheTopDownSequenceIsThatOfTheTreeBuilt(t *testing.T) {
	tree := toybank.John()
	system, derivations := derive(tree)
	if got := Linearize(TD(system), tree.Tokens(), transition.Pad(derivations[0], 15)).Tokens; !slices.Equal(got, TopDown(tree)) {
		t.Errorf("got %v", got)
	}
}

func TestTotalsEqualThoseOfEachSequenceAlone(t *testing.T) {
	guide, words := randomModel("bo1", neural.Pointer, 1), toybank.John().Tokens()
	var derivations [][]transition.Action
	for _, item := range finishAll(t, guide, words) {
		derivations = append(derivations, item.Actions())
	}
	for _, model := range []*Model{guide, randomModel("td", neural.Attention, 2)} {
		totals := must(model.Totals(t.Context(), words, derivations))
		for i, actions := range derivations {
			if want := floats.Sum(must(model.LogProbs(t.Context(), words, actions))); math.Abs(totals[i]-want) > 1e-3 {
				t.Errorf("%T, derivation %d: %g among the others, and %g alone", model.Linearization, i, totals[i], want)
			}
		}
	}
}
