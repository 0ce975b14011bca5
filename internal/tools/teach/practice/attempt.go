package practice

import (
	"errors"
	"fmt"
	"slices"
)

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

// A Tally sums up the work on one sentence, or on many. Each step on the way to
// a gold tree is worth a point, which goes to a first try that is right and had no hint.
type Tally struct {
	Sentences, Finished, Exact int // exact ones ended as the gold tree
	Steps, Tried, Points       int
	Wrong, Illegal             int
	Hints, Undos               int
}

func (t Tally) plus(u Tally) Tally {
	return Tally{
		t.Sentences + u.Sentences, t.Finished + u.Finished, t.Exact + u.Exact, t.Steps + u.Steps, t.Tried + u.Tried, t.Points + u.Points,
		t.Wrong + u.Wrong, t.Illegal + u.Illegal, t.Hints + u.Hints, t.Undos + u.Undos,
	}
}

// An attempt is a student's work on one sentence. All of it follows from the log.
type attempt struct {
	exercise
	notation Notation
	number   int // of the sentence, from 1

	log    []string
	taken  []string // the actions that stand
	good   int      // how many of those were right
	path   path     // of taken, once settled
	counts Tally
}

func (a *attempt) onCourse() bool { return a.good == len(a.taken) }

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

// enter does what an entry of a log says, and logs it.
func (a *attempt) enter(entry string) (verdict Verdict, err error) {
	switch {
	case entry == undo && len(a.taken) == 0:
		return 0, errors.New("there is nothing to undo")
	case entry == undo:
		a.taken, a.path = slices.Clone(a.taken[:len(a.taken)-1]), nil
		a.good = min(a.good, len(a.taken))
		a.counts.Undos++
	case entry == hint:
		a.try(false)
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
	a.try(right)
	verdict := Astray
	switch {
	case right:
		verdict = Right
		a.good++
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

// try gives or withholds a step's point, the first time that the step is tried.
func (a *attempt) try(earned bool) {
	if a.onCourse() && len(a.taken) == a.counts.Tried && a.counts.Tried < len(a.gold()) {
		a.counts.Tried++
		if earned {
			a.counts.Points++
		}
	}
}

func (a *attempt) tally() Tally {
	tally := a.counts
	tally.Sentences, tally.Steps = 1, len(a.gold())
	if a.finished() {
		tally.Finished = 1
	}
	if a.good == len(a.gold()) {
		tally.Exact = 1
	}
	return tally
}
