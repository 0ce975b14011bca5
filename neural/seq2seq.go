package neural

import (
	"slices"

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

// Context is the way in which the decoder reads the encoder.
type Context string

const (
	// Pointer reads three positions that the caller names before each token.
	Pointer Context = "pointer"
	// Attention reads a weighted average of the words (Bahdanau et al. 2015).
	Attention Context = "attention"
)

// Optimizer is the rule by which training moves the weights.
type Optimizer string

const (
	// Adam has β = (0.9, 0.98). Its rate rises over a short warm-up,
	// and falls linearly to 0 over the last two thirds of training.
	Adam Optimizer = "adam"
	// Adadelta has ρ = 0.95 and ε = 1e-6.
	Adadelta Optimizer = "adadelta"
)

// Input is one table of embeddings, such as those of words or of tags. Its
// ids run from 0 to Vocabulary−1.
type Input struct {
	Vocabulary int `json:"vocabulary"`
	Width      int `json:"width"`
}

// Config gives the sizes of a [Seq2Seq] with an encoder of its own, and how it
// is to be trained.
type Config struct {
	Context Context `json:"context"`
	// Inputs are joined to make a word's vector.
	Inputs []Input `json:"inputs"`
	// Tokens is the number of different tokens that the decoder predicts.
	Tokens int `json:"tokens"`
	// Encoder is the width, each way, of each of Layers bidirectional GRUs.
	Encoder int `json:"encoder"`
	Layers  int `json:"layers"`
	// ContextWidth is the width of the context for Pointer. For Attention it
	// is that of the layer that scores the words.
	ContextWidth int `json:"contextWidth"`
	// Decoder is the width of the decoder's GRU, and TokenWidth that of the
	// embedding of the previous token.
	Decoder    int `json:"decoder"`
	TokenWidth int `json:"tokenWidth"`
	// Maxout is the number of units before the output, for Attention only.
	Maxout int `json:"maxout,omitempty"`

	// The shares dropped in training: of the word vectors, of each encoder
	// layer's states, and of the units before the output.
	InputDropout   float32   `json:"inputDropout"`
	EncoderDropout float32   `json:"encoderDropout"`
	OutputDropout  float32   `json:"outputDropout"`
	Optimizer      Optimizer `json:"optimizer"`
}

// Recipe returns the default sizes.
func Recipe(context Context, inputs []Input, tokens int) Config {
	c := Config{
		Context: context, Inputs: slices.Clone(inputs), Tokens: tokens,
		Encoder: 128, Layers: 2, ContextWidth: 256, Decoder: 128, TokenWidth: 32,
		InputDropout: 0.2, EncoderDropout: 0.25, OutputDropout: 0.2, Optimizer: Adam,
	}
	if context == Attention {
		c.Maxout = 128
	}
	return c
}

// Paper returns the attention network of Ma et al. (2017), which is slow to
// train. It widens the first input, the words, to 620. The paper has no other
// inputs, and any that are given keep their widths.
func Paper(inputs []Input, tokens int) Config {
	c := Config{
		Context: Attention, Inputs: slices.Clone(inputs), Tokens: tokens,
		Encoder: 1000, Layers: 1, ContextWidth: 1000, Decoder: 1000, TokenWidth: 620, Maxout: 500,
		Optimizer: Adadelta,
	}
	if len(inputs) > 0 {
		c.Inputs[0].Width = 620
	}
	return c
}

// architecture describes the same network as an encoder and one head.
func (c Config) architecture() Architecture {
	return Architecture{
		Encoder: EncoderConfig{
			Inputs: c.Inputs, Width: c.Encoder, Layers: c.Layers, InputDropout: c.InputDropout, Dropout: c.EncoderDropout,
		},
		Heads: []HeadConfig{{
			Context: c.Context, Tokens: c.Tokens, ContextWidth: c.ContextWidth,
			Decoder: c.Decoder, TokenWidth: c.TokenWidth, Maxout: c.Maxout, Dropout: c.OutputDropout,
		}},
		Optimizer: c.Optimizer,
	}
}

// config describes the encoder and one head, as far as a Config can.
func (a Architecture) config(head HeadConfig) Config {
	e := a.Encoder
	return Config{
		Context: head.Context, Inputs: slices.Clone(e.Inputs), Tokens: head.Tokens, Encoder: e.Width, Layers: e.Layers,
		ContextWidth: head.ContextWidth, Decoder: head.Decoder, TokenWidth: head.TokenWidth, Maxout: head.Maxout,
		InputDropout: e.InputDropout, EncoderDropout: e.Dropout, OutputDropout: head.Dropout, Optimizer: a.Optimizer,
	}
}

// fitsConfig reports whether a [Config] can say all that a says.
func (a Architecture) fitsConfig() bool {
	return len(a.Heads) == 1 && a.Tags == 0 && a.Encoder.Letters == nil && a.Encoder.Vectors == nil
}
