package neural

import (
	"github.com/beamscope/beamscope/neural/internal/kernel"
	"github.com/beamscope/beamscope/neural/internal/layer"
	"github.com/beamscope/beamscope/neural/internal/param"
)

// Seq2Seq is a GRU encoder-decoder: it gives the probability of a sequence of
// tokens, one token at a time, for a sentence. It is a head of a [Network],
// whose encoder may have other heads too. It is safe for many goroutines,
// except while a [Trainer] is changing it.
//
// An id outside the sizes of its [Config] is a bug in the caller, and panics.
type Seq2Seq struct {
	network *Network
	config  HeadConfig
	tokens  *param.Param  // embeddings, with a last row for "no token yet"
	recall  *layer.Linear // from the previous token to the reader's first sums
	reader  reader
	output  *layer.Linear

	recalled kernel.Matrix // recall of every token, so that decoding only looks it up
}

// reader is the middle of a head, which differs with the [Context]. From
// the encoder's states and the recall of the previous token, it makes the
// features that predict the next one.
type reader interface {
	// width is the length of a hidden state.
	width() int
	// forward reads whole sequences, with a row for each of p.tokens.
	forward(p *headPass, recalled kernel.Matrix) (features kernel.Matrix)
	backward(p *headPass, dFeatures kernel.Matrix) (dStates, dRecalled kernel.Matrix)
	// prepare works out what depends on the sentences alone. forward does so itself.
	prepare(p *headPass)
	// step reads one token for each query, in the one sentence of p. It also
	// sets their Next.
	step(p *headPass, a *layer.Arena, queries []Query, recalled kernel.Matrix) (features kernel.Matrix)
}

// NewSeq2Seq returns the only head of an untrained network, with weights drawn from seed.
func NewSeq2Seq(config Config, seed uint64) (*Seq2Seq, error) {
	n, err := NewNetwork(config.architecture(), seed)
	if err != nil {
		return nil, err
	}
	return n.heads[0], nil
}

// newHead declares a head of n, with prefix before the names of its weights.
func newHead(n *Network, prefix string, c HeadConfig) *Seq2Seq {
	m := &Seq2Seq{network: n, config: c}
	s, encoder := &n.layers, n.architecture.Encoder.Width
	m.tokens = s.Params.Table(prefix+"decoder.tokens", c.Tokens+1, c.TokenWidth, param.Normal(embeddingScale))
	recalled, features := 3*c.Decoder, c.ContextWidth
	if c.Context == Attention {
		m.reader, recalled, features = newAttentionReader(s, prefix, c, encoder), recalled+2*c.Maxout, c.Maxout
	} else {
		m.reader = newPointerReader(s, prefix, c, encoder)
	}
	m.recall = s.Affine(prefix+"decoder.recall", c.TokenWidth, recalled, c.Decoder)
	m.output = s.Affine(prefix+"decoder.output", features, c.Tokens, features)
	return m
}

// refresh works out the recall of every token from newly packed weights.
func (m *Seq2Seq) refresh() {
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

// Config returns the sizes of the head and its encoder.
func (m *Seq2Seq) Config() Config { return m.network.architecture.config(m.config) }

// Network returns the network of which m is a head.
func (m *Seq2Seq) Network() *Network { return m.network }

// Score returns the log-probability of each of the example's tokens, given
// the sentence and the tokens before it. It is training's forward pass, with
// no dropout.
func (m *Seq2Seq) Score(example Example) []float32 {
	return m.ScoreEncoded(m.network.Encode(Sentence{Words: example.Words}), Sequence{example.Tokens, example.Pointers})
}

// ScoreEncoded is Score for a sentence that the head's network has encoded already.
func (m *Seq2Seq) ScoreEncoded(encoding *Encoding, sequence Sequence) []float32 {
	must(m.config.checkSequence(sequence, encoding.lengths[0]))
	p := headPass{head: m}
	p.forward(encoding, []Sequence{sequence})
	scores := make([]float32, len(sequence.Tokens))
	for i, token := range sequence.Tokens {
		scores[i] = p.logProbs.Row(i)[token]
	}
	return scores
}
