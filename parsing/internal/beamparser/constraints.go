package beamparser

import (
	"errors"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/stepping"
	"github.com/beamscope/beamscope/parsing/internal/transition"
)

// constraints narrow a search to the derivations that a user asks about.
type constraints struct {
	system   transition.System
	prefixes stepping.Prefixes[transition.Action]
	limits   []limit
	bars     bool // a scorer has rules of its own, of which the limits' bounds know nothing
}

type limit struct {
	*transition.Goal
	atLeast, atMost int
}

func newConstraints(system transition.System, settings contract.Settings) (c constraints, err error) {
	c.system = system
	if c.prefixes, err = stepping.ReadPrefixes(system.Actions().Named, settings); err != nil {
		return c, err
	}
	for _, l := range settings.Limits {
		c = c.with(l)
	}
	return c, nil
}

func (c constraints) with(l contract.Limit) constraints {
	goal := c.system.Goal(l.Target)
	goal.Unwanted = l.AtLeast == 0
	c.limits = append(slices.Clip(c.limits), limit{goal, l.AtLeast, l.AtMost})
	return c
}

func (c constraints) none() bool { return c.prefixes.None() && len(c.limits) == 0 }

// filter returns a filter for one search. It bars each action after which some limit can no longer be met.
func (c constraints) filter() beam.Filter {
	if c.none() {
		return nil
	}
	built := make([]int, len(c.limits))
	var counted *beam.Item // the item that built is about
	var next transition.State
	return func(from *beam.Item, action transition.Action) bool {
		if !c.prefixes.Allow(int(from.Step), action, from.Actions) {
			return false
		}
		if from != counted {
			counted = from
			for i, l := range c.limits {
				built[i] = l.Built(&from.State)
			}
		}
		c.system.Apply(&from.State, action, &next)
		for i, l := range c.limits {
			copies, remaining := built[i]+l.JustBuilt(&next), c.system.Remaining(&next, l.Goal)
			if copies+remaining.Most < l.atLeast || copies+remaining.Least > l.atMost {
				return false
			}
		}
		return true
	}
}

func (c constraints) atStart(l limit, words int) transition.Bounds {
	return c.system.Remaining(new(c.system.Start(words)), l.Goal)
}

// mayHaveMissed reports whether a wider beam could succeed where a search has failed.
// Bounds that are not exact let a beam fill up with states that lead nowhere.
func (c constraints) mayHaveMissed(err error, words int) bool {
	inexact := c.bars
	for _, l := range c.limits {
		bounds := c.atStart(l, words)
		if bounds.Most < l.atLeast {
			return false
		}
		inexact = inexact || !bounds.Exact
	}
	return inexact && errors.Is(err, contract.ErrNoDerivation)
}

// explain adds the cause to an error that says that no derivation was found.
func (c constraints) explain(err error, words int) error {
	if !errors.Is(err, contract.ErrNoDerivation) || c.none() {
		return err
	}
	inventory := c.system.Actions()
	for _, l := range c.limits {
		known := l.Known || slices.ContainsFunc(l.Labels, func(label string) bool { return slices.Contains(inventory.Labels, label) })
		switch {
		case l.atLeast > 0 && !known:
			return fmt.Errorf("%w: the model has no label %s", err, l.Labels[0])
		case c.atStart(l, words).Most < l.atLeast:
			const cause = "%w: that needs more than %d unary actions in a row, the most in any training tree"
			return fmt.Errorf(cause, err, inventory.MaxUnaries)
		}
	}
	if c.bars {
		return fmt.Errorf("%w: they rule each other out, or the scorer bars every way that was tried", err)
	}
	return fmt.Errorf("%w: they rule each other out", err)
}
