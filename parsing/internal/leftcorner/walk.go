package leftcorner

import (
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
)

// A walk draws each node once, however many states have it.
type walk struct {
	*derivation
	top             *state
	subtrees, items map[*state]*contract.Node // as a child, and as it stands on the stack
}

func (d *decoder) Walk() contract.Walk { return d.walkAt(startState()) }

func (d *decoder) walkAt(s *state) walk {
	return walk{&derivation{decoder: d}, s, map[*state]*contract.Node{}, map[*state]*contract.Node{}}
}

func (w walk) After(action string) (contract.Walk, error) {
	next, err := w.decision(action)
	if err != nil {
		return nil, err
	}
	if rule := w.barred(w.top, next, len(w.sentence)); rule != "" {
		return nil, fmt.Errorf("%s is not legal at step %d: %s", action, w.top.step, rule)
	}
	w.top = w.top.after(next)
	return w, nil
}

func (w walk) Describe() string { return w.describe(w.top) }

func (w walk) State(items int) contract.State {
	state := contract.State{Next: w.top.next, Finished: w.top.finished()}
	for s := w.top; s != nil && len(state.Stack) < items; s = s.beneath {
		if w.items[s] == nil {
			item := *w.node(s)
			item.Partial, w.items[s] = s.label != wordLabel && !s.finished(), &item
		}
		state.Stack = append(state.Stack, w.items[s])
	}
	top := *state.Stack[0]
	top.Fresh, state.Stack[0] = w.top.step > 0, &top
	slices.Reverse(state.Stack)
	return state
}

// node draws the top of s. Each modifier is shown in the bracket that it adds,
// so that the stack has the spans that the tree will have.
func (w walk) node(s *state) *contract.Node {
	if w.subtrees[s] != nil {
		return w.subtrees[s]
	}
	node := &contract.Node{Label: w.shownLabel(s), Span: s.span()}
	w.subtrees[s] = node
	switch {
	case s.label == wordLabel:
		node.Word = w.tokens[s.start].Word
	case s.modified:
		inner := *w.node(s.earlier)
		inner.Label = w.names[w.lower[s.label]]
		node.Children = []*contract.Node{&inner, w.node(s.recent)}
	default:
		for ; s != nil && s.recent != nil; s = s.earlier {
			node.Children = append(node.Children, w.node(s.recent))
		}
		slices.Reverse(node.Children)
	}
	return node
}
