package pane

import (
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/trees"
)

// A Tree is a tree, marked where it differs from another.
type Tree struct {
	is
	Title    string     `json:"title"`
	Brackets string     `json:"tree"`
	F1       *float64   `json:"f1,omitempty"`
	Root     *Node      `json:"root"`
	Focus    trees.Span `json:"-"` // the words to keep in view
	Same     bool       `json:"-"` // the tree beside it has the same brackets
	Pieces   bool       `json:"-"` // it is one reading, and its leaves may be phrases
}

// Errors lists a parse's wrong brackets, mistake by mistake.
type Errors struct {
	Cursor
	Errors []why.Error `json:"errors"`
	// MendedAt goes by error, if another parser's n-best list is at hand. See Mending.
	MendedAt []int `json:"mended_at,omitempty"`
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

// Readings is the n-best list in words. It has the same rows, and the same selection.
type Readings struct {
	Cursor
	Readings []Reading `json:"readings"`
	Depth    int       `json:"-"` // of the deepest tree that is likely to be looked at
}

// A Reading is one way of reading a sentence.
type Reading struct {
	Text   string  `json:"text"`   // how it differs from the first
	Behind float64 `json:"behind"` // the first's score, less its own
}

// Against is another parser's n-best list for a sentence.
type Against struct {
	Cursor
	Name     string         `json:"name"`
	Parses   []AgainstParse `json:"parses"`
	Mistakes []Mending      `json:"mistakes"` // of its first parse
}

// An AgainstParse is a row of Against.
type AgainstParse struct {
	Rank  int      `json:"rank"`
	Tree  string   `json:"tree"` // empty for a failed parse
	Score *float64 `json:"score,omitempty"`
	F1    *float64 `json:"f1,omitempty"`
}

// A Mending is a mistake, and the first parse of a list that has gold's reading.
type Mending struct {
	Class    string      `json:"class"`
	Cause    string      `json:"cause"`
	Brackets []why.Error `json:"brackets"`
	MendedAt int         `json:"mended_at"` // a rank from 1, or 0 if no parse mends it
}

// Why is the explanation of one bracket, and of the mistake that it is part of.
type Why struct {
	is
	why.Answer
	InFile string `json:"in_file,omitempty"` // how often the parser goes wrong in this way
}

// Precedents lists what finds each reading, and the training sentences that have it.
type Precedents struct {
	Cursor
	Readings      why.Readings    `json:"readings"`
	Cases         []why.Precedent `json:"precedents"`
	Parser, Other string          `json:"-"` // whose the readings are
	HasTraining   bool            `json:"-"`
}

// Details says what goes on inside the parser.
type Details struct {
	is
	Details []why.Detail `json:"details"`
}

// Influence lists a sentence's words, the most influential first.
type Influence struct {
	Cursor
	why.Influence
}

// Changes lists the what-ifs on offer for a word.
type Changes struct {
	Cursor
	Word    string       `json:"word"`
	Changes []why.Change `json:"changes"`
}

// Weights splits a margin by feature.
type Weights struct {
	Cursor
	Features []why.FeatureShare `json:"features"`
	Other    string             `json:"against"`
}

// Steps splits a margin by step.
type Steps struct {
	Cursor
	Parts []string        `json:"parts"`
	Steps []why.StepShare `json:"steps"`
	Other string          `json:"against"`
}

// Tokens splits a margin by token.
type Tokens struct {
	Cursor
	Tokens []why.TokenShare `json:"tokens"`
	Other  string           `json:"against"`
}
