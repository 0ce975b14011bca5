// Package cursor keeps the user's place in a recorded search: a derivation, a step of it, and what is selected there.
package cursor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/internal/arguments"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
)

// A Cursor is a step of the derivation that is being followed. A copy moves independently.
// In a decoding with no search it has no path, and stays at step 0.
type Cursor struct {
	Selected Selection

	decoding *decoding.Decoding
	path     *decoding.Path
	step     int
	pinned   string
}

// A Selection is what the user has selected at one step. Moving clears it.
type Selection struct {
	Action  string `json:"action,omitempty"`
	Versus  string `json:"versus,omitempty"` // the action that its features are compared with
	Feature int    `json:"feature,omitempty"`
}

// Alone is the Versus that compares an action with nothing.
const Alone = "none"

// The names of the derivations that a cursor most often follows.
const (
	Winner = "winner"
	Gold   = "gold"
	Rival  = "rival"
	Repair = "repair"
)

// New returns a cursor at the start of the winner's path.
func New(d *decoding.Decoding) Cursor { return Cursor{decoding: d, path: d.Winner} }

// Decoding returns the search that the cursor moves in.
func (c *Cursor) Decoding() *decoding.Decoding { return c.decoding }

// Path returns the derivation that is being followed.
func (c *Cursor) Path() *decoding.Path { return c.path }

// Step returns the number of the path's actions that have been taken.
func (c *Cursor) Step() int { return c.step }

// State returns the stack and queue at the cursor.
func (c *Cursor) State() contract.State { return c.path.State(c.step) }

// Round returns the last round at or before the cursor.
func (c *Cursor) Round() int { return c.path.Rounds[c.step] }

// Ranked returns the hypothesis that stands for the cursor in its round, or nil if none does.
func (c *Cursor) Ranked() *contract.Hypothesis { return c.path.Nodes[c.path.Arrival(c.Round())] }

// SamePlace reports whether two cursors are at the same step of the same path.
func (c *Cursor) SamePlace(other Cursor) bool { return c.path == other.path && c.step == other.step }

// Pinned returns the name that was given to Pin, or "" if the cursor is not pinned.
func (c *Cursor) Pinned() string { return c.pinned }

// Following names the derivation that is being followed.
func (c *Cursor) Following() string {
	switch {
	case c.pinned != "":
		return c.pinned
	case c.path == c.decoding.Winner:
		return Winner
	case c.path == c.decoding.GoldPath:
		return Gold
	}
	return "another"
}

// CutShort reports whether the path ends before the search does, so that stepping on leads to the winner's.
func (c *Cursor) CutShort() bool {
	return c.pinned == "" && c.path.Rounds[c.path.Len()] < len(c.decoding.Search.Rounds)-1
}

// LastStep returns the last step that the cursor can go to.
func (c *Cursor) LastStep() int {
	if c.CutShort() {
		return max(c.path.Len(), c.decoding.Winner.Len())
	}
	return c.path.Len()
}

// MoveTo puts the cursor on a step of a path. Where that is also on the winner's
// path it follows the winner, so that a step looks the same however it was reached.
func (c *Cursor) MoveTo(path *decoding.Path, step int) {
	if path != c.path {
		c.pinned = ""
	}
	if c.pinned == "" && c.decoding.Winner.Holds(path.Nodes[step]) {
		path = c.decoding.Winner
	}
	c.path, c.step, c.Selected = path, step, Selection{}
}

// Pin follows a path under a name, even through the steps that it shares with the winner's.
func (c *Cursor) Pin(name string, path *decoding.Path, step int) {
	*c = Cursor{decoding: c.decoding, path: path, step: min(step, path.Len()), pinned: name}
}

// UnpinTo is MoveTo for a cursor that is no longer to be pinned.
func (c *Cursor) UnpinTo(path *decoding.Path, step int) {
	c.pinned = ""
	c.MoveTo(path, step)
}

// GoToStep moves along the path, and on to the winner's where the path was cut short. It stops at either end.
func (c *Cursor) GoToStep(step int) {
	path, winner := c.path, c.decoding.Winner
	if path == nil {
		return
	}
	if beyond := step - path.Len(); beyond > 0 && c.CutShort() {
		step = winner.Arrival(path.Rounds[path.Len()]) + min(beyond, winner.Len())
		path = winner
	}
	c.MoveTo(path, min(max(step, 0), path.Len()))
}

// GoToRound moves to a round, on the winner's path if its own ends sooner.
func (c *Cursor) GoToRound(round int) {
	path := c.path
	if path.Rounds[path.Len()] < round {
		path = c.decoding.Winner
	}
	c.MoveTo(path, path.Arrival(round))
}

// StepAtWord returns the first step of the path at which a number of words have been read.
func (c *Cursor) StepAtWord(words int) int {
	return sort.Search(c.path.Len(), func(step int) bool { return c.path.State(step).Next >= words })
}

// Visit moves to a recorded hypothesis, and follows it for as long as the beam did.
func (c *Cursor) Visit(ctx context.Context, h *contract.Hypothesis) error {
	d := c.decoding
	for _, path := range []*decoding.Path{d.Winner, d.GoldPath, c.path} {
		if path.Holds(h) {
			c.UnpinTo(path, h.Step)
			return nil
		}
	}
	path, err := d.Trace(ctx, d.Heir(h).Actions())
	if err == nil {
		c.MoveTo(path, h.Step)
	}
	return err
}

// Take moves on by an action, whether or not the beam kept it.
func (c *Cursor) Take(ctx context.Context, action string) error {
	d, path, step := c.decoding, c.path, c.step
	if path.Next(path, step) == action {
		c.MoveTo(path, step+1)
		return nil
	}
	if child := d.Child(path.Nodes[step], action); child != nil {
		return c.Visit(ctx, child)
	}
	if d.GoldPath.Next(path, step) == action {
		c.MoveTo(d.GoldPath, step+1)
		return nil
	}
	path, err := d.Trace(ctx, c.ActionsThen(action))
	if err == nil {
		c.MoveTo(path, step+1)
	}
	return err
}

// ActionsThen returns the actions that lead to the cursor, and then one more.
func (c *Cursor) ActionsThen(action string) []string {
	return append(slices.Clone(c.path.Actions[:c.step]), action)
}

// Candidates returns the legal actions at the cursor, best first, and the index of the selected one, or -1 if
// there are none. Until the user selects one, that is the path's next action.
func (c *Cursor) Candidates() (moves []contract.Move, selected int) {
	moves = c.path.Candidates(c.step)
	if len(moves) == 0 {
		return nil, -1
	}
	action := cmp.Or(c.Selected.Action, c.path.Next(c.path, c.step))
	return moves, max(0, slices.IndexFunc(moves, func(m contract.Move) bool { return m.Action == action }))
}

// Forward is the command step. Like the other commands here, it returns what there is to tell the user.
func (c *Cursor) Forward(args arguments.Text) (string, error) {
	return c.stepBy(1, args, "This is the last step.")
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
