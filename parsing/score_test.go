package parsing_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/internal/toybank"
	"github.com/beamscope/beamscope/trees"
)

func TestScoreAgreesWithParse(t *testing.T) {
	for name, options := range map[string]parsing.Options{
		"joint":       {Beam: 1},
		"reranked":    {Scorers: []string{"perceptron"}, Rerank: parsing.BO1, Beam: 1},
		"left-corner": {Parser: parsing.LeftCorner},
	} {
		parser, compared := toyParser(options), 0
		for _, gold := range toybank.Trees(20, 3) {
			parsed := must(parser.Parse(t.Context(), gold.Tokens()))
			scored := must(parser.Score(t.Context(), parsed.Tree))
			if !slices.Equal(parsed.Actions, scored.Actions) {
				continue // the parser found other heads than the oracle's
			}
			compared++
			if diff := cmp.Diff(parsed, scored, cmpopts.EquateApprox(0, 1e-3)); diff != "" {
				t.Errorf("%s: %s", name, diff)
			}
		}
		if compared == 0 {
			t.Errorf("%s: no parse followed the oracle", name)
		}
	}
}

func TestScoreSaysWhyATreeCannotBeBuilt(t *testing.T) {
	_, err := toyParser(parsing.Options{}).Score(t.Context(), must(trees.Parse("(TOP (BLORP (NN a) (NN b)))")))
	if _, ok := errors.AsType[*parsing.UnbuildableError](err); !ok {
		t.Errorf("got %v, want an UnbuildableError", err)
	}
	wantError(t, err, "BLORP")
}

func TestWordsOnlyNetworksIgnoreTags(t *testing.T) {
	training := toyTraining("bo1")
	training.WordsOnly, training.Epochs = true, 1
	wordsOnly := must(must(parsing.Train(t.Context(), training)).Parser(parsing.Options{}))
	tokens := toybank.Trees(1, 3)[0].Tokens()
	retagged := slices.Clone(tokens)
	for i := range retagged {
		retagged[i].Tag = "?"
	}
	readsTags := func(p *parsing.Parser) bool {
		return must(p.Parse(t.Context(), tokens)).Score != must(p.Parse(t.Context(), retagged)).Score
	}
	if readsTags(wordsOnly) || !readsTags(toyParser(parsing.Options{Scorers: []string{"bo1"}})) {
		t.Error("tags should change the score of the usual network, and not that of one that reads only words")
	}
}
