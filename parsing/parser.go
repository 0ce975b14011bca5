package parsing

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/leftcorner"
	"github.com/beamscope/beamscope/parsing/internal/rnn"
	"github.com/beamscope/beamscope/parsing/internal/tagger"
	"github.com/beamscope/beamscope/parsing/internal/tokenizer"
	"github.com/beamscope/beamscope/trees"
)

// A Parser is a model with its options settled. It is safe for many goroutines.
type Parser struct {
	model   *Model
	options Options
	engine  contract.Parser
	tuned   bool

	reranker *rnn.Reranker // may be nil
}

// A Result is one parse of a sentence.
type Result struct {
	Tree    *trees.Tree
	Actions []string
	Score   float64
	// Scores splits Score by scorer, the reranker among them, each already multiplied
	// by its λ. For the left-corner parser it splits it into type, label, tag and word.
	// It is nil, as are the Actions, for a parser that gives only trees.
	Scores map[string]float64
	// Surprisal has each word's surprisal in bits, given the words before it, and Unknown marks
	// those that training never had. They need the left-corner parser, and Options.Surprisal.
	Surprisal []float64
	Unknown   []bool
	// Brackets is nil unless Options.Confidence is set. See Parser.Confidence.
	Brackets []Bracket
}

// Parser returns the parser that options describe.
func (m *Model) Parser(options Options) (*Parser, error) { return m.provider.parser(options) }

func (m ownFile) parser(options Options) (*Parser, error) {
	options, err := m.settle(options)
	if err != nil {
		return nil, err
	}
	if err := m.file.ReadScorers(slices.Concat(options.Scorers, []string{string(options.Rerank)})...); err != nil {
		return nil, err
	}
	p := &Parser{model: m.Model, options: options, engine: m.file.Engine(options.Scorers, options.Beam)}
	_, p.tuned = m.file.Lambdas(options.Scorers)
	if p.reranker, err = m.newReranker(options); err != nil {
		return nil, err
	}
	return p, nil
}

// Options returns the parser's options, with the defaults filled in.
func (p *Parser) Options() Options { return p.options }

// Tuned reports whether the model holds λs for just this set of scorers.
func (p *Parser) Tuned() bool { return p.tuned }

// TreebankTags says which tags a treebank's sentences get: those that the
// options ask for, or else those that the model was trained with.
func (p *Parser) TreebankTags() Tags { return cmp.Or(p.options.Tags, Tags(p.model.file.Info.Tags)) }

// tag returns tokens with the tags that they are parsed with. A treebank's get TreebankTags.
// Other tokens keep any that they have, unless the options ask for predicted tags.
func (p *Parser) tag(ctx context.Context, tokens []trees.Token, fromTreebank bool) ([]trees.Token, error) {
	return p.fillTags(ctx, tokens, p.options.Tags != PredictedTags && (!fromTreebank || p.TreebankTags() == GoldTags))
}

// fillTags returns tokens with the tagger's tags, but for their own if they are to keep those.
func (p *Parser) fillTags(ctx context.Context, tokens []trees.Token, keep bool) ([]trees.Token, error) {
	filled, err := p.fillAllTags(ctx, [][]trees.Token{tokens}, keep)
	if err != nil {
		return nil, err
	}
	return filled[0], nil
}

// fillAllTags is fillTags for several sentences, which the tagger takes at once.
func (p *Parser) fillAllTags(ctx context.Context, sentences [][]trees.Token, keep bool) ([][]trees.Token, error) {
	var words [][]string
	var places []int
	for i, tokens := range sentences {
		if !keep || slices.ContainsFunc(tokens, func(t trees.Token) bool { return t.Tag == "" }) {
			words, places = append(words, trees.Words(tokens)), append(places, i)
		}
	}
	predicted, err := p.model.tag(ctx, words)
	if err != nil {
		return nil, err
	}
	sentences = slices.Clone(sentences)
	for n, place := range places {
		filled := tagger.Tokens(words[n], predicted[n])
		for i, token := range sentences[place] {
			if keep && token.Tag != "" {
				filled[i] = token
			}
		}
		sentences[place] = filled
	}
	return sentences, nil
}

// Parse returns the best parse of a sentence, which it tags if need be.
func (p *Parser) Parse(ctx context.Context, tokens []trees.Token) (Result, error) {
	results, err := p.NBest(ctx, tokens, 1)
	if err != nil {
		return Result{}, err
	}
	return results[0], nil
}

// NBest returns from 1 to n parses with distinct trees, best first. They come
// from the end of the search, so there are seldom more than the beam's width.
// Each falls short of the first's Score by its margin at equal length.
// With a reranker there are at most 16, in its order.
func (p *Parser) NBest(ctx context.Context, tokens []trees.Token, n int) ([]Result, error) {
	if err := p.checkSize(tokens, p.options.Beam); err != nil {
		return nil, err
	}
	tokens, err := p.tag(ctx, tokens, false)
	if err != nil {
		return nil, err
	}
	results, err := p.nbestOfTagged(ctx, tokens, n)
	if err == nil && p.options.Surprisal {
		err = p.addSurprisal(ctx, tokens, results)
	}
	if err == nil && p.options.Confidence {
		err = p.addBrackets(ctx, results)
	}
	if err != nil {
		return nil, err
	}
	return results, nil
}

func (p *Parser) nbestOfTagged(ctx context.Context, tokens []trees.Token, n int) ([]Result, error) {
	if p.reranker != nil {
		return p.rerank(ctx, tokens, n)
	}
	if err := p.model.provider.checkTags(tokens); err != nil {
		return nil, err
	}
	parses, err := p.lookup().Parse(ctx, tokens, n)
	if err != nil {
		return nil, err
	}
	results := make([]Result, len(parses))
	for i, parse := range parses {
		results[i] = p.resultOf(parse)
	}
	return results, nil
}

func (p *Parser) resultOf(parse contract.Parse) Result {
	result := Result{Tree: parse.Tree, Actions: parse.Actions, Score: parse.Score}
	if len(parse.Parts) > 0 {
		result.Scores = map[string]float64{}
	}
	for part, name := range p.engine.Parts() {
		result.Scores[name] = parse.Parts[part]
	}
	return result
}

// A bracketLookup is an engine that is given square and curly brackets as its
// treebank spells them, so that it knows "[" if it was trained on -LSB-.
type bracketLookup struct {
	engine   contract.Parser
	brackets tokenizer.Brackets
}

// lookup returns the parser's engine, for words as the user gave them.
func (p *Parser) lookup() bracketLookup { return bracketLookup{p.engine, p.model.file.Brackets} }

func (l bracketLookup) known(tokens []trees.Token) []trees.Token {
	known := slices.Clone(tokens)
	for i, token := range tokens {
		known[i].Word = l.brackets.Known(token.Word)
	}
	return known
}

// Parse gives its trees the words as they came, so that they can be scored against their source.
func (l bracketLookup) Parse(ctx context.Context, tokens []trees.Token, n int) ([]contract.Parse, error) {
	known := l.known(tokens)
	parses, err := l.engine.Parse(ctx, known, n)
	for i, parse := range parses {
		parses[i].Tree = withWords(parse.Tree, known, tokens)
	}
	return parses, err
}

func (l bracketLookup) Decoder(tokens []trees.Token, settings contract.Settings) (contract.Decoder, error) {
	return l.engine.Decoder(l.known(tokens), settings)
}

// withWords returns a tree over the known tokens with the given ones' words, and its own tags.
func withWords(tree *trees.Tree, known, given []trees.Token) *trees.Tree {
	if slices.Equal(known, given) {
		return tree
	}
	own := tree.Tokens()
	for i := range own {
		own[i].Word = given[i].Word
	}
	return tree.WithTokens(own)
}

// newReranker returns nil if settled options ask for none. Its λ holds for one set of scorers.
func (m *Model) newReranker(o Options) (*rnn.Reranker, error) {
	if o.Rerank == "" {
		return nil, nil
	}
	if parser := m.file.ParserOf(string(o.Rerank)); string(o.Parser) != parser {
		return nil, fmt.Errorf("only the %s parser's trees can be reranked", parser)
	}
	return m.file.Reranker(string(o.Rerank), o.Scorers)
}

// candidates returns the list to rerank, in the engine's order.
func (p *Parser) candidates(ctx context.Context, tokens []trees.Token) ([]rnn.Candidate, error) {
	const length = 16 // Ma et al., §5.2
	parses, err := p.lookup().Parse(ctx, tokens, length)
	if err != nil {
		return nil, err
	}
	return p.reranker.Read(ctx, p.lookup().known(tokens), parses)
}

// RerankerTuned reports whether the model holds a λ for the reranker after just
// this set of scorers. It is true of a parser that does not rerank.
func (p *Parser) RerankerTuned() bool { return p.reranker == nil || p.reranker.Tuned }

// rerank is NBest for a parser with a reranker. Equal totals keep the engine's order.
func (p *Parser) rerank(ctx context.Context, tokens []trees.Token, n int) ([]Result, error) {
	list, err := p.candidates(ctx, tokens)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(list, rnn.ByTotal(p.reranker.Lambda))
	results := make([]Result, min(max(n, 1), len(list)))
	for i := range results {
		results[i] = p.rerankedResult(list[i])
	}
	return results, nil
}

func (p *Parser) rerankedResult(c rnn.Candidate) Result {
	result, lambda := p.resultOf(c.Parse), p.reranker.Lambda
	result.Score = c.Total(lambda)
	result.Scores[string(p.options.Rerank)] += lambda * c.LogProb // bo1 may have a share from the beam too
	return result
}

// addSurprisal does nothing unless the parser predicts its words.
func (p *Parser) addSurprisal(ctx context.Context, tokens []trees.Token, results []Result) error {
	engine, ok := p.engine.(*leftcorner.Parser)
	if !ok {
		return nil
	}
	bits, unknown, err := engine.Surprisal(ctx, p.lookup().known(tokens))
	for i := range results {
		results[i].Surprisal, results[i].Unknown = bits, unknown
	}
	return err
}
