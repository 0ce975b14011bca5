package rnn

import (
	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/parsing/internal/vocab"
	"github.com/beamscope/beamscope/trees"
)

// A Sequel is further training data, as a trained encoder and its heads see it once their vocabularies have grown.
type Sequel struct {
	Vocabularies SharedVocabularies // Letters is nil unless the encoder is shared
	Examples     []neural.JointExample
	Growth       neural.Growth
	Training     neural.Training // the caller adds the passes, the rate, the seed and the threads

	sentences [][]trees.Token
	fresh     int
}

// Sequel numbers sentences for the model's encoder, which may be shared. The first few are fresh, and it learns
// all that they hold; the others are replayed. Uses counts a word in all training, old and fresh.
func (m *Model) Sequel(sentences [][]trees.Token, fresh int, uses func(word string) int) *Sequel {
	words, tags, suffixes, shapes, letters := vocab.Counts{}, vocab.Counts{}, vocab.Counts{}, vocab.Counts{}, vocab.Counts{}
	for _, tokens := range sentences[:fresh] {
		for _, token := range tokens {
			words[vocab.Form(token.Word)]++
			tags[token.Tag]++
			suffixes[vocab.Suffix(vocab.Form(token.Word))]++
			shapes[vocab.Shape(token.Word)]++
			for _, letter := range lettersOf(token.Word) {
				letters[string(letter)]++
			}
		}
	}
	s := &Sequel{Examples: make([]neural.JointExample, len(sentences)), sentences: sentences, fresh: fresh}
	old, v := m.Vocabularies, &s.Vocabularies
	v.Words, v.Tags, v.Suffixes, v.Shapes = old.Words.With(words, 1, 0), old.Tags, old.Suffixes, old.Shapes
	if wordsOnly := old.Tags.Size() == 1; !wordsOnly {
		v.Tags, v.Suffixes, v.Shapes = old.Tags.With(tags, 1, 0), old.Suffixes.With(suffixes, 2, 0), old.Shapes.With(shapes, 1, 0)
	}
	for i, input := range v.Inputs() {
		s.Growth.Inputs = append(s.Growth.Inputs, input.Vocabulary-old.Inputs()[i].Vocabulary)
	}
	s.Training.Forget = forgetting(v.Words, uses)
	if m.Shared == nil {
		for i, tokens := range sentences {
			s.Examples[i].Words = v.encode(tokens)
		}
		return s
	}
	oldLetters := m.Shared.vocabularies.Letters
	v.Letters = oldLetters.With(letters, 2, 0)
	s.Growth.Letters, s.Growth.Tags = v.Letters.Size()-oldLetters.Size(), s.Growth.Inputs[tagInput]
	s.Training.Withhold = withholding(m.Shared.frozen != nil)
	for i, tokens := range sentences {
		s.Examples[i].Sentence = v.sentence(tokens)
		for _, token := range tokens {
			s.Examples[i].Tags = append(s.Examples[i].Tags, v.Tags.ID(token.Tag))
		}
	}
	return s
}

// AddHead adds the next of the encoder's heads, and returns its tokens. The linearization is of a system
// that may have more labels than the head's own. A sentence that has no derivation teaches the head nothing.
func (s *Sequel) AddHead(head *Model, l Linearization, derivations [][]transition.Action) *vocab.Vocabulary {
	old, seen := head.Vocabularies.Tokens, vocab.Counts{}
	sequences := make([]Sequence, len(s.sentences))
	for i, actions := range derivations {
		if actions != nil {
			sequences[i] = Linearize(asTrained(l, old), s.sentences[i], actions)
		}
	}
	for _, sequence := range sequences[:s.fresh] {
		for _, token := range sequence.Tokens {
			seen[token]++
		}
	}
	tokens := old.With(seen, 1, 0)
	for i, sequence := range sequences {
		s.Examples[i].Sequences = append(s.Examples[i].Sequences, sequence.numbered(tokens))
	}
	s.Growth.Tokens = append(s.Growth.Tokens, tokens.Size()-old.Size())
	return tokens
}

// SkipHead stands for the next of the encoder's heads, which is to learn nothing.
func (s *Sequel) SkipHead() {
	for i := range s.Examples {
		s.Examples[i].Sequences = append(s.Examples[i].Sequences, neural.Sequence{})
	}
	s.Growth.Tokens = append(s.Growth.Tokens, 0)
}
