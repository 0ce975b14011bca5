// Package scored holds a parse beside its gold tree, and the filter language
// that selects among its brackets.
package scored

import (
	"slices"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/errorclass"
	"github.com/beamscope/beamscope/trees/heads"
	"github.com/beamscope/beamscope/trees/parseval"
)

// A Sentence is a parse and how it scores.
type Sentence struct {
	Tokens     []trees.Token
	Tree, Gold *trees.Tree // Gold may be nil, and then so is the rest
	Comparison parseval.Comparison
	Errors     []Error // costliest cause first
	Rare       []bool  // by word; nil if not known
	Other      *Sentence
	Origin
	params parseval.Params

	// For each gap between words, how many words before it are scored, and how many are rare.
	scoredBefore, rareBefore []int
}

// An Origin is what a filter may ask of a sentence's treebank.
type Origin struct {
	File  string
	Heads *heads.Rules // nil stands for the English rules
}

// An Error is a wrong bracket and, once diagnosed, what is to blame.
type Error struct {
	pane.Error
	Confusion string // gold's label and the parse's, as in NP>NML, if only the label is wrong
	Verdict   pane.Verdict
	Blame     string // the template that adds most to the margin
	Reason    pane.Reason
	Word      string // the most influential, in lower case
	Weighed   bool   // its words' influence has been measured
}

// quotedWords is the most words of a bracket that an Error spells out.
const quotedWords = 7

// New scores a parse. A parse with no words has failed. Gold and rare may be nil.
func New(tree, gold *trees.Tree, params parseval.Params, rare func(word string) bool) (*Sentence, error) {
	s := &Sentence{Tokens: tree.Tokens(), Tree: tree, Gold: gold, params: params}
	if gold == nil {
		return s, nil
	}
	s.Tokens = gold.Tokens()
	if rare != nil {
		for _, token := range s.Tokens {
			s.Rare = append(s.Rare, rare(token.Word))
		}
	}
	s.scoredBefore = runningCount(len(s.Tokens), func(i int) bool { return !params.Deletes(s.Tokens[i].Tag) })
	s.rareBefore = runningCount(len(s.Rare), func(i int) bool { return s.Rare[i] })
	var err error
	if s.Comparison, err = params.Compare(gold, tree); err != nil {
		return nil, err
	}
	crossing := map[parseval.Bracket]bool{}
	for _, bracket := range s.Comparison.Crossing {
		crossing[bracket] = true
	}
	causes, err := errorclass.Classify(gold, tree, params)
	for id, cause := range causes {
		confusion := ""
		if cause.Class == errorclass.DifferentLabel && len(cause.Missing) == 1 && len(cause.Extra) == 1 {
			confusion = cause.Missing[0].Label + ">" + cause.Extra[0].Label
		}
		for i, bracket := range slices.Concat(cause.Extra, cause.Missing) {
			e := Describe(pane.KindMissing, bracket, s.Tokens)
			if i < len(cause.Extra) {
				e.Kind, e.Crossing = pane.KindExtra, crossing[bracket]
			}
			e.Class, e.Cause, e.CauseID = cause.Class, cause.Description, id
			s.Errors = append(s.Errors, Error{Error: e, Confusion: confusion})
		}
	}
	return s, err
}

// runningCount returns, for each n up to length, how many of the indexes below n count.
func runningCount(length int, counts func(int) bool) []int {
	before := make([]int, length+1)
	for i := range length {
		if before[i+1] = before[i]; counts(i) {
			before[i+1]++
		}
	}
	return before
}

// Describe returns a bracket with its words.
func Describe(kind pane.Kind, bracket parseval.Bracket, tokens []trees.Token) pane.Error {
	inside := trees.Span{Start: min(bracket.Start, len(tokens)), End: min(bracket.End, len(tokens))}
	return pane.Error{Kind: kind, Bracket: bracket, Words: trees.Excerpt(tokens, inside, quotedWords)}
}

// F1 returns the sentence's F1, or nil if it has no gold tree.
func (s *Sentence) F1() *float64 {
	if s == nil || s.Gold == nil {
		return nil
	}
	return new(s.Comparison.F1())
}

// Unshared returns the errors of s that other, a parse of the same sentence, does not make.
func (s *Sentence) Unshared(other *Sentence) []Error {
	type mistake struct {
		kind pane.Kind
		key  parseval.Bracket
	}
	theirs := map[mistake]int{}
	for _, e := range other.Errors {
		theirs[mistake{e.Kind, other.Key(e.Bracket)}]++
	}
	var unshared []Error
	for _, e := range s.Errors {
		if m := (mistake{e.Kind, s.Key(e.Bracket)}); theirs[m] > 0 {
			theirs[m]--
		} else {
			unshared = append(unshared, e)
		}
	}
	return unshared
}

// Key returns the same value for brackets that match. The sentence must have a gold tree.
func (s *Sentence) Key(b parseval.Bracket) parseval.Bracket {
	span := trees.Span{Start: s.scoredBefore[b.Start], End: s.scoredBefore[b.End]}
	return parseval.Bracket{Label: s.params.Canonical(b.Label), Span: span}
}

// Core returns a span without the punctuation at its edges, which scoring ignores.
func Core(span trees.Span, tokens []trees.Token, params parseval.Params) trees.Span {
	span.End = min(span.End, len(tokens))
	for span.Start < span.End && params.Deletes(tokens[span.Start].Tag) {
		span.Start++
	}
	for span.Start < span.End && params.Deletes(tokens[span.End-1].Tag) {
		span.End--
	}
	return span
}

// HasRare reports whether a span holds a word that was rare in training.
func (s *Sentence) HasRare(span trees.Span) bool {
	return span.End < len(s.rareBefore) && s.rareBefore[span.End] > s.rareBefore[span.Start]
}

// Standing says whether the parse is better or worse than the other, or the same.
// It is empty if there is no other.
func (s *Sentence) Standing() string {
	switch {
	case s.Other == nil || s.Gold == nil:
		return ""
	case len(s.Errors) < len(s.Other.Errors):
		return "better"
	case len(s.Errors) > len(s.Other.Errors):
		return "worse"
	}
	return "same"
}
