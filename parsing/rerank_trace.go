package parsing

import (
	"context"
	"slices"

	"github.com/beamscope/beamscope/internal/trace"
)

// Rerankings is how package sessions shows what td and bo1 make of an n-best
// list, if the model has them and they did not score in its search. Its types
// are internal to this module.
func (p *Parser) Rerankings(ctx context.Context, parses []trace.Parse) ([]trace.Reranking, error) {
	if p.options.Parser != ShiftReduce {
		return nil, nil
	}
	tokens, derivations := parses[0].Tree.Tokens(), derivationsOf(p.model.system, parses)
	var rerankings []trace.Reranking
	for _, name := range []Linearization{TD, BO1} {
		model := p.model.rnn(name)
		if model == nil || slices.Contains(p.options.Scorers, string(name)) {
			continue
		}
		logProbs, err := model.Totals(ctx, tokens, derivations)
		if err != nil {
			return nil, err
		}
		lambda, _ := p.model.info.rerankLambda(p.options.Scorers, name)
		rerankings = append(rerankings, trace.Reranking{
			Name: string(name), Lambda: lambda, LogProbs: logProbs,
			Read: func(parse int) []trace.Emission { return model.Read(tokens, derivations[parse]) },
		})
	}
	return rerankings, nil
}
