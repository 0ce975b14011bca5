package beamparser

import (
	"slices"
	"testing"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/perceptron"
	"github.com/beamscope/beamscope/parsing/internal/toybank"
	"github.com/beamscope/beamscope/trees"
)

func TestParseSearchAndReplayAgree(t *testing.T) {
	parser := New(toy())
	for _, tree := range testBank {
		parse := must(parser.Parse(t.Context(), tree.Tokens(), 1))[0]
		decoder := must(parser.Decoder(tree.Tokens(), contract.Settings{})).(*decoder)
		search := must(decoder.Search(t.Context()))
		if w := search.Winner; w.Score != parse.Score || !slices.Equal(w.Actions(), parse.Actions) || !near(sum(parse.Parts), parse.Score) {
			t.Errorf("Search gave %v at %g, and Parse %v at %g = %v", w.Actions(), w.Score, parse.Actions, parse.Score, parse.Parts)
		}
		derivation := must(decoder.Replay(t.Context(), parse.Actions))
		if score, parts := totals(derivation); score != parse.Score || !slices.EqualFunc(parts, parse.Parts, near) {
			t.Errorf("Replay gave %g = %v, and Parse %g = %v", score, parts, parse.Score, parse.Parts)
		}
		if derivation.Tree().String() != parse.Tree.String() {
			t.Errorf("Replay built %s, and Parse %s", derivation.Tree(), parse.Tree)
		}
	}
}

// The perceptron shares scores among the hypotheses of a beam, and Features shares nothing.
func TestFeaturesSumToThePerceptronsPartOfEveryHypothesis(t *testing.T) {
	for _, tree := range testBank[:4] {
		decoder := newDecoder(t, tree, contract.Settings{})
		for _, round := range must(decoder.Search(t.Context())).Rounds[1:] {
			for _, h := range slices.Concat(round.Kept, round.Pruned[:min(2, len(round.Pruned))]) {
				derivation := must(decoder.Replay(t.Context(), h.Actions()))
				weights := 0.0
				for _, feature := range derivation.Features(h.Step-1, h.Action) {
					weights += feature.Weight
				}
				if part := h.Parts[0] - h.Parent.Parts[0]; weights != part {
					t.Fatalf("%v: the last action's weights sum to %g, and the search gave it %g", h.Actions(), weights, part)
				}
				if score, parts := totals(derivation); score != h.Score || !slices.Equal(parts, h.Parts) {
					t.Fatalf("%v: Replay gave %g = %v, and the search %g = %v", h.Actions(), score, parts, h.Score, h.Parts)
				}
			}
		}
	}
}

func TestARoundHoldsEveryCandidateInOrder(t *testing.T) {
	decoder := newDecoder(t, toybank.John(), contract.Settings{})
	rounds := must(decoder.Search(t.Context())).Rounds
	for i, round := range rounds[1:] {
		legal := 0
		for _, h := range rounds[i].Kept {
			legal += len(must(decoder.Replay(t.Context(), h.Actions())).Candidates(h.Step))
		}
		if got := len(round.Kept) + len(round.PrunedScores); got != legal {
			t.Errorf("round %d has %d candidates, want %d", i+1, got, legal)
		}
		all := slices.Concat(round.Kept, round.Pruned)
		for rank, h := range all {
			if h.Rank != rank+1 || rank > 0 && h.Score > all[rank-1].Score {
				t.Errorf("round %d: %v is out of order", i+1, h.Actions())
			}
		}
	}
}

func TestNBestIsDistinctAndOrderedByMargin(t *testing.T) {
	parser := New(toy())
	for _, tree := range testBank {
		best, list := must(parser.Parse(t.Context(), tree.Tokens(), 1))[0], must(parser.Parse(t.Context(), tree.Tokens(), 6))
		if len(list) < 2 || len(list) > 6 || list[0].Score != best.Score || !slices.Equal(list[0].Actions, best.Actions) {
			t.Fatalf("%s: %d parses, the first %s, want %s", tree, len(list), list[0].Tree, best.Tree)
		}
		decoder, seen := must(parser.Decoder(tree.Tokens(), contract.Settings{})).(*decoder), map[string]bool{}
		for rank, parse := range list {
			if seen[parse.Tree.String()] || rank > 0 && parse.Score > list[rank-1].Score || !near(sum(parse.Parts), parse.Score) {
				t.Errorf("rank %d: %s at %g = %v is a repeat, out of order, or not its parts' sum", rank+1, parse.Tree, parse.Score, parse.Parts)
			}
			seen[parse.Tree.String()] = true
			own, _ := totals(must(decoder.Replay(t.Context(), parse.Actions)))
			winner, _ := totals(must(decoder.Replay(t.Context(), decoder.Pad(best.Actions, len(parse.Actions)))))
			if !near(best.Score-parse.Score, winner-own) {
				t.Errorf("rank %d trails by %g, and at equal length by %g", rank+1, best.Score-parse.Score, winner-own)
			}
		}
	}
}

func TestEvidenceFindsWhatGoldDid(t *testing.T) {
	model := toy().Scorers[0].Model.(*perceptron.Model)
	got := must(model.Evidence(t.Context(), []*trees.Tree{toybank.John()}, "s0.children·s0.punct", "3·none"))
	if want := []contract.Firing{{Step: 10, Word: 5, Action: "finish"}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if _, err := model.Evidence(t.Context(), nil, "s9.word", "dog"); err == nil {
		t.Error("an unknown template got no error")
	}
}
