package practice

import (
	"context"
	"slices"

	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/trees"
)

const (
	shift  = "shift"
	finish = "finish"
)

// An exercise is a notation at work on one gold tree. It never changes. Its methods take the
// legal actions that a student has taken so far. The rules are a transition system's, in package parsing.
type exercise interface {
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
	replay(taken []string) (trace.Outline, error)
	// choice returns the next action of the model's best parse that begins as the student's does.
	choice(ctx context.Context, taken []string) (string, error)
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
