package parsing

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/parallel"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/trees"
)

// A Parsed is one sentence of an input, as it was read, and its parses.
type Parsed struct {
	input.Sentence
	Number  int      // in the input, from 1
	Results []Result // best first; none for an empty line
	// Refused says why the sentence has no parse, and wraps ErrTooLarge if it is past a limit.
	// Its one result then has no actions, and a flat tree: the words under TOP.
	Refused error
}

// ParseAll yields up to n parses of each sentence, in order. It works on all of
// the parser's threads, and holds only the sentences in flight. An error is the
// last thing yielded. Warn, unless it is nil, is told between two yields if the
// input's tags or labels do not suit the model.
//
// If all the scorers are networks, sentences that are waiting are parsed in
// batches, with the same results. None is ever held back to fill a batch.
func (p *Parser) ParseAll(ctx context.Context, sentences iter.Seq2[input.Sentence, error], n int, warn func(string)) iter.Seq2[Parsed, error] {
	if warn == nil {
		warn = func(string) {}
	}
	parse := func(ctx context.Context, group []input.Sentence) ([]answer, error) {
		return p.parseGroup(ctx, group, n)
	}
	return func(yield func(Parsed, error) bool) {
		number, check := 0, mismatchCheck{parser: p, warn: warn}
		for answers, err := range parallel.Map(ctx, parallel.Batches(sentences, p.groupSize(n)), p.options.Threads, parse) {
			if err != nil {
				answers = []answer{{err: err}}
			}
			for _, a := range answers {
				if a.err != nil {
					yield(Parsed{}, a.err)
					return
				}
				number++
				a.Number = number
				check.add(a.Parsed)
				if !yield(a.Parsed, nil) {
					return
				}
			}
		}
		check.judgeTreebank()
	}
}

func (p *Parser) parseSentence(ctx context.Context, s input.Sentence, n int) (parsed Parsed, err error) {
	parsed.Sentence = s
	if len(s.Tokens) == 0 {
		return parsed, nil
	}
	if s.Cut != nil {
		err = fmt.Errorf("%w: %w", ErrTooLarge, s.Cut)
	} else {
		parsed.Results, err = p.NBest(ctx, p.givenTokens(s), n)
	}
	if !errors.Is(err, contract.ErrNoParse) {
		return parsed, err
	}
	// A refusal comes at once, so the largest sentences are not even tagged.
	const mostTagged = 20_000
	tokens := s.Tokens
	if parsed.Refused = err; len(tokens) <= mostTagged {
		if tokens, err = p.TagSentence(ctx, s); err != nil {
			return parsed, err
		}
	}
	parsed.Results = []Result{{Tree: trees.Flat(tokens)}}
	return parsed, nil
}

// TagSentence returns a sentence's tokens with the tags that ParseAll gives them. A treebank's get
// TreebankTags. Other tokens keep any that they have, unless the options ask for predicted tags.
// A CoNLL-U tag is kept only if the model knows it, since those files come with any tag set.
func (p *Parser) TagSentence(ctx context.Context, s input.Sentence) ([]trees.Token, error) {
	return p.tag(ctx, p.givenTokens(s), false)
}

// givenTokens returns a sentence's tokens, less the tags that the tagger is to replace.
func (p *Parser) givenTokens(s input.Sentence) []trees.Token {
	tokens := slices.Clone(s.Tokens)
	for i, token := range tokens {
		if p.retags(s) || s.Format == input.CoNLLU && !p.model.KnowsTag(token.Tag) {
			tokens[i].Tag = ""
		}
	}
	return tokens
}

// retags reports whether all of a sentence's own tags are set aside.
func (p *Parser) retags(s input.Sentence) bool {
	return p.options.Tags == PredictedTags || s.Gold != nil && p.TreebankTags() == PredictedTags
}
