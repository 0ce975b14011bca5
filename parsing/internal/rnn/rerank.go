package rnn

import (
	"cmp"
	"context"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// A Reranker reads whole parses once the search is over.
type Reranker struct {
	*Model
	Lambda float64
	Tuned  bool
}

// Read gives each of a sentence's parses its log-probability.
func (r *Reranker) Read(ctx context.Context, tokens []trees.Token, parses []contract.Parse) ([]Candidate, error) {
	logProbs, err := r.Totals(ctx, tokens, derivationsOf(r.System(), parses))
	if err != nil {
		return nil, err
	}
	list := make([]Candidate, len(parses))
	for i, parse := range parses {
		list[i] = Candidate{parse, logProbs[i]}
	}
	return list, nil
}

// A Candidate is a parse and the reranker's log-probability for it.
type Candidate struct {
	contract.Parse
	LogProb float64
}

// Total returns the parse's score with the reranker's share.
func (c Candidate) Total(lambda float64) float64 { return c.Score + lambda*c.LogProb }

// ByTotal puts the best candidate first.
func ByTotal(lambda float64) func(a, b Candidate) int {
	return func(a, b Candidate) int { return cmp.Compare(b.Total(lambda), a.Total(lambda)) }
}

func derivationsOf(system transition.System, parses []contract.Parse) [][]transition.Action {
	derivations := make([][]transition.Action, len(parses))
	for i, parse := range parses {
		derivations[i], _ = system.Actions().Read(parse.Actions) // the same system named them
	}
	return derivations
}

// Show returns what the reranker makes of a sentence's parses, token by token.
func (r *Reranker) Show(ctx context.Context, tokens []trees.Token, parses []contract.Parse) (contract.Reranking, error) {
	derivations := derivationsOf(r.System(), parses)
	logProbs, err := r.Totals(ctx, tokens, derivations)
	if err != nil {
		return contract.Reranking{}, err
	}
	read, err := r.Reader(ctx, tokens)
	return contract.Reranking{
		Lambda: r.Lambda, LogProbs: logProbs, Read: func(parse int) []contract.Emission { return read(derivations[parse]) },
	}, err
}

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
