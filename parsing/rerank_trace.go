package parsing

import (
	"context"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/rnn"
)

// Rerankings is how package sessions shows what td and bo1 make of an n-best
// list, if the model has them and they did not score in its search. Its types
// are internal to this module.
func (p *Parser) Rerankings(ctx context.Context, parses []contract.Parse) ([]contract.Reranking, error) {
	tokens := parses[0].Tree.Tokens()
	var rerankings []contract.Reranking
	for _, kind := range slices.Backward(scorerKinds) { // td, which does nothing else, comes first
		if p.model.scorers[kind.Name] == nil || !kind.Reranks || kind.Parser != p.options.Parser || slices.Contains(p.options.Scorers, kind.Name) {
			continue
		}
		if err := p.model.readScorers(kind.Name); err != nil {
			return nil, err
		}
		model := p.model.scorer(kind.Name).(*rnn.Model)
		derivations := derivationsOf(model.System(), parses)
		logProbs, err := model.Totals(ctx, tokens, derivations)
		if err != nil {
			return nil, err
		}
		read, err := model.Reader(ctx, tokens)
		if err != nil {
			return nil, err
		}
		lambda, _ := p.model.info.rerankLambda(p.options.Scorers, Linearization(kind.Name))
		rerankings = append(rerankings, contract.Reranking{
			Name: kind.Name, Lambda: lambda, LogProbs: logProbs,
			Read: func(parse int) []contract.Emission { return read(derivations[parse]) },
		})
	}
	return rerankings, nil
}
