// Package transition says what a transition system is: a set of actions that
// build a tree on a stack, from a queue of words. Each system has a folder here.
// The search, constrained decoding and replay know only the System interface.
package transition

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

// A System is a transition system for one treebank. It never changes.
//
// A system embeds an *Inventory, which gives it the first six methods.
type System interface {
	// Actions names the system's actions and labels.
	Actions() *Inventory
	// Start returns the state before any action on a sentence of so many words.
	Start(words int) State
	// Tree returns the tree of a finished state.
	Tree(state *State, tokens []trees.Token) *trees.Tree
	// Show returns an item of the stack as the debugger draws it. It has its children
	// from child, which may give the same ones to other callers.
	Show(item *Node, tokens []trees.Token, child func(*Node) *contract.Node) *contract.Node

	// LabelName returns a label as it is shown on a whole node, or on a partial one.
	LabelName(label Label, partial bool) string
	// Goal prepares a bracket for Remaining.
	Goal(target contract.Target) *Goal

	// Barred returns the rule that bars an action, or Legal. The rules leave no
	// dead end and no endless path: every run of legal actions finishes.
	Barred(state *State, action Action) Rule
	// Apply stores in next the state after a legal action.
	Apply(state *State, action Action, next *State)
	// Oracle returns the actions that build a tree, or says why there are none.
	Oracle(tree *trees.Tree) ([]Action, error)
	// Remaining bounds the copies of a bracket that later actions build.
	Remaining(state *State, goal *Goal) Bounds
	// Pointers returns the three gaps between words that a network reads in a state.
	Pointers(state *State) neural.Pointers
	// Describe says in a plain sentence how the last action opened or built a phrase.
	Describe(state *State, tokens []trees.Token) string
}

// An ArcSystem builds dependency trees. Its Describe speaks for every action but idle.
type ArcSystem interface {
	System
	// Arcs returns the arcs of a state, in the order in which they were made.
	Arcs(state *State) []trees.Arc
	// Pair returns the numbers of the two words that an arc would join, if there are two.
	Pair(state *State) (left, right int, ok bool)
}

// A Rule is the reason why an action is illegal.
type Rule string

// Legal is the Rule of an action that nothing bars.
const Legal Rule = ""

// The rules that most systems have.
const (
	QueueIsEmpty Rule = "the queue is empty"
	StackIsEmpty Rule = "the stack is empty"
)

// LegalActions returns the actions that nothing bars in a state.
func LegalActions(system System, state *State) []Action {
	var legal []Action
	for action := range Action(len(system.Actions().Names())) {
		if system.Barred(state, action) == Legal {
			legal = append(legal, action)
		}
	}
	return legal
}

// After returns the state after a legal action.
func After(system System, state *State, action Action) *State {
	next := new(State)
	system.Apply(state, action, next)
	return next
}

// Path returns the states that legal actions pass through, the start included.
func Path(system System, words int, actions []Action) []*State {
	states := append(make([]*State, 0, len(actions)+1), new(system.Start(words)))
	for step, action := range actions {
		states = append(states, After(system, states[step], action))
	}
	return states
}

// Checked returns an oracle's actions, or else says which of them is the first to be barred.
func Checked(system System, words int, actions []Action) ([]Action, error) {
	state := new(system.Start(words))
	for _, action := range actions {
		if rule := system.Barred(state, action); rule != Legal {
			return nil, fmt.Errorf("%s is barred: %s", system.Actions().Names()[action], rule)
		}
		state = After(system, state, action)
	}
	return actions, nil
}

// Pad returns a finished derivation with enough idles to make it length long.
func Pad(actions []Action, length int) []Action {
	return slices.Concat(actions, slices.Repeat([]Action{Idle}, max(0, length-len(actions))))
}

// A Label is an index into a system's labels.
type Label int16

const (
	// Leaf stands in for the label of a word.
	Leaf Label = -1
	// Top is the label of a sentence's root.
	Top Label = 0
)

// An Action is an index into a row of scores. Stored weights depend on the numbering.
type Action uint16

// Every system has these two actions, under these numbers.
const (
	// Shift moves the next word from the queue onto the stack.
	Shift Action = 0
	// Idle pads a finished derivation, so that it can wait in the beam for longer ones.
	Idle Action = 2
)

const maxLabels = 2000

// A Spec is all that a system takes from its treebank.
type Spec struct {
	Labels     []string `json:"labels"`      // TOP comes first
	MaxUnaries int      `json:"max_unaries"` // phrases of one child, one over another
	MaxOpen    int      `json:"max_open"`    // phrases that are open at once
}

// A Notation is how a system writes its actions.
type Notation struct {
	Names    []string // by Action
	Examples string   // a few of them, for a user who mistypes one
	Legend   string   // explains the marks that Show adds
}

// An Inventory holds the labels and the actions of a system.
type Inventory struct {
	Spec
	notation Notation
	byName   map[string]Action
}

// NewInventory returns the inventory of a system.
func NewInventory(spec Spec, notation Notation) (*Inventory, error) {
	switch {
	case len(spec.Labels) < 2 || spec.Labels[Top] != trees.Top:
		return nil, errors.New("the trees hold no phrase to learn from")
	case len(spec.Labels) > maxLabels:
		return nil, fmt.Errorf("%d phrase labels are over the limit of %d", len(spec.Labels), maxLabels)
	case len(notation.Names) > math.MaxUint16:
		return nil, fmt.Errorf("%d actions are over the limit of %d", len(notation.Names), math.MaxUint16)
	}
	inventory := &Inventory{Spec: spec, notation: notation, byName: map[string]Action{}}
	for action, name := range notation.Names {
		inventory.byName[name] = Action(action)
	}
	return inventory, nil
}

// Actions implements System.
func (v *Inventory) Actions() *Inventory { return v }

// Start implements System.
func (v *Inventory) Start(words int) State { return State{Length: int32(words)} }

// Names returns the name of every action, by Action.
func (v *Inventory) Names() []string { return v.notation.Names }

// LabelName implements System.
func (v *Inventory) LabelName(label Label, _ bool) string { return v.Labels[label] }

// Legend explains the marks that the system draws on its stack.
func (v *Inventory) Legend() string { return v.notation.Legend }

// Width returns the length of a row of scores: the number of actions, rounded
// up to whole vector registers.
func (v *Inventory) Width() int { return (len(v.Names()) + 7) &^ 7 }

// Spell returns the names of some actions.
func (v *Inventory) Spell(actions []Action) []string {
	names := make([]string, len(actions))
	for i, action := range actions {
		names[i] = v.Names()[action]
	}
	return names
}

// Named returns the action with a name.
func (v *Inventory) Named(name string) (Action, error) {
	action, ok := v.byName[name]
	if !ok {
		return 0, fmt.Errorf("no action is called %s; they look like %s", name, v.notation.Examples)
	}
	return action, nil
}

// Read is the inverse of Spell.
func (v *Inventory) Read(names []string) (actions []Action, err error) {
	actions = make([]Action, len(names))
	for i, name := range names {
		if actions[i], err = v.Named(name); err != nil {
			return nil, err
		}
	}
	return actions, nil
}

// CheckLabels returns an error if a tree has a phrase with a label that the system lacks.
func (v *Inventory) CheckLabels(tree *trees.Tree) error {
	for _, child := range tree.Children {
		if err := v.CheckLabels(child); err != nil {
			return err
		}
	}
	if !tree.IsLeaf() && !slices.Contains(v.Labels, tree.Label) {
		return fmt.Errorf("the model has no label %s", tree.Label)
	}
	return nil
}

// Label returns the label with a name that CheckLabels has passed.
func (v *Inventory) Label(name string) Label { return Label(slices.Index(v.Labels, name)) }

// Unlimited is a limit of a Spec that no tree reaches.
const Unlimited = math.MaxInt16

// Learn returns the smallest system of a kind that can build the trees: it has
// their labels, and the limits that their derivations reach.
func Learn[S System](bank []*trees.Tree, newSystem func(Spec) (S, error)) (S, error) {
	labels := labelsOf(bank)
	free, err := newSystem(Spec{Labels: labels, MaxUnaries: Unlimited, MaxOpen: Unlimited})
	if err != nil {
		return free, err
	}
	spec := Spec{Labels: labels}
	for _, tree := range bank {
		actions, err := free.Oracle(tree)
		if err != nil {
			continue // no limit would help, and training reports such a tree
		}
		for _, state := range Path(free, tree.Len(), actions)[1:] {
			spec.MaxUnaries = max(spec.MaxUnaries, int(state.S0.Unaries))
			spec.MaxOpen = max(spec.MaxOpen, state.OpenCount())
		}
	}
	return newSystem(spec)
}

func labelsOf(bank []*trees.Tree) []string {
	seen := map[string]bool{}
	for _, tree := range bank {
		tree.Walk(func(node *trees.Tree) {
			if !node.IsLeaf() && node.Label != trees.Top {
				seen[node.Label] = true
			}
		})
	}
	return append([]string{trees.Top}, slices.Sorted(maps.Keys(seen))...)
}
