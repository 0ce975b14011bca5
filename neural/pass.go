package neural

import (
	"math/rand/v2"

	"github.com/beamscope/beamscope/neural/internal/kernel"
	"github.com/beamscope/beamscope/neural/internal/layer"
	"github.com/beamscope/beamscope/neural/internal/param"
)

// A pass takes a batch through one part of the network and back. It holds what
// the backward half needs from the forward half, in memory that the next
// batch reuses. workspace is what every kind of pass has.
type workspace struct {
	arena layer.Arena
	// Training only: the source of dropout, and the result.
	noise    *rand.Rand
	gradient *param.Gradient
}

// dropout is one random mask. The zero value drops nothing.
type dropout struct {
	rate float32
	seed uint32
}

func (d dropout) apply(m kernel.Matrix) { kernel.Dropout(m.Data, d.rate, d.seed) }

// drop masks m if this is training, and returns the mask for m's gradient.
func (w *workspace) drop(m kernel.Matrix, rate float32) dropout {
	if w.noise == nil {
		return dropout{}
	}
	d := dropout{rate, w.noise.Uint32()}
	d.apply(m)
	return d
}

// headPass is the pass of a head that predicts sequences.
type headPass struct {
	workspace
	head      *Seq2Seq
	encoding  *Encoding
	sequences []Sequence
	tokens    layer.Timeline // a row for each token

	pointer   pointerTrace
	attention attentionTrace

	previous, features, logProbs kernel.Matrix
	featureDropout               dropout
}

// begin starts an encoded batch.
func (p *headPass) begin(encoding *Encoding) {
	if encoding.network != p.head.network {
		panic("neural: the encoding is from another network")
	}
	p.encoding = encoding
	p.arena.Reset()
}

// eachToken visits step t of every example, with its row in p.tokens.
func (p *headPass) eachToken(visit func(example, t, row int)) {
	for i, sequence := range p.sequences {
		for t := range sequence.Tokens {
			visit(i, t, p.tokens.Row(i, t))
		}
	}
}

// previousRow is the embedding row of the token before step t of an example.
func (p *headPass) previousRow(example, t int) int {
	if t == 0 {
		return p.head.tokenRow(-1)
	}
	return p.head.tokenRow(p.sequences[example].Tokens[t-1])
}

// forward fills p.logProbs, and returns the loss: minus the sum of the
// log-probabilities of the sequences' tokens.
func (p *headPass) forward(encoding *Encoding, sequences []Sequence) (loss float64) {
	m, a := p.head, &p.arena
	p.begin(encoding)
	p.sequences = sequences
	p.tokens.Arrange(len(sequences), func(i int) int { return len(sequences[i].Tokens) })
	p.previous = a.Matrix(p.tokens.Rows(), m.tokens.Cols)
	p.eachToken(func(i, t, row int) { copy(p.previous.Row(row), m.tokens.Row(p.previousRow(i, t))) })

	p.features = m.reader.forward(p, m.recall.Apply(a, p.previous))
	p.featureDropout = p.drop(p.features, m.config.Dropout)
	p.logProbs = m.output.Apply(a, p.features)
	p.eachToken(func(i, t, row int) {
		logProbs := p.logProbs.Row(row)
		kernel.LogSoftmax(logProbs)
		loss -= float64(logProbs[sequences[i].Tokens[t]])
	})
	return loss
}

// backward adds the gradient of the last forward's loss to p.gradient, and
// returns that of the encoder's states.
func (p *headPass) backward() (dStates kernel.Matrix) {
	m, a, g := p.head, &p.arena, p.gradient
	// The gradient of a score is its probability, less 1 for the right token.
	dScores := p.logProbs
	kernel.Exp(dScores.Data, dScores.Data)
	p.eachToken(func(i, t, row int) { dScores.Row(row)[p.sequences[i].Tokens[t]]-- })

	dFeatures := m.output.Backward(a, g, p.features, dScores)
	p.featureDropout.apply(dFeatures)
	dStates, dRecalled := m.reader.backward(p, dFeatures)
	dPrevious := m.recall.Backward(a, g, p.previous, dRecalled)
	p.eachToken(func(i, t, row int) { kernel.Add(g.Row(m.tokens, p.previousRow(i, t)), dPrevious.Row(row)) })
	return dStates
}
