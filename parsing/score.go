package parsing

import (
	"context"
	"errors"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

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
	read, err := p.reranker.read(ctx, p.lookup().known(tokens), []contract.Parse{parse})
	if err != nil {
		return Result{}, err
	}
	return p.rerankedResult(read[0]), nil
}

// An UnbuildableError says why a parser has no derivation for a tree.
type UnbuildableError struct{ cause error }

func (e *UnbuildableError) Error() string { return e.cause.Error() }
func (e *UnbuildableError) Unwrap() error { return e.cause }
