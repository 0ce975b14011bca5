package transition

import "github.com/beamscope/beamscope/trees"

// A Node is a subtree, and the cell of the stack that it was pushed as.
type Node struct {
	Left, Right *Node // a unary node has only Left, and a word has neither
	Below       *Node // the next item down the stack
	Start, End  int32
	Head        int32 // position of the head word
	Children    int32 // of the phrase so far, with temporary nodes opened up
	Label       Label
	Temporary   bool
	HeadLeft    bool
}

// Span returns the words that n covers.
func (n *Node) Span() trees.Span { return trees.Span{Start: int(n.Start), End: int(n.End)} }

// Weight returns how many children n gives to the phrase that it joins.
func (n *Node) Weight() int32 {
	if n.Temporary {
		return n.Children
	}
	return 1
}

// A State is a stack and a queue. It is never changed once made, so any number
// of later states can share it.
type State struct {
	Parent   *State
	S0       *Node // top of the stack; nil at the start
	Length   int32 // words in the sentence
	Step     int32
	Unaries  int32  // unary actions in a row that led here
	Action   Action // what led here from Parent
	Finished bool
	built    Node // what Action built, kept here to save an allocation
}

// Start returns the state before any action on a sentence of the given length.
func Start(length int) *State { return &State{Length: int32(length)} }

// Next returns the position of the word at the front of the queue.
func (s *State) Next() int32 {
	if s.S0 == nil {
		return 0
	}
	return s.S0.End
}

// S1 returns the item under the top of the stack, or nil.
func (s *State) S1() *Node {
	if s.S0 == nil {
		return nil
	}
	return s.S0.Below
}

// Built returns the phrase or word that the last action pushed, or nil.
func (s *State) Built() *Node {
	if s.S0 != &s.built {
		return nil
	}
	return s.S0
}

// Apply returns the state after a legal action.
func (s *State) Apply(action Action) *State {
	next := new(State)
	s.ApplyInto(next, action)
	return next
}

// ApplyInto is Apply, with the result stored where the caller says.
func (s *State) ApplyInto(next *State, action Action) {
	*next = State{Parent: s, S0: &next.built, Length: s.Length, Step: s.Step + 1, Action: action}
	s0 := s.S0
	switch kind := action.Kind(); kind {
	case KindShift:
		word := s.Next()
		next.built = Node{Below: s0, Start: word, End: word + 1, Head: word, Label: Leaf}
	case KindFinish, KindIdle:
		next.S0, next.Finished = s0, true
	case KindUnary:
		next.Unaries = s.Unaries + 1
		next.built = Node{Left: s0, Below: s0.Below, Start: s0.Start, End: s0.End, Head: s0.Head, Children: 1, Label: action.Label(), HeadLeft: true}
	default:
		s1, head := s0.Below, s0.Head
		if kind.HeadLeft() {
			head = s1.Head
		}
		next.built = Node{
			Left: s1, Right: s0, Below: s1.Below, Start: s1.Start, End: s0.End, Head: head,
			Children: s1.Weight() + s0.Weight(), Label: action.Label(), Temporary: kind.Temporary(), HeadLeft: kind.HeadLeft(),
		}
	}
}

// Actions returns the actions that lead to s.
func (s *State) Actions() []Action {
	actions := make([]Action, s.Step)
	for ; s.Parent != nil; s = s.Parent {
		actions[s.Step-1] = s.Action
	}
	return actions
}

// Path returns the states that legal actions pass through, the start included.
func Path(length int, actions []Action) []*State {
	states := append(make([]*State, 0, len(actions)+1), Start(length))
	for i, action := range actions {
		states = append(states, states[i].Apply(action))
	}
	return states
}
