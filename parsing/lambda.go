package parsing

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/parsing/internal/beamparser"
)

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
