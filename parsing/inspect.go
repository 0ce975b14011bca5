package parsing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/beamparser"
	"github.com/beamscope/beamscope/parsing/internal/modelfile"
	"github.com/beamscope/beamscope/parsing/internal/perceptron"
	"github.com/beamscope/beamscope/trees"
)

// Traits says whether the parser has a beam, reads tags and takes steps.
func (p *Parser) Traits() contract.Traits { return p.engine.Traits() }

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
	tokens, err := p.fillTags(ctx, tokens, true)
	if err != nil {
		return nil, err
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

// Score returns what the parser would give a tree: the score of the oracle's
// derivation, with no idles after it. The words keep the tree's own tags, unless
// the options ask for predicted ones.
//
// If the parser has no way to build the tree, the error is an *UnbuildableError.
func (p *Parser) Score(ctx context.Context, tree *trees.Tree) (Result, error) {
	if !p.Traits().Steps {
		return Result{}, contract.ErrNoSteps
	}
	tokens := tree.Tokens()
	if err := p.checkSize(tokens, 1); err != nil {
		return Result{}, &UnbuildableError{err}
	}
	tokens, err := p.tag(ctx, tokens, false)
	if err != nil {
		return Result{}, err
	}
	decoder, err := p.Stepper(tokens, contract.Settings{Beam: 1})
	if err != nil {
		return Result{}, err
	}
	actions, err := decoder.Oracle(tree)
	if err != nil {
		return Result{}, &UnbuildableError{err}
	}
	steps, err := decoder.Replay(ctx, actions)
	if errors.Is(err, contract.ErrBarred) {
		return Result{}, &UnbuildableError{err}
	}
	if err != nil {
		return Result{}, err
	}
	parse := contract.Parse{Tree: steps.Tree(), Actions: actions, Parts: make([]float64, len(p.engine.Parts()))}
	for _, move := range steps.Moves() {
		parse.Score += move.Adds
		for part, adds := range move.Parts {
			parse.Parts[part] += adds
		}
	}
	if p.reranker == nil {
		return p.resultOf(parse), nil
	}
	read, err := p.reranker.Read(ctx, p.lookup().known(tokens), []contract.Parse{parse})
	if err != nil {
		return Result{}, err
	}
	return p.rerankedResult(read[0]), nil
}

// An UnbuildableError says why a parser has no derivation for a tree.
type UnbuildableError struct{ cause error }

func (e *UnbuildableError) Error() string { return e.cause.Error() }

func (e *UnbuildableError) Unwrap() error { return e.cause }

// Rerankings says what td and bo1 make of an n-best list, if the model has them and they did not score in its search.
func (p *Parser) Rerankings(ctx context.Context, parses []contract.Parse) ([]contract.Reranking, error) {
	tokens := parses[0].Tree.Tokens()
	var rerankings []contract.Reranking
	for _, kind := range slices.Backward(modelfile.Scorers) { // td, which does nothing else, comes first
		if !p.model.file.Has(kind.Name) || !kind.Reranks || System(p.model.file.ParserOf(kind.Name)) != p.options.Parser || slices.Contains(p.options.Scorers, kind.Name) {
			continue
		}
		reranker, err := p.model.file.Reranker(kind.Name, p.options.Scorers)
		if err != nil {
			return nil, err
		}
		reranking, err := reranker.Show(ctx, tokens, parses)
		if err != nil {
			return nil, err
		}
		reranking.Name = kind.Name
		rerankings = append(rerankings, reranking)
	}
	return rerankings, nil
}

// Evidence finds where a perceptron feature fires on the gold derivations of
// trees, which must have the tags to parse with.
func (p *Parser) Evidence(ctx context.Context, bank []*trees.Tree, template, value string) ([]contract.Firing, error) {
	model, ok := p.model.file.Scorer(modelfile.Perceptron).(*perceptron.Model)
	if !ok || !slices.Contains(p.options.Scorers, modelfile.Perceptron) {
		return nil, errors.New("only the perceptron's features have evidence to show")
	}
	return model.Evidence(ctx, bank, template, value)
}

// WithLambda returns the same parser, but for the λ of one of its scorers.
func (p *Parser) WithLambda(scorer string, lambda float64) (*Parser, error) {
	const largest = 1e6 // so that no score overflows
	engine, ok := p.engine.(*beamparser.Parser)
	switch scorers := p.options.Scorers; {
	case !slices.Contains(scorers, scorer):
		return nil, fmt.Errorf("no scorer is called %q; this parser has %s", scorer, strings.Join(scorers, ", "))
	case !ok || len(scorers) == 1:
		return nil, fmt.Errorf("%s is this parser's only scorer, so its λ changes nothing", scorer)
	case lambda < 0 || lambda > largest || math.IsNaN(lambda):
		return nil, fmt.Errorf("a λ must be from 0 to %.0f", largest)
	}
	changed := *p
	changed.engine = beamparser.New(engine.WithLambdas(map[string]float64{scorer: lambda}))
	return &changed, nil
}

// LogProb returns the log-probability that the model's SSN gives to a tree
// together with its words and tags. Any tree has one, whichever parser made it.
func (m *Model) LogProb(tree *trees.Tree) (float64, error) {
	if !m.file.Has(modelfile.SSN) {
		return 0, modelfile.CheckScorers(modelfile.LeftCorner, nil)
	}
	if err := m.file.ReadScorers(modelfile.SSN); err != nil {
		return 0, err
	}
	network, _ := m.file.SSN() // it has been read
	return network.Score(tree)
}
