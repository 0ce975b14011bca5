// Package why explains a parser's mistakes, for any parser.
//
// A mistake is one choice between two readings. There are two kinds of evidence for its reason. A what-if
// parses the sentence again with one edit, and mends the mistake or does not. A count says how often
// the training data has each reading. reasons.go has the table of reasons, and is the place to start.
package why

import (
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/errorclass"
	"github.com/beamscope/beamscope/trees/parseval"
)

// A Kind says what is asked about a bracket.
type Kind string

// A bracket is missing or extra if gold says so, and otherwise absent or present.
const (
	Missing Kind = "missing"
	Extra   Kind = "extra"
	Absent  Kind = "absent"
	Present Kind = "present"
)

// An Error is one copy of a bracket that is wrong, or that the user asks about.
type Error struct {
	Kind Kind `json:"kind"`
	parseval.Bracket
	Words     string           `json:"words"`
	Crossing  bool             `json:"crossing,omitempty"`
	Class     errorclass.Class `json:"class,omitempty"`
	Cause     string           `json:"cause,omitempty"`   // the edit of the tree that gives it its class
	Mistake   int              `json:"mistake,omitempty"` // from 1, within the sentence
	Confusion string           `json:"-"`                 // gold's label and the parse's, as in NP>NML, if only the label is wrong
}

// Wanted reports whether the question is for the bracket, and not for a tree without it.
func (b Error) Wanted() bool { return b.Kind == Missing || b.Kind == Absent }

// An Answer is all that is known of a bracket, and of the mistake that it is part of.
type Answer struct {
	Sentence int `json:"sentence"`
	Error
	Account
	Verdict  Verdict `json:"verdict,omitempty"`
	*Contest         // nil if the parser has no scores, or no rival
}

// An Account is what the brackets of one mistake share.
type Account struct {
	Reason      Reason    `json:"reason,omitempty"` // empty while it is sought, and until the user picks a reading
	Explanation string    `json:"explanation,omitempty"`
	Readings    *Readings `json:"readings,omitempty"`
	Findings    []Finding `json:"findings,omitempty"` // the first is Reason's
	Trial       *Trial    `json:"trial,omitempty"`    // of the first, if it is a what-if
	Tags        *Tags     `json:"gold_tags,omitempty"`
	Brackets    []Error   `json:"brackets,omitempty"`

	Winner string `json:"winner,omitempty"` // the parse
	Repair string `json:"repair,omitempty"` // the parse with the other reading
	Gold   string `json:"gold,omitempty"`
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`

	RepairMargin *float64        `json:"repair_margin,omitempty"`
	RepairStep   int             `json:"repair_step,omitempty"`
	LostStep     int             `json:"lost_step,omitempty"` // after which an arc of the other reading could not be made
	RepairSplit  *Split          `json:"repair_split,omitempty"`
	Influence    []WordInfluence `json:"influence,omitempty"`
	Precedents   []Precedent     `json:"precedents,omitempty"`

	// The rest is for a screen.
	Parser     string      `json:"-"` // "the parser", or the name of another
	Other      string      `json:"-"` // whose the other reading is: Gold, Yours or RunnerUp
	Mistakes   int         `json:"-"` // in the sentence
	Pieces     trees.Span  `json:"-"` // the words that the readings are of
	Crux       int         `json:"-"` // the word at which the choice is made
	RepairTree *trees.Tree `json:"-"`
	Statement  string      `json:"-"` // what the two readings are
	Counts     string      `json:"-"` // what training says of them, unless a finding does
	Advice     string      `json:"-"`
	Details    []Detail    `json:"-"` // of what goes on inside the parser
	WordRows   *Influence  `json:"-"`
	Done       bool        `json:"-"` // nothing more is being worked out
}

// The names of the tree that a parse is compared with.
const (
	Gold     = "gold"
	Yours    = "your tree"
	RunnerUp = "the runner-up"
)

// Readings are the two sides of a choice. Gold is the other reading, whoever's that is.
type Readings struct {
	Parser Reading `json:"parser"`
	Gold   Reading `json:"gold"`
}

// A Reading is what one tree does with a mistake's words, and how often training does the like.
type Reading struct {
	Text    string `json:"text"`
	Count   *int   `json:"count"`           // nil if it is not known
	Under   int    `json:"under,omitempty"` // what a pruned count is under
	Pattern string `json:"pattern"`         // for which `beamscope grep --count` gives the count
	// Picture is a small tree whose leaves are the pieces and their neighbours.
	Picture *trees.Tree `json:"-"`
}

// A Finding is a reason that holds, and its evidence.
type Finding struct {
	Reason Reason `json:"reason"`
	Text   string `json:"text"`
	Try    string `json:"try,omitempty"` // the commands of the what-if that mended the mistake
}

// A Trial is what else came of a what-if.
type Trial struct {
	Mends     bool     `json:"mends"`
	F1        *float64 `json:"f1,omitempty"`
	WasF1     *float64 `json:"was_f1,omitempty"`
	AlsoMends []int    `json:"also_mends,omitempty"` // the numbers of other mistakes
}

// Tags says whether gold's tags mend a mistake.
type Tags struct {
	Wrong int    `json:"wrong"` // tags in the sentence
	Mend  bool   `json:"mend"`
	Word  *int   `json:"word,omitempty"` // whose tag is enough on its own
	Tag   string `json:"tag,omitempty"`
}

// A Precedent is a place where the training data has one of the two readings.
type Precedent struct {
	Reading  string `json:"reading"`  // "parser" or "gold"
	Sentence int    `json:"sentence"` // from 1
	File     string `json:"file"`
	Line     int    `json:"line"`
	trees.Span
	Text   string        `json:"text"`
	Tokens []trees.Token `json:"-"`
}

// A Detail is one named line.
type Detail struct {
	Name string `json:"name"`
	Text string `json:"text"`
}
