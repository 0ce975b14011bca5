package rnn

import (
	"context"

	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// LogProbs scores a whole derivation at once, as training does, and returns
// each token's log-probability.
func (m *Model) LogProbs(ctx context.Context, words []trees.Token, actions []transition.Action) ([]float64, error) {
	encodings, err := m.encode(ctx, words, noMask)
	if err != nil {
		return nil, err
	}
	sequence := Linearize(m.Linearization, words, actions).numbered(m.Vocabularies.Tokens)
	mean := make([]float64, len(sequence.Tokens))
	for i, member := range m.Members {
		for step, logProb := range member.ScoreEncoded(encodings[i], sequence) {
			mean[step] += float64(logProb) / float64(len(m.Members))
		}
	}
	return mean, nil
}
