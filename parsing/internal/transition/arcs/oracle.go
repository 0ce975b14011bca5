package arcs

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// Learn returns the system that has the relations of some trees, the commonest first.
func Learn(name string, bank []*trees.Tree) (*System, error) {
	counts, words := map[string]int{}, 0
	for _, tree := range bank {
		for _, arc := range lift(withOneRoot(tree.Arcs())) {
			counts[arc.Label]++
			if plain, _, lifted := strings.Cut(arc.Label, trees.LiftMark); lifted {
				counts[plain]++
			}
		}
		words += tree.Len()
	}
	// Every label costs two actions, and a mark that is seldom seen is never learnt.
	const wordsForEachUse = 50_000
	maps.DeleteFunc(counts, func(label string, count int) bool {
		return strings.Contains(label, trees.LiftMark) && count < 2+words/wordsForEachUse
	})
	labels := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	if len(labels) == 1 && isRoot(labels[0]) {
		labels = append(labels, unspecified) // or two words could never be joined
	}
	return New(name, transition.Spec{Labels: append([]string{trees.Top}, labels...)})
}

// unspecified is Universal Dependencies' relation for an arc of which nothing is known.
const unspecified = "dep"

// withOneRoot hangs any further roots from the first, which alone may be labelled root.
func withOneRoot(arcs []trees.Arc) []trees.Arc {
	first := 0
	for i := range arcs {
		arc := &arcs[i]
		if arc.Head == trees.Root {
			arc.Head, first = first, cmp.Or(first, arc.Dependent)
		}
		if arc.Head != trees.Root && isRoot(arc.Label) {
			arc.Label = unspecified
		}
	}
	return arcs
}

// Oracle implements transition.System. It lifts the arcs that cross, and so
// builds only the nearest tree if the labels cannot bring them back.
func (s *System) Oracle(tree *trees.Tree) ([]transition.Action, error) {
	if !tree.HasArcs() {
		return nil, errors.New("it is a phrase tree, and this parser builds dependencies")
	}
	arcs := tree.Arcs()
	if _, err := trees.CheckArcs(arcs, func(word int) string { return fmt.Sprint("word ", word) }); err != nil {
		return nil, err
	}
	arcs = lift(withOneRoot(arcs))
	guide, state := s.Guide(arcs), new(s.Start(len(arcs)))
	for !state.Finished {
		action := guide(state)
		if action >= LeftArc {
			arc, _ := s.Made(&transition.State{Parent: state, Action: action})
			relation, err := s.relationOf(arcs[arc.Dependent-1])
			if err != nil {
				return nil, err
			}
			action = labelled(action, relation)
		}
		if rule := s.Barred(state, action); rule != transition.Legal {
			return nil, fmt.Errorf("%s is barred: %s", s.Names()[action], rule)
		}
		state = transition.After(s, state, action)
	}
	return state.Actions(), nil
}

// relationOf returns an arc's relation, less a mark or a subtype that the system lacks.
func (s *System) relationOf(arc trees.Arc) (transition.Label, error) {
	if arc.Head == trees.Root && s.root != 0 {
		return s.root, nil
	}
	plain, _, _ := strings.Cut(arc.Label, trees.LiftMark)
	for _, name := range []string{arc.Label, plain, trees.Universal(plain)} {
		if relation := s.Label(name); relation > 0 {
			return relation, nil
		}
	}
	return 0, fmt.Errorf("the model has no relation %s", plain)
}

// Guide returns the static oracle for a projective tree. It gives the kind of action
// that makes each of the tree's arcs as early as is safe.
func (s *System) Guide(arcs []trees.Arc) func(*transition.State) transition.Action {
	// By word, the furthest that it has an arc with.
	leftmost, rightmost := slices.Repeat([]int{len(arcs)}, len(arcs)+1), make([]int, len(arcs)+1)
	for _, arc := range arcs {
		leftmost[arc.Right()] = min(leftmost[arc.Right()], arc.Left())
		rightmost[arc.Left()] = max(rightmost[arc.Left()], arc.Right())
	}
	return func(state *transition.State) transition.Action {
		switch left, right, paired := s.Pair(state); {
		case !paired:
		case left != trees.Root && arcs[left-1].Head == right:
			return LeftArc
		case arcs[right-1].Head == left && (s.eager || rightmost[right] <= int(state.Next())):
			return RightArc
		case s.eager && leftmost[right] < left:
			return Reduce
		}
		return transition.Shift
	}
}

// lift moves each arc that crosses another up to its head's head, the shortest first, until none does.
func lift(arcs []trees.Arc) []trees.Arc {
	for {
		arc := shortestNonProjective(arcs)
		if arc == nil {
			return arcs
		}
		above := arcs[arc.Head-1]
		if arc.Head = above.Head; !strings.Contains(arc.Label, trees.LiftMark) {
			arc.Label += trees.LiftMark + markFor(above)
		}
	}
}

func markFor(arc trees.Arc) string {
	plain, _, _ := strings.Cut(arc.Label, trees.LiftMark)
	return trees.Universal(plain)
}

// shortestNonProjective returns the shortest arc that spans a word which is not below its head, or nil.
func shortestNonProjective(arcs []trees.Arc) (shortest *trees.Arc) {
	// A word is below a head if it is visited between the head's start and its end.
	dependents, visits, clock := trees.Dependents(arcs), make([]trees.Span, len(arcs)+1), 0
	var visit func(word int)
	visit = func(word int) {
		visits[word].Start, clock = clock, clock+1
		for _, dependent := range dependents[word] {
			visit(dependent)
		}
		visits[word].End = clock
	}
	visit(trees.Root)
	for i, arc := range arcs {
		if (shortest == nil || arc.Right()-arc.Left() < shortest.Right()-shortest.Left()) &&
			slices.ContainsFunc(visits[arc.Left()+1:arc.Right()], func(v trees.Span) bool { return !visits[arc.Head].Contains(v) }) {
			shortest = &arcs[i]
		}
	}
	return shortest
}

// lower undoes lift. It hangs each marked word from the highest word below its head that has the relation in the mark.
func lower(arcs []trees.Arc) {
	for i := range arcs {
		arc := &arcs[i]
		plain, mark, lifted := strings.Cut(arc.Label, trees.LiftMark)
		if !lifted {
			continue
		}
		arc.Label = plain
		dependents := trees.Dependents(arcs)
		for waiting := slices.Clone(dependents[arc.Head]); len(waiting) > 0; waiting = waiting[1:] {
			if word := waiting[0]; word != arc.Dependent && markFor(arcs[word-1]) == mark {
				arc.Head = word
				break
			} else if word != arc.Dependent {
				waiting = append(waiting, dependents[word]...)
			}
		}
	}
}
