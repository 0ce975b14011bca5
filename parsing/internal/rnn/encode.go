package rnn

import (
	"context"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/vocab"
	"github.com/beamscope/beamscope/trees"
)

// tagInput is the place of the tag among a word's ids. The others all come from its spelling.
const tagInput = 1

var noMask = contract.Mask{Position: -1}

// hide makes unknown what a mask covers of a sentence's ids.
func hide(ids [][]int32, mask contract.Mask) {
	if mask == noMask {
		return
	}
	for input := range ids[mask.Position] {
		if (input == tagInput) == mask.Tag {
			ids[mask.Position][input] = vocab.Unknown
		}
	}
}

// encode returns what each member's encoder makes of a sentence.
func (m *Model) encode(ctx context.Context, words []trees.Token, mask contract.Mask) ([]*neural.Encoding, error) {
	if m.Shared != nil { // a head is never an ensemble
		encoding, err := m.Shared.encode(ctx, words, mask)
		return []*neural.Encoding{encoding}, err
	}
	sentence := neural.Sentence{Words: m.Vocabularies.encode(words)}
	hide(sentence.Words, mask)
	encodings := make([]*neural.Encoding, len(m.Members))
	for i, member := range m.Members {
		encodings[i] = member.Network().Encode(sentence)
	}
	return encodings, nil
}
