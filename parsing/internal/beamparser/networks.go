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
	return d.totals(ctx, d.parser.only(d.Maskers()...), mask, derivations)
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

func (d *decoder) Maskers() (names []string) {
	search := d.parser.borrow()
	defer d.parser.searches.Put(search)
	for _, scorer := range search.Scorers {
		if _, masks := scorer.Scorer.(beam.Masker); masks && scorer.Lambda != 0 {
			names = append(names, scorer.Name)
		}
	}
	return names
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
