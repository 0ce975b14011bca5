package practice

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

const (
	shift  = "shift"
	reduce = "reduce"
	finish = "finish"
)

// An exercise is a notation at work on one gold tree. It never changes. Its methods take the
// legal actions that a student has taken so far.
type exercise interface {
	tokens() []trees.Token
	// goal writes the gold tree on one line. Exercises with the same goal are the same.
	goal() string
	// picture writes the gold tree for a student, to follow "Gold:".
	picture(width int) string
	// read returns the action, other than shift, that a student means by some text.
	read(typed string, stack []*contract.Node) (string, error)
	// has reports whether an action is spelt as read returns it.
	has(action string) bool
	// offers returns the ways to complete the last word of some text.
	offers(typed string, stackDepth int) []string
	// gold returns the parser's own derivation of the gold tree. Any other is as long.
	gold() []string
	// rights returns the actions after which the gold tree is still within reach.
	rights(taken []string) []string
	replay(taken []string) (path, error)
	// choice returns the next action of the model's best parse that begins as the student's does.
	choice(ctx context.Context, taken []string) (string, error)
}

// errNoOpinion is the choice of an exercise whose actions the model has no parser for.
var errNoOpinion = errors.New("the model has no such parser")

// A path is the legal actions that a student has taken, measured against the gold tree.
type path interface {
	State(step int) contract.State
	Barred(step int, action string) string
	Describe(step int) string
	// harm names what the action before a step lost or committed to, if anything.
	harm(step int) string
	// subtleFault explains the first wrong action, when it does no harm that can be named.
	subtleFault(step int, action, right string) string
	// show adds the gold tree to a view, and marks what is built, lost and wrong.
	show(v *View, onCourse bool)
	// nearness says how near a finished tree is to gold, in percent and in words.
	nearness() (float64, string)
}

func startsWith(actions, prefix []string) bool {
	return len(prefix) <= len(actions) && slices.Equal(actions[:len(prefix)], prefix)
}

// following returns the action that follows a prefix of a derivation, if it is one and any does.
func following(actions, prefix []string) []string {
	if len(prefix) == len(actions) || !startsWith(actions, prefix) {
		return nil
	}
	return []string{actions[len(prefix)]}
}

// belowTop leaves out a TOP over one child, which no action builds.
func belowTop(tree *trees.Tree) *trees.Tree {
	if len(tree.Children) == 1 {
		return tree.Children[0]
	}
	return tree
}

// Besides actions, a log holds these.
const (
	undo = "undo"
	hint = "hint"
)

// A Verdict says what became of an action.
type Verdict int

// The verdicts. The zero value is for anything that is not an action.
const (
	Right   Verdict = iota + 1 // the gold tree is still within reach
	Wrong                      // it was, and now is not
	Astray                     // it was out of reach already
	Illegal                    // and so not taken
)

// hiddenWorth is the points of a sentence whose gold tree is hidden. The number of its steps would be a clue.
const hiddenWorth = 100

// A Tally sums up the work on one sentence, or on many. Each step on the way to a gold tree is worth a point,
// which goes to a first try that is right and had no hint. Shifting alone shows nothing of the tree,
// so a shift's point is pending until another right action follows it.
type Tally struct {
	Sentences, Finished, Exact    int // exact ones ended as the gold tree
	Steps, Tried, Points, Pending int
	Wrong, Illegal                int
	Hints, Undos                  int
}

func (t Tally) plus(u Tally) Tally {
	return Tally{
		t.Sentences + u.Sentences, t.Finished + u.Finished, t.Exact + u.Exact,
		t.Steps + u.Steps, t.Tried + u.Tried, t.Points + u.Points, t.Pending + u.Pending,
		t.Wrong + u.Wrong, t.Illegal + u.Illegal, t.Hints + u.Hints, t.Undos + u.Undos,
	}
}

// Percent is the share of all the points that was won.
func (t Tally) Percent() float64 { return 100 * float64(t.Points) / float64(max(t.Steps, 1)) }

// A firstTry is the first entry at one step on the way to the gold tree.
type firstTry struct {
	before []string
	entry  string
	right  bool
}

// An attempt is a student's work on one sentence. All of it follows from the log.
type attempt struct {
	exercise
	notation Notation
	number   int  // of the sentence, from 1
	hidden   bool // the student is not shown gold

	log    []string
	taken  []string   // the actions that stand
	good   int        // how many of those were right
	path   path       // of taken, once settled
	tries  []firstTry // by step
	earned int        // the steps up to the last right action that was no shift
	counts Tally
}

func (a *attempt) onCourse() bool { return a.good == len(a.taken) }

func (a *attempt) begun() bool { return len(a.log) > 0 }

// settle works out the path, which grading seldom needs.
func (a *attempt) settle() error {
	if a.path != nil {
		return nil
	}
	path, err := a.replay(a.taken)
	if err == nil {
		a.path = path
	}
	return err
}

// finished needs a settled attempt, unless it is untouched.
func (a *attempt) finished() bool { return a.path != nil && a.path.State(len(a.taken)).Finished }

// concealed reports whether nothing of gold may be shown yet.
func (a *attempt) concealed() bool { return a.hidden && !a.finished() }

// enter does what an entry of a log says, and logs it.
func (a *attempt) enter(entry string) (verdict Verdict, err error) {
	switch {
	case a.hidden && entry == hint:
		return 0, errors.New("gold is hidden, so there are no hints")
	case a.hidden && entry == undo && (a.settle() != nil || a.finished()):
		return 0, errors.New("this tree is finished and scored, so it cannot be changed")
	case entry == undo && len(a.taken) == 0:
		return 0, errors.New("there is nothing to undo")
	case entry == undo:
		a.taken, a.path = slices.Clone(a.taken[:len(a.taken)-1]), nil
		a.good = min(a.good, len(a.taken))
		a.counts.Undos++
	case entry == hint:
		a.try(hint, false)
		a.counts.Hints++
	default:
		if verdict, err = a.act(entry); err != nil {
			return 0, err
		}
	}
	a.log = append(a.log, entry)
	return verdict, nil
}

func (a *attempt) act(action string) (Verdict, error) {
	right := slices.Contains(a.rights(a.taken), action)
	if !right {
		if !a.has(action) {
			return 0, fmt.Errorf("%q is not one of the %s actions", action, a.notation)
		}
		if err := a.settle(); err != nil {
			return 0, err
		}
	}
	a.try(action, right)
	verdict := Astray
	switch {
	case right:
		verdict = Right
		if a.good++; action != shift || a.good == len(a.gold()) {
			a.earned = max(a.earned, a.good)
		}
	case a.path.Barred(len(a.taken), action) != "":
		a.counts.Illegal++
		return Illegal, nil
	case a.onCourse():
		verdict = Wrong
		a.counts.Wrong++
	}
	a.taken, a.path = append(a.taken, action), nil
	return verdict, nil
}

// try notes an entry, if it is the first at its step.
func (a *attempt) try(entry string, right bool) {
	if step := len(a.taken); a.onCourse() && step == len(a.tries) && step < len(a.gold()) {
		a.tries = append(a.tries, firstTry{slices.Clip(a.taken), entry, right})
	}
}

func (a *attempt) tally() Tally {
	tally := a.counts
	tally.Sentences, tally.Steps, tally.Tried = 1, len(a.gold()), len(a.tries)
	if a.finished() {
		tally.Finished = 1
	}
	if a.good == len(a.gold()) {
		tally.Exact = 1
	}
	if a.hidden {
		tally.Steps, tally.Tried, tally.Points, tally.Wrong = hiddenWorth, hiddenWorth*tally.Finished, hiddenWorth*tally.Exact, 0
		if tally.Finished > tally.Exact {
			percent, _ := a.path.nearness()
			tally.Points = int(percent)
		}
		return tally
	}
	for step, try := range a.tries {
		if try.right && step < a.earned {
			tally.Points++
		} else if try.right && !a.finished() {
			tally.Pending++
		}
	}
	return tally
}

// ending returns the action that would finish the tree as it stands, if one would.
func (a *attempt) ending() string {
	ending := a.notation.guide().ending
	if ending == "" || a.finished() {
		return ""
	}
	if ended, err := a.replay(append(slices.Clone(a.taken), ending)); err != nil || !ended.State(len(a.taken)+1).Finished {
		return ""
	}
	return ending
}
