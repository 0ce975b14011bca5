package neural

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
)

// copyTask asks for each word's first id in turn, which only the context can supply.
func copyTask(c Config, seed uint64, n int) []Example {
	rng := rand.New(rand.NewPCG(seed, 0))
	examples := make([]Example, n)
	for i := range examples {
		words := 1 + rng.IntN(4)
		e := randomExample(rng, c, words, words)
		for j, ids := range e.Words {
			e.Tokens[j], e.Pointers[j] = ids[0]%int32(c.Tokens), Pointers{-1, int32(j - 1), int32(j)}
		}
		examples[i] = e
	}
	return examples
}

func train(t testing.TB, trainer *Trainer, until int) {
	t.Helper()
	for trainer.Done() < until {
		if _, err := trainer.Epoch(t.Context(), nil); err != nil {
			t.Fatal(err)
		}
	}
}

func written(t testing.TB, from io.WriterTo) []byte {
	t.Helper()
	var buffer bytes.Buffer
	if n, err := from.WriteTo(&buffer); err != nil || n != int64(buffer.Len()) {
		t.Fatalf("WriteTo = %d, %v for %d bytes", n, err, buffer.Len())
	}
	return buffer.Bytes()
}

func TestTrainingLearnsToCopy(t *testing.T) {
	forEachContext(t, func(t *testing.T, context Context) {
		c := Recipe(context, []Input{{6, 16}}, 6)
		c.Encoder, c.Layers, c.ContextWidth, c.Decoder, c.TokenWidth, c.Maxout = 16, 1, 32, 16, 8, min(c.Maxout, 32)
		m := newModel(t, c)
		trainer := NewTrainer(m, copyTask(c, 1, 640), Training{Epochs: 25, Threads: 2})
		train(t, trainer, trainer.Epochs())
		unseen := copyTask(c, 2, 50)
		var loss, tokens float32
		for _, e := range unseen {
			for _, logProb := range m.Score(e) {
				loss, tokens = loss-logProb, tokens+1
			}
		}
		if loss/tokens > 0.2 {
			t.Errorf("the loss is %v a token, where chance is 1.79", loss/tokens)
		}
		checkStepAgainstScore(t, m, unseen)
	})
}

func tinyTrainer(t *testing.T, c Config, seed uint64) *Trainer {
	c.Inputs[0].Vocabulary = 200 // so that rows miss updates
	return NewTrainer(newModel(t, c), copyTask(c, 1, 97), Training{Epochs: 3, Seed: seed, Threads: 3, Forget: []float32{0, 0.5, 0.5}})
}

func TestAResumedRunEndsOnTheSameBits(t *testing.T) {
	forEachContext(t, func(t *testing.T, context Context) {
		for _, optimizer := range []Optimizer{Adam, Adadelta} {
			c := tiny(context)
			c.Optimizer = optimizer
			unbroken, resumed := tinyTrainer(t, c, 1), tinyTrainer(t, c, 1)
			train(t, unbroken, 1)
			if err := resumed.Restore(written(t, unbroken)); err != nil || resumed.Done() != 1 {
				t.Fatalf("Restore: %v, at pass %d", err, resumed.Done())
			}
			checkStepAgainstScore(t, resumed.network.heads[0], raggedBatch(c))
			train(t, unbroken, 3)
			train(t, resumed, 3)
			if !bytes.Equal(written(t, unbroken), written(t, resumed)) {
				t.Errorf("%s: the runs differ", optimizer)
			}
			if _, err := resumed.Epoch(t.Context(), nil); err == nil {
				t.Error("a pass beyond the plan gave no error")
			}
		}
	})
}

func TestACancelledPassIsFinishedByTheNextCall(t *testing.T) {
	unbroken, broken := tinyTrainer(t, tiny(Pointer), 1), tinyTrainer(t, tiny(Pointer), 1)
	want, _ := unbroken.Epoch(t.Context(), nil)
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := broken.Epoch(ctx, func(int) { cancel() }); !errors.Is(err, context.Canceled) || broken.Done() != 0 {
		t.Fatalf("Epoch: %v, at pass %d", err, broken.Done())
	}
	if _, err := broken.WriteTo(io.Discard); err == nil {
		t.Error("a checkpoint was written in the middle of a pass")
	}
	var done int
	if got, err := broken.Epoch(t.Context(), func(n int) { done = n }); err != nil || got != want || done != len(broken.examples) {
		t.Errorf("Epoch = %v, %v after %d examples; want a loss of %v", got, err, done, want)
	}
	if !bytes.Equal(written(t, unbroken), written(t, broken)) {
		t.Error("the runs differ")
	}
}

func TestACheckpointOfAnotherRunIsRefused(t *testing.T) {
	checkpoint := written(t, tinyTrainer(t, tiny(Pointer), 1))
	otherData := tinyTrainer(t, tiny(Pointer), 1)
	otherData.examples[5].Words[0][1] ^= 1
	for _, trainer := range []*Trainer{tinyTrainer(t, tiny(Pointer), 2), otherData} {
		if err := trainer.Restore(checkpoint); err == nil || !strings.Contains(err.Error(), "other data or settings") {
			t.Errorf("Restore: %v", err)
		}
	}
}

func TestExamplesThatDoNotFitAreReported(t *testing.T) {
	m, word, here := newModel(t, tiny(Pointer)), [][]int32{{0, 0}}, []Pointers{{}}
	for want, e := range map[string]Example{
		"no tokens":          {Words: word},
		"1 ids for 2 inputs": {Words: [][]int32{{0}}},
		"id 3 for input 1":   {Words: [][]int32{{0, 3}}},
		"token 0 is 6":       {word, []int32{6}, here},
		"pointers for 1 of":  {word, []int32{0, 0}, here},
		"gap 2":              {word, []int32{0}, []Pointers{{0, 0, 2}}},
	} {
		if _, err := NewTrainer(m, []Example{e}, Training{}).Epoch(t.Context(), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestASmallTreebankGetsMorePasses(t *testing.T) {
	m := newModel(t, tiny(Pointer))
	for examples, want := range map[int]int{320: 60, 3200: 20, 6400: 12} {
		if got := NewTrainer(m, copyTask(m.Config(), 1, examples), Training{}).Epochs(); got != want {
			t.Errorf("%d examples get %d passes, want %d", examples, got, want)
		}
	}
}
