package parsing

import (
	"cmp"
	"context"
	"errors"

	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/parsing/internal/leftcorner"
	"github.com/beamscope/beamscope/trees"
)

var errNoSSN = errors.New("the model has no left-corner parser; add one with `beamscope train --from MODEL --scorers ssn`")

// leftCorner is the engine of Henderson's parser.
type leftCorner struct {
	model *leftcorner.Model
	beam  int
}

func (p *Parser) useLeftCorner() error {
	o := &p.options
	switch {
	case p.model.ssn == nil:
		return errNoSSN
	case len(o.Scorers) > 1 || len(o.Scorers) == 1 && o.Scorers[0] != ssnName:
		return errors.New("the left-corner parser's only scorer is ssn")
	}
	o.Scorers, o.Beam = []string{ssnName}, cmp.Or(o.Beam, leftcorner.DefaultBeam)
	p.engine = leftCorner{p.model.ssn, o.Beam}
	return nil
}

func (l leftCorner) Parts() []string { return []string{"type", "label", "tag", "word"} }

func (l leftCorner) Parse(ctx context.Context, tokens []trees.Token, n int) ([]trace.Parse, error) {
	found, surprisal, err := l.model.Parse(ctx, tokens, l.beam, n)
	parses := make([]trace.Parse, len(found))
	for i, parse := range found {
		parses[i] = trace.Parse{Tree: parse.Tree, Actions: parse.Actions, Score: parse.Score, Parts: parse.Parts, Surprisal: surprisal}
	}
	return parses, err
}

func (l leftCorner) Decoder(tokens []trees.Token, settings trace.Settings) (trace.Decoder, error) {
	settings.Beam = cmp.Or(settings.Beam, l.beam)
	return l.model.Decoder(tokens, settings)
}

// LogProb returns the log-probability that the model's SSN gives to a tree
// together with its words and tags. Any tree has one, whichever parser made it.
func (m *Model) LogProb(tree *trees.Tree) (float64, error) {
	if m.ssn == nil {
		return 0, errNoSSN
	}
	return m.ssn.Score(tree)
}
