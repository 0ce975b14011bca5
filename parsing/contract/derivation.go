package contract

import "github.com/beamscope/beamscope/trees"

// A Derivation is a scored sequence of actions that can explain each of its
// steps, from 0 to len(Moves()). It is safe for many goroutines.
type Derivation interface {
	Outline
	// Moves returns the actions taken. Moves()[n] leads from step n to step n+1.
	Moves() []Move
	// Candidates returns every legal action at a step, best first.
	Candidates(step int) []Move
	// Features returns the evidence behind a legal action at a step: the same
	// features in the same order for any action, weights of 0 included.
	Features(step int, action string) []Feature
	// Linearizations returns what each network has made of the derivation up to a step.
	Linearizations(step int) []Linearization
}

// An Outline is the part of a Derivation that needs no scores.
type Outline interface {
	// Tree returns the finished tree, or nil if the derivation stops short.
	Tree() *trees.Tree
	// State returns the stack and queue at a step.
	State(step int) State
	// Barred names the rule that bars an action at a step, or is empty if it is legal.
	Barred(step int, action string) string
	// Describe says in one plain sentence what the action that led to a step
	// did, to follow "Step 6 ": `joined "the" and "man" into an NP.`
	Describe(step int) string
	// Reach bounds the copies of target in trees that go on from a step.
	Reach(step int, target Target) Reach
}

// A Walk is the state that some legal actions lead to. Each further action costs the same, however
// long the sentence. It belongs to one goroutine, with all that come from it.
type Walk interface {
	// After returns the state after one more action.
	After(action string) (Walk, error)
	// State returns at most so many items from the top of the stack. Its nodes are shared, and must not be changed.
	State(items int) State
	// Describe is Outline.Describe for the last action.
	Describe() string
}

// A Move is an action and what it adds to the score.
type Move struct {
	Action string
	Adds   float64
	Parts  []float64 // by Profile.Parts; they sum to Adds
	// Silent marks the parts that have no say in this action, and so add 0.
	Silent []bool
	// Ranked is true if the state that it leads to competes in a Round.
	Ranked bool
}

// A Reach says how many copies of a bracket are built, and how many a finished
// tree can have.
type Reach struct {
	Built, Least, Most int
	Exact              bool // some derivation has Least, and some has Most
}

// A State is a parser's stack, bottom first, and the front of its queue.
type State struct {
	Stack    []*Node
	Next     int
	Finished bool
	Arcs     []trees.Arc // so far, oldest first; nil unless the parser builds dependencies
	Pair     [2]int      // the numbers of the words that an arc would join next; zero if there are none
}

// A Node is a subtree on the stack, in the parser's own form.
type Node struct {
	Label string // as shown, with any mark such as the * of a temporary node
	Word  string // leaves only
	trees.Span
	Children []*Node
	Head     bool // it is its parent's head
	Partial  bool // temporary, or open to more children
	Fresh    bool // the last action made or changed it
}

// A Feature is one thing that a scorer reads from a state, and its weight for one action.
type Feature struct {
	Template, Value string
	Weight          float64
	Reads           []Place
}

// A Place is a node of the stack, or a word, that a Feature reads.
type Place struct {
	trees.Span
	Label string // the Node's Label; empty for the word itself
}

// A Linearization is one network's view of a derivation so far.
type Linearization struct {
	Name     string
	Lambda   float64
	Tokens   []Emission // one for each step so far
	Next     []Emission // the few likeliest next tokens
	Pointers []int      // gaps between words that it reads, from 0; -1 is absent
	// Heat has a value for each of the first words of the sentence, and HeatName
	// says of what: "attention", or "surprisal" in bits.
	Heat     []float64
	HeatName string
	Members  []Linearization // of an ensemble
}

// An Emission is a token and its log-probability, before λ. Its Token is empty
// at a step where the network waits.
type Emission struct {
	Token   string
	LogProb float64
	// What a reranker read to predict it, as in a Linearization.
	Pointers []int
	Heat     []float64
}

// A Reranking is one network's opinion of each parse of an n-best list.
type Reranking struct {
	Name     string
	Lambda   float64
	LogProbs []float64
	Read     func(parse int) []Emission
}

// A Firing is a step of a gold derivation at which some feature fires.
type Firing struct {
	Sentence, Step int
	Word           int    // the front of the queue
	Action         string // that gold takes there
}
