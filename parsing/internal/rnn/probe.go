package rnn

import (
	"context"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

// BeginMasked implements beam.Masker. What is hidden is read as unknown.
func (s *Scorer) BeginMasked(ctx context.Context, words []trees.Token, mask contract.Mask) error {
	return s.begin(ctx, words, mask)
}

// Vector implements beam.Embedder, with the hidden state of the first member's decoder.
func (s *Scorer) Vector(_ context.Context, rank int) ([]float32, error) {
	return slices.Clone(s.now[rank].outputs[0].hidden), nil
}
