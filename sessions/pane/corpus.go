package pane

import (
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/audit"
)

// Sentences lists the corpus's sentences that pass the filter.
type Sentences struct {
	Cursor
	Filter    string        `json:"filter,omitempty"`
	Sort      string        `json:"sort"`
	Against   string        `json:"against,omitempty"`
	Sentences []SentenceRow `json:"sentences"`
}

// A SentenceRow is a row of Sentences.
type SentenceRow struct {
	Number  int           `json:"sentence"`
	Tokens  []trees.Token `json:"-"`
	Length  int           `json:"length"`
	Parsed  bool          `json:"parsed"`
	F1      *float64      `json:"f1,omitempty"`
	OtherF1 *float64      `json:"against_f1,omitempty"`
	Errors  int           `json:"errors"` // that pass the filter
	First   *why.Error    `json:"first_error,omitempty"`
	// In the list of one choice's cases, Place is where the parser makes it, and Right says whether it does so rightly.
	Place trees.Span `json:"place,omitzero"`
	Right bool       `json:"right,omitempty"`
}

// A Summary is one table of figures on the corpus.
type Summary struct {
	Cursor
	Name    string       `json:"summary"`
	Title   string       `json:"title"`
	Total   string       `json:"total"` // the headline figures, in a line
	Note    string       `json:"note,omitempty"`
	Columns []string     `json:"columns"`
	Rows    []SummaryRow `json:"rows"`
	Empty   string       `json:"-"` // what to say if there are no rows
	Number  int          `json:"-"` // among the summaries
	Count   int          `json:"-"`
}

// A SummaryRow has a value for each of a Summary's columns but the first.
type SummaryRow struct {
	Name   string    `json:"name"`
	Values []float64 `json:"values"`
	// Training gives the counts of a choice's two ways, in the order of its name.
	Training string  `json:"training,omitempty"`
	Share    float64 `json:"-"`      // from 0 to 1, for a bar
	Filter   string  `json:"filter"` // that selects its brackets
	// Place is set in the audit, whose rows are no sets of brackets.
	Place *audit.Place `json:"place,omitempty"`
}

// Evidence shows what gold does in a treebank where a feature fires.
type Evidence struct {
	Cursor
	Template string         `json:"template"`
	Value    string         `json:"value"`
	Reading  string         `json:"reading"` // what the counts suggest
	Actions  []ActionCount  `json:"actions"`
	Firings  []EvidenceLine `json:"firings"`
}

// An ActionCount is how often gold took an action.
type ActionCount struct {
	Action string `json:"action"`
	Count  int    `json:"count"`
}

// An EvidenceLine is one place where the feature fires.
type EvidenceLine struct {
	Sentence int           `json:"sentence"` // in the treebank, from 1
	Step     int           `json:"step"`
	Action   string        `json:"action"`
	Next     int           `json:"next"`
	Tokens   []trees.Token `json:"-"`
}
