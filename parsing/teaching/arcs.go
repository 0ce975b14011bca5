package teaching

import (
	"slices"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/internal/modelfile"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/parsing/internal/transition/arcs"
	"github.com/beamscope/beamscope/trees"
)

// An ArcState is a state of arc-standard or arc-eager as textbooks have them: the arcs have no labels, and a
// derivation may end with no root or with several. Words are numbered from 1, and 0 is ROOT. It never changes.
type ArcState struct {
	system *arcs.System
	state  *transition.State
}

var arcActions = map[string]transition.Action{"shift": transition.Shift, "reduce": arcs.Reduce, "left-arc": arcs.LeftArc, "right-arc": arcs.RightArc}

// StartArcs returns the state before any action on a sentence of so many words. The parser must build arcs.
func StartArcs(parser parsing.System, words int) ArcState {
	system, err := arcs.New(string(parser), modelfile.Unlimited(nil))
	if err != nil {
		panic(err)
	}
	system.Lax = true
	return ArcState{system, new(system.Start(words))}
}

// Stack returns the words on the stack, bottom first.
func (s ArcState) Stack() (words []int) {
	for item := s.state.S0; item != nil; item = item.Below {
		words = append(words, int(item.Head)+1)
	}
	words = append(words, trees.Root)
	slices.Reverse(words)
	return words
}

// Front returns the next word of the queue.
func (s ArcState) Front() int { return int(s.state.Next()) + 1 }

// Finished reports whether the derivation is over.
func (s ArcState) Finished() bool { return s.state.Finished }

// Pair returns the two words that an arc would join now, if there are two.
func (s ArcState) Pair() (left, right int, ok bool) { return s.system.Pair(s.state) }

// Barred returns the rule that bars shift, reduce, left-arc or right-arc, or nothing if it is legal.
func (s ArcState) Barred(action string) string {
	return string(s.system.Barred(s.state, arcActions[action]))
}

// After returns the state after a legal action.
func (s ArcState) After(action string) ArcState {
	return ArcState{s.system, transition.After(s.system, s.state, arcActions[action])}
}

// Made returns the arc that the last action made, if it made one.
func (s ArcState) Made() (trees.Arc, bool) { return s.system.Made(s.state) }

// CanJoin reports whether later actions can still make an arc.
func (s ArcState) CanJoin(arc trees.Arc) bool {
	return s.system.CanJoin(s.state, arc.Head, arc.Dependent)
}

// Oracle returns the static oracle for a projective tree, which names the usual action in any state of this system.
func (s ArcState) Oracle(gold []trees.Arc) func(ArcState) string {
	guide, names := s.system.Guide(gold), map[transition.Action]string{}
	for name, action := range arcActions {
		names[action] = name
	}
	return func(at ArcState) string { return names[guide(at.state)] }
}
