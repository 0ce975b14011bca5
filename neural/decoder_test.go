package neural

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func newQuery(d *Decoder, words int) Query {
	return Query{
		Previous: -1, Next: make([]float32, d.Width()),
		LogProbs: make([]float32, d.pass.head.config.Tokens), Attention: make([]float32, words),
	}
}

func checkStepAgainstScore(t *testing.T, m *Seq2Seq, examples []Example) {
	t.Helper()
	d := m.NewDecoder()
	for i, e := range examples {
		d.Encode(e.Words)
		q := newQuery(d, len(e.Words))
		for step, want := range m.Score(e) {
			q.Pointers = e.Pointers[step]
			d.Step([]Query{q})
			if got := q.LogProbs[e.Tokens[step]]; !(math.Abs(float64(got-want)) < 1e-4) {
				t.Fatalf("example %d, token %d: Step gives %v, Score %v", i, step, got, want)
			}
			q.Hidden, q.Previous = q.Next, e.Tokens[step]
		}
	}
}

func TestStepAgreesWithScore(t *testing.T) {
	forEachContext(t, func(t *testing.T, context Context) {
		for _, c := range []Config{tiny(context), Recipe(context, []Input{{50, 64}, {9, 32}}, 121)} {
			checkStepAgainstScore(t, newModel(t, c), append(raggedBatch(c), randomExample(rand.New(rand.NewPCG(4, 0)), c, 30, 70)))
		}
	})
}

// randomBeam encodes a sentence and returns queries about it, some with the same pointers.
func randomBeam(m *Seq2Seq, words, width int) (*Decoder, []Query) {
	rng := rand.New(rand.NewPCG(5, 0))
	e, d := randomExample(rng, m.Config(), words, width), m.NewDecoder()
	d.Encode(e.Words)
	beam := make([]Query, width)
	for i := range beam {
		beam[i] = newQuery(d, words)
		beam[i].Pointers = e.Pointers[rng.IntN(width)]
		if i > 0 {
			beam[i].Previous = e.Tokens[i]
			for range d.Width() {
				beam[i].Hidden = append(beam[i].Hidden, 2*rng.Float32()-1)
			}
		}
	}
	return d, beam
}

func TestAHypothesisAloneGetsTheBeamsOwnNumbers(t *testing.T) {
	forEachContext(t, func(t *testing.T, context Context) {
		const words = 11
		d, beam := randomBeam(newModel(t, Recipe(context, []Input{{50, 16}}, 121)), words, 17)
		d.Step(nil)
		d.Step(beam)
		for i, q := range beam {
			alone := newQuery(d, words)
			alone.Hidden, alone.Previous, alone.Pointers = q.Hidden, q.Previous, q.Pointers
			d.Step([]Query{alone})
			if !slices.Equal(alone.LogProbs, q.LogProbs) || !slices.Equal(alone.Next, q.Next) || !slices.Equal(alone.Attention, q.Attention) {
				t.Errorf("hypothesis %d differs when it is alone", i)
			}
			var total float64
			for _, logProb := range q.LogProbs {
				total += math.Exp(float64(logProb))
			}
			if math.Abs(total-1) > 1e-5 {
				t.Errorf("the probabilities of hypothesis %d sum to %v", i, total)
			}
		}
	})
}

func TestStepDoesNotAllocate(t *testing.T) {
	forEachContext(t, func(t *testing.T, context Context) {
		d, beam := randomBeam(newModel(t, tiny(context)), 7, 16)
		d.Step(beam)
		if n := testing.AllocsPerRun(10, func() { d.Step(beam) }); n > 0 {
			t.Errorf("Step allocates %v times", n)
		}
	})
}
