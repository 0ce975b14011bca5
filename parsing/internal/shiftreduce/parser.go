// Package shiftreduce puts Ma et al.'s parser together: the transition system,
// the beam, the perceptron and the RNNs. It parses, and shows its work as a trace.Decoder.
package shiftreduce

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/perceptron"
	"github.com/beamscope/beamscope/parsing/internal/rnn"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

const (
	// DefaultBeam is the width that Ma et al. and ZPar use.
	DefaultBeam = 16
	// Perceptron is the name of the feature-rich scorer.
	Perceptron = "perceptron"
)

// A Config says what a Parser is made of.
type Config struct {
	System     *transition.System
	Heads      *heads.Rules
	Perceptron *perceptron.Model // may be nil
	RNNs       []*rnn.Model
	Lambdas    map[string]float64 // by scorer; 1 if absent
	Beam       int
	muted      []int // templates
}

// A Parser is safe for many goroutines.
type Parser struct {
	Config
	searches sync.Pool
}

// New returns a Parser.
func New(config Config) *Parser { return &Parser{Config: config} }

// Parts returns the names of the scorers, whose shares sum to every score.
func (c Config) Parts() []string {
	var names []string
	if c.Perceptron != nil {
		names = append(names, Perceptron)
	}
	for _, model := range c.RNNs {
		names = append(names, string(model.Linearization))
	}
	return names
}

// borrow returns a search to hand back with p.searches.Put.
func (p *Parser) borrow() *beam.Search {
	if search, ok := p.searches.Get().(*beam.Search); ok {
		search.Filter, search.Observer = nil, nil
		return search
	}
	var scorers []beam.Scorer
	if p.Perceptron != nil {
		scorers = append(scorers, p.Perceptron.NewScorer(p.muted...))
	}
	for _, model := range p.RNNs {
		scorers = append(scorers, model.NewScorer())
	}
	search := &beam.Search{System: p.System, Width: p.Beam}
	for i, name := range p.Parts() {
		lambda, ok := p.Lambdas[name]
		if !ok {
			lambda = 1
		}
		search.Scorers = append(search.Scorers, beam.Weighted{Scorer: scorers[i], Name: name, Lambda: float32(lambda)})
	}
	return search
}

// Parse returns up to n parses with distinct trees, best first. The first is
// the same for any n; for the others, the search runs on until all have finished.
func (p *Parser) Parse(ctx context.Context, tokens []trees.Token, n int) ([]trace.Parse, error) {
	return p.parse(ctx, tokens, n, nil)
}

func (p *Parser) parse(ctx context.Context, tokens []trees.Token, n int, filter beam.Filter) ([]trace.Parse, error) {
	search := p.borrow()
	defer p.searches.Put(search)
	search.Filter = filter
	winner, err := search.Run(ctx, tokens)
	if err != nil {
		return nil, err
	}
	parses := []trace.Parse{p.parseOf(winner, tokens)}
	if n <= 1 {
		return parses, nil
	}
	return p.runnersUp(ctx, search, tokens, parses, n)
}

// runnersUp finishes the rest of a search's beam, and appends its other trees.
//
// Scores compare only at equal lengths, so one that finishes after the winner
// gives up what the winner earns by idling meanwhile. The rare one that still
// overtakes is left out, since the search had stopped before it.
func (p *Parser) runnersUp(ctx context.Context, search *beam.Search, tokens []trees.Token, parses []trace.Parse, n int) ([]trace.Parse, error) {
	winner, idle := parses[0], make([]float64, len(search.Scorers))
	search.Score()
	for scorer := range idle {
		idle[scorer] = float64(search.Part(scorer, 0, transition.Idle))
	}
	var others []trace.Parse
	err := search.Continue(ctx, func(items []*beam.Item) bool {
		for _, item := range items {
			late := float64(int(item.Step) - len(winner.Actions))
			if item.Finished && (late == 0 || item.Action == transition.Finish) {
				parse := p.parseOf(item, tokens)
				for scorer, earned := range idle {
					parse.Parts[scorer] -= late * earned
					parse.Score -= late * earned
				}
				others = append(others, parse)
			}
		}
		return beam.AllFinished(items)
	})
	slices.SortStableFunc(others, func(a, b trace.Parse) int { return cmp.Compare(b.Score, a.Score) })
	seen := map[string]bool{winner.Tree.String(): true}
	for _, parse := range others {
		if text := parse.Tree.String(); len(parses) < n && !seen[text] && parse.Score <= winner.Score {
			seen[text] = true
			parses = append(parses, parse)
		}
	}
	return parses, err
}

func (p *Parser) parseOf(item *beam.Item, tokens []trees.Token) trace.Parse {
	return trace.Parse{Tree: p.System.Tree(&item.State, tokens), Actions: p.names(item.Actions()), Score: item.Score, Parts: item.Parts()}
}

func (c Config) names(actions []transition.Action) []string {
	names := make([]string, len(actions))
	for i, action := range actions {
		names[i] = c.System.Names()[action]
	}
	return names
}

func (c Config) actions(names []string) ([]transition.Action, error) {
	actions := make([]transition.Action, len(names))
	for i, name := range names {
		var ok bool
		if actions[i], ok = c.System.Named(name); !ok {
			return nil, fmt.Errorf("no action is called %s; they look like shift, unary-NP, reduce-L-VP and reduce-R-S*", name)
		}
	}
	return actions, nil
}

// with returns the parser that settings make of p.
func (p *Parser) with(settings trace.Settings) (*Parser, error) {
	config := p.Config
	config.Beam = cmp.Or(settings.Beam, p.Beam)
	config.Lambdas = map[string]float64{}
	maps.Copy(config.Lambdas, p.Lambdas)
	for name, lambda := range settings.Lambdas {
		if !slices.Contains(p.Parts(), name) {
			return nil, fmt.Errorf("no scorer is called %s; this parser has %s", name, strings.Join(p.Parts(), ", "))
		}
		config.Lambdas[name] = lambda
	}
	for _, name := range settings.Muted {
		if p.Perceptron == nil || p.Perceptron.Set.Index(name) < 0 {
			return nil, fmt.Errorf("no scorer or template is called %s; `beamscope info --templates` lists the templates", name)
		}
		config.muted = append(config.muted, p.Perceptron.Set.Index(name))
	}
	if config.Beam == p.Beam && len(settings.Lambdas)+len(settings.Muted) == 0 {
		return p, nil // and its pool of searches
	}
	return New(config), nil
}
