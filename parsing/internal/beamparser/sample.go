package beamparser

import (
	"context"
	"math/rand/v2"

	"github.com/beamscope/beamscope/trees"
)

// Sample draws n trees at random, as beam.Search.Sample does, and returns each
// with its share of the draws. A sentence always gets the same draws.
func (p *Parser) Sample(ctx context.Context, tokens []trees.Token, n int, temperature float64) ([]*trees.Tree, []float64, error) {
	search := p.borrow()
	defer p.searches.Put(search)
	if err := search.Start(ctx, tokens); err != nil {
		return nil, nil, err
	}
	draws, err := search.Sample(ctx, n, temperature, rand.New(rand.NewPCG(1, uint64(len(tokens)))))
	drawn, shares := make([]*trees.Tree, len(draws)), make([]float64, len(draws))
	for i, draw := range draws {
		drawn[i], shares[i] = p.System.Tree(&draw.State, tokens), float64(draw.Count)/float64(n)
	}
	return drawn, shares, err
}
