package neural

import "slices"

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
