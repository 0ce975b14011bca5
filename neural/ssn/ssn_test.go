package ssn

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
)

var configs = map[string]Config{
	"word vectors": {Hidden: 9, Links: 4, Symbols: 7, Types: 4, Labels: 5, TagWords: []int{1, 3, 4}, WordSize: 3},
	"paper":        {Hidden: 5, Sigmoid: true, Links: 4, Symbols: 7, Types: 4, Labels: 5, TagWords: []int{2, 3}},
	"one link":     {Hidden: 5, Links: 1, Symbols: 7, Types: 4, Labels: 5, TagWords: []int{2, 3}, WordSize: 3},
}

func newTrainer(tb testing.TB, c Config) *Trainer {
	tb.Helper()
	trainer, err := NewTrainer(c, 1)
	if err != nil {
		tb.Fatal(err)
	}
	return trainer
}

// randomBatch returns derivations whose steps link to random earlier ones.
func randomBatch(c Config, lengths ...int) []Example {
	random, first := rand.New(rand.NewPCG(2, 3)), declare(c).firstWords
	orNone := func(n int) int32 { return int32(random.IntN(n+1) - 1) }
	batch := make([]Example, len(lengths))
	for i, length := range lengths {
		for time := range length {
			step := new(Step)
			for link := range step.Links {
				if from := orNone(time); from != None {
					step.Links[link] = batch[i].Steps[from]
				}
			}
			for slot := range step.Symbols {
				step.Symbols[slot] = orNone(c.Symbols)
			}
			for slot := range step.Words {
				step.Words[slot] = orNone(first[len(c.TagWords)])
			}
			d := Decision{int32(random.IntN(c.Types)), orNone(c.Labels - 1), orNone(len(c.TagWords)), None}
			if d.Tag != None {
				d.Word = int32(first[d.Tag] + random.IntN(c.TagWords[d.Tag]))
			}
			step.BarredTypes, step.BarredLabels = uint8(random.IntN(16))&^(1<<d.Type), int32(random.IntN(2))
			batch[i].Steps, batch[i].Decisions = append(batch[i].Steps, step), append(batch[i].Decisions, d)
		}
	}
	return batch
}

func TestGradientAgreesWithFiniteDifferences(t *testing.T) {
	for name, c := range configs {
		t.Run(name, func(t *testing.T) {
			trainer, batch := newTrainer(t, c), randomBatch(c, 7, 1, 5)
			pace := Pace{Dropout: 0.25, WordDiscount: 0.5}
			trainer.backpropagate(batch, pace)
			for _, p := range trainer.weights.Params {
				got := trainer.gradient.Of(p).Data
				if !slices.ContainsFunc(got, func(g float32) bool { return math.Abs(float64(g)) > 0.02 }) {
					t.Errorf("%s has too small a gradient to test", p.Name)
				}
				for i, weight := range p.Data {
					want := fd.Derivative(func(x float64) float64 {
						p.Data[i] = float32(x)
						trainer.weights.pack()
						trainer.graph.forward(trainer.weights)
						return trainer.outputs(pace, false)
					}, float64(weight), &fd.Settings{Formula: fd.Central, Step: 5e-3})
					p.Data[i] = weight
					if math.Abs(float64(got[i])-want) > 1e-3*(1+math.Abs(want)) {
						t.Errorf("%s[%d]: gradient %g, finite differences %g", p.Name, i, got[i], want)
					}
				}
			}
		})
	}
}

// evaluate returns the loss of a batch one step at a time, and checks that every softmax sums to 1.
func evaluate(t *testing.T, n *Network, batch []Example) (loss float64) {
	t.Helper()
	pick := func(rows [][]float32, answer int32) {
		sum := 0.0
		for _, logProb := range rows[0] {
			sum += math.Exp(float64(logProb))
		}
		if math.Abs(sum-1) > 1e-5 {
			t.Errorf("probabilities sum to %g", sum)
		}
		loss -= float64(rows[0][answer])
	}
	e := n.NewEvaluator()
	for _, example := range batch {
		for i, d := range example.Decisions {
			steps := example.Steps[i : i+1]
			e.Activate(steps)
			pick(e.Types(steps), d.Type)
			if d.Label != None {
				pick(e.Labels(steps), d.Label)
			}
			if d.Tag != None {
				pick(e.Tags(steps), d.Tag)
				pick(e.Words(steps, int(d.Tag)), d.Word-int32(n.weights.firstWords[d.Tag]))
			}
		}
	}
	return loss
}

func TestEvaluatorAgreesWithTrainer(t *testing.T) {
	for name, c := range configs {
		trainer, batch := newTrainer(t, c), randomBatch(c, 9, 4, 12)
		before := trainer.Loss(batch)
		for range 60 {
			trainer.Update(batch, Pace{Rate: 0.03})
		}
		after := trainer.Loss(batch)
		if after > before/2 {
			t.Errorf("%s: the loss went from %g to %g", name, before, after)
		}
		if got := evaluate(t, trainer.Network(), batch); math.Abs(got-after) > 0.02 {
			t.Errorf("%s: the evaluator's loss is %g, the trainer's %g", name, got, after)
		}
	}
}

func TestSavedNetworkScoresTheSame(t *testing.T) {
	for name, c := range configs {
		network := newTrainer(t, c).Network()
		var file bytes.Buffer
		if _, err := network.Save(&file, "remember"); err != nil {
			t.Fatal(err)
		}
		loaded, notes, err := Load(file.Bytes())
		if err != nil || notes != "remember" {
			t.Fatalf("%s: notes %q, error %v", name, notes, err)
		}
		if got, want := evaluate(t, loaded, randomBatch(c, 9)), evaluate(t, network, randomBatch(c, 9)); got != want {
			t.Errorf("%s: loss %g after loading, %g before", name, got, want)
		}
		if _, _, err := Load(file.Bytes()[:file.Len()-1]); err == nil {
			t.Errorf("%s: a cut-off file loads", name)
		}
	}
}

func TestRefusedCheckpointChangesNothing(t *testing.T) {
	c := configs["paper"]
	trainer, batch := newTrainer(t, c), randomBatch(c, 9)
	var start, otherSizes bytes.Buffer
	_, err1 := trainer.Save(&start, "")
	_, err2 := newTrainer(t, configs["one link"]).Save(&otherSizes, "")
	if err := errors.Join(err1, err2); err != nil {
		t.Fatal(err)
	}
	trainer.Update(batch, Pace{Rate: 0.1})
	want := trainer.Loss(batch)
	if trainer.Restore(start.Bytes(), func(string) error { return errors.New("no") }) == nil ||
		trainer.Restore(otherSizes.Bytes(), func(string) error { return nil }) == nil {
		t.Error("a checkpoint that should be refused was restored")
	}
	if got := trainer.Loss(batch); got != want {
		t.Errorf("the loss went from %g to %g", want, got)
	}
}

func TestImpossibleSizesAreRefused(t *testing.T) {
	for _, spoil := range []func(*Config){
		func(c *Config) { c.Hidden = 0 },
		func(c *Config) { c.Links = MaxLinks + 1 },
		func(c *Config) { c.TagWords = []int{3, -1} },
		func(c *Config) { c.TagWords = []int{maxSize, maxSize} },
		func(c *Config) { c.Hidden, c.Symbols = 4096, maxSize },
	} {
		c := configs["paper"]
		spoil(&c)
		if _, err := NewTrainer(c, 0); err == nil {
			t.Errorf("%+v was accepted", c)
		}
	}
}
