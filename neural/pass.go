package neural

import (
	"math/rand/v2"

	"github.com/beamscope/beamscope/neural/internal/kernel"
	"github.com/beamscope/beamscope/neural/internal/layer"
	"github.com/beamscope/beamscope/neural/internal/param"
)

// pass takes a batch of examples through the network and back. It holds what
// the backward half needs from the forward half, in memory that the next
// batch reuses.
type pass struct {
	model *Seq2Seq
	// Training only: the source of dropout, Training.Forget, and the result.
	noise    *rand.Rand
	forget   []float32
	gradient *param.Gradient

	examples []Example
	arena    layer.Arena
	words    layer.Timeline // a row for each word, and for each start and end mark
	tokens   layer.Timeline // a row for each token

	encoder   encoderTrace
	pointer   pointerTrace
	attention attentionTrace

	previous, features, logProbs kernel.Matrix
	featureDropout               dropout
}

// dropout is one random mask. The zero value drops nothing.
type dropout struct {
	rate float32
	seed uint32
}

func (d dropout) apply(m kernel.Matrix) { kernel.Dropout(m.Data, d.rate, d.seed) }

// drop masks m if this is training, and returns the mask for m's gradient.
func (p *pass) drop(m kernel.Matrix, rate float32) dropout {
	if p.noise == nil {
		return dropout{}
	}
	d := dropout{rate, p.noise.Uint32()}
	d.apply(m)
	return d
}

// encode starts a batch, and returns the encoder's states.
func (p *pass) encode(examples []Example) kernel.Matrix {
	p.examples = examples
	p.arena.Reset()
	p.words.Arrange(len(examples), func(i int) int { return len(examples[i].Words) + 2 })
	return p.model.encoder.forward(p)
}

// eachToken visits step t of every example, with its row in p.tokens.
func (p *pass) eachToken(visit func(example, t, row int)) {
	for i, e := range p.examples {
		for t := range e.Tokens {
			visit(i, t, p.tokens.Row(i, t))
		}
	}
}

// previousRow is the embedding row of the token before step t of an example.
func (p *pass) previousRow(example, t int) int {
	if t == 0 {
		return p.model.tokenRow(-1)
	}
	return p.model.tokenRow(p.examples[example].Tokens[t-1])
}

// forward fills p.logProbs, and returns the loss: minus the sum of the
// log-probabilities of the examples' tokens.
func (p *pass) forward(examples []Example) (loss float64) {
	m, a := p.model, &p.arena
	states := p.encode(examples)
	p.tokens.Arrange(len(examples), func(i int) int { return len(examples[i].Tokens) })
	p.previous = a.Matrix(p.tokens.Rows(), m.tokens.Cols)
	p.eachToken(func(i, t, row int) { copy(p.previous.Row(row), m.tokens.Row(p.previousRow(i, t))) })

	p.features = m.reader.forward(p, states, m.recall.Apply(a, p.previous))
	p.featureDropout = p.drop(p.features, m.config.OutputDropout)
	p.logProbs = m.output.Apply(a, p.features)
	p.eachToken(func(i, t, row int) {
		logProbs := p.logProbs.Row(row)
		kernel.LogSoftmax(logProbs)
		loss -= float64(logProbs[examples[i].Tokens[t]])
	})
	return loss
}

// backward adds the gradient of the last forward's loss to p.gradient.
func (p *pass) backward() {
	m, a, g := p.model, &p.arena, p.gradient
	// The gradient of a score is its probability, less 1 for the right token.
	dScores := p.logProbs
	kernel.Exp(dScores.Data, dScores.Data)
	p.eachToken(func(i, t, row int) { dScores.Row(row)[p.examples[i].Tokens[t]]-- })

	dFeatures := m.output.Backward(a, g, p.features, dScores)
	p.featureDropout.apply(dFeatures)
	dStates, dRecalled := m.reader.backward(p, dFeatures)
	dPrevious := m.recall.Backward(a, g, p.previous, dRecalled)
	p.eachToken(func(i, t, row int) { kernel.Add(g.Row(m.tokens, p.previousRow(i, t)), dPrevious.Row(row)) })
	m.encoder.backward(p, dStates)
}
