package leftcorner

import (
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/stepping"
	"github.com/beamscope/beamscope/trees"
)

// Rules returns the transition system at work on a sentence, with no network.
// Its labels leave out TOP, and no chain of phrases has a label of its own.
func Rules(labels []string, maxRun int, tokens []trees.Token) contract.Rules {
	chains := make([][]string, len(labels))
	for i, name := range labels {
		chains[i] = []string{name}
	}
	return rules{steps{newGrammar(chains, maxRun), tokens}}
}

// rules implement contract.Rules.
type rules struct{ steps }

func (r rules) Oracle(tree *trees.Tree) ([]string, error) {
	if err := checkTree(tree); err != nil {
		return nil, err
	}
	if words := len(tree.Tokens()); words != len(r.tokens) {
		return nil, fmt.Errorf("the tree has %d words, and the sentence %d", words, len(r.tokens))
	}
	var err error
	tree.Walk(func(node *trees.Tree) {
		if node != tree && !node.IsLeaf() && r.plain(node.Label) == unknownLabel {
			err = fmt.Errorf("the model has no label %s", node.Label)
		}
	})
	if err != nil {
		return nil, err
	}
	actions := r.actions(r.derive(tree))
	if _, err := r.follow(actions); err != nil {
		return nil, err
	}
	return actions, nil
}

func (r rules) Outline(actions []string) (contract.Outline, error) { return r.follow(actions) }
func (r rules) Walk() contract.Walk                                { return stepping.Walk(r.steps) }

// steps is a grammar at work on one sentence, as a stepping.System.
type steps struct {
	*grammar
	tokens []trees.Token
}

type outline = stepping.Outline[*state, decision]

func (t steps) follow(actions []string) (*outline, error) { return stepping.Follow(t, actions) }

func (t steps) Start() *state                         { return startState() }
func (t steps) Named(action string) (decision, error) { return t.decision(action) }
func (t steps) Barred(s *state, d decision) string    { return string(t.barred(s, d, len(t.tokens))) }
func (t steps) After(s *state, d decision) *state     { return s.after(d) }

func (t steps) Tree(s *state) *trees.Tree {
	if !s.finished() {
		return nil
	}
	return t.build(s.history(), t.tokens)
}

func (t steps) Reach(s *state, target contract.Target) contract.Reach {
	built := 0
	for at := s; at.previous != nil; at = at.previous {
		built += t.closed(at, target)
	}
	return t.reach(s, target, built, len(t.tokens))
}

// shownLabel returns what the top of s is called on screen.
func (t steps) shownLabel(s *state) string {
	switch s.label {
	case rootLabel:
		return "ROOT"
	case wordLabel:
		return t.tokens[s.start].Tag
	}
	return t.names[s.label]
}

// place returns where the node that is on top in other is drawn at s.
func (t steps) place(s, other *state) []contract.Place {
	if other == nil {
		return nil
	}
	if other == s.earlier { // it has grown since
		other = s
	}
	return []contract.Place{{Span: other.span(), Label: t.shownLabel(other)}}
}

func (t steps) Describe(s *state) string {
	switch {
	case s.step == 0:
		return "is the start: ROOT is on the stack, and every word is in the queue."
	case s.finished():
		return fmt.Sprintf("attached %s to ROOT, which finishes the tree.", t.mention(s.recent))
	case s.last.kind == shift:
		return fmt.Sprintf("predicted and shifted %s, tagged %s.", t.mention(s), t.shownLabel(s))
	case s.last.kind == project:
		return fmt.Sprintf("opened a new %s, with %s as its first child.", strings.Join(t.chains[s.label], " over "), t.mention(s.recent))
	case s.last.kind == attach:
		return fmt.Sprintf("attached %s as the next child of the open %s.", t.mention(s.recent), t.shownLabel(s))
	}
	return fmt.Sprintf("attached %s as a modifier of %s.", t.mention(s.recent), t.mention(s.earlier))
}

// mention names the top of s in a sentence: “dog”, or the NP “a dog”.
func (t steps) mention(s *state) string {
	const longest = 4 // words
	quoted := trees.Quote(t.tokens, s.span(), longest)
	if s.label == wordLabel {
		return quoted
	}
	return "the " + t.shownLabel(s) + " " + quoted
}

// A painter holds each node that it has drawn: as a child, and as it stands on the stack.
type painter struct {
	steps
	subtrees, items map[*state]*contract.Node
}

func (t steps) NewPainter() stepping.Painter[*state] {
	return painter{t, map[*state]*contract.Node{}, map[*state]*contract.Node{}}.paint
}

func (p painter) paint(top *state, items int) contract.State {
	state := contract.State{Next: top.next, Finished: top.finished()}
	for s := top; s != nil && len(state.Stack) < items; s = s.beneath {
		if p.items[s] == nil {
			item := *p.node(s)
			item.Partial, p.items[s] = s.label != wordLabel && !s.finished(), &item
		}
		state.Stack = append(state.Stack, p.items[s])
	}
	fresh := *state.Stack[0]
	fresh.Fresh, state.Stack[0] = top.step > 0, &fresh
	slices.Reverse(state.Stack)
	return state
}

// node draws the top of s. Each modifier is shown in the bracket that it adds,
// so that the stack has the spans that the tree will have.
func (p painter) node(s *state) *contract.Node {
	if p.subtrees[s] != nil {
		return p.subtrees[s]
	}
	node := &contract.Node{Label: p.shownLabel(s), Span: s.span()}
	p.subtrees[s] = node
	switch {
	case s.label == wordLabel:
		node.Word = p.tokens[s.start].Word
	case s.modified:
		inner := *p.node(s.earlier)
		inner.Label = p.names[p.lower[s.label]]
		node.Children = []*contract.Node{&inner, p.node(s.recent)}
	default:
		for ; s != nil && s.recent != nil; s = s.earlier {
			node.Children = append(node.Children, p.node(s.recent))
		}
		slices.Reverse(node.Children)
	}
	return node
}
