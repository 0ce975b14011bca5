package shiftreduce

import (
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

// Oracle implements transition.System: it visits the binarized tree, children first.
func (s *System) Oracle(tree *trees.Tree) ([]transition.Action, error) {
	if err := s.CheckLabels(tree); err != nil {
		return nil, err
	}
	actions := s.appendActions(nil, s.heads.Binarize(tree))
	return transition.Checked(s, tree.Len(), append(actions, Finish))
}

func (s *System) appendActions(actions []transition.Action, node *heads.Binary) []transition.Action {
	switch {
	case node == nil:
		return actions
	case node.Left == nil:
		return append(actions, transition.Shift)
	}
	actions = s.appendActions(actions, node.Left)
	actions = s.appendActions(actions, node.Right)
	return append(actions, Labelled(kindThatBuilds(node), s.Label(node.Label)))
}

func kindThatBuilds(node *heads.Binary) Kind {
	switch {
	case node.Right == nil:
		return KindUnary
	case node.Temporary && node.HeadLeft:
		return KindLeftTemporary
	case node.Temporary:
		return KindRightTemporary
	case node.HeadLeft:
		return KindLeft
	}
	return KindRight
}
