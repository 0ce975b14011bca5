package parsing_test

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/internal/toybank"
	"github.com/beamscope/beamscope/trees"
)

func TestTrainingRepeatsFromItsSeed(t *testing.T) {
	training := toyTraining("perceptron")
	first := must(parsing.Train(t.Context(), training))
	if again := must(parsing.Train(t.Context(), training)); again.Hash() != first.Hash() {
		t.Error("the same seed gave another model")
	}
	training.Seed++
	if other := must(parsing.Train(t.Context(), training)); other.Hash() == first.Hash() {
		t.Error("another seed gave the same model")
	}
}

func TestAnInterruptedRunResumesToTheSameBytes(t *testing.T) {
	training := toyTraining("perceptron", "bo1", "bo2", "nb", "ssn")
	// One thread fixes the order of the jobs. In the whole run too, each had only one.
	training.Checkpoints, training.Threads = t.TempDir(), 1
	var resumed []string
	for _, stopAfter := range []string{"perceptron: pass 1", "nb: pass 1", "ssn: pass 1", "never"} {
		ctx, cancel := context.WithCancel(t.Context())
		training.Progress = func(p parsing.Progress) {
			if ctx.Err() != nil && p.Note != "" {
				t.Errorf("%s went on after the stop at %s: %s", p.Task, stopAfter, p.Note)
			}
			if strings.HasPrefix(p.Task+": "+p.Note, stopAfter) {
				cancel()
			}
			if strings.HasPrefix(p.Note, "resumed after pass 1") {
				resumed = append(resumed, p.Task)
			}
		}
		model, err := parsing.Train(ctx, training)
		cancel()
		switch {
		case stopAfter != "never" && !errors.Is(err, context.Canceled):
			t.Fatalf("stopping after %s: %v", stopAfter, err)
		case stopAfter == "never" && (err != nil || model.Hash() != toyModel().Hash()):
			t.Fatalf("the resumed run differs from a whole one; its error is %v", err)
		}
	}
	for _, task := range []string{"perceptron", "nb", "ssn"} {
		if !slices.Contains(resumed, task) {
			t.Errorf("%s was not among those resumed half-way: %v", task, resumed)
		}
	}
}

func TestFromKeepsTheOtherComponents(t *testing.T) {
	training := toyTraining("perceptron")
	training.From, training.Templates = toyModel(), "zpar"
	model := must(parsing.Train(t.Context(), training))
	before, after := unzip(fileOf(t, toyModel())), unzip(fileOf(t, model))
	for name, content := range before {
		retrained := name == "manifest.json" || name == "perceptron/templates.txt" || name == "perceptron/weights.bin"
		if changed := !bytes.Equal(content, after[name]); changed != retrained {
			t.Errorf("%s: changed is %v", name, changed)
		}
	}
	if parser := must(model.Parser(parsing.Options{})); !parser.Tuned() || len(parser.Options().Scorers) != 4 {
		t.Errorf("the new model decodes with %v, and tuned is %v", parser.Options().Scorers, parser.Tuned())
	}
}

func TestTuneAddsASetOfScorers(t *testing.T) {
	options := parsing.Options{Scorers: []string{"bo1", "perceptron"}, Beam: 4}
	tuned := must(toyModel().Tune(t.Context(), toybank.Trees(3, 3), options, 0, nil))
	if toyParser(options).Tuned() || !must(tuned.Parser(options)).Tuned() || !must(tuned.Parser(parsing.Options{})).Tuned() {
		t.Errorf("before: %v\nafter: %v", toyModel().Info().Tunings, tuned.Info().Tunings)
	}
}

func TestADevLabelUnseenInTrainingIsMissed(t *testing.T) {
	training := toyTraining("perceptron")
	training.Dev = &trees.Treebank{Trees: []*trees.Tree{must(trees.Parse("(QP (DT a) (NN dog))"))}}
	if tunings := must(parsing.Train(t.Context(), training)).Info().Tunings; tunings[0].DevF1 != 0 {
		t.Errorf("got %v", tunings)
	}
}

func TestBadTrainingIsRefused(t *testing.T) {
	bank := toyTraining().Train
	for want, training := range map[string]parsing.Training{
		"no trees to train on":        {},
		"one for dev":                 {Train: &trees.Treebank{Trees: bank.Trees[:1]}},
		`unknown scorer "lstm"`:       {Train: bank, Scorers: []string{"lstm"}},
		"bo1 is named twice":          {Train: bank, Scorers: []string{"bo1", "bo1:2"}},
		"an ensemble is an RNN":       {Train: bank, Scorers: []string{"perceptron:2"}},
		"drop the preset":             {Train: bank, Preset: "paper", Context: "pointer"},
		"outside the limits":          {Train: bank, Beam: 5000},
		"head rules are english":      {Train: bank, Heads: "absent"},
		"templates are default, zpar": {Train: bank, Templates: "absent"},
	} {
		_, err := parsing.Train(t.Context(), training)
		wantError(t, err, want)
	}
}

func TestTuningIsNeverWorseThanThePerceptronAlone(t *testing.T) {
	dev := toybank.Trees(12, 3)
	f1 := func(scorers ...string) float64 {
		tunings := must(toyModel().Tune(t.Context(), dev, parsing.Options{Scorers: scorers, Beam: 4}, 0, nil)).Info().Tunings
		return tunings[len(tunings)-1].DevF1
	}
	if alone, joint := f1("perceptron"), f1("perceptron", "bo1", "bo2"); joint < alone {
		t.Errorf("F1 fell from %.2f to %.2f", alone, joint)
	}
}
