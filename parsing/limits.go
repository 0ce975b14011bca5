package parsing

import (
	"errors"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

// Limits keep the time and memory of one search within reason.
const (
	defaultMaxWords = 2000
	maxBeam         = 4096
	maxWordsByBeam  = 250_000
	maxThreads      = 1024
)

// ErrTooLarge is wrapped by the error for a sentence that is past a limit. It is a kind of contract.ErrNoParse.
var ErrTooLarge error = tooLarge{}

type tooLarge struct{}

func (tooLarge) Error() string { return "too large to parse" }
func (tooLarge) Unwrap() error { return contract.ErrNoParse }

func checkBeam(width int) error {
	if width < 1 || width > maxBeam {
		return fmt.Errorf("a beam of %d is outside the limits of 1 to %s", width, prose.Number(maxBeam))
	}
	return nil
}

func checkThreads(threads int) error {
	if threads > maxThreads {
		return fmt.Errorf("%s are over the limit of %s", prose.Count(threads, "thread"), prose.Number(maxThreads))
	}
	return nil
}

// withinLimits returns the trees that are small enough to train or tune on, and
// tells note how many are not.
func withinLimits(bank []*trees.Tree, role string, maxWords, beam int, note func(string)) []*trees.Tree {
	most := min(maxWords, maxWordsByBeam/beam)
	kept := slices.DeleteFunc(slices.Clone(bank), func(tree *trees.Tree) bool { return tree.Len() > most })
	if skipped := len(bank) - len(kept); skipped > 0 {
		note(fmt.Sprintf("skipped %s over the limit of %s at beam %d", prose.Count(skipped, role+" tree"), prose.Count(most, "word"), beam))
	}
	return kept
}

func (p *Parser) checkSize(tokens []trees.Token, beam int) error {
	words := len(tokens)
	switch {
	case words == 0 || slices.ContainsFunc(tokens, func(t trees.Token) bool { return t.Word == "" }):
		return errors.New("a sentence needs at least one word, and no empty ones")
	case words > p.options.MaxWords:
		return fmt.Errorf("%w: %s are over the limit of %s (--max-words)", ErrTooLarge, prose.Count(words, "word"), prose.Number(p.options.MaxWords))
	case !p.Traits().Beam:
		return nil
	case checkBeam(beam) == nil && words*beam > maxWordsByBeam:
		return fmt.Errorf("%w: %s × beam %d is over the limit of %s; use a narrower beam", ErrTooLarge, prose.Count(words, "word"), beam, prose.Number(maxWordsByBeam))
	}
	return checkBeam(beam)
}
