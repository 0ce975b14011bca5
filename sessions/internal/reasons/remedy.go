package reasons

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/internal/arguments"
	"github.com/beamscope/beamscope/sessions/internal/branch"
	"github.com/beamscope/beamscope/sessions/internal/cursor"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/internal/wording"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/scored"
)

// tryRemedy runs the first reason's what-if just as the user would, so that the explanation can say what it does.
func (e *Examiner) tryRemedy(ctx context.Context, why *pane.Why) error {
	if len(why.Findings) == 0 || why.Trial != nil {
		return nil
	}
	limits, err := decoding.Limits(e.Decoding, bracketsOf(why))
	if err != nil {
		return err
	}
	why.Findings = slices.Clone(why.Findings)
	first := &why.Findings[0]
	if first.Reason == pane.SearchReason {
		width, err := decoding.NarrowestBeam(ctx, e.Decoding, limits...)
		if err != nil {
			return err
		}
		if first.Try = fmt.Sprintf("beam %d", width); width == 0 {
			first.Try = takeRepair(why)
			first.Text += fmt.Sprintf(" No beam up to %d finds it.", wording.WidestBeam)
		}
	}
	tries := []string{first.Try}
	if first.Try == takeRepair(why) {
		tries = append(tries, otherWaysToRepair(why)...)
	}
	first.Try, why.Trial = "", &pane.Trial{}
	for _, try := range tries {
		parse, err := e.parseAfter(ctx, try)
		if errors.Is(err, errRefused) || errors.Is(err, contract.ErrNoDerivation) {
			continue
		}
		if err != nil {
			return err
		}
		if mends := contract.MeetsAll(parse.Tree, limits); mends || first.Try == "" {
			first.Try, why.Trial = try, &pane.Trial{Mends: mends, F1: parse.F1(), WasF1: e.Decoding.Scored.F1()}
		}
		if why.Trial.Mends {
			why.Trial.AlsoMends = slices.DeleteFunc(scored.Mended(e.Decoding.Scored, parse), func(n int) bool { return n == why.Mistake })
			break
		}
	}
	return nil
}

// takeRepair returns the what-if that comes nearest to asking for the repair.
func takeRepair(why *pane.Why) string {
	brackets := bracketsOf(why)
	return pane.WhatIf(brackets[max(0, slices.IndexFunc(brackets, pane.Wanted))])
}

// otherWaysToRepair returns what to try if takeRepair is not enough: each other bracket alone, and then all together.
func otherWaysToRepair(why *pane.Why) []string {
	const most = 4 // more would be slow to try, and too long to read
	var each []string
	for _, bracket := range why.Brackets[:min(most, len(why.Brackets))] {
		each = append(each, pane.WhatIf(bracket))
	}
	if len(why.Brackets) > 1 && len(why.Brackets) <= most {
		each = append(each, strings.Join(each, "; "))
	}
	return slices.DeleteFunc(each, func(try string) bool { return try == takeRepair(why) })
}

// errRefused is for a what-if that this parser cannot do.
var errRefused = errors.New("the what-if was refused")

// parseAfter returns the parse once some what-if commands are added to the sentence's branch.
func (e *Examiner) parseAfter(ctx context.Context, commands string) (*scored.Sentence, error) {
	d, at := e.Decoding, cursor.New(e.Decoding)
	edits := e.Sentence.Edits.Of(d.Parser.Options().Parser)
	for command := range strings.SplitSeq(commands, "; ") {
		kind, args := arguments.Text(command).First()
		edit, err := branch.Read(kind, args, &at)
		if err != nil {
			return nil, errRefused
		}
		edits = edits.With(edit)
	}
	in, err := e.Sentence.Input(ctx, d.Model, d.Parser)
	if err != nil {
		return nil, err
	}
	if in, err = edits.Apply(ctx, in, e.Sentence.Sentence); err != nil {
		return nil, errRefused
	}
	decoder, err := in.Parser.Decoder(in.Tokens, in.Settings)
	if err != nil {
		return nil, errRefused
	}
	parses, err := decoder.Parses(ctx, 1)
	if err != nil {
		return nil, err
	}
	return scored.New(parses[0].Tree, in.Gold, in.Model.Params(), nil)
}
