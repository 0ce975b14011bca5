// Package beamparser puts a parser together from a transition system, some
// scorers and the beam search. It is a contract.Parser with every ability.
package beamparser

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// DefaultBeam is the width that Ma et al. and ZPar use.
const DefaultBeam = 16

// A Config says what a Parser is made of.
type Config struct {
	System  transition.System
	Scorers []Scorer
	Beam    int
	Bars    bool   // some scorer is a beam.Barrer
	Opaque  string // see contract.Profile
}

// A Scorer is a model with its name and its weight in the sum.
type Scorer struct {
	Name   string
	Model  beam.Model
	Lambda float64
}

// Parts returns the names of the scorers, whose shares sum to every score.
func (c Config) Parts() []string {
	names := make([]string, len(c.Scorers))
	for i, scorer := range c.Scorers {
		names[i] = scorer.Name
	}
	return names
}

// WithLambdas returns c with other λs for some of its scorers.
func (c Config) WithLambdas(lambdas map[string]float64) Config {
	c.Scorers = slices.Clone(c.Scorers)
	for i, scorer := range c.Scorers {
		if lambda, ok := lambdas[scorer.Name]; ok {
			c.Scorers[i].Lambda = lambda
		}
	}
	return c
}

// A Parser is safe for many goroutines.
type Parser struct {
	Config
	searches sync.Pool
	alone    sync.Map // a *Parser with just some of the scorers, by their names
}

// New returns a Parser.
func New(config Config) *Parser { return &Parser{Config: config} }

// borrow returns a search to hand back with p.searches.Put.
func (p *Parser) borrow() *beam.Search {
	if search, ok := p.searches.Get().(*beam.Search); ok {
		search.Width, search.Filter, search.Observer = p.Beam, nil, nil
		return search
	}
	search := &beam.Search{System: p.System, Width: p.Beam}
	for _, s := range p.Scorers {
		weighted := beam.Weighted{Scorer: s.Model.NewScorer(), Name: s.Name, Lambda: float32(s.Lambda)}
		search.Scorers = append(search.Scorers, weighted)
	}
	return search
}

// Parse returns up to n parses with distinct trees, best first. The first is
// the same for any n; for the others, the search runs on until all have finished.
func (p *Parser) Parse(ctx context.Context, tokens []trees.Token, n int) ([]contract.Parse, error) {
	search := p.borrow()
	defer p.searches.Put(search)
	return parse(ctx, search, tokens, n)
}

// with returns the parser that settings make of p.
func (p *Parser) with(settings contract.Settings) (*Parser, error) {
	for name := range settings.Lambdas {
		if !slices.Contains(p.Parts(), name) {
			return nil, fmt.Errorf("no scorer is called %s; this parser has %s", name, strings.Join(p.Parts(), ", "))
		}
	}
	config := p.WithLambdas(settings.Lambdas)
	config.Beam = cmp.Or(settings.Beam, p.Beam)
	for _, template := range settings.Muted {
		if !mute(config.Scorers, template) {
			return nil, fmt.Errorf("no scorer or template is called %s; `beamscope info --templates` lists the templates", template)
		}
	}
	if config.Beam == p.Beam && len(settings.Lambdas)+len(settings.Muted) == 0 {
		return p, nil // and its pool of searches
	}
	return New(config), nil
}

// mute takes a template out of the scorer that has it, and reports whether one does.
func mute(scorers []Scorer, template string) bool {
	for i, scorer := range scorers {
		if featured, ok := scorer.Model.(beam.Featured); ok {
			if muted, found := featured.Without(template); found {
				scorers[i].Model = muted
				return true
			}
		}
	}
	return false
}
