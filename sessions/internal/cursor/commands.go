package cursor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/internal/arguments"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
)

// Forward is the command step. Like the other commands here, it returns what there is to tell the user.
func (c *Cursor) Forward(args arguments.Text) (string, error) {
	return c.stepBy(1, args, "This is the last step. Press v for other views, or . for the next sentence.")
}

// Back is the command back.
func (c *Cursor) Back(args arguments.Text) (string, error) {
	return c.stepBy(-1, args, "This is the first step.")
}

func (c *Cursor) stepBy(direction int, args arguments.Text, atEnd string) (string, error) {
	count, err := args.Steps()
	if err != nil {
		return "", err
	}
	before := *c
	c.GoToStep(c.step + direction*count)
	if count > 0 && c.SamePlace(before) {
		return atEnd, nil
	}
	return "", nil
}

// Jump is the command goto.
func (c *Cursor) Jump(args arguments.Text) (string, error) {
	if args == "end" {
		c.GoToStep(math.MaxInt32)
		return "", nil
	}
	step, err := args.Number("a step's number, or end")
	switch {
	case err != nil:
		return "", err
	case step < 0 || step > c.LastStep():
		return "", fmt.Errorf("there is no step %d; they run from 0 to %d", step, c.LastStep())
	case step > c.path.Len():
		c.MoveTo(c.decoding.Winner, step)
	default:
		c.MoveTo(c.path, step)
	}
	return "", nil
}

// JumpToWord moves to the next or the last shift, or to the one that leaves a given number of words read.
func (c *Cursor) JumpToWord(args arguments.Text) (string, error) {
	args = cmp.Or(args, "+1")
	read := c.State().Next
	words, err := args.Relative(read, "a number of words, +1 or -1")
	if err != nil {
		return "", err
	}
	if length := len(c.decoding.Tokens); words > length && !args.IsRelative() {
		return "", fmt.Errorf("the sentence has only %s", prose.Count(length, "word"))
	}
	if words < read && args.IsRelative() && c.StepAtWord(read) < c.step {
		words++
	}
	step := c.StepAtWord(words)
	if step == c.step && words > read {
		step++
	}
	c.GoToStep(step)
	return "", nil
}

// Follow changes to the winner or to gold, in the same round.
func (c *Cursor) Follow(name string) error {
	d := c.decoding
	switch name {
	case Winner:
		c.UnpinTo(d.Winner, d.Winner.Arrival(c.Round()))
	case Gold:
		if err := decoding.NeedGold(d); err != nil {
			return err
		}
		c.FollowPath(Gold, d.GoldPath)
	default:
		return errors.New("follow winner, gold, rival or repair")
	}
	return nil
}

// FollowPath changes to a derivation, in the same round, and calls it by a name.
func (c *Cursor) FollowPath(name string, path *decoding.Path) {
	c.Pin(name, path, path.Arrival(c.Round()))
}

// FollowParse steps through the nth best parse, from where it leaves the winner.
func (c *Cursor) FollowParse(ctx context.Context, n int, actions []string) (string, error) {
	winner := c.decoding.Winner
	path, err := c.decoding.Trace(ctx, actions)
	if err != nil {
		return "", err
	}
	shared := 0
	for shared < path.Len() && winner.Next(path, shared) == path.Actions[shared] {
		shared++
	}
	if shared == path.Len() {
		c.MoveTo(winner, 0)
		return "", nil
	}
	c.Pin(fmt.Sprintf("parse %d", n), path, shared)
	c.Selected.Versus = winner.Next(path, shared)
	return fmt.Sprintf("Parse %d leaves the winner here, by %s.", n, path.Actions[shared]), nil
}

// GoToDecision moves to the state from which the winner or a named other takes the
// action of a step, and selects that action against the other's.
func (c *Cursor) GoToDecision(other *decoding.Path, name string, step int, inOther bool) string {
	path := c.decoding.Winner
	if inOther {
		path, other = other, path
		c.Pin(name, path, step-1)
	} else {
		c.UnpinTo(path, min(step-1, path.Len()))
	}
	c.Selected.Versus = other.Next(path, c.step)
	if action := path.Next(path, c.step); action != "" {
		return fmt.Sprintf("Step %d is decided here: the %s takes %s next.", step, c.Following(), action)
	}
	return fmt.Sprintf("The search stopped here. The winner idles through step %d, so that the two compare.", step)
}

// ChooseVersus is the command versus. With no action, it turns the comparison off or on.
func (c *Cursor) ChooseVersus(args arguments.Text) (string, error) {
	versus := args.Action(c.decoding)
	if versus == "" && c.Selected.Versus != Alone {
		versus = Alone
	}
	if versus != "" && versus != Alone {
		if err := c.CheckLegal(versus); err != nil {
			return "", err
		}
	}
	c.Selected.Versus, c.Selected.Feature = versus, 0
	return "", nil
}

// CheckLegal returns an error that names the rule that bars an action at the cursor, if one does.
func (c *Cursor) CheckLegal(action string) error {
	if rule := c.path.Barred(c.step, action); rule != "" {
		return fmt.Errorf("%s is not legal here: %s", action, rule)
	}
	return nil
}
