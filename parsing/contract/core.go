package contract

import (
	"context"

	"github.com/beamscope/beamscope/trees"
)

// A Core is all that a parser must do to be debugged, on one tagged sentence.
// It may also have any of the abilities below. NewDecoder makes up for those that it lacks.
type Core interface {
	Profile() Profile
	Search(ctx context.Context) (*Search, error)
	Oracle(tree *trees.Tree) ([]string, error)
	Replay(ctx context.Context, actions []string) (Steps, error)
}

// Steps are the core of a Derivation.
type Steps interface {
	Moves() []Move
	Tree() *trees.Tree
	State(step int) State
	Candidates(step int) []Move
}

// The abilities of a Core. Decoder documents each method.
type (
	// A Lister finds parses with no record of its search, which is faster.
	Lister interface {
		Parses(ctx context.Context, n int) ([]Parse, error)
	}
	// A RivalFinder looks further for a rival than the end of the plain search. It finds one for each limit.
	RivalFinder interface {
		Rivals(ctx context.Context, limits []Limit) ([]Rival, error)
	}
	// A Padder has derivations whose scores compare only at equal lengths.
	Padder interface {
		Pad(actions []string, length int) []string
	}
	// An Outliner follows actions without scoring them.
	Outliner interface {
		Outline(actions []string) (Outline, error)
	}
)

// The abilities of Steps. Derivation documents each method.
type (
	// An Explainer knows its transition system's rules.
	Explainer interface {
		Barred(step int, action string) string
		Describe(step int) string
		Reach(step int, target Target) Reach
	}
	// A FeatureLister can say what its scores are made of.
	FeatureLister interface {
		Features(step int, action string) []Feature
	}
	// A Reader has networks that read the derivation.
	Reader interface {
		Readings(step int) []Reading
	}
)

// Rules are a transition system at work on one sentence, with no model to score it.
type Rules interface {
	Oracle(tree *trees.Tree) ([]string, error)
	Outliner
}
