package english_test

import (
	"slices"
	"testing"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/english"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/trees"
)

// The sentences are model-labelled. Those of dev guided the corrector's making, and those of test did not.
func TestTextbookSentencesAreTaggedWhollyRight(t *testing.T) {
	model, err := english.Model()
	if err != nil {
		t.Fatal(err)
	}
	parser, err := model.Parser(parsing.Options{Scorers: []string{"bo1"}, Tags: parsing.PredictedTags})
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"testdata/textbook-dev.txt", "testdata/textbook-test.txt"} {
		right, all := 0, 0
		for sentence, err := range input.Read(path, input.Options{Format: input.Tagged}) {
			var tagged []trees.Token
			if err == nil {
				tagged, err = parser.TagSentence(t.Context(), sentence)
			}
			if err != nil {
				t.Fatal(err)
			}
			if all++; slices.Equal(tagged, sentence.Tokens) {
				right++
			}
		}
		t.Logf("%s: %d of %d", path, right, all)
		if all == 0 || 100*right < 92*all {
			t.Errorf("%s has under 92%% right", path)
		}
	}
}
