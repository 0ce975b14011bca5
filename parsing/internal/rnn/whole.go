package rnn

import (
	"context"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// Totals returns the log-probability of each of a sentence's finished derivations.
// It encodes the sentence once, and reads them all side by side.
func (m *Model) Totals(ctx context.Context, words []trees.Token, derivations [][]transition.Action) ([]float64, error) {
	sequences := make([]Sequence, len(derivations))
	for i, actions := range derivations {
		sequences[i] = Linearize(m.Linearization, words, actions)
	}
	encodings, err := m.encode(ctx, words, noMask)
	if err != nil {
		return nil, err
	}
	totals := make([]float64, len(sequences))
	for i, member := range m.Members {
		decoder := member.NewDecoder()
		decoder.Begin(encodings[i])
		if err := m.addTotals(ctx, totals, decoder, sequences); err != nil {
			return nil, err
		}
	}
	return totals, nil
}

// Reader encodes a sentence. The function that it returns gives the tokens of one finished
// derivation, each with its log-probability and what the network read to predict it.
func (m *Model) Reader(ctx context.Context, words []trees.Token) (func([]transition.Action) []contract.Emission, error) {
	encodings, err := m.encode(ctx, words, noMask)
	return func(actions []transition.Action) []contract.Emission { return m.read(encodings, words, actions) }, err
}

func (m *Model) read(encodings []*neural.Encoding, words []trees.Token, actions []transition.Action) []contract.Emission {
	sequence, share := Linearize(m.Linearization, words, actions), 1/float64(len(m.Members))
	emissions := make([]contract.Emission, len(sequence.Tokens))
	for i, member := range m.Members {
		decoder := member.NewDecoder()
		query := m.firstQuery(decoder)
		decoder.Begin(encodings[i])
		if member.Config().Context == neural.Attention {
			query.Attention = make([]float32, len(words))
		}
		for step, token := range sequence.Tokens {
			e := &emissions[step]
			if query.Attention == nil {
				query.Pointers = sequence.Pointers[step]
				e.Pointers = []int{int(query.Pointers[0]), int(query.Pointers[1]), int(query.Pointers[2])}
			} else if e.Heat == nil {
				e.Heat = make([]float64, len(words))
			}
			decoder.Step([]neural.Query{query})
			query.Hidden, query.Previous = query.Next, m.Vocabularies.Tokens.ID(token)
			e.Token, e.LogProb = token, e.LogProb+share*float64(query.LogProbs[query.Previous])
			for word, weight := range query.Attention {
				e.Heat[word] += share * float64(weight)
			}
		}
	}
	return emissions
}

func (m *Model) firstQuery(decoder *neural.Decoder) neural.Query {
	return neural.Query{Previous: -1, Next: make([]float32, decoder.Width()), LogProbs: make([]float32, m.Vocabularies.Tokens.Size())}
}

// addTotals adds one member's share to the total of each sequence.
func (m *Model) addTotals(ctx context.Context, totals []float64, decoder *neural.Decoder, sequences []Sequence) error {
	queries := make([]neural.Query, len(sequences))
	for i := range queries {
		queries[i] = m.firstQuery(decoder)
	}
	var batch []neural.Query
	for step := 0; ctx.Err() == nil; step++ {
		batch = batch[:0]
		for i, sequence := range sequences {
			if step < len(sequence.Pointers) {
				queries[i].Pointers = sequence.Pointers[step]
			}
			if step < len(sequence.Tokens) {
				batch = append(batch, queries[i])
			}
		}
		if len(batch) == 0 {
			break
		}
		decoder.Step(batch)
		for i, sequence := range sequences {
			if query := &queries[i]; step < len(sequence.Tokens) {
				query.Hidden, query.Previous = query.Next, m.Vocabularies.Tokens.ID(sequence.Tokens[step])
				totals[i] += float64(query.LogProbs[query.Previous]) / float64(len(m.Members))
			}
		}
	}
	return ctx.Err()
}
