package neural

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Architecture gives the sizes of a [Network], and how it is to be trained.
type Architecture struct {
	Encoder EncoderConfig `json:"encoder"`
	// Heads each predict a sequence of tokens.
	Heads []HeadConfig `json:"heads"`
	// Tags is the number of tags that the tagger head chooses among, and 0 for no such head.
	Tags      int       `json:"tags,omitempty"`
	Optimizer Optimizer `json:"optimizer"`
}

// EncoderConfig gives the sizes of an encoder. A word's vector joins the
// embeddings of its Inputs with the views that Letters and Vectors add.
type EncoderConfig struct {
	Inputs  []Input        `json:"inputs"`
	Letters *LettersConfig `json:"letters,omitempty"`
	Vectors *VectorsConfig `json:"vectors,omitempty"`
	// Width is the width, each way, of each of Layers bidirectional GRUs.
	Width  int `json:"width"`
	Layers int `json:"layers"`
	// The shares dropped in training: of the word vectors, and of each layer's states.
	InputDropout float32 `json:"inputDropout"`
	Dropout      float32 `json:"dropout"`
}

// HeadConfig gives the sizes of a head that predicts a sequence. Its fields
// mean what they do in [Config].
type HeadConfig struct {
	Context      Context `json:"context"`
	Tokens       int     `json:"tokens"`
	ContextWidth int     `json:"contextWidth"`
	Decoder      int     `json:"decoder"`
	TokenWidth   int     `json:"tokenWidth"`
	Maxout       int     `json:"maxout,omitempty"`
	// Dropout is the share of the units before the output that training drops.
	Dropout float32 `json:"dropout"`
}

// EncoderRecipe returns the default sizes of an encoder that several heads
// share, for words spelt with so many different letters.
func EncoderRecipe(inputs []Input, letters int) EncoderConfig {
	return EncoderConfig{
		Inputs: slices.Clone(inputs), Letters: &LettersConfig{Vocabulary: letters, Embedding: 32, Width: 32},
		Width: 160, Layers: 2, InputDropout: 0.2, Dropout: 0.25,
	}
}

// HeadRecipe returns the default sizes of a head that shares its encoder. It is
// narrower than the decoder of [Recipe], and the encoder is wider, since only
// the encoder's work is done once for all.
func HeadRecipe(context Context, tokens int) HeadConfig {
	c := HeadConfig{Context: context, Tokens: tokens, ContextWidth: 128, Decoder: 64, TokenWidth: 32, Dropout: 0.1}
	if context == Attention {
		c.Maxout = 128
	}
	return c
}

// clone returns a copy that shares no memory with a.
func (a Architecture) clone() Architecture {
	a.Heads, a.Encoder.Inputs = slices.Clone(a.Heads), slices.Clone(a.Encoder.Inputs)
	if letters := a.Encoder.Letters; letters != nil {
		a.Encoder.Letters = &LettersConfig{letters.Vocabulary, letters.Embedding, letters.Width}
	}
	if vectors := a.Encoder.Vectors; vectors != nil {
		a.Encoder.Vectors = &VectorsConfig{slices.Clone(vectors.Mean), slices.Clone(vectors.Scale), vectors.Width}
	}
	return a
}

// These limits are far above any useful size, and keep sizes from overflowing.
const (
	maxCount      = 32
	maxWidth      = 1 << 14
	maxVocabulary = 1 << 24
	maxWeights    = 1 << 29
)

func (a Architecture) check() error {
	errs := []error{a.Encoder.check()}
	if onlyTags := len(a.Heads) == 0 && a.Tags != 0; !onlyTags {
		errs = append(errs, checkSize("number of heads", len(a.Heads), maxCount))
	}
	for _, head := range a.Heads {
		errs = append(errs, head.check())
	}
	if a.Tags != 0 {
		errs = append(errs, checkSize("number of tags", a.Tags, maxWidth))
	}
	if a.Optimizer != Adam && a.Optimizer != Adadelta {
		errs = append(errs, fmt.Errorf("the optimizer is %q, but must be %q or %q", a.Optimizer, Adam, Adadelta))
	}
	return cmp.Or(errs...)
}

func (c EncoderConfig) check() error {
	errs := []error{
		checkSize("number of inputs", len(c.Inputs), maxCount),
		checkSize("number of layers", c.Layers, maxCount),
		checkSize("encoder width", c.Width, maxWidth),
		checkDropout(c.InputDropout),
		checkDropout(c.Dropout),
	}
	for _, in := range c.Inputs {
		errs = append(errs,
			checkSize("vocabulary of an input", in.Vocabulary, maxVocabulary),
			checkSize("width of an input", in.Width, maxWidth))
	}
	if c.Letters != nil {
		errs = append(errs,
			checkSize("number of letters", c.Letters.Vocabulary, maxVocabulary),
			checkSize("width of a letter", c.Letters.Embedding, maxWidth),
			checkSize("width of the letters' GRU", c.Letters.Width, maxWidth))
	}
	if c.Vectors != nil {
		errs = append(errs,
			checkSize("length of a given vector", len(c.Vectors.Mean), maxWidth),
			checkSize("width of a projected vector", c.Vectors.Width, maxWidth))
		if len(c.Vectors.Scale) != len(c.Vectors.Mean) {
			errs = append(errs, errors.New("the given vectors' mean and scale differ in length"))
		}
	}
	return cmp.Or(errs...)
}

func (c HeadConfig) check() error {
	errs := []error{
		checkSize("number of tokens", c.Tokens, maxVocabulary),
		checkSize("context width", c.ContextWidth, maxWidth),
		checkSize("decoder width", c.Decoder, maxWidth),
		checkSize("token width", c.TokenWidth, maxWidth),
		checkDropout(c.Dropout),
	}
	if c.Context == Attention {
		errs = append(errs, checkSize("number of maxout units", c.Maxout, maxWidth))
	} else if c.Context != Pointer {
		return fmt.Errorf("the context is %q, but must be %q or %q", c.Context, Pointer, Attention)
	}
	return cmp.Or(errs...)
}

func checkSize(name string, size, most int) error {
	if size < 1 || size > most {
		return fmt.Errorf("the %s is %d, but must be from 1 to %d", name, size, most)
	}
	return nil
}

func checkDropout(rate float32) error {
	if valid := rate >= 0 && rate < 1; !valid {
		return fmt.Errorf("a dropout is %v, but must be at least 0 and under 1", rate)
	}
	return nil
}
