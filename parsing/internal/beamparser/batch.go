package beamparser

import (
	"context"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/trees"
)

// A batch has enough rows to keep the multipliers busy, and few enough words to stay in the cache.
const (
	batchRows  = 48
	batchWords = 1000
)

// BatchSize returns how many sentences are best parsed side by side. It is 1 unless every scorer can do that.
func (p *Parser) BatchSize() int {
	for _, scorer := range p.Scorers {
		if model, ok := scorer.Model.(beam.Batchable); !ok || !model.CanBatch() {
			return 1
		}
	}
	return max(1, batchRows/p.Beam)
}

// ParseBatch returns the parse that Parse finds for each sentence. BatchSize must be over 1.
// Sentences of like length go together, since a batch lasts as long as its longest.
func (p *Parser) ParseBatch(ctx context.Context, sentences [][]trees.Token) ([]contract.Parse, error) {
	search := p.borrow()
	defer p.searches.Put(search)
	waiting := make([]int, len(sentences))
	for i := range waiting {
		waiting[i] = i
	}
	slices.SortFunc(waiting, func(a, b int) int { return len(sentences[b]) - len(sentences[a]) })
	parses := make([]contract.Parse, len(sentences))
	for size := p.BatchSize(); len(waiting) > 0; {
		var batch [][]trees.Token
		for words := 0; len(batch) < min(size, len(waiting)) && words < batchWords; {
			tokens := sentences[waiting[len(batch)]]
			batch, words = append(batch, tokens), words+len(tokens)
		}
		winners, err := search.RunBatch(ctx, batch)
		if err != nil {
			return nil, err
		}
		for i, winner := range winners {
			parses[waiting[i]] = parseOf(p.System, winner, batch[i])
		}
		waiting = waiting[len(batch):]
	}
	return parses, nil
}
