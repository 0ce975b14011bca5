package parsing

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/parallel"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// tuneReranker returns a copy of the parser's model with the reranker's best λ.
// That λ cannot change the lists, so each sentence is parsed once for the whole grid.
func (p *Parser) tuneReranker(ctx context.Context, dev []*trees.Tree, progress func(Progress)) (*Model, error) {
	task, totals := tuneTask+" "+string(p.options.Rerank), make([]parseval.Totals, len(grid))
	for winners, err := range parallel.Map(ctx, parallel.Slice(dev), p.options.Threads, p.scoreWinners) {
		if err != nil {
			return nil, err
		}
		for i, winner := range winners {
			totals[i].Add(winner)
		}
		progress(Progress{Task: task, Done: totals[0].Sentences, Total: len(dev)})
	}
	best := 0
	for i := range totals {
		if totals[i].F1 > totals[best].F1 {
			best = i
		}
	}
	progress(Progress{Task: task, Note: fmt.Sprintf("λ %g: dev F1 %.2f, from %.2f for %s alone",
		grid[best], totals[best].F1, totals[slices.Index(grid, 0)].F1, strings.Join(p.options.Scorers, "+"))})
	reranking := Reranking{Scorers: p.options.Scorers, Reranker: p.options.Rerank, Lambda: grid[best], DevF1: totals[best].F1}
	reranking.Dev = p.model.info.otherDev(new(describe(devRole, dev, nil)))
	return assemble(p.model.info.withReranking(reranking), entries{}, p.model)
}

// scoreWinners scores the parse of a gold tree's words that wins at each λ of the grid.
func (p *Parser) scoreWinners(ctx context.Context, gold *trees.Tree) ([]parseval.Comparison, error) {
	tokens, err := p.tag(ctx, gold.Tokens(), true)
	if err != nil {
		return nil, err
	}
	list, err := p.reranker.candidates(ctx, p.lookup(), tokens)
	if err != nil {
		return nil, err
	}
	winners := make([]parseval.Comparison, len(grid))
	for i, lambda := range grid {
		if winners[i], err = p.model.params.Compare(gold, slices.MinFunc(list, byTotal(lambda)).Tree); err != nil {
			return nil, err
		}
	}
	return winners, nil
}
