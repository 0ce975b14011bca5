package neural

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAttentionWeighsTheWordsAndIgnoresPointers(t *testing.T) {
	const words = 5
	m := newModel(t, tiny(Attention))
	d, beam := randomBeam(m, words, 4)
	d.Step(beam)
	for i, q := range beam {
		var total float64
		for _, weight := range q.Attention {
			total += float64(weight)
		}
		if math.Abs(total-1) > 1e-5 || slices.Min(q.Attention) <= 0 {
			t.Errorf("hypothesis %d has the weights %v", i, q.Attention)
		}
		other := newQuery(d, words)
		other.Hidden, other.Previous, other.Pointers, other.Attention = q.Hidden, q.Previous, Pointers{99, 99, 99}, nil
		d.Step([]Query{other})
		if !slices.Equal(other.LogProbs, q.LogProbs) {
			t.Errorf("hypothesis %d depends on its pointers", i)
		}
	}
}

func TestThePapersSizesTrainOnABatch(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds, and about a gigabyte")
	}
	c := Paper([]Input{{Vocabulary: 20}}, 10)
	m, e := newModel(t, c), randomExample(rand.New(rand.NewPCG(1, 0)), c, 2, 3)
	e.Pointers = nil
	before := m.Score(e)
	train(t, NewTrainer(m, []Example{e}, Training{Epochs: 1}), 1)
	if after := m.Score(e); !(after[0]+after[1]+after[2] > before[0]+before[1]+before[2]) {
		t.Errorf("one update took the scores from %v to %v", before, after)
	}
}
