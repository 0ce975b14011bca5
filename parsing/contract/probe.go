package contract

import (
	"context"
	"fmt"
	"math"
	"slices"
)

// The abilities of a Core that a Probe calls on.
type (
	// A Batcher scores many derivations of its sentence faster together than one by one.
	Batcher interface {
		ReplayAll(ctx context.Context, derivations [][]string) ([]Steps, error)
		Totals(ctx context.Context, derivations [][]string) ([]float64, error)
	}
	// A Networked parser lets its networks be looked into.
	Networked interface {
		Networks() []Network
		// MaskedTotals is Totals from just the networks that can hide a word. The mask may be nil.
		MaskedTotals(ctx context.Context, mask *Mask, derivations [][]string) ([]float64, error)
		// Vectors returns one network's vector for the state before each action.
		Vectors(ctx context.Context, network string, actions []string) ([][]float32, error)
		// Unit returns about how much of a score stands for a factor of e in the odds.
		Unit() float64
	}
)

// A Network is one of Profile.Parts, and what can be asked of it.
type Network struct {
	Name          string
	Masks, Embeds bool
}

// A Mask hides one token's word, or else its tag, from a network.
type Mask struct {
	Position int
	Tag      bool
}

// A Rival is the best derivation found within a limit. If there is none, Err wraps ErrNoDerivation.
type Rival struct {
	Actions []string
	Err     error
}

// A Probe does the work on a Decoder that explaining a mistake calls for. It is a type
// of its own since a Decoder's methods reach other programs, and so could never change.
type Probe struct{ decoder decoder }

// NewProbe takes a result of NewDecoder.
func NewProbe(d Decoder) Probe { return Probe{d.(decoder)} }

// Rivals is Decoder.Rival for each of some limits.
func (p Probe) Rivals(ctx context.Context, limits []Limit) ([]Rival, error) {
	if finder, ok := p.decoder.Core.(RivalFinder); ok {
		return finder.Rivals(ctx, limits)
	}
	parses, err := p.decoder.Parses(ctx, math.MaxInt)
	if err != nil {
		return nil, err
	}
	rivals := make([]Rival, len(limits))
	for i, limit := range limits {
		if at := slices.IndexFunc(parses, func(parse Parse) bool { return limit.MetBy(parse.Tree) }); at >= 0 {
			rivals[i].Actions = parses[at].Actions
		} else {
			rivals[i].Err = fmt.Errorf("%w among the %d that the search finished", ErrNoDerivation, len(parses))
		}
	}
	return rivals, nil
}

// ReplayAll is Decoder.ReplayContext for each of some derivations.
func (p Probe) ReplayAll(ctx context.Context, derivations [][]string) (replayed []Derivation, err error) {
	all := make([]Steps, len(derivations))
	if batcher, ok := p.decoder.Core.(Batcher); ok {
		all, err = batcher.ReplayAll(ctx, derivations)
	} else {
		for i := 0; i < len(all) && err == nil; i++ {
			all[i], err = p.decoder.Core.Replay(ctx, derivations[i])
		}
	}
	if err != nil {
		return nil, err
	}
	for _, steps := range all {
		replayed = append(replayed, newDerivation(steps))
	}
	return replayed, nil
}

// Totals returns the score of each of some derivations.
func (p Probe) Totals(ctx context.Context, derivations [][]string) ([]float64, error) {
	if batcher, ok := p.decoder.Core.(Batcher); ok {
		return batcher.Totals(ctx, derivations)
	}
	replayed, err := p.ReplayAll(ctx, derivations)
	totals := make([]float64, len(replayed))
	for i, derivation := range replayed {
		for _, move := range derivation.Moves() {
			totals[i] += move.Adds
		}
	}
	return totals, err
}

// Networked returns the parser's ability of that name. If it has none, the result lists no networks.
func (p Probe) Networked() Networked {
	if networked, ok := p.decoder.Core.(Networked); ok {
		return networked
	}
	return noNetworks{}
}

type noNetworks struct{ Networked }

func (noNetworks) Networks() []Network { return nil }
func (noNetworks) Unit() float64       { return 1 }
