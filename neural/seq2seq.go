package neural

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/beamscope/beamscope/neural/internal/kernel"
	"github.com/beamscope/beamscope/neural/internal/layer"
	"github.com/beamscope/beamscope/neural/internal/param"
)

// Seq2Seq is a GRU encoder-decoder: it gives the probability of a sequence of
// tokens, one token at a time, for a sentence. It is safe for many goroutines,
// except while a [Trainer] is changing it.
//
// An id outside the sizes of its [Config] is a bug in the caller, and panics.
type Seq2Seq struct {
	config  Config
	layers  layer.Stack
	encoder encoder
	tokens  *param.Param  // embeddings, with a last row for "no token yet"
	recall  *layer.Linear // from the previous token to the reader's first sums
	reader  reader
	output  *layer.Linear

	recalled kernel.Matrix // recall of every token, so that decoding only looks it up
}

// reader is the middle of the network, which differs with the [Context]. From
// the encoder's states and the recall of the previous token, it makes the
// features that predict the next one.
type reader interface {
	// width is the length of a hidden state.
	width() int
	// forward reads whole sequences, with a row for each of p.tokens.
	forward(p *pass, states, recalled kernel.Matrix) (features kernel.Matrix)
	backward(p *pass, dFeatures kernel.Matrix) (dStates, dRecalled kernel.Matrix)
	// prepare works out what depends on the sentences alone. forward does so itself.
	prepare(p *pass, states kernel.Matrix)
	// step reads one token for each query, in the one sentence of p. It also
	// sets their Next.
	step(p *pass, a *layer.Arena, queries []Query, recalled kernel.Matrix) (features kernel.Matrix)
}

// NewSeq2Seq returns an untrained network, with weights drawn from seed.
func NewSeq2Seq(config Config, seed uint64) (*Seq2Seq, error) {
	m, err := declare(config)
	if err != nil {
		return nil, err
	}
	m.layers.Params.Randomize(rand.New(rand.NewPCG(seed, 0)))
	m.refresh()
	return m, nil
}

// declare builds the network without allocating its weights.
func declare(c Config) (*Seq2Seq, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	c.Inputs = slices.Clone(c.Inputs)
	m := &Seq2Seq{config: c}
	s := &m.layers
	m.encoder = newEncoder(s, c)
	m.tokens = s.Params.Table("decoder.tokens", c.Tokens+1, c.TokenWidth, param.Normal(embeddingScale))
	recalled, features := 3*c.Decoder, c.ContextWidth
	if c.Context == Attention {
		m.reader, recalled, features = newAttentionReader(s, c), recalled+2*c.Maxout, c.Maxout
	} else {
		m.reader = newPointerReader(s, c)
	}
	m.recall = s.Affine("decoder.recall", c.TokenWidth, recalled, c.Decoder)
	m.output = s.Affine("decoder.output", features, c.Tokens, features)
	if size := s.Params.Size() + int64(c.Tokens)*int64(recalled); size > maxWeights {
		return nil, fmt.Errorf("the network needs %d numbers, but at most %d are allowed: choose smaller sizes", size, maxWeights)
	}
	return m, nil
}

// refresh works out, from new weights, all that scoring and decoding read.
func (m *Seq2Seq) refresh() {
	m.layers.PackForward()
	if m.recalled.Data == nil {
		m.recalled = kernel.NewMatrix(m.tokens.Rows, m.recall.Weights.Cols)
	}
	m.recall.Set(m.recalled, m.tokens.Matrix)
}

// tokenRow is the row of a token's embedding, where −1 is the start.
func (m *Seq2Seq) tokenRow(token int32) int {
	if token == -1 {
		return m.config.Tokens
	}
	return int(token)
}

// Config returns the network's configuration.
func (m *Seq2Seq) Config() Config {
	c := m.config
	c.Inputs = slices.Clone(c.Inputs)
	return c
}

// Score returns the log-probability of each of the example's tokens, given
// the sentence and the tokens before it. It is training's forward pass, with
// no dropout.
func (m *Seq2Seq) Score(example Example) []float32 {
	must(m.config.checkExample(example))
	p := pass{model: m}
	p.forward([]Example{example})
	scores := make([]float32, len(example.Tokens))
	for i, token := range example.Tokens {
		scores[i] = p.logProbs.Row(i)[token]
	}
	return scores
}
