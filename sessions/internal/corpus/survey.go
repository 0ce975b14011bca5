package corpus

import (
	"context"
	"errors"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/why"
)

// A Survey says what to find out about every error in a corpus, and whom to tell.
type Survey struct {
	Depth    why.Depth
	Each     func(why.Answer) error // may be nil
	Progress func(parsing.Progress) // may be nil
	Warn     func(format string, values ...any)
}

// Run parses every sentence of a new Browser, explains each error that passes its filter, and returns the summaries.
// If the Browser has something to compare with, Run explains the errors in those parses, by counts alone.
func (s Survey) Run(ctx context.Context, b Browser) (all []pane.Summary, err error) {
	if b.filter.Uses("against") {
		return nil, errors.New("one parser's errors have nothing to be better or worse than; " +
			"use `beamscope debug --against` for that filter")
	}
	c := b.corpus
	if other := b.Against.source; other != nil {
		if b.filter.Uses("verdict") || b.filter.Uses("blame") || b.filter.Uses("influence") {
			return nil, errors.New("another parser's output has no scores; drop verdict, influence and blame from the filter")
		}
		c.Source, c.Foreign, b.Against = other, "the parser", Comparison{}
	}
	if err := c.Prepare(ctx); err != nil {
		return nil, err
	}
	err = c.Diagnose(ctx, b.filter, s.Depth, s.report)
	sentences, results := c.Results()
	for i, result := range results {
		if result == nil || !result.Comparison.Failed {
			continue
		}
		cause := contract.ErrNoParse
		if c.Foreign == "" {
			_, cause = c.Parser.Parse(ctx, sentences[i].Tokens)
		}
		if errors.Is(cause, contract.ErrNoParse) {
			s.Warn("sentence %d is %v; its brackets count as missing and get no reasons", i+1, cause)
		}
	}
	for _, name := range []string{"choices", "reasons", "classes", "confusions", "verdicts", "blame", "influence"} {
		if name != "reasons" || c.Foreign == "" || c.Training.Given() {
			all = append(all, b.summarize(name))
		}
	}
	return all, err
}

func (s Survey) report(done, total int, answers []why.Answer) error {
	if s.Progress != nil {
		s.Progress(parsing.Progress{Task: "diagnosing", Done: done, Total: total})
	}
	for i := 0; i < len(answers) && s.Each != nil; i++ {
		if err := s.Each(answers[i]); err != nil {
			return err
		}
	}
	return nil
}
