// Package contract says what a parser must do to be run and debugged, and what more it may do.
//
// Every [Parser] gives an analysis of some words. At work on one sentence it is a [Decoder],
// and callers ask by a type assertion whether that has any of the optional abilities:
//
//	Scorer       gives the score of a tree, for a margin
//	Constrainer  finds its best tree with or without some bracket
//	Stepper      records its search, and replays derivations
//	Networked    lets its networks be looked into
//
// Actions go by name. Step n is the state after n actions, so step 0 is the
// start, and the candidates of step n lead to step n+1.
package contract

import (
	"context"
	"errors"
	"fmt"

	"github.com/beamscope/beamscope/trees"
)

// ErrNoParse is wrapped by the error for a sentence that gets no tree. The parser can go on to the next.
var ErrNoParse = errors.New("a failed parse")

// ErrNoSteps is the error for anything that needs the steps or scores of a parser that has none.
var ErrNoSteps = errors.New("this parser gives only trees, and no steps or scores")

// ErrNoDerivation says that a search found nothing that meets its constraints.
var ErrNoDerivation = errors.New("no derivation meets the constraints")

// ErrBarred says that a derivation has no score, since it takes an action that a scorer rules out.
// It is a kind of ErrNoDerivation.
var ErrBarred error = barred{}

type barred struct{}

func (barred) Error() string { return "the scorer bars it" }
func (barred) Unwrap() error { return ErrNoDerivation }

// ErrScorerFailed is wrapped by the error of a scorer or a program that has stopped working. It says nothing of any derivation.
var ErrScorerFailed = errors.New("the scorer has failed")

// A Parser gives an analysis of some tagged words. It is safe for many goroutines.
type Parser interface {
	// Parse returns from 1 to n parses with distinct trees, best first.
	Parse(ctx context.Context, tokens []trees.Token, n int) ([]Parse, error)
	// Decoder returns the parser at work on one sentence. It refuses settings that it cannot follow.
	Decoder(tokens []trees.Token, settings Settings) (Decoder, error)
	// Parts names the terms that sum to a score. A parser with no scores has none.
	Parts() []string
	Traits() Traits
}

// Traits are what is known of a parser before it has a sentence.
type Traits struct {
	Beam      bool // it follows Settings.Beam
	ReadsTags bool // another tag may give another parse
	Steps     bool // its decoders are Steppers
}

// A Decoder is one parser, with its Settings, at work on one tagged sentence. It is safe for many goroutines.
type Decoder interface {
	// Parses returns from 1 to n parses with distinct trees, best first. It records no search.
	Parses(ctx context.Context, n int) ([]Parse, error)
}

// A Scorer is a Decoder that can score trees besides its own.
type Scorer interface {
	// Scores returns scores that compare with each other. A parse needs only its Tree. If the
	// parser cannot build one of them, the error wraps ErrNoDerivation.
	Scores(ctx context.Context, parses ...Parse) ([]float64, error)
}

// A Constrainer is a Decoder that follows Settings.Limits.
type Constrainer interface {
	// Rivals returns the best derivation that it can find within each of some further limits.
	Rivals(ctx context.Context, limits []Limit) ([]Rival, error)
}

// A Rival is the best derivation found within a limit. If there is none, Err wraps ErrNoDerivation and says why.
type Rival struct {
	Actions []string
	Err     error
}

// A Stepper is a Decoder that builds its trees by actions, and shows its work.
type Stepper interface {
	Decoder
	Rules
	// Profile says what this parser's scores are made of.
	Profile() Profile
	// Search decodes the sentence exactly as Parses does, and records it.
	Search(ctx context.Context) (*Search, error)
	// Pad lengthens a finished derivation so that its score compares with that
	// of one of the given length. A parser that needs no padding returns it as it is.
	Pad(actions []string, length int) []string
	// Replay scores legal actions, finished or not, as Search would.
	// It takes no notice of forced and banned actions or of limits.
	Replay(ctx context.Context, actions []string) (Derivation, error)
	// ReplayAll is Replay for several derivations, which may be faster together.
	ReplayAll(ctx context.Context, derivations [][]string) ([]Derivation, error)
	// Totals is ReplayAll for just the score of each derivation.
	Totals(ctx context.Context, derivations [][]string) ([]float64, error)
}

// Rules are a transition system at work on one sentence, with no model to score it.
type Rules interface {
	// Oracle returns the derivation of a tree, or says why it has none.
	Oracle(tree *trees.Tree) ([]string, error)
	// Outline is Replay with no scoring, and so is cheap enough for a whole beam.
	Outline(actions []string) (Outline, error)
	// Walk returns the first state, from which to take one action at a time.
	Walk() Walk
}

// ScoresByDerivation is Scorer.Scores for a Stepper. A parse with no Actions gets the oracle's.
func ScoresByDerivation(ctx context.Context, s Stepper, parses []Parse) (_ []float64, err error) {
	derivations, longest := make([][]string, len(parses)), 0
	for i, parse := range parses {
		if derivations[i] = parse.Actions; parse.Actions == nil {
			if derivations[i], err = s.Oracle(parse.Tree); err != nil {
				return nil, fmt.Errorf("%w: %w", ErrNoDerivation, err)
			}
		}
		longest = max(longest, len(derivations[i]))
	}
	for i, actions := range derivations {
		derivations[i] = s.Pad(actions, longest)
	}
	return s.Totals(ctx, derivations)
}

// Networked is a Stepper whose networks can be looked into.
type Networked interface {
	// Maskers returns those of Profile.Parts that have a say, and can hide a word.
	Maskers() []string
	// MaskedTotals is Totals from just the Maskers. The mask may be nil.
	MaskedTotals(ctx context.Context, mask *Mask, derivations [][]string) ([]float64, error)
}

// A Mask hides one token's word, or else its tag, from a network.
type Mask struct {
	Position int
	Tag      bool
}

// A Profile names the parts of a parser's scores, so that they can be laid out
// with no knowledge of the parser.
type Profile struct {
	Parts          []string // names of the parts that sum to every score
	Round          string   // what the beam is ranked after: "step" or "word"
	Features       string   // heading for Derivation.Features, such as "Features"
	Linearizations string   // heading for Derivation.Linearizations, such as "Linearizations"
	Legend         string   // this parser's own marks, such as "° head  * partial"
	Featured       string   // the part that feature weights sum to; empty if they sum to none
	Actions        []string // the name of every action
	Unit           float64  // about how much of a score stands for a factor of e in the odds
	// Opaque, unless it is empty, says in a sentence why there are neither features nor readings.
	Opaque string
	// Constrained is true if Rivals searches under its limit, so that to find
	// nothing is proof that nothing exists.
	Constrained bool
	// Generative is true if a score is the log-probability of a tree and its words.
	Generative bool
}

// Settings are the ways in which a decoding may depart from the model's own.
type Settings struct {
	Beam    int                // 0 is the parser's own width
	Lambdas map[string]float64 // by scorer; 0 mutes it
	Muted   []string           // feature templates to leave out
	Forced  []string           // every derivation starts with these actions
	Banned  [][]string         // no derivation starts with one of these
	Limits  []Limit
}
