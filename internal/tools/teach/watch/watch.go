// Package watch trains a fresh perceptron on a few sentences, and keeps every
// update so that a student can go through them, forwards and back.
package watch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/teaching"
	"github.com/beamscope/beamscope/sessions/examples"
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

// Examples returns the bundled sentences to watch. The last two have the same
// tags and different trees, so only their words can tell them apart.
func Examples() []*trees.Tree {
	texts := []string{"John has a dog.", "We ate the soup with a spoon.", "We ate the soup with a dumpling."}
	var bank []*trees.Tree
	for _, example := range examples.All() {
		if slices.Contains(texts, example.Text) {
			bank = append(bank, example.Tree)
		}
	}
	return bank
}

// Choose returns up to n of a treebank's trees, in its order, with none over
// MostWords. It takes the first that fit a small screen before any others.
func Choose(bank []*trees.Tree, n int) []*trees.Tree {
	const shortest, longest = 3, 10
	var handy, others []int
	for i, tree := range bank {
		switch words := tree.Len(); {
		case shortest <= words && words <= longest:
			handy = append(handy, i)
		case words <= MostWords:
			others = append(others, i)
		}
	}
	places := slices.Concat(handy, others)
	var chosen []*trees.Tree
	for _, i := range slices.Sorted(slices.Values(places[:min(n, len(places))])) {
		chosen = append(chosen, bank[i])
	}
	return chosen
}

// Describe says in plain words what update n did, from 1. Of 0 it describes the start.
func (r *Run) Describe(n int) string {
	if n == 0 {
		return "Every weight is 0, so all actions tie. The perceptron will parse each sentence in turn, and change its weights only when it goes wrong."
	}
	u := r.Updates[n-1]
	return r.mistake(u) + " " + remedy(u)
}

func (r *Run) mistake(u Update) string {
	switch {
	case r.MaxViolation && u.Left == 0:
		return fmt.Sprintf("Gold stayed in the beam and lost. It was furthest behind at step %d.", u.Step())
	case r.MaxViolation:
		return fmt.Sprintf("Gold left the beam at step %d, and was furthest behind at step %d.", u.Left, u.Step())
	case u.Left == 0:
		return "Gold stayed in the beam, but another parse finished first."
	}
	return fmt.Sprintf("Gold left the beam at step %d, so the search stopped there.", u.Left)
}

func remedy(u Update) string {
	if len(u.Changes) == 0 {
		return "The two have the same features, so no weight can move."
	}
	return fmt.Sprintf("From step %d on, gold's features gain 1, and the prediction's lose 1.", u.Shared+1)
}

// Outcome says how the run ended.
func (r *Run) Outcome() string {
	updates := prose.Count(len(r.Updates), "update")
	if r.Learnt() {
		return fmt.Sprintf("After %s it gets every sentence right, so no weight will move again.", updates)
	}
	return fmt.Sprintf("After %s it gets %d of %d right, and gives up: its few templates may not tell these trees apart.",
		updates, r.RightAfter(len(r.Updates)), len(r.Sentences))
}

// Print writes every update as plain text.
func (r *Run) Print(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for i, u := range r.Updates {
		tokens := r.Sentences[u.Sentence]
		fmt.Fprintf(table, "Update %d, pass %d: %s\n%s\n", i+1, u.Pass, trees.Text(tokens), r.Describe(i+1))
		fmt.Fprintf(table, "gold       %s, score %g → %g\n", strings.Join(u.Gold.Actions, " "), u.Gold.Before, u.Gold.After)
		fmt.Fprintf(table, "predicted  %s, score %g → %g\n", strings.Join(u.Predicted.Actions, " "), u.Predicted.Before, u.Predicted.After)
		for _, c := range u.Changes {
			fmt.Fprintf(table, "  %s\t%s\t%s\t%g → %g\n", c.Template, c.Value, c.Action, c.Before, c.After)
		}
		fmt.Fprintln(table)
	}
	fmt.Fprintln(table, r.Outcome())
	return table.Flush()
}
