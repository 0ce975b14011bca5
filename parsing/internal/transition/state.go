package transition

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/contract"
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
	Relation Label // to its own head, which is Below; 0 unless an arc has given it one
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
	Front    *Node // the next word with its dependents, if it has any
	Queue    int32 // the position of that word
	Length   int32 // words in the sentence
	Step     int32
	Action   Action // what led here from Parent
	Finished bool
	built    Node // what Action built, kept here to save an allocation
}

// Next returns the position of the word at the front of the queue.
func (s *State) Next() int32 { return s.Queue }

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
	next.S0, next.built, next.Front, next.Queue = &next.built, node, nil, node.End
}

// Finish stores in next a finished state with the same stack.
func (s *State) Finish(next *State, action Action) {
	*next = State{Parent: s, S0: s.S0, Queue: s.Queue, Length: s.Length, Step: s.Step + 1, Action: action, Finished: true}
}

// Actions returns the actions that lead to s.
func (s *State) Actions() []Action {
	actions := make([]Action, s.Step)
	for ; s.Parent != nil; s = s.Parent {
		actions[s.Step-1] = s.Action
	}
	return actions
}

// The rules that hold a system to its Spec, if it opens a phrase, pushes its children on top, and closes it with a reduce.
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

// Tree implements System. It puts TOP over a tree that lacks it.
func (v *Inventory) Tree(state *State, tokens []trees.Token) *trees.Tree {
	tree := v.subtree(state.S0, tokens)
	if state.S0.Label == Top {
		return tree
	}
	return trees.Phrase(trees.Top, tree)
}

func (v *Inventory) subtree(node *Node, tokens []trees.Token) *trees.Tree {
	if node.Label == Leaf {
		return trees.Leaf(tokens[node.Start], int(node.Start))
	}
	tree := &trees.Tree{Label: v.Labels[node.Label], Span: node.Span()}
	for _, child := range node.children() {
		tree.Children = append(tree.Children, v.subtree(child, tokens))
	}
	return tree
}

// Show implements System.
func (v *Inventory) Show(item *Node, tokens []trees.Token, show func(*Node) *contract.Node) *contract.Node {
	if item.Label == Leaf {
		token := tokens[item.Start]
		return &contract.Node{Label: token.Tag, Word: token.Word, Span: item.Span()}
	}
	shown := &contract.Node{Label: v.Labels[item.Label], Span: item.Span(), Partial: item.Partial}
	for _, child := range item.children() {
		shown.Children = append(shown.Children, show(child))
	}
	return shown
}

// children returns the children of a phrase, with its partial nodes opened up.
func (n *Node) children() []*Node {
	children := n.appendBackward(nil)
	slices.Reverse(children)
	return children
}

func (n *Node) appendBackward(children []*Node) []*Node {
	if n.Left == nil {
		return children
	}
	for item := cmp.Or(n.Right, n.Left); item != n.Left.Below; item = item.Below {
		if item.Partial {
			children = item.appendBackward(children)
		} else {
			children = append(children, item)
		}
	}
	return children
}

// BelowTop leaves out a TOP over one child, which most systems do not build.
func BelowTop(tree *trees.Tree) *trees.Tree {
	if tree.Label == trees.Top && len(tree.Children) == 1 {
		return tree.Children[0]
	}
	return tree
}
