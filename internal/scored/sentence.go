// Package scored holds a parse beside its gold tree, and the filter language
// that selects among its brackets.
package scored

import (
	"slices"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/errorclass"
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
	params     parseval.Params
}

// An Error is a wrong bracket and, once diagnosed, what is to blame.
type Error struct {
	pane.Error
	Confusion string // gold's label and the parse's, as in NP>NML, if only the label is wrong
	Verdict   pane.Verdict
	Blame     string  // the template that adds most to the margin
	Share     float64 // how much it adds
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
	var err error
	if s.Comparison, err = params.Compare(gold, tree); err != nil {
		return nil, err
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
				e.Kind, e.Crossing = pane.KindExtra, slices.Contains(s.Comparison.Crossing, bracket)
			}
			e.Class, e.Cause, e.CauseID = cause.Class, cause.Description, id
			s.Errors = append(s.Errors, Error{Error: e, Confusion: confusion})
		}
	}
	return s, err
}

// Describe returns a bracket with its words.
func Describe(kind pane.Kind, bracket parseval.Bracket, tokens []trees.Token) pane.Error {
	inside := trees.Span{Start: min(bracket.Start, len(tokens)), End: min(bracket.End, len(tokens))}
	return pane.Error{Kind: kind, Bracket: bracket, Words: prose.Words(tokens, inside, quotedWords)}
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
	theirs := slices.Clone(other.Errors)
	return slices.DeleteFunc(slices.Clone(s.Errors), func(e Error) bool {
		twin := slices.IndexFunc(theirs, func(t Error) bool { return s.same(e, t) })
		if twin >= 0 {
			theirs = slices.Delete(theirs, twin, twin+1)
		}
		return twin >= 0
	})
}

func (s *Sentence) same(a, b Error) bool {
	return a.Kind == b.Kind && s.params.Canonical(a.Label) == s.params.Canonical(b.Label) && Core(a.Span, s.Tokens, s.params) == Core(b.Span, s.Tokens, s.params)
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
	return span.End <= len(s.Rare) && slices.Contains(s.Rare[span.Start:span.End], true)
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
