package parsing_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/internal/toybank"
	"github.com/beamscope/beamscope/parsing/manifest"
	"github.com/beamscope/beamscope/trees"
)

func toyBank(count int, seed uint64) *trees.Treebank {
	return &trees.Treebank{Trees: toybank.Trees(count, seed)}
}

func originOf(model *parsing.Model, name string) *manifest.Origin {
	components := model.Info().Components
	return components[slices.IndexFunc(components, func(c manifest.Component) bool { return c.Name == name })].Origin
}

func TestEachComponentKeepsItsOrigin(t *testing.T) {
	train := func(from *parsing.Model, scorer string, size int, credit string) *parsing.Model {
		training := toyTraining(scorer)
		training.From, training.Credit, training.Command = from, credit, "make "+scorer
		training.Train, training.Dev, training.Epochs = toyBank(size, 1), toyBank(size/10, 2), 1
		return must(parsing.Train(t.Context(), training))
	}
	first := train(nil, "perceptron", 10, "the first makers")
	second := train(first, "ssn", 20, "")
	third := train(second, "nb", 10, "")
	if originOf(first, "tagger") != nil || originOf(second, "ssn") != nil || originOf(third, "nb") != nil {
		t.Error("a component of the last training has an origin of its own")
	}
	if got := originOf(third, "tagger"); got.Command != "make perceptron" || got.Credit != "the first makers" || got.Data[0].Trees != 10 {
		t.Errorf("the tagger comes from %+v", got)
	}
	if got := originOf(third, "ssn"); got.Command != "make ssn" || got.Credit != "" || got.Data[0].Trees != 20 {
		t.Errorf("the SSN comes from %+v", got)
	}
	if got := third.Info().Credit; got != "the first makers" {
		t.Errorf("the first trees, used again, have the credit %q", got)
	}
	for _, tuning := range third.Info().Tunings {
		if other := tuning.Dev != nil && tuning.Dev.Trees == 2; other != (tuning.Scorers[0] == "ssn") || !other && tuning.Dev != nil {
			t.Errorf("%v was measured on %+v", tuning.Scorers, tuning.Dev)
		}
	}
	tuned := must(first.Tune(t.Context(), toyBank(3, 9).Trees, parsing.Options{}, 1, nil))
	if dev := tuned.Info().Tunings[0].Dev; dev == nil || dev.Trees != 3 || first.Info().Format != third.Info().Format {
		t.Errorf("after tuning, the dev set is %+v; the format is %d", dev, third.Info().Format)
	}
}

func TestResumingUnderAnotherFromGivesWhatAWholeRunDoes(t *testing.T) {
	poor := toyTraining("perceptron")
	poor.Train = toyBank(1, 3) // its tagger errs, and it lacks labels
	for _, scorer := range []string{"perceptron", "bo1"} {
		training := toyTraining(scorer)
		training.From, training.Checkpoints, training.Untuned = must(parsing.Train(t.Context(), poor)), t.TempDir(), true
		must(parsing.Train(t.Context(), training))

		training.From = toyModel()
		training.Progress = func(p parsing.Progress) {
			if strings.HasPrefix(p.Note, "resumed after") {
				t.Errorf("%s %s", p.Task, p.Note)
			}
		}
		resumed := must(parsing.Train(t.Context(), training))
		if training.Checkpoints = ""; resumed.Hash() != must(parsing.Train(t.Context(), training)).Hash() {
			t.Errorf("%s: the resumed run gave another model", scorer)
		}
	}
}
