package diagnosis

import (
	"context"
	"errors"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/internal/branch"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/internal/sentence"
	"github.com/beamscope/beamscope/sessions/internal/training"
	"github.com/beamscope/beamscope/sessions/scored"
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/trees"
)

// A Subject is a sentence as the session's parser has decoded it.
type Subject struct {
	Decoding *decoding.Decoding
	Sentence *sentence.Sentence // with its branch
	Number   int                // from 1
	Training *training.Data
}

// OfTree returns the case of a parse whose parser is not at hand, and so has only counts for evidence.
func OfTree(
	ctx context.Context, name string, parse *scored.Parse, in input.Sentence, number int, model *parsing.Model, data *training.Data,
) (c *why.Case, err error) {
	c = &why.Case{
		Sentence: number, File: in.File, Line: in.Line, Name: name, Parse: parse.Tree, Gold: parse.Gold, Style: model.Style(),
	}
	if c.Training, err = data.Indexed(ctx, c.Style); c.Training != nil {
		c.Counts = c.Training.Counts()
	}
	return c, err
}

// Case returns the subject as package why takes it.
func (s Subject) Case(ctx context.Context) (*why.Case, error) {
	d := s.Decoding
	c, err := OfTree(ctx, "the parser", d.Scored, s.Sentence.Sentence, s.Number, d.Model, s.Training)
	if err == nil && c.Counts == nil {
		c.Counts, err = d.Model.Counts()
	}
	c.Parser = &why.Parser{Again: s.again, Foresee: d.Model.Foresee, Tokens: d.Tokens, Target: d.Target, Lexicon: d.Model.Lexicon()}
	if d.Parser.Traits().Beam {
		c.Parser.Beam = d.Beam()
	}
	if d.Parser.Traits().ReadsTags {
		c.Parser.TakesTag = d.Model.KnowsTag
	}
	if constrainer, can := d.Decoder.(contract.Constrainer); can && d.Stepper != nil {
		c.Parser.Search = &why.Search{
			Stepper: d.Stepper, Constrainer: constrainer, Settings: d.Settings, Winner: d.Winner.Derivation,
			Lost: d.Lost, LogProb: d.Model.LogProb,
		}
		if d.GoldPath != nil {
			c.Parser.Search.Gold = d.GoldPath.Actions
		}
	}
	return c, err
}

// again adds some edits to the sentence's branch, just as their commands would, and parses it.
func (s Subject) again(ctx context.Context, edits []why.Edit) (_ *trees.Tree, err error) {
	d, in := s.Decoding, s.Decoding.Input
	all := s.Sentence.Edits.Of(d.Parser.Options().Parser)
	if len(all) > 0 {
		if in, err = s.Sentence.Input(ctx, d.Model, d.Parser); err != nil {
			return nil, err
		}
	}
	for _, e := range edits {
		all = append(all, branch.Edit{Kind: e.Kind, Word: e.At, Name: e.Name, Value: float64(e.At)})
	}
	if in, err = all.Apply(ctx, in, s.Sentence.Sentence); err != nil {
		return nil, err
	}
	tree, err := d.Parser.BestTree(ctx, in.Tokens, in.Settings)
	if errors.Is(err, contract.ErrNoParse) || errors.Is(err, contract.ErrNoDerivation) {
		return nil, nil
	}
	return tree, err
}
