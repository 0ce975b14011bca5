// Package watch trains a fresh perceptron on a few sentences, and keeps every
// update so that a student can go through them, forwards and back.
package watch

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/teaching"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
)

// templates are few, so that an update is short enough to read.
const templates = `
s0.cat
s1.cat·s0.cat
s0.cat·q0.tag
s2.cat·s1.cat·s0.cat
s1.cat·s0.cat·q0.tag
s1.word·s0.word
s0.word·q0.word
s0.word·q2.word
`

// Templates returns the names of the perceptron's feature templates.
func Templates() []string { return strings.Fields(templates) }

const (
	// DefaultBeam is narrow, so that gold soon falls out of it.
	DefaultBeam = 2
	// MostSentences is as many as are worth watching.
	MostSentences = 20
	// MostWords is the length of the longest of them.
	MostWords = 40
	// mostUpdates ends a run on trees that the templates cannot tell apart.
	mostUpdates = 1000
)

// Options choose how to train. The zero value is early update with DefaultBeam.
type Options struct {
	Beam         int
	MaxViolation bool // update where gold is furthest behind, not where it leaves the beam
}

// A Run is a finished training. It never changes.
type Run struct {
	Options
	Sentences [][]trees.Token
	Updates   []Update
	// Right[n] says which sentences the perceptron gets right after n updates.
	Right [][]bool
}

// An Update is one mistake, and what was learnt from it.
type Update struct {
	contract.Update
	Pass     int // from 1
	Sentence int // an index into Run.Sentences
	// The stacks that Gold and Predicted lead to, and the front of gold's queue.
	GoldStack, PredictedStack pane.Stack
	Next                      int
}

// Step returns the length of the two prefixes.
func (u Update) Step() int { return len(u.Gold.Actions) }

// Train goes over the trees in order, again and again, until it gets them all right or gives up.
func Train(ctx context.Context, bank []*trees.Tree, options Options) (*Run, error) {
	if len(bank) == 0 {
		return nil, errors.New("there are no trees to learn from")
	}
	options.Beam = cmp.Or(options.Beam, DefaultBeam)
	learner, err := teaching.Learner(bank, templates, options.Beam, !options.MaxViolation)
	if err != nil {
		return nil, err
	}
	run := &Run{Options: options}
	for _, tree := range bank {
		run.Sentences = append(run.Sentences, tree.Tokens())
	}
	run.test(learner)
	for tick := 0; !run.Learnt() && len(run.Updates) < mostUpdates; tick++ {
		if err := cmp.Or(ctx.Err(), run.learn(learner, 1+tick/len(bank), tick%len(bank))); err != nil {
			return nil, err
		}
	}
	return run, nil
}

func (r *Run) learn(learner contract.Learner, pass, sentence int) error {
	update, updated := learner.Learn(sentence)
	if !updated {
		return nil
	}
	gold, err := learner.State(sentence, update.Gold.Actions)
	if err != nil {
		return err
	}
	predicted, err := learner.State(sentence, update.Predicted.Actions)
	if err != nil {
		return err
	}
	r.Updates = append(r.Updates, Update{
		Update: update, Pass: pass, Sentence: sentence,
		GoldStack: pane.StackOf(gold), PredictedStack: pane.StackOf(predicted), Next: gold.Next,
	})
	r.test(learner)
	return nil
}

func (r *Run) test(learner contract.Learner) {
	right := make([]bool, len(r.Sentences))
	for sentence := range right {
		right[sentence] = learner.Right(sentence)
	}
	r.Right = append(r.Right, right)
}

// Learnt reports whether the perceptron ends with every sentence right.
func (r *Run) Learnt() bool { return !slices.Contains(r.Right[len(r.Updates)], false) }

// RightAfter counts the sentences that are right after n updates.
func (r *Run) RightAfter(n int) int {
	return len(slices.DeleteFunc(slices.Clone(r.Right[n]), func(right bool) bool { return !right }))
}
