package pane

import "github.com/beamscope/beamscope/sessions/why"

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
