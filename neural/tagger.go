package neural

import (
	"github.com/beamscope/beamscope/neural/internal/kernel"
)

// TagLogProbs returns, for each word, the log-probability of each tag. The
// network must have a tagger head.
func (e *Encoding) TagLogProbs() [][]float32 { return e.tagLogProbs()[0] }

// TagLogProbs is [Encoding.TagLogProbs] for each of some sentences, to the bit. It
// is faster, since one reading of the weights serves them all.
func (n *Network) TagLogProbs(sentences []Sentence) [][][]float32 {
	for _, sentence := range sentences {
		must(n.architecture.Encoder.checkSentence(sentence))
	}
	p := encoderPasses.Get().(*encoderPass)
	defer encoderPasses.Put(p)
	logProbs := n.encode(p, sentences).tagLogProbs()
	p.encoding, p.sentences = Encoding{}, nil
	return logProbs
}

func (e *Encoding) tagLogProbs() [][][]float32 {
	tagger := e.network.tagger
	if tagger == nil {
		panic("neural: the network has no tagger head")
	}
	scores := kernel.NewMatrix(e.states.Rows, tagger.Weights.Cols)
	tagger.Set(scores, e.states)
	logProbs := make([][][]float32, len(e.lengths))
	for i, length := range e.lengths {
		logProbs[i] = make([][]float32, length)
	}
	e.eachWord(func(i, word, row int) {
		logProbs[i][word] = scores.Row(row)
		kernel.LogSoftmax(logProbs[i][word])
	})
	return logProbs
}

// learnTags returns the tagger head's loss on an encoded batch. It adds to the
// gradient of the head's weights, and to dStates.
//
// A sentence has several times more tokens than tags, and more with each head.
// The tags' loss is multiplied by the number of heads, so that they keep their
// say in the encoder.
func learnTags(p *workspace, e *Encoding, examples []JointExample, dStates kernel.Matrix) (loss float64) {
	tagger, weight := e.network.tagger, max(1, len(e.network.heads))
	p.arena.Reset()
	scores := tagger.Apply(&p.arena, e.states)
	dScores := p.arena.Zeros(scores.Rows, scores.Cols) // the marks have no tags
	e.eachWord(func(i, word, row int) {
		logProbs, grad, tag := scores.Row(row), dScores.Row(row), examples[i].Tags[word]
		kernel.LogSoftmax(logProbs)
		loss -= float64(logProbs[tag])
		kernel.Exp(grad, logProbs)
		grad[tag]--
	})
	kernel.Scale(dScores.Data, float32(weight))
	tagger.Learn(p.gradient, e.states, dScores)
	tagger.Propagate(dStates, dScores)
	return float64(weight) * loss
}
