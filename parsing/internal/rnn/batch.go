package rnn

import (
	"context"
	"slices"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/trees"
)

// CanBatch implements beam.Batchable. A shared encoder reads one sentence at a time, for all its heads.
func (m *Model) CanBatch() bool {
	attends := func(member *neural.Seq2Seq) bool { return member.Config().Context == neural.Attention }
	return m.Shared == nil && !slices.ContainsFunc(m.Members, attends)
}

// BeginBatch implements beam.BatchScorer.
func (s *Scorer) BeginBatch(_ context.Context, sentences [][]trees.Token) error {
	s.words = s.words[:0] // so that the next Begin encodes afresh
	ids := make([][][]int32, len(sentences))
	for i, words := range sentences {
		ids[i] = s.model.Vocabularies.encode(words)
	}
	for _, decoder := range s.decoders {
		decoder.EncodeBatch(ids)
	}
	return nil
}
