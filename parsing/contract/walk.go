package contract

import "slices"

// A Walker is a Core that can take one action at a time, with no scores, at a cost that does not grow with the sentence.
type Walker interface {
	Walk() Walk
}

// A Walk is the state that some legal actions lead to. It belongs to one goroutine, with all that come from it.
type Walk interface {
	// After returns the state after one more action.
	After(action string) (Walk, error)
	// State returns at most so many items from the top of the stack. Its nodes are shared, and must not be changed.
	State(items int) State
	// Describe is Derivation.Describe for the last action.
	Describe() string
}

// StartWalk returns a decoder's first state. For a parser that is no Walker, each action outlines them all again.
func StartWalk(d Decoder) (Walk, error) {
	if adapter, ok := d.(decoder); ok {
		if walker, ok := adapter.Core.(Walker); ok {
			return walker.Walk(), nil
		}
	}
	outline, err := d.Outline(nil)
	return outlineWalk{d, nil, outline}, err
}

type outlineWalk struct {
	decoder Decoder
	actions []string
	outline Outline
}

func (w outlineWalk) After(action string) (_ Walk, err error) {
	w.actions = append(slices.Clip(w.actions), action)
	w.outline, err = w.decoder.Outline(w.actions)
	return w, err
}

func (w outlineWalk) State(items int) State {
	state := w.outline.State(len(w.actions))
	state.Stack = state.Stack[max(len(state.Stack)-items, 0):]
	return state
}

func (w outlineWalk) Describe() string { return w.outline.Describe(len(w.actions)) }
