package rnn

import (
	"slices"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/internal/vocab"
	"github.com/beamscope/beamscope/trees"
)

// A JointCorpus is training data as a shared encoder and its heads see it.
type JointCorpus struct {
	Vocabularies SharedVocabularies
	Examples     []neural.JointExample
	Forget       []float32 // as in a Corpus

	heads []neural.HeadConfig
}

// NewJointCorpus numbers sentences. The encoder reads the tokens of read, and
// the tagger head learns the tags of gold. Vectors is nil if there are no pretrained weights.
func NewJointCorpus(read, gold [][]trees.Token, vectors []neural.Vectors) *JointCorpus {
	sequences, letters := make([]Sequence, len(gold)), vocab.Counts{}
	for i, tokens := range gold {
		sequences[i].Words = tokens
		for _, token := range tokens {
			for _, letter := range lettersOf(token.Word) {
				letters[string(letter)]++
			}
		}
	}
	c := &JointCorpus{Examples: make([]neural.JointExample, len(gold))}
	c.Vocabularies.Vocabularies, c.Forget = numberWords(sequences, 0)
	c.Vocabularies.Letters = letters.Vocabulary(2, 0)
	for i := range c.Examples {
		example := &c.Examples[i]
		example.Sentence = c.Vocabularies.sentence(read[i])
		for _, token := range gold[i] {
			example.Tags = append(example.Tags, c.Vocabularies.Tags.ID(token.Tag))
		}
		if vectors != nil {
			example.Vectors = vectors[i]
		}
	}
	return c
}

// AddHead adds a head that learns a sequence for each sentence, which may be empty. It returns the head's tokens.
func (c *JointCorpus) AddHead(context neural.Context, sequences []Sequence) *vocab.Vocabulary {
	tokens := numberTokens(sequences)
	for i, sequence := range sequences {
		c.Examples[i].Sequences = append(c.Examples[i].Sequences, sequence.numbered(tokens))
	}
	c.heads = append(c.heads, neural.HeadRecipe(context, tokens.Size()))
	return tokens
}

// Architecture returns the sizes of a network for the corpus.
func (c *JointCorpus) Architecture() neural.Architecture {
	v := c.Vocabularies
	a := neural.Architecture{
		Encoder: neural.EncoderRecipe(v.Inputs(), v.Letters.Size()), Heads: slices.Clone(c.heads), Tags: v.Tags.Size(), Optimizer: neural.Adam,
	}
	if first := c.Examples[0]; first.Vectors != nil {
		sample := make([]neural.Vectors, len(c.Examples))
		for i, example := range c.Examples {
			sample[i] = example.Vectors
		}
		a.Encoder.Vectors = neural.VectorsRecipe(sample, len(first.Vectors)/neural.VectorBytes(len(first.Words), 1))
		widen(&a)
	}
	return a
}

// widen sizes a network for pretrained vectors. They say far more than its own word embeddings
// can learn, so those shrink and the rest grows. With five heads on MASC, it takes 10 MB.
func widen(a *neural.Architecture) {
	a.Encoder.Inputs[0].Width, a.Encoder.Vectors.Width, a.Encoder.Width = 32, 320, 224
	for i := range a.Heads {
		a.Heads[i].ContextWidth, a.Heads[i].Decoder = 192, 96
	}
}

// Training returns the settings that suit the corpus. The caller adds the passes, the seed and the threads.
func (c *JointCorpus) Training() neural.Training {
	if c.Examples[0].Vectors != nil {
		// The tagger head will have no tags to read, so it must learn that way too.
		return neural.Training{Forget: c.Forget, Withhold: []float32{tagInput: 0.5}}
	}
	// With all still to learn, one encoder for several heads needs larger steps.
	return neural.Training{Forget: c.Forget, Withhold: []float32{tagInput: 0.1}, Pace: 2.5}
}
