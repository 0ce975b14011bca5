package parsing

import (
	"cmp"
	"context"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/leftcorner"
	"github.com/beamscope/beamscope/trees"
)

// leftCorner is the engine of Henderson's parser.
type leftCorner struct {
	model *leftcorner.Model
	beam  int
}

func newLeftCorner(m *Model, o Options) contract.Parser { return leftCorner{m.ssn, o.Beam} }

func (l leftCorner) Parts() []string { return []string{"type", "label", "tag", "word"} }

func (l leftCorner) Traits() contract.Traits {
	return contract.Traits{Beam: true, ReadsTags: true, Steps: true}
}

func (l leftCorner) Parse(ctx context.Context, tokens []trees.Token, n int) ([]contract.Parse, error) {
	found, surprisal, err := l.model.Parse(ctx, tokens, l.beam, n)
	parses := make([]contract.Parse, len(found))
	for i, parse := range found {
		parses[i] = contract.Parse{Tree: parse.Tree, Actions: parse.Actions, Score: parse.Score, Parts: parse.Parts, Surprisal: surprisal}
	}
	return parses, err
}

func (l leftCorner) Decoder(tokens []trees.Token, settings contract.Settings) (contract.Decoder, error) {
	settings.Beam = cmp.Or(settings.Beam, l.beam)
	return l.model.Decoder(tokens, settings)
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
