package beamparser

import (
	"math"
	"slices"
	"testing"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/toybank"
	"github.com/beamscope/beamscope/trees"
)

func TestSearchesSideBySideEndAsTheyWouldAlone(t *testing.T) {
	for _, tree := range testBank {
		var limits []contract.Limit
		tree.Walk(func(node *trees.Tree) {
			if !node.IsLeaf() && node != tree {
				target := contract.Target{Labels: []string{node.Label}, Core: node.Span, Outer: node.Span}
				limits = append(limits, contract.Limit{Target: target}, contract.Limit{Target: target, AtLeast: 1, AtMost: math.MaxInt})
			}
		})
		rivals := must(newDecoder(t, tree, contract.Settings{}).Rivals(t.Context(), limits))
		for i := range limits {
			alone := must(newDecoder(t, tree, contract.Settings{Limits: limits[i : i+1]}).Parses(t.Context(), 1))[0]
			if !slices.Equal(rivals[i].Actions, alone.Actions) {
				t.Fatalf("under %+v: %v, but alone %v", limits[i], rivals[i].Actions, alone.Actions)
			}
		}
	}
}

func TestDerivationsScoredTogetherScoreAsAlone(t *testing.T) {
	decoder := newDecoder(t, testBank[0], contract.Settings{})
	var derivations [][]string
	for _, parse := range must(decoder.Parses(t.Context(), 8)) {
		derivations = append(derivations, parse.Actions, parse.Actions[:3])
	}
	scores, replayed := must(decoder.Totals(t.Context(), derivations)), must(decoder.ReplayAll(t.Context(), derivations))
	ofNetworks := must(decoder.MaskedTotals(t.Context(), nil, derivations))
	for i, actions := range derivations {
		want, parts := totals(must(decoder.Replay(t.Context(), actions)))
		if together, _ := totals(replayed[i]); scores[i] != want || together != want || !near(ofNetworks[i], sum(parts[1:])) {
			t.Errorf("%v scores %v and %v, and %v by the networks; want %v and %v", actions, scores[i], together, ofNetworks[i], want, sum(parts[1:]))
		}
	}
}

func TestAHiddenWordOrTagIsReadAsUnknown(t *testing.T) {
	tree := toybank.John()
	gold := [][]string{must(newDecoder(t, tree, contract.Settings{}).Oracle(tree))}
	score := func(token trees.Token, mask *contract.Mask) float64 {
		tokens := tree.Tokens()
		tokens[1] = token
		decoder := newDecoder(t, tree.WithTokens(tokens), contract.Settings{})
		return must(decoder.MaskedTotals(t.Context(), mask, gold))[0]
	}
	known := tree.Tokens()[1]
	plain := score(known, nil)
	for mask, unknown := range map[contract.Mask]trees.Token{
		{Position: 1}:            {Word: "Q9-é", Tag: known.Tag},
		{Position: 1, Tag: true}: {Word: known.Word, Tag: "???"},
	} {
		if hidden, want := score(known, &mask), score(unknown, nil); hidden != want || hidden == plain {
			t.Errorf("%+v scores %v; as unknown %v, and in full %v", mask, hidden, want, plain)
		}
	}
}
