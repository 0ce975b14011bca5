package practice

import (
	"context"
	"errors"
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
