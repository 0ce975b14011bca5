package neural

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"
)

// forEachSize runs on the vocabularies of a typical treebank, with about as
// many tokens as the bo1 and bo2 linearizations have.
func forEachSize(b *testing.B, run func(*testing.B, *Seq2Seq)) {
	for _, context := range contexts {
		for _, tokens := range []int{120, 1200} {
			b.Run(fmt.Sprintf("%s/tokens=%d", context, tokens), func(b *testing.B) {
				b.ReportAllocs()
				run(b, newModel(b, Recipe(context, []Input{{13000, 64}, {50, 32}, {3000, 16}, {30, 16}}, tokens)))
			})
		}
	}
}

// BenchmarkTraining times batches of random sentences of 26 words on average,
// with 2.2 tokens a word, on as many threads as -cpu gives.
func BenchmarkTraining(b *testing.B) {
	forEachSize(b, func(b *testing.B, m *Seq2Seq) {
		rng := rand.New(rand.NewPCG(1, 0))
		var examples []Example
		words := 0
		for range 8 * batchSize {
			n := 1 + rng.IntN(26) + rng.IntN(26)
			examples, words = append(examples, randomExample(rng, m.Config(), n, 2*n+rng.IntN(2*n/5+2))), words+n
		}
		trainer := NewTrainer(m, examples, Training{Epochs: 1000, Threads: runtime.GOMAXPROCS(0)})
		train(b, trainer, 1) // grows the scratch memory
		for b.Loop() {
			train(b, trainer, trainer.Done()+1)
		}
		b.ReportMetric(float64(words*b.N)/b.Elapsed().Seconds(), "words/s")
	})
}

// BenchmarkStep times one step of a beam of 16 in a sentence of 30 words.
func BenchmarkStep(b *testing.B) {
	forEachSize(b, func(b *testing.B, m *Seq2Seq) {
		d, beam := randomBeam(m, 30, 16)
		for b.Loop() {
			d.Step(beam)
		}
	})
}

// BenchmarkEncode times a sentence of 30 words.
func BenchmarkEncode(b *testing.B) {
	forEachSize(b, func(b *testing.B, m *Seq2Seq) {
		d, e := m.NewDecoder(), randomExample(rand.New(rand.NewPCG(1, 0)), m.Config(), 30, 0)
		for b.Loop() {
			d.Encode(e.Words)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	forEachSize(b, func(b *testing.B, m *Seq2Seq) {
		data := written(b, m)
		for b.Loop() {
			if _, err := ReadSeq2Seq(data); err != nil {
				b.Fatal(err)
			}
		}
	})
}
