package neural

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"

	"github.com/beamscope/beamscope/neural/internal/param"
)

var contexts = []Context{Pointer, Attention}

func forEachContext(t *testing.T, test func(*testing.T, Context)) {
	for _, context := range contexts {
		t.Run(string(context), func(t *testing.T) { test(t, context) })
	}
}

// tiny has odd sizes, so that every kernel's tail is in use.
func tiny(context Context) Config {
	c := Recipe(context, []Input{{7, 5}, {3, 2}}, 6)
	c.Encoder, c.ContextWidth, c.Decoder, c.TokenWidth, c.Maxout = 3, 9, 5, 3, min(c.Maxout, 4)
	return c
}

func newModel(t testing.TB, c Config) *Seq2Seq {
	t.Helper()
	m, err := NewSeq2Seq(c, 1)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func randomExample(rng *rand.Rand, c Config, words, tokens int) Example {
	var e Example
	for range words {
		var ids []int32
		for _, in := range c.Inputs {
			ids = append(ids, rng.Int32N(int32(in.Vocabulary)))
		}
		e.Words = append(e.Words, ids)
	}
	gap := func() int32 { return rng.Int32N(int32(words+2)) - 1 }
	for range tokens {
		e.Tokens = append(e.Tokens, rng.Int32N(int32(c.Tokens)))
		e.Pointers = append(e.Pointers, Pointers{gap(), gap(), gap()})
	}
	return e
}

// raggedBatch orders its sentences differently by words and by tokens.
func raggedBatch(c Config) []Example {
	rng := rand.New(rand.NewPCG(2, 0))
	return []Example{
		randomExample(rng, c, 2, 6), randomExample(rng, c, 5, 3), randomExample(rng, c, 0, 1),
		randomExample(rng, c, 1, 0), randomExample(rng, c, 9, 4),
	}
}

// checkGradients compares the gradient of every weight with finite differences.
func checkGradients(t *testing.T, n *Network, batch []JointExample, training Training) {
	w := newWorker(n, training)
	n.layers.PackBackward()
	loss := func() float64 {
		w.source.Seed(3, 0) // the same dropout every time
		n.layers.PackForward()
		return w.learn(batch)
	}
	loss()
	gradients := map[*param.Param][]float32{}
	for _, p := range n.layers.Params {
		gradients[p] = slices.Clone(w.gradient.Of(p).Data)
	}
	for _, p := range n.layers.Params {
		grad := gradients[p]
		if slices.Max(grad) < 1e-3 && slices.Min(grad) > -1e-3 {
			t.Errorf("the gradient of %s is too small to check", p.Name)
		}
		for i, weight := range p.Data {
			lossAt := func(x float64) float64 {
				p.Data[i] = float32(x)
				return loss()
			}
			// A long step may cross a kink of relu or maxout, and a short one
			// drowns in float32's rounding. One of them must agree.
			var want float64
			agrees := func(step float64) bool {
				want = fd.Derivative(lossAt, float64(weight), &fd.Settings{Formula: fd.Central, Step: step})
				return math.Abs(float64(grad[i])-want) < 1e-4+5e-3*math.Abs(want)
			}
			if !slices.ContainsFunc([]float64{3e-2, 1e-2, 5e-3, 2e-3, 1e-3, 5e-4}, agrees) {
				t.Errorf("%s[%d]: backpropagation gives %g, finite differences %g", p.Name, i, grad[i], want)
			}
			p.Data[i] = weight
		}
	}
}

func TestEveryGradientAgreesWithFiniteDifferences(t *testing.T) {
	forEachContext(t, func(t *testing.T, context Context) {
		m := newModel(t, tiny(context))
		batch := NewTrainer(m, raggedBatch(m.Config()), Training{}).examples
		checkGradients(t, m.network, batch, Training{Forget: []float32{0, 0.5, 0.5, 0.5}})
	})
}

func TestABatchScoresAsItsExamplesDoAlone(t *testing.T) {
	forEachContext(t, func(t *testing.T, context Context) {
		m := newModel(t, tiny(context))
		batch := raggedBatch(m.Config())
		var sentences []Sentence
		var sequences []Sequence
		for _, e := range batch {
			sentences, sequences = append(sentences, Sentence{Words: e.Words}), append(sequences, Sequence{e.Tokens, e.Pointers})
		}
		p := headPass{head: m}
		p.forward(m.network.encode(new(encoderPass), sentences), sequences)
		p.eachToken(func(i, step, row int) {
			if got, want := p.logProbs.Row(row)[batch[i].Tokens[step]], m.Score(batch[i])[step]; got != want {
				t.Errorf("example %d, token %d: %v in the batch, %v alone", i, step, got, want)
			}
		})
	})
}

func TestBadConfigurationsAreRefused(t *testing.T) {
	for name, spoil := range map[string]func(*Config){
		"context":        func(c *Config) { c.Context = "memory" },
		"optimizer":      func(c *Config) { c.Optimizer = "" },
		"no inputs":      func(c *Config) { c.Inputs = nil },
		"no tokens":      func(c *Config) { c.Tokens = 0 },
		"negative width": func(c *Config) { c.Inputs[1].Width = -4 },
		"dropout of 1":   func(c *Config) { c.OutputDropout = 1 },
		"too large":      func(c *Config) { c.Inputs[0] = Input{maxVocabulary, maxWidth} },
	} {
		c := tiny(Pointer)
		spoil(&c)
		if _, err := NewSeq2Seq(c, 1); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
