package parsing

import (
	"context"
	"errors"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/perceptron"
	"github.com/beamscope/beamscope/trees"
)

// Evidence finds where a perceptron feature fires on the gold derivations of
// trees, which must have the tags to parse with. Like Decoder, it serves package sessions.
func (p *Parser) Evidence(ctx context.Context, bank []*trees.Tree, template, value string) ([]contract.Firing, error) {
	model, ok := p.model.scorer(perceptronName).(*perceptron.Model)
	if !ok || !slices.Contains(p.options.Scorers, perceptronName) {
		return nil, errors.New("only the perceptron's features have evidence to show")
	}
	return model.Evidence(ctx, bank, template, value)
}
