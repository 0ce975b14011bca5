package pane

import (
	"fmt"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/errorclass"
	"github.com/beamscope/beamscope/trees/parseval"
)

// A Tree is a whole tree, marked where it differs from another.
type Tree struct {
	is
	Title    string     `json:"title"`
	Brackets string     `json:"tree"`
	F1       *float64   `json:"f1,omitempty"`
	Root     *Node      `json:"root"`
	Focus    trees.Span `json:"-"` // the words to keep in view
	Excerpt  bool       `json:"-"` // only the differences matter
}

// Errors lists a parse's wrong brackets, grouped by their cause.
type Errors struct {
	Cursor
	Errors []Error `json:"errors"`
	// MendedAt goes by error, if another parser's n-best list is at hand. See Mending.
	MendedAt []int `json:"mended_at,omitempty"`
}

// A Kind says what is asked about a bracket.
type Kind string

// A bracket is missing or extra if gold says so, and otherwise absent or present.
const (
	KindMissing Kind = "missing"
	KindExtra   Kind = "extra"
	KindAbsent  Kind = "absent"
	KindPresent Kind = "present"
)

// An Error is one wrong copy of a bracket.
type Error struct {
	Kind Kind `json:"kind"`
	parseval.Bracket
	Words    string           `json:"words"`
	Crossing bool             `json:"crossing,omitempty"`
	Class    errorclass.Class `json:"class,omitempty"`
	Cause    string           `json:"cause,omitempty"`
	CauseID  int              `json:"-"` // the same for the errors of one cause in a sentence
}

// Wanted reports whether a question asks for its bracket, and not for a tree without it.
func Wanted(question Error) bool { return question.Kind == KindMissing || question.Kind == KindAbsent }

// WhatIf returns the command that makes the parser do as a question asks.
func WhatIf(question Error) string {
	verb := "forbid"
	if Wanted(question) {
		verb = "require"
	}
	return fmt.Sprintf("%s %s %d %d", verb, question.Label, question.Start, question.End)
}

// NBest lists the distinct trees of the final beam.
type NBest struct {
	Cursor
	Parts  []string     `json:"parts"`
	Parses []NBestParse `json:"parses"`
}

// An NBestParse is a row of NBest.
type NBestParse struct {
	Tree     string     `json:"tree"`
	Score    float64    `json:"score"`
	Parts    []float64  `json:"parts"`
	F1       *float64   `json:"f1,omitempty"`
	Reranked []Reranked `json:"reranked,omitempty"`
}

// Reranked is what a reranker adds to a parse's score, after λ, and the rank that results.
type Reranked struct {
	Name string  `json:"name"`
	Adds float64 `json:"adds"`
	Rank int     `json:"rank"`
}

// A Verdict says where the fault for a bracket lies.
type Verdict string

// The verdicts. Only a parser with no constrained search gives Unknown.
const (
	Model       Verdict = "model"       // it prefers the tree that it chose
	Search      Verdict = "search"      // it prefers the rival, which the beam lost
	Unreachable Verdict = "unreachable" // no derivation meets the constraint
	Unknown     Verdict = "unknown"     // no rival was found
)

// Why is the diagnosis of one bracket, and of the mistake that it is part of.
// Every difference is the winner's score less the rival's, or less the repair's.
type Why struct {
	is
	Sentence int `json:"sentence"`
	Error
	Verdict     Verdict `json:"verdict,omitempty"`
	Explanation string  `json:"explanation,omitempty"`
	*Contest            // nil if there is no rival
	Tags        *Tags   `json:"gold_tags,omitempty"`

	Mistake  int     `json:"mistake,omitempty"` // from 1; 0 if the bracket is not known to be wrong
	Brackets []Error `json:"brackets,omitempty"`
	Gold     string  `json:"gold,omitempty"`
	File     string  `json:"file,omitempty"`
	Line     int     `json:"line,omitempty"`

	// The repair is the parse with just this mistake mended. Where there is none to score, the rival serves.
	Repair       string      `json:"repair,omitempty"`
	RepairMargin *float64    `json:"repair_margin,omitempty"`
	RepairStep   int         `json:"repair_step,omitempty"`
	RepairSplit  *Split      `json:"repair_split,omitempty"`
	RepairTree   *trees.Tree `json:"-"`
	Other        string      `json:"-"` // what to call it: "repair", or "rival" if nothing is known to be wrong
	NoRival      string      `json:"-"` // why there is none

	Reason     Reason          `json:"reason,omitempty"`   // empty while it is being looked for
	Findings   []Finding       `json:"findings,omitempty"` // the first is Reason's
	Trial      *Trial          `json:"trial,omitempty"`    // of the first
	Influence  []WordInfluence `json:"influence,omitempty"`
	Precedents []Precedent     `json:"precedents,omitempty"`
	Usage      *Usage          `json:"usage,omitempty"`
	// The evidence's panes, once they are ready. A Text says why there is none.
	Panes map[Name]Content `json:"-"`

	Mistakes      int      `json:"-"` // in the sentence
	Details       []Detail `json:"-"`
	Number, Count int      `json:"-"` // among the sentence's errors
}

// A Contest compares the winner with the rival.
type Contest struct {
	Step        int                `json:"step"` // at which the winner lost the bracket, or committed to it
	Margin      float64            `json:"margin"`
	Winner      string             `json:"winner"`
	Rival       string             `json:"rival"`
	RivalIsGold bool               `json:"rival_is_gold"`
	Scorers     map[string]float64 `json:"scorers"`
	Decisive    StepShare          `json:"decisive"` // Step's actions
	Parting     StepShare          `json:"parting"`  // the first step at which the two differ
	Features    []FeatureShare     `json:"features"`
	Steps       []StepShare        `json:"steps"`
	Tokens      []TokenShare       `json:"tokens"`
	Mends       []Error            `json:"mends"`
	Breaks      []Error            `json:"breaks"`
	Lost        *Lost              `json:"lost,omitempty"`
	// SecondOpinion is the difference in log-probability under the model's SSN.
	SecondOpinion *float64 `json:"ssn,omitempty"`

	Parts        []string    `json:"parts"`
	RivalActions []string    `json:"-"`
	RivalTree    *trees.Tree `json:"-"`
}

// Lost says how the beam lost a rival that the model prefers.
type Lost struct {
	Step    int  `json:"step"`
	Rank    int  `json:"rank"`
	Stopped bool `json:"stopped"` // the search ended with the rival still in the beam
	// Width is the narrowest beam that mends the error, 0 if none does, or nil if none was tried.
	Width *int `json:"width,omitempty"`
}

// Tags says whether gold tags would mend an error.
type Tags struct {
	Wrong int    `json:"wrong"` // tags in the sentence
	Mend  bool   `json:"mend"`
	Word  *int   `json:"word,omitempty"` // whose tag is enough on its own
	Tag   string `json:"tag,omitempty"`
}

// A Detail is one line under the explanation.
type Detail struct{ Name, Text string }

// LengthTemplate names the FeatureShare that sums what one derivation earns by idling while the other goes on.
const LengthTemplate = "length"

// OtherTokens names the TokenShare that sums those of a network that are tiny, or that cancel.
const OtherTokens = "(all others)"

// A FeatureShare is what one weight adds to the margin.
type FeatureShare struct {
	Template string  `json:"template"`
	Value    string  `json:"value"`
	Action   string  `json:"action"`
	Delta    float64 `json:"delta"`
	Step     int     `json:"step"` // the first at which it fires
	InRival  bool    `json:"in_rival"`
}

// A StepShare is what one step adds to the margin.
type StepShare struct {
	Step   int       `json:"step"`
	Winner string    `json:"winner"`
	Rival  string    `json:"rival"`
	Delta  float64   `json:"delta"`
	Parts  []float64 `json:"parts"`
}

// A TokenShare is what one token of a network adds to the margin, after λ.
type TokenShare struct {
	Scorer  string  `json:"scorer"`
	Token   string  `json:"token"`
	Before  string  `json:"before"` // the word at the front of the queue
	Delta   float64 `json:"delta"`
	Step    int     `json:"step"`
	InRival bool    `json:"in_rival"`
}

// Weights splits a margin by feature.
type Weights struct {
	Cursor
	Features []FeatureShare `json:"features"`
	Other    string         `json:"against"` // "repair" or "rival"
}

// Steps splits a margin by step.
type Steps struct {
	Cursor
	Parts []string    `json:"parts"`
	Steps []StepShare `json:"steps"`
	Other string      `json:"against"`
}

// Tokens splits a margin by token.
type Tokens struct {
	Cursor
	Tokens []TokenShare `json:"tokens"`
	Other  string       `json:"against"`
}
