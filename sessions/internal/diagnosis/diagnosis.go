// Package diagnosis holds the answer to a question about a bracket, and runs the slower checks that add to it.
package diagnosis

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/beamscope/beamscope/sessions/internal/background"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/internal/reasons"
	"github.com/beamscope/beamscope/sessions/pane"
)

// A Diagnosis is the answer to the last question about one decoding. Each question
// gets an answer of its own, so a copy keeps the one that it had.
type Diagnosis struct {
	Selected Selection

	examiner reasons.Examiner // each run of the checks takes a copy
	sentence int              // from 1
	checks   *background.Task
	verdict  *pane.Why                 // the answer before any check; nil until asked
	answer   *atomic.Pointer[pane.Why] // the checks add to it in the background
}

// A Selection is the selected row of each of the Why view's lists.
type Selection struct {
	Weight    int `json:"weight,omitempty"`
	Step      int `json:"step,omitempty"`
	Token     int `json:"token,omitempty"`
	Word      int `json:"word,omitempty"`
	Precedent int `json:"precedent,omitempty"`
	Way       int `json:"way,omitempty"`
}

// New returns a Diagnosis of the sentence with a number, with nothing asked yet. Its checks will run as the given task.
func New(examiner reasons.Examiner, sentence int, checks *background.Task) Diagnosis {
	return Diagnosis{examiner: examiner, sentence: sentence, checks: checks}
}

// Answer returns the answer so far, which must not be changed, or nil if nothing has been asked.
func (g *Diagnosis) Answer() *pane.Why {
	if g.answer == nil {
		return nil
	}
	return g.answer.Load()
}

// Contest returns the comparison of the winner with the rival, or nil if there is no rival.
func (g *Diagnosis) Contest() *pane.Contest {
	if why := g.Answer(); why != nil {
		return why.Contest
	}
	return nil
}

// Rival returns the rival's derivation.
func (g *Diagnosis) Rival(ctx context.Context) (*decoding.Path, error) {
	contest := g.Contest()
	if contest == nil {
		return nil, errors.New("there is no rival; `why` looks for one")
	}
	return g.examiner.Decoding.Trace(ctx, contest.RivalActions)
}

// Split returns the margin over the repair, or nil if there is none.
func (g *Diagnosis) Split() *pane.Split {
	if why := g.Answer(); why != nil {
		return why.RepairSplit
	}
	return nil
}

// Repair returns the repair's derivation, and what it is called: where nothing is known to be wrong, it is the rival's.
func (g *Diagnosis) Repair(ctx context.Context) (path *decoding.Path, name string, err error) {
	split := g.Split()
	if split == nil {
		return nil, "", errors.New("there is no rival or repair; `why` looks for them")
	}
	path, err = g.examiner.Decoding.Trace(ctx, split.RepairActions)
	return path, g.Answer().Other, err
}

// Ask finds the verdict, and starts the slower checks of its cause.
// Number is the question's place among the sentence's errors, from 1, or 0 if it is none of them.
func (g *Diagnosis) Ask(ctx context.Context, question pane.Error, number int) error {
	g.Forget()
	why, err := g.examiner.Decoding.Why(ctx, question)
	if err != nil {
		return err
	}
	why.Sentence = g.sentence
	if number > 0 {
		why.Number, why.Count = number, len(g.examiner.Decoding.Scored.Errors)
	}
	g.verdict, g.answer = &why, new(atomic.Pointer[pane.Why])
	g.answer.Store(&why)
	return g.startChecks(ctx)
}

// Forget stops the checks, and drops the answer.
func (g *Diagnosis) Forget() {
	g.checks.Stop()
	g.verdict, g.answer, g.Selected = nil, nil, Selection{}
}

// Resume starts the checks again for a Diagnosis that has been put back in place of another.
func (g *Diagnosis) Resume(ctx context.Context, replaced Diagnosis) error {
	if g.answer == nil || g.answer == replaced.answer {
		return nil
	}
	return g.startChecks(ctx)
}

func (g *Diagnosis) startChecks(ctx context.Context) error {
	answer, verdict, examiner := g.answer, *g.verdict, g.examiner
	show := func(why pane.Why) { answer.Store(&why) }
	return g.checks.Start(ctx, func(ctx context.Context, report func(pane.Progress)) error {
		examiner.Report = report
		why, err := examiner.Examine(ctx, verdict, reasons.Depth{Everything: true}, show)
		if err != nil {
			return err
		}
		report(pane.Progress{Task: "trying gold tags"})
		if why, err = examiner.Decoding.WithTags(ctx, why); err != nil {
			return err
		}
		show(why)
		report(pane.Progress{Task: "trying wider beams"})
		if why, err = examiner.Decoding.WithWidth(ctx, why); err != nil {
			return err
		}
		show(why)
		return nil
	})
}
