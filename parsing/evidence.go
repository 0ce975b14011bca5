package parsing

import (
	"context"
	"errors"

	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/parsing/internal/shiftreduce"
	"github.com/beamscope/beamscope/trees"
)

// Evidence finds where a perceptron feature fires on the gold derivations of
// trees, which must have the tags to parse with. Like Decoder, it serves package sessions.
func (p *Parser) Evidence(ctx context.Context, bank []*trees.Tree, template, value string) ([]trace.Firing, error) {
	parser, ok := p.engine.(*shiftreduce.Parser)
	if !ok || parser.Perceptron == nil {
		return nil, errors.New("only the perceptron's features have evidence to show")
	}
	return parser.Evidence(ctx, bank, template, value)
}
