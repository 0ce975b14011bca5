package rnn

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/neural/pretrained"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/tokenizer"
	"github.com/beamscope/beamscope/parsing/internal/vocab"
	"github.com/beamscope/beamscope/trees"
)

// A Shared is an encoder that several heads read. One head is a tagger, and each
// of the others is a Model. It is safe for many goroutines.
type Shared struct {
	vocabularies SharedVocabularies
	network      *neural.Network
	frozen       *Frozen // nil if there are no pretrained weights
	encodings    recent[*neural.Encoding]
}

// SharedVocabularies number what a shared encoder reads. Tokens is nil, since each head has its own.
type SharedVocabularies struct {
	Vocabularies
	Letters *vocab.Vocabulary `json:"letters"`
}

// NewShared joins a trained network to what it was trained with.
func NewShared(v SharedVocabularies, network *neural.Network, frozen *Frozen) (*Shared, error) {
	if slices.Contains([]*vocab.Vocabulary{v.Words, v.Tags, v.Suffixes, v.Shapes, v.Letters}, nil) {
		return nil, errors.New("a vocabulary is missing")
	}
	a := network.Architecture()
	fits := v.fit(a.Encoder.Inputs) && a.Tags == v.Tags.Size() && a.Tags > 1 &&
		a.Encoder.Letters != nil && a.Encoder.Letters.Vocabulary == v.Letters.Size()
	if !fits {
		return nil, errors.New("the encoder does not fit its vocabularies")
	}
	if (a.Encoder.Vectors != nil) != (frozen != nil) {
		return nil, errors.New("the encoder and the manifest disagree on whether there are pretrained weights")
	}
	return &Shared{vocabularies: v, network: network, frozen: frozen}, nil
}

// Head returns the model of one of the network's heads, counted from 0.
func (s *Shared) Head(index int, l Linearization, tokens *vocab.Vocabulary) (*Model, error) {
	heads := s.network.Heads()
	if index < 0 || index >= len(heads) {
		return nil, fmt.Errorf("the encoder has no head %d", index+1)
	}
	v := s.vocabularies.Vocabularies
	v.Tokens = tokens
	model, err := New(l, v, heads[index:index+1])
	if err == nil {
		model.Shared = s
	}
	return model, err
}

// encode reads a sentence, once for all the heads that ask. A hidden word loses
// its letters too, and a pretrained encoder reads its mask token there.
func (s *Shared) encode(ctx context.Context, tokens []trees.Token, mask contract.Mask) (*neural.Encoding, error) {
	return s.encodings.once(fmt.Sprintf("%q%v", tokens, mask), len(tokens), func() (*neural.Encoding, error) {
		sentence, words := s.vocabularies.sentence(tokens), trees.Words(tokens)
		hide(sentence.Words, mask)
		if mask != noMask && !mask.Tag {
			sentence.Letters[mask.Position], words[mask.Position] = nil, pretrained.Mask
		}
		var err error
		if sentence.Vectors, err = s.vectorsOf(ctx, words); err != nil {
			return nil, err
		}
		return s.network.Encode(sentence), nil
	})
}

// vectorsOf returns nil if there are no pretrained weights.
func (s *Shared) vectorsOf(ctx context.Context, words []string) (neural.Vectors, error) {
	if s.frozen == nil {
		return nil, nil
	}
	vectors, err := s.frozen.vectorsOf(ctx, words)
	if err == nil && len(vectors) != neural.VectorBytes(len(words), s.network.VectorLength()) {
		err = errors.New("the model is damaged: its network does not fit the layers of its pretrained encoder")
	}
	return vectors, err
}

// sentence numbers all that the encoder reads of some tokens, but for their pretrained vectors.
func (v SharedVocabularies) sentence(tokens []trees.Token) neural.Sentence {
	sentence := neural.Sentence{Words: v.encode(tokens), Letters: make([][]int32, len(tokens))}
	for i, token := range tokens {
		for _, letter := range lettersOf(token.Word) {
			sentence.Letters[i] = append(sentence.Letters[i], v.Letters.ID(string(letter)))
		}
	}
	return sentence
}

// lettersOf leaves out the middle of a very long word, such as a web address.
func lettersOf(word string) []rune {
	const atEachEnd = 10
	letters := []rune(tokenizer.Fold(word))
	if len(letters) > 2*atEachEnd {
		letters = slices.Delete(letters, atEachEnd, len(letters)-atEachEnd)
	}
	return letters
}
