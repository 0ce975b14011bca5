package rnn

import (
	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/internal/vocab"
	"github.com/beamscope/beamscope/trees"
)

// Vocabularies number what a network reads and what it writes.
type Vocabularies struct {
	Words    *vocab.Vocabulary `json:"words"`
	Tags     *vocab.Vocabulary `json:"tags"`
	Suffixes *vocab.Vocabulary `json:"suffixes"`
	Shapes   *vocab.Vocabulary `json:"shapes"`
	Tokens   *vocab.Vocabulary `json:"tokens"`
}

// A Sequence is a sentence and its linearized tree, with no waits.
type Sequence struct {
	Words    []trees.Token
	Tokens   []string
	Pointers []neural.Pointers
}

// A Corpus is training data as a network sees it.
type Corpus struct {
	Vocabularies Vocabularies
	Examples     []neural.Example
	// Forget is each word's chance of being read as unknown in training.
	Forget []float32
}

// NewCorpus numbers sequences. Words seen once get no embedding, and the rarest
// tokens share one output, which so learns how likely an unseen token is.
// If maxWords is not 0, only that many words are kept.
func NewCorpus(sequences []Sequence, maxWords int) *Corpus {
	words, tags, suffixes, shapes, tokens := vocab.Counts{}, vocab.Counts{}, vocab.Counts{}, vocab.Counts{}, vocab.Counts{}
	emitted := 0
	for _, sequence := range sequences {
		for _, word := range sequence.Words {
			words[vocab.Form(word.Word)]++
			tags[word.Tag]++
			suffixes[vocab.Suffix(word.Word)]++
			shapes[vocab.Shape(word.Word)]++
		}
		for _, token := range sequence.Tokens {
			tokens[token]++
		}
		emitted += len(sequence.Tokens)
	}
	const rareToken = 200_000 // a token is kept if it comes once in this many
	c := &Corpus{Vocabularies: Vocabularies{
		words.Vocabulary(2, maxWords), tags.Vocabulary(1, 0), suffixes.Vocabulary(2, 0), shapes.Vocabulary(1, 0), tokens.Vocabulary(1+emitted/rareToken, 0),
	}}
	c.Forget = make([]float32, c.Vocabularies.Words.Size())
	for id := 1; id < len(c.Forget); id++ {
		c.Forget[id] = 0.8 / (0.8 + float32(words[c.Vocabularies.Words.Name(int32(id))]))
	}
	for _, sequence := range sequences {
		c.Examples = append(c.Examples, c.Vocabularies.example(sequence))
	}
	return c
}

// Inputs returns the embedding tables that make up a word vector.
func (v Vocabularies) Inputs() []neural.Input {
	return []neural.Input{
		{Vocabulary: v.Words.Size(), Width: 64},
		{Vocabulary: v.Tags.Size(), Width: 32},
		{Vocabulary: v.Suffixes.Size(), Width: 16},
		{Vocabulary: v.Shapes.Size(), Width: 16},
	}
}

func (v Vocabularies) encode(words []trees.Token) [][]int32 {
	ids := make([][]int32, len(words))
	for i, word := range words {
		ids[i] = []int32{v.Words.ID(vocab.Form(word.Word)), v.Tags.ID(word.Tag), v.Suffixes.ID(vocab.Suffix(word.Word)), v.Shapes.ID(vocab.Shape(word.Word))}
	}
	return ids
}

func (v Vocabularies) example(sequence Sequence) neural.Example {
	example := neural.Example{Words: v.encode(sequence.Words), Pointers: sequence.Pointers}
	for _, token := range sequence.Tokens {
		example.Tokens = append(example.Tokens, v.Tokens.ID(token))
	}
	return example
}
