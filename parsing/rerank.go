package parsing

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/rnn"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

const (
	// rerankedParses is the length of the list that is reranked (Ma et al., §5.2).
	rerankedParses = 16
	// untunedRerankLambda simply adds the reranker's score.
	untunedRerankLambda = 1
)

// A reranker reads whole parses once the search is over.
type reranker struct {
	model  *rnn.Model
	lambda float64
	tuned  bool
}

// newReranker returns nil if settled options ask for none. Its λ holds for one set of scorers.
func (m *Model) newReranker(o Options) (*reranker, error) {
	if o.Rerank == "" {
		return nil, nil
	}
	if parser := scorerNamed(string(o.Rerank)).Parser; o.Parser != parser {
		return nil, fmt.Errorf("only the %s parser's trees can be reranked", parser)
	}
	model, ok := m.scorer(string(o.Rerank)).(*rnn.Model)
	if !ok {
		return nil, fmt.Errorf("the model has no %s to rerank with; add one with `beamscope train --from MODEL --scorers %[1]s`", o.Rerank)
	}
	lambda, tuned := m.info.rerankLambda(o.Scorers, o.Rerank)
	return &reranker{model, lambda, tuned}, nil
}

// RerankerTuned reports whether the model holds a λ for the reranker after just
// this set of scorers. It is true of a parser that does not rerank.
func (p *Parser) RerankerTuned() bool { return p.reranker == nil || p.reranker.tuned }

// A candidate is a parse and the reranker's log-probability for it.
type candidate struct {
	contract.Parse
	logProb float64
}

func (c candidate) total(lambda float64) float64 { return c.Score + lambda*c.logProb }

// byTotal puts the best candidate first.
func byTotal(lambda float64) func(a, b candidate) int {
	return func(a, b candidate) int { return cmp.Compare(b.total(lambda), a.total(lambda)) }
}

// candidates returns the list to rerank, in the engine's order.
func (r *reranker) candidates(ctx context.Context, parser bracketLookup, tokens []trees.Token) ([]candidate, error) {
	parses, err := parser.Parse(ctx, tokens, rerankedParses)
	if err != nil {
		return nil, err
	}
	return r.read(ctx, parser.known(tokens), parses)
}

// read gives each of a sentence's parses its log-probability.
func (r *reranker) read(ctx context.Context, tokens []trees.Token, parses []contract.Parse) ([]candidate, error) {
	logProbs, err := r.model.Totals(ctx, tokens, derivationsOf(r.model.System(), parses))
	if err != nil {
		return nil, err
	}
	list := make([]candidate, len(parses))
	for i, parse := range parses {
		list[i] = candidate{parse, logProbs[i]}
	}
	return list, nil
}

func derivationsOf(system transition.System, parses []contract.Parse) [][]transition.Action {
	derivations := make([][]transition.Action, len(parses))
	for i, parse := range parses {
		derivations[i], _ = system.Actions().Read(parse.Actions) // the same system named them
	}
	return derivations
}

// rerank is NBest for a parser with a reranker. Equal totals keep the engine's order.
func (p *Parser) rerank(ctx context.Context, tokens []trees.Token, n int) ([]Result, error) {
	list, err := p.reranker.candidates(ctx, p.lookup(), tokens)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(list, byTotal(p.reranker.lambda))
	results := make([]Result, min(max(n, 1), len(list)))
	for i := range results {
		results[i] = p.rerankedResult(list[i])
	}
	return results, nil
}

func (p *Parser) rerankedResult(c candidate) Result {
	result, lambda := p.resultOf(c.Parse), p.reranker.lambda
	result.Score = c.total(lambda)
	result.Scores[string(p.options.Rerank)] += lambda * c.logProb // bo1 may have a share from the beam too
	return result
}
