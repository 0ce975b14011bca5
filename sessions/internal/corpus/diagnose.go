package corpus

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/internal/reasons"
	"github.com/beamscope/beamscope/sessions/internal/sentence"
	"github.com/beamscope/beamscope/sessions/internal/wording"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/scored"
)

// Checks says how much a diagnosis finds out besides the verdict and the reason.
type Checks struct {
	reasons.Depth
	Tags, Widths bool
	// Indexing, if not nil, is told how far the training data's index has come.
	Indexing func(pane.Progress)
}

// Diagnose finds the verdict and the reason of each error that may pass the filter.
// It parses on the way any sentence that is not yet parsed.
func (c *Corpus) Diagnose(ctx context.Context, filter scored.Filter, checks Checks, report Report) error {
	checks.Influence = checks.Influence || filter.Uses("influence")
	job := diagnosis{c, filter, checks}
	needs := func(_ int, s *scored.Sentence) bool {
		return s == nil || !s.Comparison.Failed && len(job.openMistakes(s)) > 0
	}
	return c.update(ctx, needs, job.run, report)
}

type diagnosis struct {
	*Corpus
	filter scored.Filter
	checks Checks
}

// isOpen reports whether an error may pass the filter, and lacks something that is asked for.
func (job diagnosis) isOpen(s *scored.Sentence, e scored.Error) bool {
	return (e.Verdict == "" || job.checks.Influence && !e.Weighed) && job.filter.Passes(scored.OfError, s, &e)
}

func (job diagnosis) openMistakes(s *scored.Sentence) (open [][]pane.Error) {
	for id, mistake := range scored.Mistakes(s) {
		if slices.ContainsFunc(s.Errors, func(e scored.Error) bool { return e.CauseID == id && job.isOpen(s, e) }) {
			open = append(open, mistake)
		}
	}
	return open
}

func (job diagnosis) run(ctx context.Context, in input.Sentence, f *finding) error {
	subject := sentence.New(in)
	tagged, err := subject.Input(ctx, job.Model, job.Parser)
	if err != nil {
		return err
	}
	d, err := decoding.New(ctx, tagged)
	if errors.Is(err, contract.ErrNoParse) {
		f.result, err = job.Score(ctx, job.Source, f.index, in)
		return err
	}
	if err != nil {
		return err
	}
	diagnosed := *cmp.Or(f.result, d.Scored)
	diagnosed.Errors, f.result = slices.Clone(diagnosed.Errors), &diagnosed
	answers, err := job.examine(ctx, d, subject, job.openMistakes(&diagnosed))
	if err != nil {
		return err
	}
	for i := range diagnosed.Errors {
		e := &diagnosed.Errors[i]
		if !job.isOpen(&diagnosed, *e) {
			continue
		}
		why := answers[e.Error]
		if record(e, why, job.checks.Influence); !job.filter.Passes(scored.OfDiagnosis, &diagnosed, e) {
			continue
		}
		if why, err = job.addRemedies(ctx, d, why); err != nil {
			return err
		}
		why.Sentence = f.index + 1
		f.whys = append(f.whys, why)
	}
	return nil
}

// examine answers for each bracket of some mistakes, and looks once for each mistake's reason.
func (job diagnosis) examine(
	ctx context.Context, d *decoding.Decoding, subject *sentence.Sentence, mistakes [][]pane.Error,
) (map[pane.Error]pane.Why, error) {
	if len(mistakes) == 0 {
		return nil, nil
	}
	answers, err := decoding.Answer(ctx, d, mistakes)
	if err != nil {
		return nil, err
	}
	examiner := reasons.Examiner{Decoding: d, Sentence: subject, Training: job.Training}
	examiner.Report = func(progress pane.Progress) {
		if progress.Total > 0 && job.checks.Indexing != nil {
			job.checks.Indexing(progress)
		}
	}
	for _, mistake := range answers {
		examiner.Expected = append(examiner.Expected, mistake[0])
	}
	all := map[pane.Error]pane.Why{}
	for _, mistake := range answers {
		examined, err := examiner.Examine(ctx, mistake[0], job.checks.Depth, nil)
		if err != nil {
			return nil, err
		}
		for _, why := range mistake {
			all[why.Error] = reasons.Share(d, examined, why)
		}
	}
	return all, nil
}

// record keeps what the filter and the summaries need of an answer.
func record(e *scored.Error, why pane.Why, weighed bool) {
	e.Verdict, e.Reason, e.Weighed = why.Verdict, why.Reason, weighed
	if why.Verdict == pane.Model && why.RepairSplit != nil {
		e.Blame, _ = wording.Blame(why.RepairSplit.Features)
	}
	if len(why.Influence) > 0 {
		e.Word = strings.ToLower(wording.Strongest(why.Influence)[0].Word)
	}
}

func (job diagnosis) addRemedies(ctx context.Context, d *decoding.Decoding, why pane.Why) (_ pane.Why, err error) {
	if !job.checks.Everything { // the evidence would double the output
		why.RepairSplit, why.Usage, why.Precedents, why.Influence = nil, nil, nil, nil
	}
	if job.checks.Tags {
		why, err = d.WithTags(ctx, why)
	}
	if err == nil && job.checks.Widths {
		why, err = d.WithWidth(ctx, why)
	}
	return why, err
}
