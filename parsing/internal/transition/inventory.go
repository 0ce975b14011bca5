package transition

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/beamscope/beamscope/trees"
)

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
