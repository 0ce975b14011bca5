package parsing_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/internal/toybank"
	"github.com/beamscope/beamscope/trees"
)

// novelTrees have a label that sorts before the toy grammar's, a new tag, and new words.
func novelTrees() *trees.Treebank {
	bank := new(trees.Treebank)
	for _, text := range []string{
		"(TOP (S (NP (NNP John)) (VP (VBZ paints) (ADVP (RB slowly))) (. .)))",
		"(TOP (S (NP (DT the) (NN heron)) (VP (VBZ sees) (ADVP (RB slowly))) (. .)))",
		"(TOP (S (NP (DT a) (NN heron)) (VP (VBZ has) (NP (NNP Mary)) (ADVP (RB often))) (. .)))",
	} {
		bank.Trees = append(bank.Trees, must(trees.Parse(text)))
	}
	return bank
}

func goingOn(from *parsing.Model) parsing.Training {
	return parsing.Training{From: from, FromName: "toy", Continue: true, Train: novelTrees(), Beam: 4, Threads: 1, Seed: 1}
}

func TestGoingOnLearnsNewWordsTagsAndLabels(t *testing.T) {
	for name, old := range map[string]*parsing.Model{"own encoders": toyModel(), "a shared encoder": sharedModel()} {
		before := fileOf(t, old)
		model := must(parsing.Read(fileOf(t, must(parsing.Train(t.Context(), goingOn(old))))))
		parser := must(model.Parser(parsing.Options{Parser: parsing.ShiftReduce, Scorers: []string{"perceptron", "bo1", "nb"}, Beam: 4}))
		if old == toyModel() {
			parser = must(model.Parser(parsing.Options{Beam: 4}))
		}
		for _, tree := range novelTrees().Trees {
			if got := must(parser.Parse(t.Context(), untagged(tree))).Tree; got.String() != tree.String() {
				t.Errorf("with %s, got %v, want %v", name, got, tree)
			}
			for _, system := range model.Systems() {
				if _, err := must(model.Parser(parsing.Options{Parser: system})).Score(t.Context(), tree); err != nil {
					t.Errorf("with %s, %s cannot build %v: %v", name, system, tree, err)
				}
			}
		}
		if uses := model.Lexicon().Uses("heron"); uses != 2 || !model.KnowsTag("RB") {
			t.Errorf("with %s, heron has %d uses, and the tags are %v", name, uses, model.TagSet())
		}
		if !slices.Equal(fileOf(t, old), before) || old.Lexicon().Uses("heron") != 0 {
			t.Errorf("with %s, the old model changed", name)
		}
	}
}

func TestScorersThatAreKeptScoreAsBeforeUnderNewLabels(t *testing.T) {
	training := goingOn(toyModel())
	training.Scorers, training.Epochs = []string{"bo2"}, 1
	for i := range 40 { // enough labels to widen the keys of the features
		training.Train.Trees = append(training.Train.Trees, must(trees.Parse("(TOP (A"+strings.Repeat("X", i)+" (NN dog) (NN owl)))")))
	}
	model := must(parsing.Train(t.Context(), training))
	for _, scorer := range []string{"perceptron", "bo1"} {
		options := parsing.Options{Scorers: []string{scorer}}
		for _, tree := range toybank.Trees(10, 1) {
			want, got := must(toyParser(options).Score(t.Context(), tree)), must(must(model.Parser(options)).Score(t.Context(), tree))
			if math.Abs(got.Score-want.Score) > 1e-4 {
				t.Errorf("%s scores %v as %v, and did as %v", scorer, tree, got.Score, want.Score)
			}
		}
	}
}

func TestGoingOnRecordsWhereTheModelCameFrom(t *testing.T) {
	training := goingOn(toyModel())
	training.Epochs, training.Replay = 1, toyTraining().Train
	first := must(parsing.Train(t.Context(), training))
	training.From, training.FromName = first, "first"
	second := must(parsing.Train(t.Context(), training))
	info := second.Info()
	if from := info.From; from.Name != "first" || from.SHA256 != first.Checksum() || from.Trainings[0].From.SHA256 != toyModel().Checksum() {
		t.Errorf("it came from %+v", from)
	}
	if len(info.Data) != 2 || info.Data[0].Trees != 3 || info.Data[1].Role != "replay" || !info.Tunings[0].Inherited {
		t.Errorf("its data is %+v, and its tunings are %+v", info.Data, info.Tunings)
	}
	if uses := second.Lexicon().Uses("heron"); uses != 2 {
		t.Errorf("the same trees were counted again: heron has %d uses", uses)
	}
	if got, old := second.Lexicon().Uses("fern"), toyModel().Lexicon().Uses("fern"); got != old {
		t.Errorf("the replayed trees were counted again: fern has %d uses, and had %d", got, old)
	}
}

func TestGoingOnOverAPretrainedEncoder(t *testing.T) {
	model := must(parsing.Train(t.Context(), goingOn(must(parsing.Train(t.Context(), pretrainedTraining(t))))))
	for _, tree := range novelTrees().Trees {
		got := must(must(model.Parser(parsing.Options{})).Parse(t.Context(), untagged(tree))).Tree
		if !slices.Equal(got.Tokens(), tree.Tokens()) {
			t.Errorf("got the tags %v, want %v", got.Tokens(), tree.Tokens())
		}
	}
}

func TestGoingOnResumesToTheSameBytes(t *testing.T) {
	training := goingOn(toyModel())
	training.Train.Trees = append(training.Train.Trees, toybank.Trees(200, 3)...)
	training.Scorers, training.Epochs, training.Replay = []string{"perceptron", "bo1", "ssn"}, 2, toyTraining().Train
	whole := must(parsing.Train(t.Context(), training))
	training.Checkpoints = t.TempDir()
	for _, task := range []string{"perceptron", "bo1", "ssn"} {
		ctx, cancel := context.WithCancel(t.Context())
		training.Progress = func(p parsing.Progress) {
			if p.Task == task && strings.HasPrefix(p.Note, "pass 1") {
				cancel()
			}
		}
		if _, err := parsing.Train(ctx, training); !errors.Is(err, context.Canceled) {
			t.Fatalf("stopping %s: %v", task, err)
		}
		cancel()
	}
	if training.Progress = nil; must(parsing.Train(t.Context(), training)).Hash() != whole.Hash() {
		t.Error("the resumed run differs from a whole one")
	}
}
