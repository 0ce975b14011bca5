package parsing

import (
	"context"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/leftcorner"
	"github.com/beamscope/beamscope/trees"
)

func newLeftCorner(m *Model, o Options) contract.Parser {
	return leftcorner.NewParser(m.ssn, o.Beam, m.tagger.Counts)
}

// addSurprisal does nothing unless the parser predicts its words.
func (p *Parser) addSurprisal(ctx context.Context, tokens []trees.Token, results []Result) error {
	engine, ok := p.engine.(*leftcorner.Parser)
	if !ok {
		return nil
	}
	bits, unknown, err := engine.Surprisal(ctx, p.lookup().known(tokens))
	for i := range results {
		results[i].Surprisal, results[i].Unknown = bits, unknown
	}
	return err
}

// LogProb returns the log-probability that the model's SSN gives to a tree
// together with its words and tags. Any tree has one, whichever parser made it.
func (m *Model) LogProb(tree *trees.Tree) (float64, error) {
	if m.scorers[ssnName] == nil {
		return 0, checkScorers(LeftCorner, nil)
	}
	if err := m.readScorers(ssnName); err != nil {
		return 0, err
	}
	return m.ssn.Score(tree)
}
