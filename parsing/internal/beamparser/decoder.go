package beamparser

import (
	"context"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/stepping"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// A decoder is a parser at work on one sentence.
type decoder struct {
	transition.Sentence
	parser      *Parser
	constraints constraints
}

var _ interface {
	contract.Scorer
	contract.Constrainer
	contract.Stepper
	contract.Networked
} = (*decoder)(nil)

// Traits implements contract.Parser.
func (p *Parser) Traits() contract.Traits {
	return contract.Traits{Beam: true, ReadsTags: true, Steps: true}
}

// Decoder returns the parser, changed by settings, at work on one sentence.
func (p *Parser) Decoder(tokens []trees.Token, settings contract.Settings) (contract.Decoder, error) {
	parser, err := p.with(settings)
	if err != nil {
		return nil, err
	}
	constraints, err := newConstraints(p.System, settings)
	if err != nil {
		return nil, err
	}
	constraints.bars = p.Bars
	return &decoder{transition.Sentence{System: p.System, Tokens: tokens}, parser, constraints}, nil
}

func (d *decoder) Profile() contract.Profile {
	inventory := d.System.Actions()
	profile := contract.Profile{
		Parts: d.parser.Parts(), Round: "step", Features: "Features", Linearizations: "Linearizations",
		Legend: inventory.Legend(), Actions: inventory.Names(), Constrained: true, Opaque: d.parser.Opaque, Unit: d.unit(),
	}
	for _, scorer := range d.parser.Scorers {
		if _, ok := scorer.Model.(beam.Featured); ok {
			profile.Featured = scorer.Name
		}
	}
	return profile
}

func (d *decoder) Search(ctx context.Context) (*contract.Search, error) {
	search := d.parser.borrow()
	defer d.parser.searches.Put(search)
	recorder := &recorder{Record: stepping.NewRecord(len(search.Scorers)), search: search}
	search.Filter, search.Observer = d.constraints.filter(), recorder.observe
	if _, err := search.Run(ctx, d.Tokens); err != nil {
		return nil, d.constraints.explain(err, len(d.Tokens))
	}
	return &recorder.Search, nil
}

func (d *decoder) Parses(ctx context.Context, n int) ([]contract.Parse, error) {
	search := d.parser.borrow()
	defer d.parser.searches.Put(search)
	search.Filter = d.constraints.filter()
	parses, err := parse(ctx, search, d.Tokens, n)
	return parses, d.constraints.explain(err, len(d.Tokens))
}

func (d *decoder) Scores(ctx context.Context, parses ...contract.Parse) ([]float64, error) {
	return contract.ScoresByDerivation(ctx, d, parses)
}

func (d *decoder) Pad(actions []string, length int) []string {
	idle := d.System.Actions().Names()[transition.Idle]
	for len(actions) > length && actions[len(actions)-1] == idle {
		actions = actions[:len(actions)-1]
	}
	return slices.Concat(actions, slices.Repeat([]string{idle}, max(0, length-len(actions))))
}
