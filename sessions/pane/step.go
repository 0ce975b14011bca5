package pane

import (
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

// A Node is a subtree as it is drawn.
type Node struct {
	Label string `json:"label"`
	Word  string `json:"word,omitempty"`
	trees.Span
	Children []*Node `json:"children,omitempty"`
	Head     bool    `json:"head,omitempty"`
	Partial  bool    `json:"partial,omitempty"` // temporary, or still open
	Mark     Mark    `json:"mark,omitempty"`
	Fresh    bool    `json:"-"` // the last action made it
	Lit      bool    `json:"-"` // the selected feature reads it, or it is the selected bracket
	WordLit  bool    `json:"-"`

	Confidence *float64 `json:"confidence,omitempty"` // the chance that the bracket is right
}

// Walk visits n and the nodes under it, parents first, from left to right.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for _, child := range n.Children {
		child.Walk(visit)
	}
}

// An Arc is an arc as it is drawn.
type Arc struct {
	trees.Arc
	Mark                 Mark `json:"mark,omitempty"`
	Fresh, Lit, Doubtful bool `json:"-"`
}

// Arcs returns the words of a dependency tree, and the arcs that it shows. There are none unless n is such a tree.
func (n *Node) Arcs() (words []*Node, arcs []Arc) {
	n.Walk(func(n *Node) {
		if arc, ok := trees.ArcOf(n.Label, n.Span); n.Word != "" {
			words = append(words, n)
		} else if ok {
			arcs = append(arcs, Arc{Arc: arc, Mark: n.Mark, Lit: n.Lit, Doubtful: n.Doubtful()})
		}
	})
	if slices.ContainsFunc(arcs, func(arc Arc) bool { return arc.Right() > len(words) }) {
		return nil, nil // these are phrases with odd labels
	}
	return words, arcs
}

// Text returns the arc's label with its marks.
func (a Arc) Text() string {
	if a.Doubtful {
		return Glyphs[a.Mark] + a.Label + "?"
	}
	return Glyphs[a.Mark] + a.Label
}

// A Mark says how a node differs from the tree that it is compared with.
type Mark string

// The marks.
const (
	Missing  Mark = "missing"
	Extra    Mark = "extra"
	Crossing Mark = "crossing"
	WrongTag Mark = "wrong tag"
	Differs  Mark = "differs" // neither tree is known to be right
)

// Glyphs has the sign that stands before a marked label, so that no mark rests on colour.
var Glyphs = map[Mark]string{Missing: "⊖", Extra: "⊕", Crossing: "×", WrongTag: "≠", Differs: "≠"}

// Stack holds the subtrees built so far, bottom first.
type Stack struct {
	is
	Items []*Node `json:"stack"`
	Arcs  []Arc   `json:"arcs,omitzero"` // so far; nil unless the parser builds dependencies
}

// Queue holds the words still to read.
type Queue struct {
	is
	Words []*Node `json:"queue"`
}

// A Beam is the hypotheses that compete at one point of the search.
type Beam struct {
	Cursor
	Parts      []string     `json:"parts"`
	Rest       string       `json:"-"` // a name for all parts but the first, if they have one
	Hypotheses []Hypothesis `json:"hypotheses"`
	Kept       int          `json:"kept"`
	Pruned     int          `json:"pruned"`
	Round      string       `json:"round"` // such as "step 6" or "word 3"
}

// A Hypothesis is a row of the Beam.
type Hypothesis struct {
	Rank    int       `json:"rank"`
	Actions []string  `json:"actions"` // since the round before
	Score   float64   `json:"score"`
	Parts   []float64 `json:"parts"`
	From    int       `json:"from"` // its parent's rank; 0 if that was not in the beam
	Gold    bool      `json:"gold"`
	Winning bool      `json:"winning"`
	Cut     bool      `json:"cut"`
	Stack   []*Node   `json:"-"` // its items, without their children; nil where that would cost too much
}

// Actions lists every legal next action.
type Actions struct {
	Cursor
	Step       int         `json:"step"` // that they lead to
	Parts      []string    `json:"parts"`
	Candidates []Candidate `json:"candidates"`
	Meaning    string      `json:"-"` // of the selected row
	Chosen     bool        `json:"-"` // the user has selected it
}

// A Candidate is a row of Actions.
type Candidate struct {
	Action  string    `json:"action"`
	Adds    float64   `json:"adds"`
	Parts   []float64 `json:"parts"`
	Silent  []bool    `json:"silent"`
	Kept    bool      `json:"kept"`
	Rank    int       `json:"rank,omitempty"` // in the next beam
	Gold    bool      `json:"gold"`
	Winning bool      `json:"winning"`
	Does    string    `json:"-"` // in English
	Share   float64   `json:"-"` // of the parser's preference among the legal actions; they sum to 1
}

// Features lists the weights behind one action, alone or against another.
type Features struct {
	Cursor
	Heading  string    `json:"-"`
	Action   string    `json:"action"`
	Versus   string    `json:"versus,omitempty"`
	Features []Feature `json:"features"`
	Sum      *float64  `json:"sum,omitempty"` // of the deltas, if they are the parts of a score
	Meaning  string    `json:"-"`
	Absent   string    `json:"absent,omitempty"` // why this parser never has any
}

// A Feature is a row of Features.
type Feature struct {
	Template string  `json:"template"`
	Value    string  `json:"value"`
	Weight   float64 `json:"weight"`
	Versus   float64 `json:"versus"`
	Delta    float64 `json:"delta"`
}

// Linearizations holds each network's view of the derivation so far.
type Linearizations struct {
	is
	Heading        string          `json:"-"`
	Words          []trees.Token   `json:"-"`
	Next           int             `json:"-"`
	Whole          bool            `json:"-"` // of a finished parse, by rerankers
	Linearizations []Linearization `json:"linearizations"`
	Absent         string          `json:"absent,omitempty"` // why there are none, if the parser may have networks
}

// A Linearization is a row of Linearizations.
type Linearization struct {
	Name     string          `json:"name"`
	Lambda   float64         `json:"lambda"`
	Sum      float64         `json:"sum"` // before λ
	Tokens   []Emission      `json:"tokens"`
	Next     []Emission      `json:"next"`
	Pointers []int           `json:"pointers,omitempty"`
	HeatName string          `json:"heat_name,omitempty"`
	Heat     []float64       `json:"heat,omitempty"`
	Members  []Linearization `json:"members,omitempty"`
}

// An Emission is a token and its log-probability. The token is empty where the network waits.
type Emission struct {
	Token    string    `json:"token"`
	LogProb  float64   `json:"logprob"`
	Pointers []int     `json:"pointers,omitempty"`
	Heat     []float64 `json:"heat,omitempty"` // attention, by word
}

// A Timeline is the rank of gold, or of the winner, after each round.
type Timeline struct {
	Cursor
	Of      string `json:"of"`
	Ranks   []int  `json:"ranks"`            // by round; 0 once it has left the beam
	Pruned  int    `json:"pruned,omitempty"` // the round at which it did
	Outcome string `json:"outcome"`
	Brief   string `json:"-"` // the outcome in a few words
}

// A Search is the whole search: a column for each round, with its hypotheses best first.
type Search struct {
	is
	Unit    string   `json:"unit"` // step or word
	Columns [][]Cell `json:"columns"`
	Round   int      `json:"round"`
	Rank    int      `json:"rank"` // 0 if the cursor is off the beam
	Stack   []*Node  `json:"-"`    // at the cursor
	Behind  float64  `json:"-"`    // the cursor's distance from the best of its round
}

// A Cell is one hypothesis of a Search.
type Cell struct {
	Action   string   `json:"action"`
	Score    float64  `json:"score"`
	From     int      `json:"from"`
	Gold     bool     `json:"gold,omitempty"`
	Winning  bool     `json:"winning,omitempty"`
	Followed bool     `json:"-"`
	Actions  []string `json:"-"` // since the round before; the last is Action
}

// StackOf returns a state's stack, with nothing lit.
func StackOf(state contract.State) Stack { return Stack{Items: Nodes{}.Of(state.Stack)} }

// Nodes remembers the subtrees that have been converted, so that states which share one go on sharing it.
type Nodes map[*contract.Node]*Node

// Of converts subtrees.
func (known Nodes) Of(nodes []*contract.Node) []*Node {
	shown := make([]*Node, len(nodes))
	for i, n := range nodes {
		if known[n] == nil {
			known[n] = &Node{
				Label: n.Label, Word: n.Word, Span: n.Span, Head: n.Head, Partial: n.Partial, Fresh: n.Fresh,
				Children: known.Of(n.Children),
			}
		}
		shown[i] = known[n]
	}
	return shown
}

// QueueOf returns the words that a state has yet to read.
func QueueOf(state contract.State, tokens []trees.Token) Queue {
	var queue Queue
	for i := state.Next; i < len(tokens); i++ {
		queue.Words = append(queue.Words, &Node{Label: tokens[i].Tag, Word: tokens[i].Word, Span: trees.Span{Start: i, End: i + 1}})
	}
	return queue
}

// doubtfulUnder is the confidence under which a bracket is marked as doubtful.
const doubtfulUnder = 0.7

// Doubtful reports whether a node is a bracket that may well be wrong, and has no mark to say more.
func (n *Node) Doubtful() bool {
	return n.Mark == "" && n.Confidence != nil && *n.Confidence < doubtfulUnder
}

// Percent words a confidence. It never rounds one to certainty.
func Percent(confidence float64) string {
	return fmt.Sprintf("%.0f%%", min(max(100*confidence, 1), 99))
}
