package sessions

import (
	"context"
	"errors"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/scored"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/sessions/internal/corpus"
)

// Audit parses every sentence of a treebank, and diagnoses each wrong bracket
// that passes config.Where. It returns the summaries, and passes the errors in
// order to each, unless that is nil. With widths, it also looks for the beam that mends each search error.
//
// With config.Against, it classes the errors in those parses, and gives no verdicts.
func Audit(ctx context.Context, config Config, widths bool, each func(pane.Why) error) ([]pane.Summary, error) {
	remedies := corpus.Remedies{Tags: each != nil, Widths: widths}
	if config.Interactive = false; each == nil {
		each = func(pane.Why) error { return nil }
	}
	s, err := newSession(config, sentencesOf(config.Sentences))
	if err != nil {
		return nil, err
	}
	if err := s.loadAgainst(config.Against); err != nil {
		return nil, err
	}
	if s.survey.filter.Uses("against") {
		return nil, errors.New("one parser's errors have nothing to be better or worse than; use `beamscope debug --against` for that filter")
	}
	c, filter, names := s.survey.corpus, s.survey.filter, []string{"classes", "confusions", "verdicts", "blame"}
	reportAs := func(task string) corpus.Report {
		return func(done, total int, whys []pane.Why) error {
			if config.Progress != nil {
				config.Progress(parsing.Progress{Task: task, Done: done, Total: total})
			}
			for _, why := range whys {
				if err := each(why); err != nil {
					return err
				}
			}
			return nil
		}
	}
	against := s.survey.against.source
	if against != nil {
		if filter.Scope() == scored.OfDiagnosis {
			return nil, errors.New("another parser's output has classes but no verdicts; drop verdict and blame from the filter")
		}
		c.Source, s.survey.against, names = against, second{}, names[:2]
	}
	if err := c.Parse(ctx, nil, nil, reportAs("parsing")); err != nil {
		return nil, err
	}
	if against == nil {
		warnOfRefused(c, config)
		err = c.Diagnose(ctx, filter, remedies, reportAs("diagnosing"))
	} else {
		err = eachError(c, filter, each)
	}
	_, results := c.Results()
	var summaries []pane.Summary
	for _, name := range names {
		summaries = append(summaries, s.summarize(name, results))
	}
	return summaries, err
}

func eachError(c *corpus.Corpus, filter scored.Filter, each func(pane.Why) error) error {
	_, results := c.Results()
	for i, result := range results {
		if !filter.Passes(scored.OfSentence, result, nil) {
			continue
		}
		for _, e := range filter.Errors(result) {
			if err := each(pane.Why{Sentence: i + 1, Error: e.Error}); err != nil {
				return err
			}
		}
	}
	return nil
}

func warnOfRefused(c *corpus.Corpus, config Config) {
	_, results := c.Results()
	for i, result := range results {
		if result.Comparison.Failed {
			config.warn("sentence %d is too large to parse, so its brackets count as missing and get no verdicts", i+1)
		}
	}
}
