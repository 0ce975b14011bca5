package transition

import (
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

// Oracle returns the actions that build a binarized tree, finish included.
// It fails on a tree with a label, or a run of unaries, that the system lacks.
func (s *System) Oracle(tree *heads.Binary) ([]Action, error) {
	state := Start(tree.Len())
	var build func(node *heads.Binary) error
	build = func(node *heads.Binary) error {
		for _, child := range []*heads.Binary{node.Left, node.Right} {
			if child == nil {
				continue
			}
			if err := build(child); err != nil {
				return err
			}
		}
		action, err := s.builder(node)
		if err != nil {
			return err
		}
		if rule := s.Barred(state, action); rule != Legal {
			return fmt.Errorf("%s is barred: %s", s.names[action], rule)
		}
		state = state.Apply(action)
		return nil
	}
	if err := build(tree); err != nil {
		return nil, err
	}
	return state.Apply(Finish).Actions(), nil
}

// builder returns the action that builds node once its children are on the stack.
func (s *System) builder(node *heads.Binary) (Action, error) {
	if node.Left == nil {
		return Shift, nil
	}
	label := Label(slices.Index(s.labels, node.Label))
	switch {
	case label < 0:
		return 0, fmt.Errorf("the model has no label %s", node.Label)
	case node.Right == nil:
		return Labelled(KindUnary, label), nil
	case node.Temporary && node.HeadLeft:
		return Labelled(KindLeftTemporary, label), nil
	case node.Temporary:
		return Labelled(KindRightTemporary, label), nil
	case node.HeadLeft:
		return Labelled(KindLeft, label), nil
	}
	return Labelled(KindRight, label), nil
}

// Tree returns the tree of a finished state, with its temporary nodes removed.
func (s *System) Tree(state *State, tokens []trees.Token) *trees.Tree {
	var binary func(node *Node) *heads.Binary
	binary = func(node *Node) *heads.Binary {
		switch {
		case node == nil:
			return nil
		case node.Label == Leaf:
			token := tokens[node.Start]
			return &heads.Binary{Label: token.Tag, Word: token.Word, Span: node.Span()}
		}
		return &heads.Binary{
			Label: s.labels[node.Label], Temporary: node.Temporary, HeadLeft: node.HeadLeft,
			Left: binary(node.Left), Right: binary(node.Right), Span: node.Span(),
		}
	}
	return binary(state.S0).Tree()
}

// Pad returns a finished derivation with enough idles to make it length long.
func Pad(actions []Action, length int) []Action {
	return slices.Concat(actions, slices.Repeat([]Action{Idle}, max(0, length-len(actions))))
}
