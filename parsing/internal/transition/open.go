package transition

import (
	"fmt"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/trees"
)

// This file serves the systems that open a phrase, push its children on top of
// it, and close it with a reduce.

// The rules that hold such a system to its Spec.
const (
	TooManyOpen    Rule = "no training tree has more phrases open at once"
	TooManyUnaries Rule = "no training tree has a longer chain of phrases with one child each"
)

// Open returns the innermost open phrase, or nil.
func (s *State) Open() *Node {
	if s.S0 == nil || s.S0.Partial {
		return s.S0
	}
	return s.S0.Within
}

// OpenCount returns the number of open phrases.
func (s *State) OpenCount() int {
	if open := s.Open(); open != nil {
		return int(open.Depth) + 1
	}
	return 0
}

// NextWord returns the node that a shift pushes.
func (s *State) NextWord() Node {
	word := s.Next()
	return Node{Below: s.S0, Start: word, End: word + 1, Label: Leaf, Within: s.Open(), Depth: int32(s.OpenCount())}
}

// Closed returns the node that a reduce makes of the innermost open phrase and the items above it.
func (s *State) Closed() Node {
	open := s.Open()
	closed := Node{
		Left: open, Below: open.Below, Start: open.Start, End: s.S0.End,
		Label: open.Label, Within: open.Within, Depth: open.Depth,
	}
	if s.S0 != open {
		closed.Right = s.S0
	}
	if child := s.onlyChild(open); child != nil && open.Label != Top {
		closed.Unaries = child.Unaries + 1
	}
	return closed
}

// onlyChild returns the child of the innermost open phrase, or nil unless it has just one.
func (s *State) onlyChild(open *Node) *Node {
	switch {
	case s.S0 == open:
		return open.Left
	case s.S0.Below == open && open.Left == nil:
		return s.S0
	}
	return nil
}

// OpenPointers returns where the phrase around the top item starts, where that item starts, and the next word.
func (s *State) OpenPointers() neural.Pointers {
	pointers := neural.Pointers{-1, -1, s.Next()}
	if s.S0 != nil {
		pointers[1] = s.S0.Start
		if s.S0.Within != nil {
			pointers[0] = s.S0.Within.Start
		}
	}
	return pointers
}

// DescribeReduce is System.Describe for the reduce that built a node.
func (v *Inventory) DescribeReduce(closed *Node, tokens []trees.Token) string {
	return fmt.Sprintf("closed the %s over %s.", v.Labels[closed.Label], Quote(closed, tokens))
}
