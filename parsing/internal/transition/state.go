package transition

import (
	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/trees"
)

// A Node is a subtree, and the cell of the stack that it was pushed as.
type Node struct {
	// Left and Right are the first and the last of the items that it was built
	// from, and Below leads from Right to Left. Right is nil if there was only one.
	Left, Right *Node
	Below       *Node // the next item down the stack
	Start, End  int32
	Label       Label
	Unaries     int16 // phrases of one child, in a row from this one down
	// A Partial node is the beginning of a phrase: a temporary node, or an open
	// phrase. The node that is built from it takes over its children.
	Partial bool

	// For systems with heads.
	HeadLeft bool
	Head     int32 // position of the head word
	Children int32 // of the phrase so far, with partial nodes opened up

	// For systems that open phrases.
	Depth  int32 // open phrases that it lies in
	Within *Node // the innermost of them
}

// Span returns the words that n covers.
func (n *Node) Span() trees.Span { return trees.Span{Start: int(n.Start), End: int(n.End)} }

// A State is a stack and a queue. It is never changed once made, so any number
// of later states can share it.
type State struct {
	Parent   *State
	S0       *Node // top of the stack; nil at the start
	Length   int32 // words in the sentence
	Step     int32
	Action   Action // what led here from Parent
	Finished bool
	built    Node // what Action built, kept here to save an allocation
}

// Next returns the position of the word at the front of the queue.
func (s *State) Next() int32 {
	if s.S0 == nil {
		return 0
	}
	return s.S0.End
}

// QueueEmpty reports whether every word has been shifted.
func (s *State) QueueEmpty() bool { return s.Next() == s.Length }

// S1 returns the item under the top of the stack, or nil.
func (s *State) S1() *Node {
	if s.S0 == nil {
		return nil
	}
	return s.S0.Below
}

// StackPointers returns where s1, s0 and the queue start.
func (s *State) StackPointers() neural.Pointers {
	pointers := neural.Pointers{-1, -1, s.Next()}
	if s1 := s.S1(); s1 != nil {
		pointers[0] = s1.Start
	}
	if s.S0 != nil {
		pointers[1] = s.S0.Start
	}
	return pointers
}

// Built returns the phrase or word that the last action pushed, or nil.
func (s *State) Built() *Node {
	if s.S0 != &s.built {
		return nil
	}
	return s.S0
}

// Push stores in next the state in which an action has put a node on top of node.Below.
func (s *State) Push(next *State, action Action, node Node) {
	next.Parent, next.Length, next.Step, next.Action, next.Finished = s, s.Length, s.Step+1, action, false
	next.S0, next.built = &next.built, node
}

// Finish stores in next a finished state with the same stack.
func (s *State) Finish(next *State, action Action) {
	*next = State{Parent: s, S0: s.S0, Length: s.Length, Step: s.Step + 1, Action: action, Finished: true}
}

// Actions returns the actions that lead to s.
func (s *State) Actions() []Action {
	actions := make([]Action, s.Step)
	for ; s.Parent != nil; s = s.Parent {
		actions[s.Step-1] = s.Action
	}
	return actions
}
