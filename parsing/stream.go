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
// A pretrained encoder, and scorers that are all networks, take the sentences that are
// waiting in batches, with the same results. None is ever held back to fill a batch.
func (p *Parser) ParseAll(ctx context.Context, sentences iter.Seq2[input.Sentence, error], n int, warn func(string)) iter.Seq2[Parsed, error] {
	if warn == nil {
		warn = func(string) {}
	}
	parse := func(ctx context.Context, group []input.Sentence) ([]answer, error) {
		return p.parseGroup(ctx, group, n)
	}
	return func(yield func(Parsed, error) bool) {
		number, watch := 0, mismatchCheck{parser: p, warn: warn}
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
				watch.add(a.Parsed)
				if !yield(a.Parsed, nil) {
					return
				}
			}
		}
		watch.judgeTreebank()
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

// A batchEngine may be faster on many sentences at once than on each in turn.
type batchEngine interface {
	BatchSize() int
	ParseBatch(ctx context.Context, sentences [][]trees.Token) ([]contract.Parse, error)
}

// batchSize returns how many sentences the engine searches at once, when each needs n parses.
func (p *Parser) batchSize(n int) int {
	if engine, ok := p.engine.(batchEngine); ok && n <= 1 && p.reranker == nil && !p.options.Confidence {
		return engine.BatchSize()
	}
	return 1
}

// groupSize returns how many sentences a thread takes at a time.
func (p *Parser) groupSize(n int) int {
	const batchesInAGroup = 6 // so that the engine finds sentences of like length
	const encodedTogether = 16
	switch size := p.batchSize(n); {
	case size > 1:
		return batchesInAGroup * size
	case p.model.file.Frozen() != nil:
		return encodedTogether
	}
	return 1
}

// encodeTogether has a model with a pretrained encoder read a whole group: first for its tagger, and then for its parser.
func (p *Parser) encodeTogether(ctx context.Context, group []input.Sentence) error {
	file := p.model.file
	if file.Frozen() == nil || len(group) == 1 {
		return nil
	}
	var sentences [][]trees.Token
	for _, s := range group {
		if len(s.Tokens) > 0 && s.Cut == nil && p.checkSize(s.Tokens, p.options.Beam) == nil {
			sentences = append(sentences, p.givenTokens(s))
		}
	}
	// One thread's sentences must not push out another's before they are used.
	file.Shared().Reserve(p.options.Threads * len(slices.Concat(sentences...)))
	sentences, err := p.fillAllTags(ctx, sentences, true)
	if err != nil {
		return err
	}
	for i, tokens := range sentences {
		sentences[i] = p.lookup().known(tokens)
	}
	_, err = file.Shared().EncodeAll(ctx, sentences)
	return err
}

// An answer is a sentence's parses, or the error that ends the stream there.
type answer struct {
	Parsed
	err error
}

// parseGroup answers each of some sentences as parseSentence would.
func (p *Parser) parseGroup(ctx context.Context, group []input.Sentence, n int) ([]answer, error) {
	if err := p.encodeTogether(ctx, group); err != nil {
		return nil, err
	}
	answers := make([]answer, len(group))
	var batch [][]trees.Token
	var places []int
	for i, s := range group {
		if len(group) == 1 || p.batchSize(n) == 1 || s.Cut != nil || p.checkSize(s.Tokens, p.options.Beam) != nil {
			answers[i].Parsed, answers[i].err = p.parseSentence(ctx, s, n)
			continue
		}
		batch, places = append(batch, p.givenTokens(s)), append(places, i)
	}
	if len(batch) == 0 {
		return answers, nil
	}
	batch, err := p.fillAllTags(ctx, batch, true)
	if err != nil {
		return nil, err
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

// treesToJudge is how many trees show whether a treebank suits a model.
const treesToJudge = 50

// A mismatchCheck watches an input for tags and labels that the model does not know.
type mismatchCheck struct {
	parser    *Parser
	warn      func(string)
	warnedTag bool
	sample    []*trees.Tree // the first gold trees
	judged    bool
}

func (c *mismatchCheck) add(s Parsed) {
	if !c.warnedTag {
		c.checkTags(s)
	}
	if s.Gold != nil && !c.judged {
		if c.sample = append(c.sample, s.Gold); len(c.sample) == treesToJudge {
			c.judgeTreebank()
		}
	}
}

func (c *mismatchCheck) checkTags(s Parsed) {
	p := c.parser
	if p.retags(s.Sentence) {
		return
	}
	at := slices.IndexFunc(s.Tokens, func(t trees.Token) bool { return t.Tag != "" && !p.model.KnowsTag(t.Tag) })
	if at < 0 {
		return
	}
	outcome := "such tags are kept, and --tags predicted replaces them"
	if s.Format == input.CoNLLU {
		outcome = "such words get the tagger's tags"
	}
	c.warnedTag = true
	c.warn(fmt.Sprintf("sentence %d: the model does not know the tag %.40q; %s", s.Number, s.Tokens[at].Tag, outcome))
}

func (c *mismatchCheck) judgeTreebank() {
	if warning := c.parser.model.Mismatch(c.sample); warning != "" {
		c.warn(warning)
	}
	c.sample, c.judged = nil, true
}
