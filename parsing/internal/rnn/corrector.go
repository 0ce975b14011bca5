package rnn

import (
	"errors"
	"slices"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/vocab"
	"github.com/beamscope/beamscope/trees"
)

// A Corrector is a small network with a tagger head. It reads words with the perceptron's
// tags, and with their vectors from a dictionary. It is safe for many goroutines.
type Corrector struct {
	Vocabularies Vocabularies // Tokens is nil
	Dictionary   Dictionary
	Network      *neural.Network
}

// Check reports parts that do not belong together.
func (c *Corrector) Check() error {
	v, a := c.Vocabularies, c.Network.Architecture()
	if slices.Contains([]*vocab.Vocabulary{v.Words, v.Tags, v.Suffixes, v.Shapes}, nil) {
		return errors.New("a vocabulary is missing")
	}
	if !v.fit(a.Encoder.Inputs) || a.Tags != v.Tags.Size() || a.Tags < 2 {
		return errors.New("the network does not fit its vocabularies")
	}
	return nil
}

// These leads, in nats, were chosen on MASC's development set.
const (
	draftBonus   = 1 // that another tag needs over the perceptron's
	doubtfulLead = 8 // under which a tag is in doubt; it takes in as many right runners-up as the perceptron's does
)

// Tag returns the two best tags for each word, given those of draft. A sentence's do not depend on the others.
func (c *Corrector) Tag(sentences [][]string, draft func(words []string) []string) [][]contract.TagDoubt {
	const batchWords = 600 // enough to pay for reading the weights, and few enough to stay in the cache
	drafts := drafted(sentences, draft)
	order := make([]int, len(drafts))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return len(drafts[a]) - len(drafts[b]) })
	doubts := make([][]contract.TagDoubt, len(drafts))
	for len(order) > 0 {
		var batch []neural.Sentence
		for words := 0; words < batchWords && len(batch) < len(order); {
			draft := drafts[order[len(batch)]]
			batch, words = append(batch, c.sentence(draft, c.Network.VectorLength())), words+len(draft)
		}
		for i, logProbs := range c.Network.TagLogProbs(batch) {
			for k, ids := range batch[i].Words {
				logProbs[k][ids[tagInput]] += draftBonus
			}
			doubts[order[i]] = doubtsOf(logProbs, c.Vocabularies.Tags, doubtfulLead)
		}
		order = order[len(batch):]
	}
	return doubts
}

func (c *Corrector) sentence(draft []trees.Token, length int) neural.Sentence {
	return neural.Sentence{Words: c.Vocabularies.encode(draft), Vectors: c.Dictionary.vectors(trees.Words(draft), length)}
}

// A Correction is a sentence with the perceptron's tags, and with the right ones.
type Correction struct {
	Draft, Gold []trees.Token
	// Derivation may be empty. A second head learns it, only to teach the encoder the syntax that many tags hang on.
	Derivation Sequence
}

// NewCorrector returns an untrained corrector, and its trainer. The tags and the commonest words of text get embeddings.
// The network is as large as the fast mode can afford, and its widths are whole spans of an 8-bit product.
func NewCorrector(d Dictionary, text [][]trees.Token, corrections []Correction, training neural.Training) (*Corrector, *neural.Trainer, error) {
	const commonWords = 8000
	c, length := &Corrector{Dictionary: d}, 0
	for _, vector := range d {
		length = max(length, len(vector))
	}
	sequences := make([]Sequence, len(text))
	for i, tokens := range text {
		sequences[i].Words = tokens
	}
	c.Vocabularies, training.Forget = numberWords(sequences, commonWords)
	derivations := make([]Sequence, len(corrections))
	for i, correction := range corrections {
		derivations[i] = correction.Derivation
	}
	actions := numberTokens(derivations)
	examples, sample := make([]neural.JointExample, len(corrections)), make([]neural.Vectors, len(corrections))
	for i, correction := range corrections {
		examples[i].Sentence, examples[i].Sequences = c.sentence(correction.Draft, length), []neural.Sequence{correction.Derivation.numbered(actions)}
		for _, token := range correction.Gold {
			examples[i].Tags = append(examples[i].Tags, c.Vocabularies.Tags.ID(token.Tag))
		}
		sample[i] = examples[i].Vectors
	}
	encoder := neural.EncoderConfig{
		Inputs: c.Vocabularies.Inputs(), Vectors: neural.VectorsRecipe(sample, length),
		Width: 128, Layers: 2, InputDropout: 0.18, Dropout: 0.18,
	}
	encoder.Vectors.Width = 64
	for i, width := range []int{24, 16, 16, 8} {
		encoder.Inputs[i].Width = width
	}
	var err error
	heads := []neural.HeadConfig{neural.HeadRecipe(neural.Pointer, actions.Size())}
	c.Network, err = neural.NewNetwork(neural.Architecture{Encoder: encoder, Heads: heads, Tags: c.Vocabularies.Tags.Size(), Optimizer: neural.Adam}, training.Seed)
	if err != nil {
		return nil, nil, err
	}
	// With no draft for some sentences, it learns to tag, and not just to copy.
	training.Withhold, training.Pace = []float32{tagInput: 0.4}, 1.25
	return c, neural.NewJointTrainer(c.Network, examples, training), nil
}
