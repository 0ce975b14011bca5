package parsing

import (
	"cmp"
	"context"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/beamparser"
	"github.com/beamscope/beamscope/trees"
)

// A Parser is a model with its options settled. It is safe for many goroutines.
type Parser struct {
	model   *Model
	options Options
	engine  contract.Parser
	tuned   bool

	reranker *reranker // may be nil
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
	options, kind, err := m.settle(options)
	if err != nil {
		return nil, err
	}
	if err := m.readScorers(slices.Concat(options.Scorers, []string{string(options.Rerank)})...); err != nil {
		return nil, err
	}
	p := &Parser{model: m.Model, options: options, engine: kind.newEngine(m.Model, options)}
	_, p.tuned = m.info.lambdas(options.Scorers)
	if p.reranker, err = m.newReranker(options); err != nil {
		return nil, err
	}
	return p, nil
}

func newBeamParser(m *Model, o Options) contract.Parser { return beamparser.New(m.beamConfig(o)) }

// beamConfig returns the parts of a parser whose scorers work in the beam search.
func (m *Model) beamConfig(o Options) beamparser.Config {
	config := beamparser.Config{System: m.scorer(o.Scorers[0]).System(), Beam: o.Beam}
	for _, name := range o.Scorers {
		config.Scorers = append(config.Scorers, beamparser.Scorer{Name: name, Model: m.scorer(name), Lambda: 1})
	}
	lambdas, _ := m.info.lambdas(o.Scorers)
	return config.WithLambdas(lambdas)
}

// Options returns the parser's options, with the defaults filled in.
func (p *Parser) Options() Options { return p.options }

// Traits says whether the parser has a beam, reads tags and takes steps.
func (p *Parser) Traits() contract.Traits { return p.engine.Traits() }

// Tuned reports whether the model holds λs for just this set of scorers.
func (p *Parser) Tuned() bool { return p.tuned }

// TreebankTags says which tags a treebank's sentences get: those that the
// options ask for, or else those that the model was trained with.
func (p *Parser) TreebankTags() Tags { return cmp.Or(p.options.Tags, p.model.info.Tags) }

// tag returns tokens with the tags that they are parsed with. A treebank's get TreebankTags.
// Other tokens keep any that they have, unless the options ask for predicted tags.
func (p *Parser) tag(ctx context.Context, tokens []trees.Token, fromTreebank bool) ([]trees.Token, error) {
	if p.keepsTags(fromTreebank) && !slices.ContainsFunc(tokens, func(t trees.Token) bool { return t.Tag == "" }) {
		return tokens, nil
	}
	tags, err := p.model.provider.tag(ctx, p.model.brackets.ToTag(trees.Words(tokens)))
	if err != nil {
		return nil, err
	}
	return p.mergeTags(tokens, tags, fromTreebank), nil
}

func (p *Parser) keepsTags(fromTreebank bool) bool {
	return p.options.Tags != PredictedTags && (!fromTreebank || p.TreebankTags() == GoldTags)
}

// mergeTags returns tokens with the predicted tags, but for those of their own that they keep.
func (p *Parser) mergeTags(tokens []trees.Token, predicted []string, fromTreebank bool) []trees.Token {
	for i, token := range tokens {
		if token.Tag != "" && p.keepsTags(fromTreebank) {
			predicted[i] = token.Tag
		}
	}
	return withTags(tokens, predicted)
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

// Decoder returns the parser at work on tagged tokens, before any reranking. Package contract lists what it may be able to do.
func (p *Parser) Decoder(tokens []trees.Token, settings contract.Settings) (contract.Decoder, error) {
	if err := p.checkSize(tokens, cmp.Or(settings.Beam, p.options.Beam)); err != nil {
		return nil, err
	}
	if err := p.model.provider.checkTags(tokens); err != nil {
		return nil, err
	}
	return p.lookup().Decoder(tokens, settings)
}

// Stepper is Decoder for a caller that needs steps. If the parser takes none, the error is contract.ErrNoSteps.
func (p *Parser) Stepper(tokens []trees.Token, settings contract.Settings) (contract.Stepper, error) {
	decoder, err := p.Decoder(tokens, settings)
	if stepper, ok := decoder.(contract.Stepper); ok || err != nil {
		return stepper, err
	}
	return nil, contract.ErrNoSteps
}

// BestTree returns the best tree under some settings, before any reranking, and records no search.
// The tokens keep the tags that they have, whatever the options, and the tagger fills in the rest.
func (p *Parser) BestTree(ctx context.Context, tokens []trees.Token, settings contract.Settings) (*trees.Tree, error) {
	if slices.ContainsFunc(tokens, func(t trees.Token) bool { return t.Tag == "" }) {
		tags, err := p.model.provider.tag(ctx, p.model.brackets.ToTag(trees.Words(tokens)))
		if err != nil {
			return nil, err
		}
		for i, token := range tokens {
			tags[i] = cmp.Or(token.Tag, tags[i])
		}
		tokens = withTags(tokens, tags)
	}
	decoder, err := p.Decoder(tokens, settings)
	if err != nil {
		return nil, err
	}
	parses, err := decoder.Parses(ctx, 1)
	if err != nil {
		return nil, err
	}
	return parses[0].Tree, nil
}
