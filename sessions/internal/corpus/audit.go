package corpus

import (
	"context"
	"errors"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/scored"
	"github.com/beamscope/beamscope/parsing"
)

// An Audit says what to check of every error in a corpus, and whom to tell.
type Audit struct {
	Remedies Remedies
	Each     func(pane.Why) error   // may be nil
	Progress func(parsing.Progress) // may be nil
	Warn     func(format string, values ...any)
}

// Run parses every sentence of a new Browser, diagnoses each error that passes its filter, and returns the summaries.
// If the Browser has something to compare with, Run classes the errors in those parses, and gives no verdicts.
func (a Audit) Run(ctx context.Context, b Browser) ([]pane.Summary, error) {
	if b.filter.Uses("against") {
		return nil, errors.New("one parser's errors have nothing to be better or worse than; " +
			"use `beamscope debug --against` for that filter")
	}
	names, visit := []string{"classes", "confusions", "verdicts", "blame"}, a.diagnoseErrors
	if other := b.Against.source; other != nil {
		if b.filter.Scope() == scored.OfDiagnosis {
			return nil, errors.New("another parser's output has classes but no verdicts; " +
				"drop verdict and blame from the filter")
		}
		b.corpus.Source, b.Against = other, Comparison{}
		names, visit = names[:2], a.listErrors
	}
	if err := b.corpus.Parse(ctx, nil, nil, a.reportAs("parsing")); err != nil {
		return nil, err
	}
	err := visit(ctx, b.corpus, b.filter)
	var summaries []pane.Summary
	for _, name := range names {
		summaries = append(summaries, b.summarize(name))
	}
	return summaries, err
}

func (a Audit) reportAs(task string) Report {
	return func(done, total int, whys []pane.Why) error {
		if a.Progress != nil {
			a.Progress(parsing.Progress{Task: task, Done: done, Total: total})
		}
		for _, why := range whys {
			if err := a.tell(why); err != nil {
				return err
			}
		}
		return nil
	}
}

func (a Audit) tell(why pane.Why) error {
	if a.Each == nil {
		return nil
	}
	return a.Each(why)
}

func (a Audit) diagnoseErrors(ctx context.Context, c *Corpus, filter scored.Filter) error {
	_, results := c.Results()
	for i, result := range results {
		if result.Comparison.Failed {
			a.Warn("sentence %d is too large to parse, so its brackets count as missing and get no verdicts", i+1)
		}
	}
	return c.Diagnose(ctx, filter, a.Remedies, a.reportAs("diagnosing"))
}

func (a Audit) listErrors(_ context.Context, c *Corpus, filter scored.Filter) error {
	_, results := c.Results()
	for i, result := range results {
		if !filter.Passes(scored.OfSentence, result, nil) {
			continue
		}
		for _, e := range filter.Errors(result) {
			if err := a.tell(pane.Why{Sentence: i + 1, Error: e.Error}); err != nil {
				return err
			}
		}
	}
	return nil
}
