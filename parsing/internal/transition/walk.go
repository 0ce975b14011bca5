package transition

import (
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
)

// Walk returns the first state.
func (s Sentence) Walk() contract.Walk {
	return walk{s, new(s.System.Start(len(s.Tokens))), map[*Node]*contract.Node{}}
}

// A walk shows each node once, however many states have it.
type walk struct {
	Sentence
	state *State
	shown map[*Node]*contract.Node
}

func (w walk) After(name string) (contract.Walk, error) {
	action, err := w.System.Actions().Named(name)
	if err != nil {
		return nil, err
	}
	if rule := w.System.Barred(w.state, action); rule != Legal {
		return nil, fmt.Errorf("%s is not legal at step %d: %s", name, w.state.Step, rule)
	}
	w.state = After(w.System, w.state, action)
	return w, nil
}

func (w walk) State(items int) contract.State {
	shown := contract.State{Next: int(w.state.Next()), Finished: w.state.Finished}
	for item := w.state.S0; item != nil && len(shown.Stack) < items; item = item.Below {
		shown.Stack = append(shown.Stack, w.show(item))
	}
	if w.state.Built() != nil {
		fresh := *shown.Stack[0]
		fresh.Fresh, shown.Stack[0] = true, &fresh
	}
	slices.Reverse(shown.Stack)
	return shown
}

func (w walk) show(item *Node) *contract.Node {
	if w.shown[item] == nil {
		w.shown[item] = w.System.Show(item, w.Tokens, w.show)
	}
	return w.shown[item]
}

// Describe leaves to the system only the actions that are its own.
func (w walk) Describe() string {
	switch state := w.state; {
	case state.Step == 0:
		return "is the start: the stack is empty, and every word waits in the queue."
	case state.Action == Shift:
		return fmt.Sprintf("shifted %s from the queue onto the stack.", Quote(state.S0, w.Tokens))
	case state.Action == Idle:
		return "idled: this tree is done, and waits for longer derivations."
	case state.Finished:
		return "finished: one tree covers every word."
	default:
		return w.System.Describe(state, w.Tokens)
	}
}
