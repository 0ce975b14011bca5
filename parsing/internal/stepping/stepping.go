// Package stepping is what parsers that take steps have in common for the debugger, whatever
// their search: they follow actions by name, keep to forced and banned ones, and record rounds.
package stepping

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

// A System is a transition system at work on one sentence, with immutable states S and actions A.
type System[S any, A comparable] interface {
	Start() S
	Named(name string) (A, error)
	// Barred names the rule that bars an action, or is empty if it is legal.
	Barred(state S, action A) string
	After(state S, action A) S
	// Tree returns nil unless the state is finished.
	Tree(state S) *trees.Tree
	Describe(state S) string
	Reach(state S, target contract.Target) contract.Reach
	NewPainter() Painter[S]
}

// A Painter draws at most so many items from the top of a stack. It draws each
// node once, however many states have it, and so belongs to one goroutine.
type Painter[S any] func(state S, items int) contract.State

// legal returns the action with a name, if it can be taken at a step.
func legal[S any, A comparable](system System[S, A], state S, step int, name string) (A, error) {
	action, err := system.Named(name)
	if err != nil {
		return action, err
	}
	if rule := system.Barred(state, action); rule != "" {
		return action, fmt.Errorf("%s is not legal at step %d: %s", name, step, rule)
	}
	return action, nil
}

// An Outline is a run of legal actions. It implements contract.Outline.
type Outline[S any, A comparable] struct {
	system  System[S, A]
	Path    []S // by step
	Actions []A
}

// Follow takes some actions from the start, or says which of them is not legal.
func Follow[S any, A comparable](system System[S, A], names []string) (*Outline[S, A], error) {
	o := &Outline[S, A]{system, append(make([]S, 0, len(names)+1), system.Start()), make([]A, 0, len(names))}
	for step, name := range names {
		action, err := legal(system, o.Path[step], step, name)
		if err != nil {
			return nil, err
		}
		o.Path, o.Actions = append(o.Path, system.After(o.Path[step], action)), append(o.Actions, action)
	}
	return o, nil
}

// Tree implements contract.Outline.
func (o *Outline[S, A]) Tree() *trees.Tree { return o.system.Tree(o.Path[len(o.Actions)]) }

// State implements contract.Outline.
func (o *Outline[S, A]) State(step int) contract.State {
	return o.system.NewPainter()(o.Path[step], math.MaxInt)
}

// Barred implements contract.Outline.
func (o *Outline[S, A]) Barred(step int, name string) string {
	action, err := o.system.Named(name)
	if err != nil {
		return err.Error()
	}
	return o.system.Barred(o.Path[step], action)
}

// Describe implements contract.Outline.
func (o *Outline[S, A]) Describe(step int) string { return o.system.Describe(o.Path[step]) }

// Reach implements contract.Outline.
func (o *Outline[S, A]) Reach(step int, target contract.Target) contract.Reach {
	return o.system.Reach(o.Path[step], target)
}

// Walk returns a system's first state.
func Walk[S any, A comparable](system System[S, A]) contract.Walk {
	return walk[S, A]{system: system, paint: system.NewPainter(), state: system.Start()}
}

type walk[S any, A comparable] struct {
	system System[S, A]
	paint  Painter[S]
	state  S
	step   int
}

func (w walk[S, A]) After(name string) (contract.Walk, error) {
	action, err := legal(w.system, w.state, w.step, name)
	if err != nil {
		return nil, err
	}
	w.state, w.step = w.system.After(w.state, action), w.step+1
	return w, nil
}

func (w walk[S, A]) State(items int) contract.State { return w.paint(w.state, items) }
func (w walk[S, A]) Describe() string               { return w.system.Describe(w.state) }

// Prefixes are the actions that every derivation must start with, and those that none may.
type Prefixes[A comparable] struct {
	forced []A
	banned [][]A
}

// ReadPrefixes returns the forced and banned actions of some settings.
func ReadPrefixes[A comparable](named func(string) (A, error), settings contract.Settings) (p Prefixes[A], err error) {
	read := make([][]A, 1+len(settings.Banned))
	for i, names := range append([][]string{settings.Forced}, settings.Banned...) {
		if i > 0 && len(names) == 0 {
			return p, errors.New("a ban needs at least one action")
		}
		read[i] = make([]A, len(names))
		for step, name := range names {
			if read[i][step], err = named(name); err != nil {
				return p, err
			}
		}
	}
	return Prefixes[A]{read[0], read[1:]}, nil
}

// None reports whether p allows everything.
func (p Prefixes[A]) None() bool { return len(p.forced)+len(p.banned) == 0 }

// Allow reports whether an action at a step keeps to the forced actions, and completes no banned ones.
func (p Prefixes[A]) Allow(step int, action A, history func() []A) bool {
	if step < len(p.forced) && action != p.forced[step] {
		return false
	}
	return !slices.ContainsFunc(p.banned, func(banned []A) bool {
		return len(banned) == step+1 && banned[step] == action && slices.Equal(banned[:step], history())
	})
}

// A Record is a search as far as it has gone.
type Record struct{ contract.Search }

// NewRecord returns the record of a search that has not begun, and whose scores have so many parts.
func NewRecord(parts int) *Record {
	start := &contract.Hypothesis{Rank: 1, Parts: make([]float64, parts)}
	return &Record{contract.Search{Rounds: []contract.Round{{Kept: []*contract.Hypothesis{start}}}, Winner: start}}
}

// Extend returns the hypothesis after an action that adds so much to each part. It has no rank until a round ends with it.
func Extend(parent *contract.Hypothesis, action string, adds []float32, score float64, finished bool) *contract.Hypothesis {
	parts := slices.Clone(parent.Parts)
	for i, add := range adds {
		parts[i] += float64(add)
	}
	return &contract.Hypothesis{
		Parent: parent, Action: action, Step: parent.Step + 1, Score: score, Parts: parts, Round: parent.Round, Finished: finished,
	}
}

// EndRound adds a round, and ranks its hypotheses.
func (r *Record) EndRound(round contract.Round) {
	for i, h := range slices.Concat(round.Kept, round.Pruned) {
		h.Round, h.Rank = len(r.Rounds), i+1
	}
	if r.Rounds = append(r.Rounds, round); len(round.Kept) > 0 {
		r.Winner = round.Kept[0]
	}
}
