package corpus

import (
	"context"
	"errors"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/why"
)

// Survey parses every sentence of a new Browser, explains each error that passes its filter, and returns the summaries.
// It passes the answers to each, unless that is nil. If the Browser has something to compare with,
// it explains the errors in those parses, by counts alone.
func (b *Browser) Survey(
	ctx context.Context, depth why.Depth, each func(why.Answer) error, warn func(format string, values ...any),
) (all []pane.Summary, err error) {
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
	if err := c.prepare(ctx); err != nil {
		return nil, err
	}
	err = b.task.Start(ctx, func(ctx context.Context, report func(pane.Progress)) error {
		return c.diagnose(ctx, b.filter, depth, reporting(report, "diagnosing", each))
	})
	sentences, results := c.soFar()
	for i, result := range results {
		if result == nil || !result.Comparison.Failed {
			continue
		}
		cause := contract.ErrNoParse
		if c.Foreign == "" {
			_, cause = c.Parser.Parse(ctx, sentences[i].Tokens)
		}
		if errors.Is(cause, contract.ErrNoParse) {
			warn("sentence %d is %v; its brackets count as missing and get no reasons", i+1, cause)
		}
	}
	for _, name := range []string{"choices", "reasons", "classes", "confusions", "verdicts", "blame", "influence"} {
		if name != "reasons" || c.Foreign == "" || c.Training.Given() {
			all = append(all, b.summarize(name))
		}
	}
	return all, err
}
