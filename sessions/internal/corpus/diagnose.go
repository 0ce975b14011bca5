package corpus

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/internal/diagnosis"
	"github.com/beamscope/beamscope/sessions/internal/sentence"
	"github.com/beamscope/beamscope/sessions/scored"
	"github.com/beamscope/beamscope/sessions/why"
)

// diagnose finds the verdict and the reason of each error that may pass the filter.
// It parses on the way any sentence that is not yet parsed.
func (c *Corpus) diagnose(ctx context.Context, filter scored.Filter, depth why.Depth, report Report) error {
	depth.Influence, depth.Split = depth.Influence || filter.Uses("influence"), depth.Split || filter.Uses("blame")
	job := examination{c, filter, depth}
	needs := func(_ int, s *scored.Parse) bool { return s == nil || len(job.openMistakes(s)) > 0 }
	return c.update(ctx, needs, job.run, report)
}

type examination struct {
	*Corpus
	filter scored.Filter
	depth  why.Depth
}

// isOpen reports whether an error may pass the filter, and lacks something that is asked for.
func (job examination) isOpen(s *scored.Parse, e scored.Error) bool {
	lacks := e.Reason == "" || job.depth.Influence && !e.Depth.Influence || job.depth.Split && !e.Depth.Split
	return lacks && !s.Comparison.Failed && job.filter.Passes(scored.OfError, s, &e)
}

func (job examination) openMistakes(s *scored.Parse) (numbers []int) {
	for _, e := range s.Errors {
		if job.isOpen(s, e) {
			numbers = append(numbers, e.Mistake)
		}
	}
	return slices.Compact(numbers)
}

func (job examination) run(ctx context.Context, in input.Sentence, f *finding) error {
	c, err := job.caseOf(ctx, in, f)
	if err != nil || c == nil {
		return err
	}
	diagnosed := *f.result
	diagnosed.Errors, f.result = slices.Clone(diagnosed.Errors), &diagnosed
	inquiries, err := c.Ask(ctx, diagnosed.Compared, why.Gold, job.openMistakes(&diagnosed)...)
	if err != nil {
		return err
	}
	for _, inquiry := range inquiries {
		if err := inquiry.Finish(ctx, job.depth, nil); err != nil {
			return err
		}
		answers := inquiry.Answers()
		first := slices.IndexFunc(diagnosed.Errors, func(e scored.Error) bool { return e.Mistake == answers[0].Mistake })
		for i, answer := range answers {
			if e := &diagnosed.Errors[first+i]; job.isOpen(&diagnosed, *e) {
				if job.record(e, answer); job.filter.Passes(scored.OfDiagnosis, &diagnosed, e) {
					f.answers = append(f.answers, answer)
				}
			}
		}
	}
	return nil
}

// caseOf gives a finding its result, if it has none, and returns its case. It returns nil if there is nothing to explain.
func (job examination) caseOf(ctx context.Context, in input.Sentence, f *finding) (_ *why.Case, err error) {
	if job.Foreign != "" {
		if f.result, err = job.score(ctx, job.Source, f.index, in); err != nil || f.result == nil {
			return nil, err
		}
		return diagnosis.OfTree(ctx, job.Foreign, f.result, in, f.index+1, job.Model, job.Training)
	}
	subject := diagnosis.Subject{Sentence: sentence.New(in), Number: f.index + 1, Training: job.Training}
	tagged, err := subject.Sentence.Input(ctx, job.Model, job.Parser)
	if err == nil {
		subject.Decoding, err = decoding.New(ctx, tagged)
	}
	if errors.Is(err, contract.ErrNoParse) {
		f.result, err = job.score(ctx, job.Source, f.index, in)
		return nil, err
	} else if err != nil {
		return nil, err
	}
	if f.result = cmp.Or(f.result, subject.Decoding.Scored); len(job.openMistakes(f.result)) == 0 {
		return nil, nil
	}
	return subject.Case(ctx)
}

// record keeps what the filter and the summaries need of an answer.
func (job examination) record(e *scored.Error, answer why.Answer) {
	e.Verdict, e.Reason = answer.Verdict, answer.Reason
	e.Depth.Split, e.Depth.Influence = e.Depth.Split || job.depth.Split, e.Depth.Influence || job.depth.Influence
	if answer.Verdict == why.ModelError && answer.RepairSplit != nil {
		e.Blame, _ = answer.RepairSplit.Blame()
	}
	if len(answer.Influence) > 0 {
		strongest := slices.MaxFunc(answer.Influence, func(a, b why.WordInfluence) int { return cmp.Compare(math.Abs(a.Delta), math.Abs(b.Delta)) })
		e.Word = strings.ToLower(strongest.Word)
	}
}
