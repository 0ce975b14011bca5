package neural

import (
	"bytes"
	"io"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/neural/internal/kernel"
)

// tinyShared has every part that a network can have.
func tinyShared() Architecture {
	a := tiny(Pointer).architecture()
	a.Heads = append(a.Heads, tiny(Attention).architecture().Heads[0])
	a.Heads[1].Tokens, a.Tags = 4, 3
	a.Encoder.Letters = &LettersConfig{Vocabulary: 4, Embedding: 3, Width: 2}
	a.Encoder.Vectors = &VectorsConfig{Mean: []float32{1, 0, -1}, Scale: []float32{1, 2, 0.5}, Width: 2}
	return a
}

func newNetwork(t testing.TB, a Architecture) *Network {
	t.Helper()
	n, err := NewNetwork(a, 1)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func randomJointExample(rng *rand.Rand, a Architecture, words int) JointExample {
	var joint JointExample
	for _, head := range a.Heads {
		e := randomExample(rng, a.config(head), words, rng.IntN(5))
		joint.Words, joint.Sequences = e.Words, append(joint.Sequences, Sequence{e.Tokens, e.Pointers})
	}
	vectors := make([][]float32, words)
	for word := range words {
		letters := make([]int32, rng.IntN(4)) // some words are blank
		for i := range letters {
			letters[i] = rng.Int32N(int32(a.Encoder.Letters.Vocabulary))
		}
		for range a.Encoder.Vectors.Mean {
			vectors[word] = append(vectors[word], float32(rng.NormFloat64()))
		}
		joint.Letters, joint.Tags = append(joint.Letters, letters), append(joint.Tags, rng.Int32N(int32(a.Tags)))
	}
	joint.Vectors = PackVectors(vectors)
	return joint
}

func jointBatch(a Architecture, lengths ...int) []JointExample {
	rng := rand.New(rand.NewPCG(6, 0))
	var batch []JointExample
	for _, words := range lengths {
		batch = append(batch, randomJointExample(rng, a, words))
	}
	return batch
}

func TestEveryGradientOfASharedEncoderAgreesWithFiniteDifferences(t *testing.T) {
	a := tinyShared()
	a.Heads[1] = a.Heads[0] // attention's own gradients are checked elsewhere
	checkGradients(t, newNetwork(t, a), jointBatch(a, 2, 4, 0, 1, 3), Training{Withhold: []float32{0, 0.5}})
}

func TestHeadsShareAnEncodingThatOutlastsTheNext(t *testing.T) {
	a := tinyShared()
	n, batch := newNetwork(t, a), jointBatch(a, 5, 3, 0, 7)
	var encodings []*Encoding
	for _, e := range batch {
		encodings = append(encodings, n.Encode(e.Sentence))
	}
	var want float64
	for i, e := range batch {
		for h, head := range n.Heads() {
			d, sequence := head.NewDecoder(), e.Sequences[h]
			d.Begin(encodings[i])
			q := newQuery(d, len(e.Words))
			for step, token := range sequence.Tokens {
				q.Pointers = sequence.Pointers[step]
				d.Step([]Query{q})
				want -= float64(q.LogProbs[token])
				q.Hidden, q.Previous = q.Next, token
			}
		}
		for word, logProbs := range encodings[i].TagLogProbs() {
			want -= float64(len(a.Heads)) * float64(logProbs[e.Tags[word]])
		}
	}
	w := newWorker(n, Training{})
	w.encoder.noise, w.head.noise = nil, nil // no dropout
	n.layers.PackBackward()
	if got := w.learn(batch); !(math.Abs(got-want) < 1e-3) {
		t.Errorf("training's loss is %v, and decoding's %v", got, want)
	}
}

// Each head's answer is in a different part of the input, and the tags are
// also given as the second input.
func TestJointTrainingLearnsFromLettersAndVectorsAndToTagWithoutTags(t *testing.T) {
	a := Architecture{Encoder: EncoderRecipe([]Input{{1, 1}, {5, 4}}, 4), Tags: 4, Optimizer: Adam}
	a.Encoder.Width, a.Encoder.Layers, a.Encoder.Letters = 16, 1, &LettersConfig{Vocabulary: 4, Embedding: 8, Width: 8}
	a.Encoder.Vectors = &VectorsConfig{Mean: []float32{100, 100}, Scale: []float32{1, 1}, Width: 8}
	a.Encoder.InputDropout, a.Encoder.Dropout = 0, 0
	head := HeadConfig{Context: Pointer, Tokens: 4, ContextWidth: 16, Decoder: 4, TokenWidth: 4}
	a.Heads = []HeadConfig{head, head}
	rng := rand.New(rand.NewPCG(7, 0))
	examples := make([]JointExample, 700)
	for i := range examples {
		first, last, sign := rng.Int32N(4), rng.Int32N(4), rng.Int32N(2)
		here := []Pointers{{-1, -1, 0}}
		examples[i] = JointExample{
			Sentence:  Sentence{[][]int32{{0, first + 1}}, [][]int32{{first, last}}, PackVectors([][]float32{{float32(99 + 2*sign), 100}})},
			Sequences: []Sequence{{[]int32{last}, here}, {[]int32{sign}, here}},
			Tags:      []int32{first},
		}
	}
	n := newNetwork(t, a)
	train(t, NewJointTrainer(n, examples[:640], Training{Epochs: 20, Withhold: []float32{0, 0.5}}), 20)
	for _, e := range examples[640:] {
		e.Words[0][1] = 0
		encoding := n.Encode(e.Sentence)
		logProbs := []float32{encoding.TagLogProbs()[0][e.Tags[0]]}
		for h, head := range n.Heads() {
			logProbs = append(logProbs, head.ScoreEncoded(encoding, e.Sequences[h])...)
		}
		if !(slices.Min(logProbs) > -0.3) {
			t.Fatalf("the right tag and tokens have the log-probabilities %v", logProbs)
		}
	}
}

func TestAResumedJointRunEndsOnTheSameBits(t *testing.T) {
	a := tinyShared()
	start := func(change func(*JointExample)) *Trainer {
		examples := jointBatch(a, slices.Repeat([]int{1, 4, 2}, 25)...)
		change(&examples[1])
		return NewJointTrainer(newNetwork(t, a), examples, Training{Epochs: 2, Threads: 2, Withhold: []float32{0, 0.5}})
	}
	unbroken, resumed := start(func(*JointExample) {}), start(func(*JointExample) {})
	train(t, unbroken, 1)
	checkpoint := written(t, unbroken)
	if err := resumed.Restore(checkpoint); err != nil {
		t.Fatal(err)
	}
	train(t, unbroken, 2)
	train(t, resumed, 2)
	if !bytes.Equal(written(t, unbroken), written(t, resumed)) {
		t.Error("the runs differ")
	}
	for name, change := range map[string]func(*JointExample){
		"letters": func(e *JointExample) { e.Letters[0] = append(e.Letters[0], 1) },
		"vectors": func(e *JointExample) { e.Vectors[0] ^= 1 },
		"tags":    func(e *JointExample) { e.Tags[0] = (e.Tags[0] + 1) % 3 },
	} {
		if err := start(change).Restore(checkpoint); err == nil {
			t.Errorf("a checkpoint was taken up with other %s", name)
		}
	}
}

func TestARoundedNetworkTagsNearlyAsBeforeInAnyBatch(t *testing.T) {
	if !kernel.QuantizedIsFast() {
		t.Skip("this processor keeps to floats")
	}
	a := tinyShared()
	a.Encoder.Width = 128
	n := newNetwork(t, a)
	var sentences []Sentence
	for _, example := range jointBatch(a, 5, 1, 9, 2, 7, 3, 4) {
		sentences = append(sentences, example.Sentence)
	}
	inFloats := n.TagLogProbs(sentences)
	n.Round()
	worst := 0.0
	for i, together := range n.TagLogProbs(sentences) {
		if alone := n.Encode(sentences[i]).TagLogProbs(); !reflect.DeepEqual(alone, together) {
			t.Errorf("sentence %d gets %v alone, and %v with others", i, alone, together)
		}
		for k, logProb := range slices.Concat(together...) {
			worst = max(worst, math.Abs(float64(logProb-slices.Concat(inFloats[i]...)[k])))
		}
	}
	if worst == 0 || worst > 0.01 {
		t.Errorf("rounding changes a log-probability by %g at most", worst)
	}
}

func TestANetworkTagsAlikeWithoutItsOtherHeads(t *testing.T) {
	n, sentence := newNetwork(t, tinyShared()), jointBatch(tinyShared(), 6)[0].Sentence
	tagger, err := n.Tagger()
	if err != nil {
		t.Fatal(err)
	}
	if got, want := tagger.Encode(sentence).TagLogProbs(), n.Encode(sentence).TagLogProbs(); len(tagger.Heads()) > 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("with %d heads it gives %v, and not %v", len(tagger.Heads()), got, want)
	}
}

func TestANetworkSurvivesAFile(t *testing.T) {
	n := newNetwork(t, tinyShared())
	data := written(t, n)
	read, err := ReadNetwork(data)
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(read.Architecture(), tinyShared()) || !bytes.Equal(written(t, read), data) {
		t.Error("the network that was read differs from the one written")
	}
	if _, err := n.Heads()[0].WriteTo(io.Discard); err == nil {
		t.Error("one head of several was written alone")
	}
}

func TestJointExamplesThatDoNotFitAreReported(t *testing.T) {
	a := tinyShared()
	for want, spoil := range map[string]func(*JointExample){
		"1 sequences for 2 heads":  func(e *JointExample) { e.Sequences = e.Sequences[:1] },
		"1 tags for 2 words":       func(e *JointExample) { e.Tags = e.Tags[:1] },
		"tag 1 is 3":               func(e *JointExample) { e.Tags[1] = 3 },
		"letters for 1 of 2 words": func(e *JointExample) { e.Letters = e.Letters[:1] },
		"word 1, letter 0 is 4":    func(e *JointExample) { e.Letters[1] = []int32{4} },
		"take 6 bytes, not 12":     func(e *JointExample) { e.Vectors = e.Vectors[:6] },
	} {
		batch := jointBatch(a, 2)
		spoil(&batch[0])
		_, err := NewJointTrainer(newNetwork(t, a), batch, Training{}).Epoch(t.Context(), nil)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestVectorsRecipeStandardizesEachElement(t *testing.T) {
	c := VectorsRecipe([]Vectors{PackVectors([][]float32{{1, 40, 5}}), nil, PackVectors([][]float32{{2, 0, 5}})}, 3)
	if !slices.Equal(c.Mean, []float32{1.5, 20, 5}) || !slices.Equal(c.Scale, []float32{2, 0.05, 1000}) {
		t.Errorf("the mean is %v, and the scale %v", c.Mean, c.Scale)
	}
}
