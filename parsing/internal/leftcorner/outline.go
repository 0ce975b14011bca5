package leftcorner

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

// Rules returns the transition system at work on a sentence, with no network.
// Its labels leave out TOP, and no chain of phrases has a label of its own.
func Rules(labels []string, maxRun int, tokens []trees.Token) contract.Rules {
	chains := make([][]string, len(labels))
	for i, name := range labels {
		chains[i] = []string{name}
	}
	unscored := &Model{encoding: encoding{grammar: newGrammar(chains, maxRun)}}
	return &decoder{Model: unscored, tokens: tokens, sentence: make([]pair, len(tokens))}
}

func (d *decoder) Outline(actions []string) (contract.Outline, error) {
	decisions, err := d.legalDecisions(actions)
	if err != nil {
		return nil, err
	}
	states := []*state{startState()}
	for step, next := range decisions {
		states = append(states, states[step].after(next))
	}
	return &derivation{decoder: d, states: states}, nil
}

// shownLabel returns what the top of s is called on screen.
func (d *derivation) shownLabel(s *state) string {
	switch s.label {
	case rootLabel:
		return "ROOT"
	case wordLabel:
		return d.tokens[s.start].Tag
	}
	return d.names[s.label]
}

// place returns where the node that is on top in other is drawn at s.
func (d *derivation) place(s, other *state) []contract.Place {
	if other == nil {
		return nil
	}
	if other == s.earlier { // it has grown since
		other = s
	}
	return []contract.Place{{Span: other.span(), Label: d.shownLabel(other)}}
}

func (d *derivation) State(step int) contract.State {
	return d.walkAt(d.states[step]).State(math.MaxInt)
}

func (d *derivation) Describe(step int) string { return d.describe(d.states[step]) }

func (d *derivation) describe(s *state) string {
	switch {
	case s.step == 0:
		return "is the start: ROOT is on the stack, and every word is in the queue."
	case s.finished():
		return fmt.Sprintf("attached %s to ROOT, which finishes the tree.", d.mention(s.recent))
	case s.last.kind == shift:
		return fmt.Sprintf("predicted and shifted %s, tagged %s.", d.mention(s), d.shownLabel(s))
	case s.last.kind == project:
		return fmt.Sprintf("opened a new %s, with %s as its first child.", strings.Join(d.chains[s.label], " over "), d.mention(s.recent))
	case s.last.kind == attach:
		return fmt.Sprintf("attached %s as the next child of the open %s.", d.mention(s.recent), d.shownLabel(s))
	}
	return fmt.Sprintf("attached %s as a modifier of %s.", d.mention(s.recent), d.mention(s.earlier))
}

// mention names the top of s in a sentence: “dog”, or the NP “a dog”.
func (d *derivation) mention(s *state) string {
	const longest = 4 // words
	quoted := trees.Quote(d.tokens, s.span(), longest)
	if s.label == wordLabel {
		return quoted
	}
	return "the " + d.shownLabel(s) + " " + quoted
}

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
