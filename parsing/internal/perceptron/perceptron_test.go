package perceptron

import (
	"bytes"
	"slices"
	"testing"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/corpora"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/toybank"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/parsing/internal/transition/shiftreduce"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type data struct {
	set      *feature.Set
	system   *shiftreduce.System
	examples []Example
}

func prepare(bank []*trees.Tree) data {
	rules, _ := heads.Named("english")
	d := data{system: must(shiftreduce.Learn(bank, rules))}
	var sentences [][]trees.Token
	for _, tree := range bank {
		sentences = append(sentences, tree.Tokens())
		d.examples = append(d.examples, Example{Tokens: tree.Tokens(), Gold: must(d.system.Oracle(tree))})
	}
	text, _ := feature.BuiltIn("default")
	d.set = must(feature.Compile(must(feature.Parse(text, "default")), feature.LearnLexicon(sentences), d.system))
	return d
}

func (d data) train(tb testing.TB, training Training, passes int) *Model {
	trainer := NewTrainer(d.set, d.system, d.examples, training)
	for range passes {
		must(trainer.Epoch(tb.Context(), func(int) {}))
	}
	return trainer.Averaged(0)
}

func TestBothUpdatesFitTheirTrainingData(t *testing.T) {
	d := prepare(toybank.Trees(60, 1))
	for _, early := range []bool{false, true} {
		model := d.train(t, Training{Beam: 8, Early: early, Seed: 1}, 10)
		search, right := beam.Search{System: d.system, Width: 8, Scorers: []beam.Weighted{{Scorer: model.NewScorer(), Lambda: 1}}}, 0
		for _, example := range d.examples {
			if got := must(search.Run(t.Context(), example.Tokens)).Actions(); slices.Equal(got, transition.Pad(example.Gold, len(got))) {
				right++
			}
		}
		if right < 50 {
			t.Errorf("early update %v: %d of 60 right", early, right)
		}
	}
}

func TestWeightsDoNotDependOnThreads(t *testing.T) {
	d := prepare(toybank.Trees(30, 1))
	one, three := d.train(t, Training{Beam: 4, Threads: 1}, 2), d.train(t, Training{Beam: 4, Threads: 3}, 2)
	if !bytes.Equal(one.Encode(), three.Encode()) {
		t.Error("one thread and three learned different weights")
	}
}

func TestWeightsSurviveTheirFile(t *testing.T) {
	d := prepare(toybank.Trees(10, 1))
	file := d.train(t, Training{Beam: 4}, 2).Encode()
	if !bytes.Equal(must(Decode(file, d.set, d.system)).Encode(), file) {
		t.Error("the weights changed")
	}
	if _, err := Decode(file[:len(file)-1], d.set, d.system); err == nil {
		t.Error("a cut-off row was taken for a whole one")
	}
}

func BenchmarkFirstPassOverCRAFTDev(b *testing.B) {
	d := prepare(must(trees.ReadTreebank(corpora.Path(b, "treebanks/craft/dev.mrg"), trees.ReadOptions{})).Trees)
	for b.Loop() {
		d.train(b, Training{Beam: 16, Seed: 1, Threads: 1}, 1)
	}
	b.ReportMetric(float64(b.N*len(d.examples))/b.Elapsed().Seconds(), "sentences/s")
}
