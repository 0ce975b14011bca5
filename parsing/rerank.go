package parsing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/trace"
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
	system *transition.System
	lambda float64
	tuned  bool
}

// useReranker follows the choice of an engine, since a λ holds for one set of scorers.
func (p *Parser) useReranker() error {
	o := p.options
	if o.Rerank == "" {
		return nil
	}
	if o.Parser != ShiftReduce {
		return errors.New("only the shift-reduce parser's trees can be reranked")
	}
	model := p.model.rnn(o.Rerank)
	if model == nil {
		return fmt.Errorf("the model has no %s to rerank with; add one with `beamscope train --from MODEL --scorers %[1]s`", o.Rerank)
	}
	p.reranker = &reranker{model: model, system: p.model.system}
	p.reranker.lambda, p.reranker.tuned = p.model.info.rerankLambda(o.Scorers, o.Rerank)
	return nil
}

// rnn returns the model's RNN for a linearization, or nil.
func (m *Model) rnn(l Linearization) *rnn.Model {
	for _, model := range m.rnns {
		if Linearization(model.Linearization) == l {
			return model
		}
	}
	return nil
}

// RerankerTuned reports whether the model holds a λ for the reranker after just
// this set of scorers. It is true of a parser that does not rerank.
func (p *Parser) RerankerTuned() bool { return p.reranker == nil || p.reranker.tuned }

// A candidate is a parse and the reranker's log-probability for it.
type candidate struct {
	trace.Parse
	logProb float64
}

func (c candidate) total(lambda float64) float64 { return c.Score + lambda*c.logProb }

// byTotal puts the best candidate first.
func byTotal(lambda float64) func(a, b candidate) int {
	return func(a, b candidate) int { return cmp.Compare(b.total(lambda), a.total(lambda)) }
}

// candidates returns the list to rerank, in the engine's order.
func (r *reranker) candidates(ctx context.Context, parser engine, tokens []trees.Token) ([]candidate, error) {
	parses, err := parser.Parse(ctx, tokens, rerankedParses)
	if err != nil {
		return nil, err
	}
	logProbs, err := r.model.Totals(ctx, tokens, derivationsOf(r.system, parses))
	if err != nil {
		return nil, err
	}
	list := make([]candidate, len(parses))
	for i, parse := range parses {
		list[i] = candidate{parse, logProbs[i]}
	}
	return list, nil
}

func derivationsOf(system *transition.System, parses []trace.Parse) [][]transition.Action {
	derivations := make([][]transition.Action, len(parses))
	for i, parse := range parses {
		for _, name := range parse.Actions {
			action, _ := system.Named(name) // the same system named it
			derivations[i] = append(derivations[i], action)
		}
	}
	return derivations
}

// rerank is NBest for a parser with a reranker. Equal totals keep the engine's order.
func (p *Parser) rerank(ctx context.Context, tokens []trees.Token, n int) ([]Result, error) {
	list, err := p.reranker.candidates(ctx, p.engine, tokens)
	if err != nil {
		return nil, err
	}
	lambda := p.reranker.lambda
	slices.SortStableFunc(list, byTotal(lambda))
	results := make([]Result, min(max(n, 1), len(list)))
	for i := range results {
		results[i] = p.resultOf(list[i].Parse)
		results[i].Score = list[i].total(lambda)
		results[i].Scores[string(p.options.Rerank)] += lambda * list[i].logProb // bo1 may have a share from the beam too
	}
	return results, nil
}
