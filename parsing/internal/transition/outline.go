package transition

import (
	"fmt"
	"math"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

// A Sentence is a system at work on some words, with no scores. It implements contract.Rules.
type Sentence struct {
	System System
	Tokens []trees.Token
}

// Oracle implements contract.Rules.
func (s Sentence) Oracle(tree *trees.Tree) ([]string, error) {
	actions, err := s.System.Oracle(tree)
	return s.System.Actions().Spell(actions), err
}

// Outline implements contract.Rules.
func (s Sentence) Outline(names []string) (contract.Outline, error) { return s.Follow(names) }

// Follow takes some actions from the start, or says which of them is not legal.
func (s Sentence) Follow(names []string) (*Outline, error) {
	actions, err := s.System.Actions().Read(names)
	if err != nil {
		return nil, err
	}
	path := Path(s.System, len(s.Tokens), nil)
	for step, action := range actions {
		if rule := s.System.Barred(path[step], action); rule != Legal {
			return nil, fmt.Errorf("%s is not legal at step %d: %s", names[step], step, rule)
		}
		path = append(path, After(s.System, path[step], action))
	}
	return &Outline{s.System, s.Tokens, path}, nil
}

// An Outline is a run of legal actions. It implements contract.Outline.
type Outline struct {
	system System
	tokens []trees.Token
	Path   []*State // by step
}

// Tree implements contract.Outline.
func (o *Outline) Tree() *trees.Tree {
	if last := o.Path[len(o.Path)-1]; last.Finished {
		return o.system.Tree(last, o.tokens)
	}
	return nil
}

// State implements contract.Outline.
func (o *Outline) State(step int) contract.State { return o.walkAt(step).State(math.MaxInt) }

func (o *Outline) walkAt(step int) walk {
	return walk{Sentence{System: o.system, Tokens: o.tokens}, o.Path[step], map[*Node]*contract.Node{}}
}

// Barred implements contract.Outline.
func (o *Outline) Barred(step int, name string) string {
	action, err := o.system.Actions().Named(name)
	if err != nil {
		return err.Error()
	}
	return string(o.system.Barred(o.Path[step], action))
}

// Quote returns the words of a node for a description, with the middle of a long one left out.
func Quote(node *Node, tokens []trees.Token) string { return trees.Quote(tokens, node.Span(), 5) }

// Describe implements contract.Outline.
func (o *Outline) Describe(step int) string { return o.walkAt(step).Describe() }

// Reach implements contract.Outline.
func (o *Outline) Reach(step int, target contract.Target) contract.Reach {
	goal, state := o.system.Actions().Goal(target), o.Path[step]
	built, remaining := goal.Built(state), o.system.Remaining(state, goal)
	return contract.Reach{Built: built, Least: built + remaining.Least, Most: built + remaining.Most, Exact: remaining.Exact}
}
