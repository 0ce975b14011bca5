package parsing

import (
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/leftcorner"
	"github.com/beamscope/beamscope/trees"
)

func newLeftCorner(m *Model, o Options) contract.Parser { return leftcorner.NewParser(m.ssn, o.Beam) }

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
