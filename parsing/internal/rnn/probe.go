package rnn

import (
	"context"
	"slices"

	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/parsing/internal/vocab"
	"github.com/beamscope/beamscope/trees"
)

// tagInput is the place of the tag among a word's ids. The others all come from its spelling.
const tagInput = 1

// BeginMasked implements beam.Masker. What is hidden is read as unknown.
func (s *Scorer) BeginMasked(_ context.Context, words []trees.Token, mask trace.Mask) error {
	ids := s.model.Vocabularies.encode(words)
	for input := range ids[mask.Position] {
		if (input == tagInput) == mask.Tag {
			ids[mask.Position][input] = vocab.Unknown
		}
	}
	s.words = make([]trees.Token, len(words)) // unlike any sentence, so that Begin encodes afresh
	for _, decoder := range s.decoders {
		decoder.Encode(ids)
	}
	return nil
}

// Vector implements beam.Embedder, with the hidden state of the first member's decoder.
func (s *Scorer) Vector(_ context.Context, rank int) ([]float32, error) {
	return slices.Clone(s.now[rank].outputs[0].hidden), nil
}
