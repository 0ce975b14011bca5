// Package cursor keeps the user's place in a recorded search: a derivation, a step of it, and what is selected there.
package cursor

import (
	"cmp"
	"context"
	"slices"
	"sort"

	"github.com/beamscope/beamscope/parsing/contract"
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
