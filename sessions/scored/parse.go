// Package scored holds a parse beside its gold tree, and the filter language
// that selects among its brackets.
package scored

import (
	"slices"

	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
	"github.com/beamscope/beamscope/trees/parseval"
	"github.com/beamscope/beamscope/trees/readings"
)

// A Parse is a sentence's tree, and how it scores.
type Parse struct {
	Tokens     []trees.Token
	Tree, Gold *trees.Tree // Gold may be nil, and then so is the rest
	Comparison parseval.Comparison
	Compared   why.Comparison
	Errors     []Error // the costliest mistake's first
	Rare       []bool  // by word; nil if not known
	Other      *Parse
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
	why.Error
	Choice  string // the name of the recurring choice that its mistake is in, if there are head rules and it is no tangle
	Verdict why.Verdict
	Reason  why.Reason
	Blame   string    // the template that adds most to the margin
	Word    string    // the most influential, in lower case
	Depth   why.Depth // to which it has been diagnosed
}

// New scores a parse. A parse with no words has failed. Gold, rare and the head rules may be nil.
func New(tree, gold *trees.Tree, style readings.Style, rare func(word string) bool) (*Parse, error) {
	params := style.Params
	s := &Parse{Tokens: tree.Tokens(), Tree: tree, Gold: gold, Origin: Origin{Heads: style.Heads}, params: params}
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
	if s.Compared, err = why.Compare(tree, gold, style); err != nil {
		return nil, err
	}
	s.Comparison = s.Compared.Comparison
	choices := make([]string, len(s.Compared.Mistakes)+1) // a failed parse has brackets, but no mistake
	for i, mistake := range s.Compared.Mistakes {
		if style.Heads == nil {
			break
		} else if choice, recurs := mistake.Recurring(); recurs {
			choices[i] = choice.Name()
		}
	}
	for _, e := range s.Compared.Brackets {
		s.Errors = append(s.Errors, Error{Error: e, Choice: choices[e.Mistake-1]})
	}
	return s, nil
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

// F1 returns the sentence's F1, or nil if it has no gold tree.
func (s *Parse) F1() *float64 {
	if s == nil || s.Gold == nil {
		return nil
	}
	return new(s.Comparison.F1())
}

// Unshared returns the errors of s that other, a parse of the same sentence, does not make.
func (s *Parse) Unshared(other *Parse) (unshared []Error) {
	for _, e := range s.Compared.Unshared(other.Compared, s.params) {
		unshared = append(unshared, s.Errors[slices.Index(s.Compared.Brackets, e)])
	}
	return unshared
}

// Key returns the same value for brackets that match. The sentence must have a gold tree.
func (s *Parse) Key(b parseval.Bracket) parseval.Bracket {
	span := trees.Span{Start: s.scoredBefore[b.Start], End: s.scoredBefore[b.End]}
	return parseval.Bracket{Label: s.params.Canonical(b.Label), Span: span}
}

// HasRare reports whether a span holds a word that was rare in training.
func (s *Parse) HasRare(span trees.Span) bool {
	return span.End < len(s.rareBefore) && s.rareBefore[span.End] > s.rareBefore[span.Start]
}

// standing says whether the parse is better or worse than the other, or the same.
// It is empty if there is no other.
func (s *Parse) standing() string {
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
