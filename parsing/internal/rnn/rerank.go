package rnn

import (
	"cmp"
	"context"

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
