package pane

import "github.com/beamscope/beamscope/trees"

// A Sheet is what is exported of one sentence. Only the parts that its form needs are filled in.
type Sheet struct {
	Name       string // tells it from the other sheets of a file
	Tokens     []trees.Token
	Trees      []Tree // one, and then any that it is compared with
	Derivation Derivation
	Search     WholeSearch
}

// A Derivation is the states that one sequence of actions goes through.
type Derivation struct {
	System string // whose actions it has
	Tree   string // in brackets; empty if the derivation stops short
	// Picture draws the arcs of a dependency tree over its words, in lines of text. Tree then lists them.
	Picture func() string
	Steps   []DerivationStep
	First   int // the number of the first of them
}

// A DerivationStep is an action, which is empty at the start, and the state after it.
type DerivationStep struct {
	Action string
	Stack  []*Node
	Next   int         // the front of the queue
	Arc    string      // that the action made, in a derivation of dependencies
	Arcs   []trees.Arc // so far, oldest first; nil unless it is such a derivation

	// These are for slides. Only a derivation that a model has scored has Choices.
	Description string
	Choices     []Candidate // the best few next actions
	Takes       string      // the one of them that follows
}

// A WholeSearch has every state that the beam kept, and all of gold's.
// Its text is safe to show, and its scores are rounded. States and subtrees refer to each other by index, and always to earlier ones.
type WholeSearch struct {
	Facts    []string       `json:"-"` // the model, the parser and so on
	Outcome  string         `json:"-"`
	Legend   string         `json:"-"`
	Unit     string         `json:"unit"` // step or word
	Parts    []string       `json:"parts"`
	Notes    map[int]string `json:"notes"` // the user's, by step
	Rounds   []SearchRound  `json:"rounds"`
	States   []SearchState  `json:"states"`
	Subtrees []Subtree      `json:"subtrees"`
	Features []Fact         `json:"features"` // that the states' Details weigh

	FeaturesHeading       string `json:"-"`
	LinearizationsHeading string `json:"-"`
}

// A SearchRound is the beam at one point of a WholeSearch.
type SearchRound struct {
	Name   string `json:"name"`
	States []int  `json:"states"` // those kept, best first, and then gold's if it is not among them
	Pruned int    `json:"pruned"`
}

// A SearchState is a hypothesis of a WholeSearch.
type SearchState struct {
	Parent      int       `json:"parent"` // -1 at the start
	Action      string    `json:"action"`
	Description string    `json:"description"`
	Step        int       `json:"step"`
	Round       int       `json:"round"`
	Rank        int       `json:"rank"` // 0 between two rounds
	Score       float64   `json:"score"`
	Parts       []float64 `json:"parts"`
	Stack       []int     `json:"stack"`            // at most MostItems, from the top
	Deeper      bool      `json:"deeper,omitempty"` // it has more
	Next        int       `json:"next"`
	Gold        bool      `json:"gold,omitempty"`
	Winning     bool      `json:"winning,omitempty"`
	Cut         bool      `json:"cut,omitempty"`

	Details *StateDetails `json:"details,omitempty"` // nil where they would cost too much
}

// MostItems is how much of a stack a SearchState keeps. With no limit, a deep tree's page would grow quadratically.
const MostItems = 48

// StateDetails has the heaviest features behind the action that led to a state, and the networks' readings after it.
type StateDetails struct {
	Versus         string               `json:"versus"` // the action that the weights are against
	Weights        []Weight             `json:"weights"`
	Count          int                  `json:"count"` // of all the features
	Sum            *float64             `json:"sum"`   // and of their weights, if they are the parts of a score
	Linearizations []BriefLinearization `json:"readings"`
}

// A Fact is a feature with no weight.
type Fact struct {
	Template string `json:"template"`
	Value    string `json:"value"`
	Meaning  string `json:"meaning"`
}

// A Weight is what one of a WholeSearch's Features gives to an action.
type Weight struct {
	Fact  int     `json:"fact"`
	Delta float64 `json:"delta"`
}

// A BriefLinearization is a Linearization with only its last token. The states before have the others.
type BriefLinearization struct {
	Name   string     `json:"name"`
	Lambda float64    `json:"lambda"`
	Sum    float64    `json:"sum"`
	Last   Emission   `json:"last"`
	Next   []Emission `json:"next"`
}

// A Subtree is a Node that many stacks share.
type Subtree struct {
	Label    string `json:"label"`
	Word     string `json:"word,omitempty"`
	Children []int  `json:"children,omitempty"`
	Head     bool   `json:"head,omitempty"`
	Partial  bool   `json:"partial,omitempty"`
	Fresh    bool   `json:"fresh,omitempty"`
}
