// Package diagnosis puts a session's questions to package why, and keeps the answer while the slower work adds to it.
package diagnosis

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/beamscope/beamscope/sessions/internal/background"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/why"
)

// A Diagnosis is the answer to the last question about one decoding. Each question
// gets an answer of its own, so a copy keeps the one that it had.
type Diagnosis struct {
	Subject
	Selected Selection

	work    *background.Task
	own     *why.Case // of the Subject, once it has been needed
	asked   Question
	inquiry why.Inquiry                 // as it was before the slower work
	answer  *atomic.Pointer[why.Answer] // nil until something is asked
}

// A Question is a bracket, and the two trees that it is wrong in or missing from.
type Question struct {
	Error why.Error `json:"question"`
	Pair  Pair      `json:"pair,omitempty"`
	// Unwanted says that the user does not just wonder at a bracket of the parse, but wants it gone.
	Unwanted bool `json:"unwanted,omitempty"`
}

// A Pair names two trees.
type Pair string

// The pairs.
const (
	ParseAndGold Pair = ""
	ParseAndPick Pair = "picked" // the reading that is selected in the n-best list
	OtherAndGold Pair = "other"  // the parse from --against
)

// A Selection is the selected row of each of the Why view's lists.
type Selection struct {
	Weight    int `json:"weight,omitempty"`
	Step      int `json:"step,omitempty"`
	Token     int `json:"token,omitempty"`
	Word      int `json:"word,omitempty"`
	Precedent int `json:"precedent,omitempty"`
}

// New returns a Diagnosis with nothing asked yet. Its slower work will run as the given task.
func New(subject Subject, work *background.Task) Diagnosis {
	return Diagnosis{Subject: subject, work: work}
}

// Case is Subject.Case, with the what-ifs that earlier questions have tried.
func (g *Diagnosis) Case(ctx context.Context) (_ *why.Case, err error) {
	if g.own == nil {
		c, err := g.Subject.Case(ctx)
		if err != nil {
			return nil, err
		}
		g.own = c
	}
	return g.own, nil
}

// Answer returns the answer so far, which must not be changed, or nil if nothing has been asked.
func (g *Diagnosis) Answer() *why.Answer {
	if g.answer == nil {
		return nil
	}
	return g.answer.Load()
}

// Asked returns the last question, and the work on it. There must be an Answer.
func (g *Diagnosis) Asked() (Question, why.Inquiry) { return g.asked, g.inquiry }

// Ask answers a question about a wrong bracket of one of a case's comparisons.
func (g *Diagnosis) Ask(ctx context.Context, question Question, c *why.Case, compared why.Comparison, whose string) error {
	if compared.Failed {
		return errors.New("that parser has no tree for this sentence")
	}
	inquiries, err := c.Ask(ctx, compared, whose, question.Error.Mistake)
	if err != nil {
		return err
	}
	return g.start(ctx, question, inquiries[0])
}

// AskAbout answers a question about a bracket that is not known to be wrong.
func (g *Diagnosis) AskAbout(ctx context.Context, question Question) error {
	c, err := g.Case(ctx)
	if err != nil {
		return err
	}
	inquiry, err := c.AskAbout(ctx, question.Error, question.Error.Wanted() || question.Unwanted)
	if err != nil {
		return err
	}
	return g.start(ctx, question, inquiry)
}

func (g *Diagnosis) start(ctx context.Context, question Question, inquiry why.Inquiry) error {
	g.Forget()
	g.asked, g.inquiry, g.answer = question, inquiry, new(atomic.Pointer[why.Answer])
	return g.finish(ctx)
}

func (g *Diagnosis) finish(ctx context.Context) error {
	answer, inquiry, question := g.answer, g.inquiry, g.asked.Error
	show := func() {
		answers := inquiry.Answers()
		answer.Store(&answers[max(0, slices.IndexFunc(answers, func(a why.Answer) bool { return a.Error == question }))])
	}
	show()
	return g.work.Start(ctx, func(ctx context.Context, report func(pane.Progress)) error {
		defer show()
		return inquiry.Finish(ctx, why.Everything, func(next string) {
			show()
			report(pane.Progress{Task: next})
		})
	})
}

// Forget stops the work, and drops the answer.
func (g *Diagnosis) Forget() {
	g.work.Stop()
	g.answer, g.inquiry, g.Selected = nil, why.Inquiry{}, Selection{}
}

// Resume starts the work again for a Diagnosis that has been put back in place of another.
func (g *Diagnosis) Resume(ctx context.Context, replaced Diagnosis) error {
	if g.answer == nil || g.answer == replaced.answer || g.Answer().Done {
		return nil
	}
	return g.finish(ctx)
}

// Rival returns the derivation of the best tree that does otherwise with the bracket.
func (g *Diagnosis) Rival(ctx context.Context) (*decoding.Path, error) {
	if answer := g.Answer(); answer != nil && answer.Contest != nil {
		return g.Decoding.Trace(ctx, answer.RivalActions)
	}
	return nil, errors.New("there is no rival; `why` looks for one")
}

// Repair returns the derivation of the parse with the other reading.
func (g *Diagnosis) Repair(ctx context.Context) (*decoding.Path, error) {
	if actions := g.inquiry.RepairActions(); actions != nil {
		return g.Decoding.Trace(ctx, actions)
	}
	return nil, errors.New("there is no derivation of another reading; `why` looks for one")
}
