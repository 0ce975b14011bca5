// Package contract is the one shape in which every parser shows its work: a
// recorded search, and derivations that explain themselves step by step.
// A parser implements Core, and package sessions reads the Decoder made from that.
//
// Actions go by name. Step n is the state after n actions, so step 0 is the
// start, and the candidates of step n lead to step n+1.
package contract

import (
	"context"
	"errors"

	"github.com/beamscope/beamscope/trees"
)

// ErrNoDerivation says that a search found nothing that meets its constraints.
var ErrNoDerivation = errors.New("no derivation meets the constraints")

// ErrBarred says that a derivation has no score, since it takes an action that a scorer rules out.
// It is a kind of ErrNoDerivation.
var ErrBarred error = barred{}

type barred struct{}

func (barred) Error() string { return "the scorer bars it" }
func (barred) Unwrap() error { return ErrNoDerivation }

// ErrScorerFailed is wrapped by the error of a scorer that has stopped working. It says nothing of any derivation.
var ErrScorerFailed = errors.New("the scorer has failed")

// A Decoder is one parser, with its Settings, at work on one tagged sentence.
// It is safe for many goroutines.
type Decoder interface {
	// Profile says what this parser's scores are made of.
	Profile() Profile
	// Search decodes the sentence exactly as batch parsing does, and records it.
	Search(ctx context.Context) (*Search, error)
	// Parses is Search with no record. It returns up to n distinct trees, best first.
	Parses(ctx context.Context, n int) ([]Parse, error)
	// Rival returns the best finished derivation that the parser can find
	// within limit, or an error that wraps ErrNoDerivation and says why not.
	Rival(ctx context.Context, limit Limit) ([]string, error)
	// Oracle returns the derivation of a tree, or says why it has none.
	Oracle(tree *trees.Tree) ([]string, error)
	// Pad lengthens a finished derivation so that its score compares with that
	// of one of the given length. A parser that needs no padding returns it as it is.
	Pad(actions []string, length int) []string
	// Replay scores legal actions, finished or not, as Search would.
	// It takes no notice of forced and banned actions or of limits.
	Replay(actions []string) (Derivation, error)
	// ReplayContext is Replay for a caller that may have to stop it.
	ReplayContext(ctx context.Context, actions []string) (Derivation, error)
	// Outline is Replay with no scoring, and so is cheap enough for a whole beam.
	Outline(actions []string) (Outline, error)
}

// A Profile names the parts of a parser's scores, so that they can be laid out
// with no knowledge of the parser.
type Profile struct {
	Parts    []string // names of the parts that sum to every score
	Round    string   // what the beam is ranked after: "step" or "word"
	Features string   // heading for Derivation.Features, such as "Features"
	Readings string   // heading for Derivation.Readings, such as "Linearizations"
	Legend   string   // this parser's own marks, such as "° head  * partial"
	Featured string   // the part that feature weights sum to; empty if they sum to none
	Actions  []string // the name of every action
	// Opaque, unless it is empty, says in a sentence why there are neither features nor readings.
	Opaque string
	// Constrained is true if Rival searches under its limit, so that to find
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

// A Target is a bracket as PARSEVAL sees it. Punctuation is ignored, so a
// phrase matches if it covers Core and no more than Outer.
type Target struct {
	Labels      []string // labels that count as the same
	Core, Outer trees.Span
}

// A Limit bounds the number of a tree's brackets that match a Target.
type Limit struct {
	Target
	AtLeast, AtMost int
}
