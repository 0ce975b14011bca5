package beamparser

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/beam"
)

// Totals scores some derivations, and keeps nothing of their steps.
func (d *decoder) Totals(ctx context.Context, derivations [][]string) ([]float64, error) {
	return d.totals(ctx, d.parser, nil, derivations)
}

func (d *decoder) MaskedTotals(ctx context.Context, mask *contract.Mask, derivations [][]string) ([]float64, error) {
	var names []string
	for _, network := range d.Networks() {
		if network.Masks {
			names = append(names, network.Name)
		}
	}
	return d.totals(ctx, d.parser.only(names...), mask, derivations)
}

func (d *decoder) totals(ctx context.Context, p *Parser, mask *contract.Mask, derivations [][]string) ([]float64, error) {
	_, actions, err := d.followAll(derivations)
	if err != nil {
		return nil, err
	}
	search := p.borrow()
	defer p.searches.Put(search)
	if err := search.StartMasked(ctx, d.Tokens, mask); err != nil {
		return nil, err
	}
	totals := make([]float64, len(derivations))
	return totals, search.Follow(ctx, actions, func(i int, item *beam.Item) error {
		totals[i] = item.Score
		return nil
	})
}

func (d *decoder) Vectors(ctx context.Context, network string, names []string) ([][]float32, error) {
	_, actions, err := d.followAll([][]string{names})
	if err != nil {
		return nil, err
	}
	p := d.parser.only(network)
	search := p.borrow()
	defer p.searches.Put(search)
	if err := search.Start(ctx, d.Tokens); err != nil {
		return nil, err
	}
	var vectors [][]float32
	err = search.Follow(ctx, actions, func(_ int, item *beam.Item) error {
		if len(vectors) == len(names) {
			return nil
		}
		vector, err := search.Scorers[0].Scorer.(beam.Embedder).Vector(ctx, item.Rank)
		vectors = append(vectors, vector)
		return err
	})
	return vectors, err
}

// Networks lists the scorers that have a say, and can hide a word or give a state's vector.
func (d *decoder) Networks() []contract.Network {
	search := d.parser.borrow()
	defer d.parser.searches.Put(search)
	var networks []contract.Network
	for _, scorer := range search.Scorers {
		network := contract.Network{Name: scorer.Name}
		_, network.Masks = scorer.Scorer.(beam.Masker)
		_, network.Embeds = scorer.Scorer.(beam.Embedder)
		if scorer.Lambda != 0 && (network.Masks || network.Embeds) {
			networks = append(networks, network)
		}
	}
	return networks
}

// weightsPerNat is about the λ that tuning gives a network beside a perceptron, and so the rate between their scores.
const weightsPerNat = 8

// unit counts each scorer as one more opinion on the same odds.
func (d *decoder) unit() (unit float64) {
	for _, scorer := range d.parser.Scorers {
		if _, featured := scorer.Model.(beam.Featured); featured {
			unit += weightsPerNat * math.Abs(scorer.Lambda)
		} else {
			unit += math.Abs(scorer.Lambda)
		}
	}
	return unit
}

// only returns the parser that has just some of p's scorers.
func (p *Parser) only(names ...string) *Parser {
	config := p.Config
	config.Scorers = slices.DeleteFunc(slices.Clone(p.Scorers), func(s Scorer) bool { return !slices.Contains(names, s.Name) })
	parser, _ := p.alone.LoadOrStore(strings.Join(names, ","), New(config))
	return parser.(*Parser)
}
