package parsing

import (
	"context"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/trees"
)

// A batchEngine may be faster on many sentences at once than on each in turn.
type batchEngine interface {
	BatchSize() int
	ParseBatch(ctx context.Context, sentences [][]trees.Token) ([]contract.Parse, error)
}

// groupSize returns how many sentences a thread takes at a time, when each needs n parses.
func (p *Parser) groupSize(n int) int {
	const batchesInAGroup = 6 // so that the engine finds sentences of like length
	onlyWinners := n <= 1 && p.reranker == nil && !p.options.Confidence
	if engine, ok := p.engine.(batchEngine); ok && onlyWinners && engine.BatchSize() > 1 {
		return batchesInAGroup * engine.BatchSize()
	}
	return 1
}

// An answer is a sentence's parses, or the error that ends the stream there.
type answer struct {
	Parsed
	err error
}

// parseGroup answers each of some sentences as parseSentence would.
func (p *Parser) parseGroup(ctx context.Context, group []input.Sentence, n int) ([]answer, error) {
	answers := make([]answer, len(group))
	var batch [][]trees.Token
	var places []int
	for i, s := range group {
		if len(group) == 1 || s.Cut != nil || p.checkSize(s.Tokens, p.options.Beam) != nil {
			answers[i].Parsed, answers[i].err = p.parseSentence(ctx, s, n)
			continue
		}
		// All the tagging comes first, so that the tagger's weights and the network's take turns in the cache.
		tokens, err := p.tag(ctx, p.givenTokens(s), false)
		if err != nil {
			return nil, err
		}
		batch, places = append(batch, tokens), append(places, i)
	}
	if len(batch) == 0 {
		return answers, nil
	}
	lookup, known := p.lookup(), make([][]trees.Token, len(batch))
	for i, tokens := range batch {
		known[i] = lookup.known(tokens)
	}
	parses, err := p.engine.(batchEngine).ParseBatch(ctx, known)
	for i, parse := range parses {
		parse.Tree = withWords(parse.Tree, known[i], batch[i])
		answers[places[i]].Parsed = Parsed{Sentence: group[places[i]], Results: []Result{p.resultOf(parse)}}
	}
	return answers, err
}
