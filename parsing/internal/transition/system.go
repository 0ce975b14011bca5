// Package transition is the shift-reduce system of Zhu et al. (2013): its
// actions, its states, which action is legal where, and its oracle.
//
// "John has a dog ." is built by
//
//	shift unary-NP shift shift shift reduce-R-NP reduce-L-VP shift reduce-L-S* reduce-R-S finish
//
// where L or R says which child is the head, and * marks a temporary node, a
// part of a phrase that has more than two children.
package transition

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

// A Label is an index into a System's labels.
type Label int16

const (
	// Leaf stands in for the label of a word.
	Leaf Label = -1
	// Top is the label of a root with several children.
	Top Label = 0
)

// A Kind is an action without its label.
type Kind uint8

// The first three kinds are whole actions. Every label has each of the rest.
const (
	KindShift Kind = iota
	KindFinish
	KindIdle
	KindUnary
	KindLeft
	KindRight
	KindLeftTemporary
	KindRightTemporary
)

// An Action is an index into a row of scores.
type Action uint16

// The actions that have no label.
const (
	Shift  = Action(KindShift)
	Finish = Action(KindFinish)
	Idle   = Action(KindIdle)
)

const (
	kindsPerLabel = 5
	maxLabels     = 2000
)

// Labelled returns the action of a kind that builds a node with the label.
func Labelled(kind Kind, label Label) Action { return Action(kind) + Action(label)*kindsPerLabel }

// Kind returns what a does.
func (a Action) Kind() Kind {
	if a <= Idle {
		return Kind(a)
	}
	return KindUnary + Kind((a-Action(KindUnary))%kindsPerLabel)
}

// Label returns the label of the node that a unary or a reduce builds.
func (a Action) Label() Label { return Label((a - Action(KindUnary)) / kindsPerLabel) }

// Reduces reports whether k joins two items.
func (k Kind) Reduces() bool { return k >= KindLeft }

// Temporary reports whether k builds a temporary node.
func (k Kind) Temporary() bool { return k >= KindLeftTemporary }

// HeadLeft reports whether k takes its head from its left child.
func (k Kind) HeadLeft() bool { return k == KindLeft || k == KindLeftTemporary }

// A System is the set of actions for one treebank.
type System struct {
	labels     []string
	maxUnaries int
	names      []string
	byName     map[string]Action
}

// New returns the system for a list of labels that starts with TOP, in which no
// more than maxUnaries unary actions follow each other.
func New(labels []string, maxUnaries int) (*System, error) {
	switch {
	case len(labels) < 2 || labels[Top] != trees.Top:
		return nil, errors.New("the trees hold no phrase to learn from")
	case len(labels) > maxLabels:
		return nil, fmt.Errorf("%d phrase labels are over the limit of %d", len(labels), maxLabels)
	}
	s := &System{labels: labels, maxUnaries: maxUnaries, names: []string{"shift", "finish", "idle"}, byName: map[string]Action{}}
	for label := range Label(len(labels)) {
		whole, temporary := s.LabelName(label, false), s.LabelName(label, true)
		s.names = append(s.names, "unary-"+whole, "reduce-L-"+whole, "reduce-R-"+whole, "reduce-L-"+temporary, "reduce-R-"+temporary)
	}
	for action, name := range s.names {
		s.byName[name] = Action(action)
	}
	return s, nil
}

// Learn returns the smallest system that can build every one of the trees.
func Learn(bank []*heads.Binary) (*System, error) {
	seen, longest := map[string]bool{}, 0
	var visit func(node *heads.Binary, unaries int)
	visit = func(node *heads.Binary, unaries int) {
		if node.Left == nil {
			return
		}
		seen[node.Label] = true
		if node.Right == nil {
			longest = max(longest, unaries+1)
			visit(node.Left, unaries+1)
			return
		}
		visit(node.Left, 0)
		visit(node.Right, 0)
	}
	for _, tree := range bank {
		visit(tree, 0)
	}
	delete(seen, trees.Top)
	return New(append([]string{trees.Top}, slices.Sorted(maps.Keys(seen))...), longest)
}

// Labels returns the phrase labels, by Label.
func (s *System) Labels() []string { return s.labels }

// MaxUnaries returns the longest legal run of unary actions.
func (s *System) MaxUnaries() int { return s.maxUnaries }

// Names returns the name of every action, by Action.
func (s *System) Names() []string { return s.names }

// Width returns the length of a row of scores: the number of actions, rounded
// up to whole vector registers.
func (s *System) Width() int { return (len(s.names) + 7) &^ 7 }

// Named returns the action with a name such as "reduce-L-VP*".
func (s *System) Named(name string) (Action, bool) {
	action, ok := s.byName[name]
	return action, ok
}

// LabelName returns a label as it is shown: NP, or NP* if temporary.
// A treebank's own final * is written \*, so that the two never look alike.
func (s *System) LabelName(label Label, temporary bool) string {
	name := s.labels[label]
	if stem, starred := strings.CutSuffix(name, "*"); starred {
		name = stem + `\*`
	}
	if temporary {
		name += "*"
	}
	return name
}
