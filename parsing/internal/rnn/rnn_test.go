package rnn

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/toybank"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func derive(bank ...*trees.Tree) (system *transition.System, derivations [][]transition.Action) {
	rules, _ := heads.Named("english")
	var binarized []*heads.Binary
	for _, tree := range bank {
		binarized = append(binarized, rules.Binarize(tree))
	}
	system = must(transition.Learn(binarized))
	for _, tree := range binarized {
		derivations = append(derivations, must(system.Oracle(tree)))
	}
	return system, derivations
}

func TestTable1(t *testing.T) {
	tree := toybank.John()
	if got, want := strings.Join(TopDown(tree), " "), "(S (NP NNP )NP (VP VBZ (NP DT NN )NP )VP . )S"; got != want {
		t.Errorf("td:\n got %s\nwant %s", got, want)
	}
	system, derivations := derive(tree)
	for l, want := range map[Linearization]string{
		BO1: "SHIFT UNARY-NP SHIFT SHIFT SHIFT REDUCE-R-NP REDUCE-L-VP SHIFT REDUCE-L-S* REDUCE-R-S FINISH",
		BO2: "SHIFT UNARY-NP-LEAF SHIFT SHIFT SHIFT REDUCE-R-NP-(LEAF,LEAF) REDUCE-L-VP-(LEAF,NP) SHIFT REDUCE-L-S*-(VP,LEAF) REDUCE-R-S-(NP,S*) FINISH",
		NB:  "SHIFT UNARY-NP SHIFT SHIFT SHIFT REDUCE-NP-2 REDUCE-VP-2 SHIFT ■ REDUCE-S-3 FINISH",
	} {
		if got := strings.Join(l.Tokens(system, transition.Path(tree.Len(), derivations[0])), " "); got != want {
			t.Errorf("%s:\n got %s\nwant %s", l, got, want)
		}
	}
}

func TestNBPointsIntoTemporaryNodes(t *testing.T) {
	system, derivations := derive(toybank.John())
	for l, want := range map[Linearization]neural.Pointers{BO1: {0, 1, 5}, NB: {1, 4, 5}} {
		pointers := l.Sequence(system, toybank.John().Tokens(), derivations[0]).Pointers
		if got := pointers[len(pointers)-2]; got != want {
			t.Errorf("%s reads %v before the S is complete, want %v", l, got, want)
		}
	}
}

// randomModel returns an ensemble of small networks that are not trained.
func randomModel(l Linearization, context neural.Context, members int) *Model {
	bank := toybank.Trees(30, 1)
	system, derivations := derive(bank...)
	var sequences []Sequence
	for i, tree := range bank {
		sequences = append(sequences, l.Sequence(system, tree.Tokens(), derivations[i]))
	}
	vocabularies := NewCorpus(sequences, 0).Vocabularies
	config := neural.Recipe(context, vocabularies.Inputs(), vocabularies.Tokens.Size())
	config.Encoder, config.ContextWidth, config.Decoder = 8, 16, 8
	var networks []*neural.Seq2Seq
	for seed := range uint64(members) {
		networks = append(networks, must(neural.NewSeq2Seq(config, seed)))
	}
	return must(New(l, system, vocabularies, networks))
}

func TestStepByStepScoresEqualThoseOfTheWholeSequence(t *testing.T) {
	for _, l := range BottomUp {
		for _, context := range []neural.Context{neural.Pointer, neural.Attention} {
			for _, members := range []int{1, 3} {
				t.Run(fmt.Sprintf("%s:%d/%s", l, members, context), func(t *testing.T) {
					model := randomModel(l, context, members)
					search := beam.Search{System: model.system, Width: 6, Scorers: []beam.Weighted{{Scorer: model.NewScorer(), Lambda: 1}}}
					for _, tree := range toybank.Trees(4, 2) {
						search.Start(tree.Tokens())
						if err := search.Continue(t.Context(), beam.AllFinished); err != nil {
							t.Fatal(err)
						}
						for _, item := range search.Beam() {
							checkItem(t, model, tree.Tokens(), item)
						}
					}
				})
			}
		}
	}
}

func checkItem(t *testing.T, model *Model, words []trees.Token, last *beam.Item) {
	t.Helper()
	var got []float64
	for item := last; item.From != nil; item = item.From {
		if !model.Linearization.Silent(item.Action) {
			got = append(got, float64(item.Adds[0]))
		} else if item.Adds[0] != 0 {
			t.Fatalf("%s emits nothing, and scored %g", model.system.Names()[item.Action], item.Adds[0])
		}
	}
	slices.Reverse(got)
	want := model.LogProbs(words, last.Actions())
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 2e-5 }) {
		t.Fatalf("in the beam %v\nas a whole  %v", got, want)
	}
}
