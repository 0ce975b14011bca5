package parsing_test

import (
	"bytes"
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/tinybert"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/parsing/internal/toybank"
	"github.com/beamscope/beamscope/trees"
)

var sharedScorers = []string{"perceptron", "bo1", "nb", "td", "in-order", "top-down"}

var sharedModel = sync.OnceValue(func() *parsing.Model {
	training := toyTraining(sharedScorers...)
	training.SharedEncoder, training.Epochs = true, 8
	return must(parsing.Train(context.Background(), training))
})

func pretrainedTraining(t *testing.T) parsing.Training {
	training := toyTraining("bo1")
	training.Pretrained, training.Threads = tinybert.Write(t, 1), 1
	return training
}

func untagged(tree *trees.Tree) []trees.Token {
	tokens := tree.Tokens()
	for i := range tokens {
		tokens[i].Tag = ""
	}
	return tokens
}

func TestEachHeadIsAScorer(t *testing.T) {
	model, tree := must(parsing.Read(fileOf(t, sharedModel()))), toybank.Trees(1, 1)[0]
	for _, c := range []struct {
		options parsing.Options
		parts   int
	}{
		{parsing.Options{Parser: parsing.ShiftReduce}, 3},
		{parsing.Options{Scorers: []string{"bo1"}, Rerank: parsing.TD}, 2},
		{parsing.Options{Parser: parsing.InOrder}, 1},
		{parsing.Options{Parser: parsing.TopDown}, 1},
	} {
		parser := must(model.Parser(c.options))
		result := must(parser.Parse(t.Context(), untagged(tree)))
		if len(result.Scores) != c.parts {
			t.Errorf("%+v: the parts are %v", c.options, result.Scores)
		}
		// A shift-reduce tree has many derivations, so only the others can be scored again.
		if again := must(parser.Score(t.Context(), result.Tree)); c.parts == 1 && math.Abs(again.Score-result.Score) > 1e-2 {
			t.Errorf("%+v: the search scored %g, and a replay %g", c.options, result.Score, again.Score)
		}
	}
}

func TestTheTaggerHeadTagsAndDoubts(t *testing.T) {
	right, total := 0, 0
	parser := must(sharedModel().Parser(parsing.Options{}))
	for _, tree := range toybank.Trees(10, 5) {
		var words []string
		for _, token := range tree.Tokens() {
			words = append(words, token.Word)
		}
		doubts := must(sharedModel().Lexicon().Doubts(t.Context(), words))
		for i, token := range must(parser.TagSentence(t.Context(), input.Sentence{Tokens: untagged(tree)})) {
			if d := doubts[i]; d.Best != token.Tag || d.RunnerUp == "" || d.RunnerUp == d.Best || d.Margin < 0 {
				t.Errorf("%v has the doubt %+v", token, d)
			}
			if total++; token == tree.Tokens()[i] {
				right++
			}
		}
	}
	if right < total/2 {
		t.Errorf("%d of %d tags are right", right, total)
	}
}

func TestEveryModelIsWrittenInTheLatestFormat(t *testing.T) {
	if own, shared := toyModel().Info().Format, sharedModel().Info().Format; own != 2 || shared != 2 {
		t.Errorf("the formats are %d and %d", own, shared)
	}
}

func TestASharedModelRunsWhatIsBestOnDev(t *testing.T) {
	entries := unzip(fileOf(t, sharedModel()))
	for _, best := range [][]string{{"top-down"}, {"perceptron", "nb"}} {
		tuning := `"tunings": [{"scorers": ["` + strings.Join(best, `","`) + `"], "dev_f1": 101},`
		manifest := bytes.Replace(entries["manifest.json"], []byte(`"tunings": [`), []byte(tuning), 1)
		model := must(parsing.Read(rezip(t, entries, "manifest.json", manifest)))
		options := must(model.Parser(parsing.Options{})).Options()
		if !slices.Equal(options.Scorers, best) || model.Systems()[0] != options.Parser {
			t.Errorf("it runs %v, not %v, and lists %v", options.Scorers, best, model.Systems())
		}
		if got := must(model.Parser(parsing.Options{Rerank: parsing.TD})).Options(); got.Parser != parsing.ShiftReduce {
			t.Errorf("it reranks %s", got.Parser)
		}
	}
}

func TestFromKeepsASharedEncoderOrReplacesItWhole(t *testing.T) {
	training := toyTraining("bo1")
	training.From, training.Untuned = sharedModel(), true
	mixed := must(parsing.Train(t.Context(), training))
	tokens, inOrder := untagged(toybank.John()), parsing.Options{Parser: parsing.InOrder}
	score := func(m *parsing.Model) float64 { return must(must(m.Parser(inOrder)).Parse(t.Context(), tokens)).Score }
	if before, after := score(sharedModel()), score(mixed); before != after {
		t.Errorf("a head that was kept scored %g, and now %g", before, after)
	}
	training.SharedEncoder = true
	wantError(t, training.Check(), "the old model's nb reads the encoder that this would replace")
}

func TestBadSharingIsRefused(t *testing.T) {
	for want, training := range map[string]parsing.Training{
		"needs an RNN":         {SharedEncoder: true, Scorers: []string{"perceptron"}},
		"encoders of their":    {Pretrained: "a/b", Scorers: []string{"bo1:2"}},
		"drop the preset":      {SharedEncoder: true, Preset: "paper"},
		"drop --words-only":    {SharedEncoder: true, WordsOnly: true},
		"one with --pretraine": {SharedEncoder: true, Layers: []int{3}},
	} {
		wantError(t, training.Check(), want)
	}
}

func TestADamagedSharedModelIsRefused(t *testing.T) {
	entries := unzip(fileOf(t, sharedModel()))
	for _, c := range []struct{ entry, old, new string }{
		{"manifest.json", `"head": 1`, `"head": 9`},
		{"manifest.json", `"head": 1`, `"head": 2`},
		{"manifest.json", `"encoder": {`, `"other": {`},
		{"manifest.json", `"encoder": {`, `"encoder": {"pretrained": {"name": "a/b"},`},
		{"encoder/vocabularies.json", `"letters":[`, `"letters":["ß",`},
		{"encoder/vocabularies.json", `"letters"`, `"other"`},
	} {
		damaged := bytes.Replace(entries[c.entry], []byte(c.old), []byte(c.new), 1)
		model, err := parsing.Read(rezip(t, entries, c.entry, damaged))
		if err == nil {
			_, err = model.Parser(parsing.Options{Parser: parsing.ShiftReduce})
		}
		wantError(t, err, "the model is damaged")
	}
}

func TestAPretrainedRunResumesWithoutEncodingAgain(t *testing.T) {
	training := pretrainedTraining(t)
	whole := must(parsing.Train(t.Context(), training))
	training.Checkpoints = t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	training.Progress = func(p parsing.Progress) {
		if strings.HasPrefix(p.Note, "pass 1") {
			cancel()
		}
	}
	if _, err := parsing.Train(ctx, training); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	vectors := must(filepath.Glob(filepath.Join(training.Checkpoints, "vectors-*")))[0]
	before, resumed := must(os.Stat(vectors)), false
	training.Progress = func(p parsing.Progress) { resumed = resumed || strings.HasPrefix(p.Note, "resumed after pass 1") }
	if model := must(parsing.Train(t.Context(), training)); !resumed || model.Hash() != whole.Hash() {
		t.Errorf("resumed is %v, or the run differs from a whole one", resumed)
	}
	if !os.SameFile(before, must(os.Stat(vectors))) {
		t.Error("the treebank was encoded again")
	}
}

func TestAPretrainedModelParsesAlikeInAnyGroup(t *testing.T) {
	trained := must(parsing.Train(t.Context(), pretrainedTraining(t)))
	file, bank := fileOf(t, trained), toybank.Trees(20, 7)
	sentences := func(yield func(input.Sentence, error) bool) {
		for i, tree := range bank {
			if !yield(input.Sentence{Tokens: [][]trees.Token{untagged(tree), tree.Tokens()}[i%2]}, nil) {
				return
			}
		}
	}
	var totals [2]float64
	for i, precision := range []parsing.Precision{parsing.Float32, parsing.Int8} {
		fresh := func() *parsing.Parser {
			return must(must(must(parsing.Read(file)).WithPrecision(precision)).Parser(parsing.Options{Beam: 2}))
		}
		alone := fresh()
		for parsed, err := range fresh().ParseAll(t.Context(), sentences, 1, nil) {
			got, want := must(parsed, err).Results[0].Score, must(alone.Parse(t.Context(), parsed.Tokens)).Score
			if totals[i] += got; got != want {
				t.Errorf("in %s, sentence %d scores %g in a group, and %g alone", precision, parsed.Number, got, want)
			}
		}
	}
	if totals[0] == totals[1] {
		t.Error("the precision changes no score")
	}

	// The encoder stops with its context, so only a sentence that it has read already can be tagged then.
	model, words := must(parsing.Read(file)), trees.Words(bank[1].Tokens())
	over, cancel := context.WithCancel(t.Context())
	cancel()
	if err := model.Foresee(t.Context(), [][]string{trees.Words(bank[0].Tokens()), words}); err != nil {
		t.Fatal(err)
	}
	if got, want := must(model.Lexicon().Doubts(over, words)), must(must(parsing.Read(file)).Lexicon().Doubts(t.Context(), words)); !slices.Equal(got, want) {
		t.Errorf("a foreseen sentence has the tags %v, and not %v", got, want)
	}
	if _, err := model.Lexicon().Doubts(over, words[1:]); !errors.Is(err, context.Canceled) {
		t.Errorf("an unforeseen sentence gave %v", err)
	}
}

func TestAModelNeedsTheVeryEncoderThatItNames(t *testing.T) {
	training := pretrainedTraining(t)
	trained := must(parsing.Train(t.Context(), training))
	file := fileOf(t, trained)
	long := untagged(toybank.John())
	long = slices.Repeat(long, tinybert.Positions/len(long)+1) // past the encoder's window
	parse := func(m *parsing.Model) (parsing.Result, error) {
		return must(m.Parser(parsing.Options{Beam: 2})).Parse(t.Context(), long)
	}
	if want, got := must(parse(trained)), must(parse(must(parsing.Read(file)))); got.Score != want.Score {
		t.Errorf("the model scored %g, and %g once read back", want.Score, got.Score)
	}

	weights := filepath.Join(training.Pretrained, "model.safetensors")
	if err := os.Rename(filepath.Join(tinybert.Write(t, 2), "model.safetensors"), weights); err != nil {
		t.Fatal(err)
	}
	model := must(parsing.Read(file)) // which needs no encoder
	_, err := parse(model)
	wantError(t, err, "not those that the model was trained with")
	// The perceptron tagger is at hand, and must not stand in for the one that failed.
	_, err = must(model.Parser(parsing.Options{})).TagSentence(t.Context(), input.Sentence{Tokens: long})
	wantError(t, err, "not those that the model was trained with")
	_, err = model.Lexicon().Doubts(t.Context(), trees.Words(long))
	wantError(t, err, "not those that the model was trained with")
	wantError(t, model.OpenPretrained(t.Context(), nil), "not those that the model was trained with")
}
