package rnn

import (
	"slices"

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

// NewCorpus numbers sequences. If maxWords is not 0, only that many words are kept.
func NewCorpus(sequences []Sequence, maxWords int) *Corpus {
	c := new(Corpus)
	c.Vocabularies, c.Forget = numberWords(sequences, maxWords)
	c.Vocabularies.Tokens = numberTokens(sequences)
	for _, sequence := range sequences {
		numbered := sequence.numbered(c.Vocabularies.Tokens)
		c.Examples = append(c.Examples, neural.Example{
			Words: c.Vocabularies.encode(sequence.Words), Tokens: numbered.Tokens, Pointers: numbered.Pointers,
		})
	}
	return c
}

// numberWords returns all the vocabularies but Tokens, and a Corpus's Forget. Words seen once get no embedding.
func numberWords(sequences []Sequence, maxWords int) (v Vocabularies, forget []float32) {
	words, tags, suffixes, shapes := vocab.Counts{}, vocab.Counts{}, vocab.Counts{}, vocab.Counts{}
	for _, sequence := range sequences {
		for _, word := range sequence.Words {
			form := vocab.Form(word.Word)
			words[form]++
			tags[word.Tag]++
			suffixes[vocab.Suffix(form)]++
			shapes[vocab.Shape(word.Word)]++
		}
	}
	v.Words, v.Tags = words.Vocabulary(2, maxWords), tags.Vocabulary(1, 0)
	v.Suffixes, v.Shapes = suffixes.Vocabulary(2, 0), shapes.Vocabulary(1, 0)
	return v, forgetting(v.Words, func(word string) int { return words[word] })
}

// forgetting returns a Corpus's Forget, which is higher for rarer words.
func forgetting(words *vocab.Vocabulary, uses func(word string) int) []float32 {
	forget := make([]float32, words.Size())
	for id := 1; id < len(forget); id++ {
		forget[id] = 0.8 / (0.8 + float32(uses(words.Name(int32(id)))))
	}
	return forget
}

// numberTokens gives the rarest tokens one output, which so learns how likely an unseen token is.
func numberTokens(sequences []Sequence) *vocab.Vocabulary {
	const rareToken = 200_000 // a token is kept if it comes once in this many
	tokens, emitted := vocab.Counts{}, 0
	for _, sequence := range sequences {
		for _, token := range sequence.Tokens {
			tokens[token]++
		}
		emitted += len(sequence.Tokens)
	}
	return tokens.Vocabulary(1+emitted/rareToken, 0)
}

func (s Sequence) numbered(tokens *vocab.Vocabulary) neural.Sequence {
	numbered := neural.Sequence{Pointers: s.Pointers}
	for _, token := range s.Tokens {
		numbered.Tokens = append(numbered.Tokens, tokens.ID(token))
	}
	return numbered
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
	const inputs = 4
	ids, all := make([][]int32, len(words)), make([]int32, 0, inputs*len(words))
	for i, word := range words {
		form := vocab.Form(word.Word)
		all = append(all, v.Words.ID(form), v.Tags.ID(word.Tag), v.Suffixes.ID(vocab.Suffix(form)), v.Shapes.ID(vocab.Shape(word.Word)))
		ids[i] = all[inputs*i:][:inputs:inputs]
	}
	return ids
}

// fit reports whether a network's embedding tables have a row for each id.
func (v Vocabularies) fit(inputs []neural.Input) bool {
	return slices.EqualFunc(inputs, v.Inputs(), func(a, b neural.Input) bool { return a.Vocabulary == b.Vocabulary })
}

// KeepOnlyWords makes a corpus for a network that reads what those of Ma et al.
// did. Every tag, suffix and shape becomes unknown, and so tells it nothing.
func (c *Corpus) KeepOnlyWords() {
	v := &c.Vocabularies
	none := vocab.Of([]string{}...) // not nil, which would be stored as no vocabulary
	v.Tags, v.Suffixes, v.Shapes = none, none, none
	for _, example := range c.Examples {
		for _, ids := range example.Words {
			clear(ids[1:]) // the word's own id comes first
		}
	}
}
