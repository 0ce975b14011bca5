// Package diagnosis holds the answer to a question about a bracket, runs the slower
// checks that add to it, and finds evidence in the training data.
package diagnosis

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/sessions/internal/background"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
)

// A Diagnosis is the answer to the last question about one decoding. Each question
// gets an answer of its own, so a copy keeps the one that it had.
type Diagnosis struct {
	Selected Selection

	decoding *decoding.Decoding
	sentence int // from 1
	checks   *background.Task
	answer   *atomic.Pointer[pane.Why] // nil until asked; the checks add to it in the background
}

// A Selection is the selected row of each way to split the margin.
type Selection struct {
	Weight int `json:"weight,omitempty"`
	Step   int `json:"step,omitempty"`
	Token  int `json:"token,omitempty"`
}

// New returns a Diagnosis of the sentence with a number, with nothing asked yet. Its checks will run as the given task.
func New(d *decoding.Decoding, sentence int, checks *background.Task) Diagnosis {
	return Diagnosis{decoding: d, sentence: sentence, checks: checks}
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
func (g *Diagnosis) Rival() (*decoding.Path, error) {
	contest := g.Contest()
	if contest == nil {
		return nil, errors.New("there is no rival; `why` looks for one")
	}
	return g.decoding.Trace(contest.RivalActions)
}

// Ask finds the verdict, and starts the slower checks of what would mend the bracket.
// Number is the question's place among the sentence's errors, from 1, or 0 if it is none of them.
func (g *Diagnosis) Ask(ctx context.Context, question pane.Error, number int) error {
	g.Forget()
	why, err := g.decoding.Why(ctx, question)
	if err != nil {
		return err
	}
	why.Sentence = g.sentence
	if number > 0 {
		why.Number, why.Count = number, len(g.decoding.Scored.Errors)
	}
	g.answer = new(atomic.Pointer[pane.Why])
	g.answer.Store(&why)
	return g.startChecks(ctx)
}

// Forget stops the checks, and drops the answer.
func (g *Diagnosis) Forget() {
	g.checks.Stop()
	g.answer, g.Selected = nil, Selection{}
}

// Resume starts the checks again for a Diagnosis that has been put back in place of another.
func (g *Diagnosis) Resume(ctx context.Context, replaced Diagnosis) error {
	if g.answer == nil || g.answer == replaced.answer {
		return nil
	}
	return g.startChecks(ctx)
}

func (g *Diagnosis) startChecks(ctx context.Context) error {
	answer := g.answer
	checks := []struct {
		name string
		run  func(context.Context, pane.Why) (pane.Why, error)
	}{
		{"trying gold tags", g.decoding.WithTags},
		{"trying wider beams", g.decoding.WithWidth},
	}
	return g.checks.Start(ctx, func(ctx context.Context, report func(pane.Progress)) error {
		for _, check := range checks {
			report(pane.Progress{Task: check.name})
			fuller, err := check.run(ctx, *answer.Load())
			if err != nil {
				return err
			}
			answer.Store(&fuller)
		}
		return nil
	})
}
