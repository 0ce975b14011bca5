package practice

import (
	"context"
	"slices"

	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/trees"
)

// A Notation is a set of actions to practise.
type Notation string

// The notations.
const (
	Textbook   Notation = "textbook"    // shift, and reduce LABEL N
	Headed     Notation = "headed"      // the shift-reduce parser's own
	LeftCorner Notation = "left-corner" // the left-corner parser's own
)

var notations = []Notation{Textbook, Headed, LeftCorner}

const (
	shift  = "shift"
	finish = "finish"
)

func (n Notation) parser() parsing.System {
	if n == LeftCorner {
		return parsing.LeftCorner
	}
	return parsing.ShiftReduce
}

// A system is a notation at work on one gold tree. It never changes. Its
// methods take the legal actions that a student has taken so far.
type system interface {
	// read returns the action that a student means by some text.
	read(typed string) (string, error)
	// has reports whether an action is spelt as read returns it.
	has(action string) bool
	// offers returns the ways to complete the last word of some text.
	offers(typed string, stackDepth int) []string
	// gold returns the parser's own derivation of the gold tree. Any other is as long.
	gold() []string
	// rights returns the actions after which the gold tree is still within reach.
	rights(taken []string) []string
	replay(taken []string) (derivation, error)
	// choice returns the next action of the model's best parse that begins as the student's does.
	choice(ctx context.Context, taken []string) (string, error)
}

// A derivation is the part of a trace.Derivation that needs no scores.
type derivation interface {
	Tree() *trees.Tree
	State(step int) trace.State
	Barred(step int, action string) string
	Describe(step int) string
	Reach(step int, target trace.Target) trace.Reach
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
