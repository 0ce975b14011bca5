package corpus

import (
	"context"
	"errors"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/scored"
)

// An Audit says what to check of every error in a corpus, and whom to tell.
type Audit struct {
	Checks   Checks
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
	names, visit := []string{"classes", "confusions", "verdicts", "reasons", "blame"}, a.diagnoseErrors
	if a.Checks.Influence {
		names = append(names, "influence")
	}
	if other := b.Against.source; other != nil {
		if b.filter.Scope() == scored.OfDiagnosis {
			return nil, errors.New("another parser's output has classes but no verdicts; " +
				"drop verdict, reason, influence and blame from the filter")
		}
		b.corpus.Source, b.Against = other, Comparison{}
		names, visit = names[:2], a.listErrors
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
	a.Checks.Indexing = func(p pane.Progress) {
		if a.Progress != nil {
			a.Progress(parsing.Progress{Task: p.Task, Done: p.Done, Total: p.Total})
		}
	}
	if c.Training.Given() { // so that a fault in it shows at once
		if err := c.Training.Read(ctx); err != nil {
			return err
		}
	}
	err := c.Diagnose(ctx, filter, a.Checks, a.reportAs("diagnosing"))
	sentences, results := c.Results()
	for i, result := range results {
		if result != nil && result.Comparison.Failed {
			if _, cause := c.Parser.Parse(ctx, sentences[i].Tokens); errors.Is(cause, contract.ErrNoParse) {
				a.Warn("sentence %d is %v; its brackets count as missing and get no verdicts", i+1, cause)
			}
		}
	}
	return err
}

func (a Audit) listErrors(ctx context.Context, c *Corpus, filter scored.Filter) error {
	if err := c.Parse(ctx, nil, nil, a.reportAs("parsing")); err != nil {
		return err
	}
	sentences, results := c.Results()
	for i, result := range results {
		if !filter.Passes(scored.OfSentence, result, nil) {
			continue
		}
		mistakes := scored.Mistakes(result)
		for _, e := range filter.Errors(result) {
			why := pane.Why{
				Sentence: i + 1, Error: e.Error, Mistake: e.CauseID + 1,
				Gold: result.Gold.String(), File: sentences[i].File, Line: sentences[i].Line,
			}
			if a.Each != nil && !result.Comparison.Failed {
				why.Repair = scored.Repair(result, mistakes[e.CauseID]).String()
			}
			if err := a.tell(why); err != nil {
				return err
			}
		}
	}
	return nil
}
