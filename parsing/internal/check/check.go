// Package check holds the limits that parsing and training share, and checks a caller's choices.
package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/trees"
)

// Limits keep the time and memory of one search within reason.
const (
	DefaultMaxWords = 2000
	MaxWordsByBeam  = 250_000
	maxBeam         = 4096
	maxThreads      = 1024
)

// Beam returns an error for a width outside the limits.
func Beam(width int) error {
	if width < 1 || width > maxBeam {
		return fmt.Errorf("a beam of %d is outside the limits of 1 to %s", width, prose.Number(maxBeam))
	}
	return nil
}

// Threads returns an error for too many threads.
func Threads(threads int) error {
	if threads > maxThreads {
		return fmt.Errorf("%s are over the limit of %s", prose.Count(threads, "thread"), prose.Number(maxThreads))
	}
	return nil
}

// WithinLimits returns the trees that are small enough to train or tune on, and
// tells note how many are not.
func WithinLimits(bank []*trees.Tree, role string, maxWords, beam int, note func(string)) []*trees.Tree {
	most := min(maxWords, MaxWordsByBeam/beam)
	kept := slices.DeleteFunc(slices.Clone(bank), func(tree *trees.Tree) bool { return tree.Len() > most })
	if skipped := len(bank) - len(kept); skipped > 0 {
		note(fmt.Sprintf("skipped %s over the limit of %s at beam %d", prose.Count(skipped, role+" tree"), prose.Count(most, "word"), beam))
	}
	return kept
}

// OneOf returns an error, which lists the choices, unless value is among them.
func OneOf[T ~string](what string, value T, choices ...T) error {
	if slices.Contains(choices, value) {
		return nil
	}
	return fmt.Errorf("unknown %s %q; choose from %s", what, value, strings.Join(prose.Strings(choices), ", "))
}
