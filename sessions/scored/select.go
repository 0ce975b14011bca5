package scored

import (
	"slices"

	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
	"github.com/beamscope/beamscope/trees/readings"
)

// Passes reports whether an error meets the terms of a scope and all wider ones.
// For OfSentence, e may be nil.
func (f Filter) Passes(scope Scope, s *Sentence, e *Error) bool {
	return !slices.ContainsFunc(f.terms, func(t term) bool { return t.field.scope <= scope && t.test(s, e) == t.negate })
}

// PassesBracket reports whether an error meets every term that is not about its sentence.
func (f Filter) PassesBracket(s *Sentence, e *Error) bool {
	return !slices.ContainsFunc(f.terms, func(t term) bool { return t.field.scope > OfSentence && t.test(s, e) == t.negate })
}

// Errors returns the errors of s that PassesBracket accepts.
func (f Filter) Errors(s *Sentence) []Error {
	if f.Scope() == OfSentence {
		return s.Errors
	}
	return slices.DeleteFunc(slices.Clone(s.Errors), func(e Error) bool { return !f.PassesBracket(s, &e) })
}

// Brackets returns the brackets of s that PassesBracket accepts.
// A filter that asks about errors leaves out every right bracket.
func (f Filter) Brackets(s *Sentence) parseval.Comparison {
	scope := f.Scope()
	if scope == OfSentence {
		return s.Comparison
	}
	var asError Error
	c := s.Comparison.Select(func(b parseval.Bracket) bool {
		asError.Bracket = b
		return scope == OfBracket && f.PassesBracket(s, &asError)
	})
	if scope > OfBracket {
		for _, e := range f.Errors(s) {
			switch {
			case e.Kind == why.Missing:
				c.Missing = append(c.Missing, e.Bracket)
			case e.Crossing:
				c.Extra, c.Crossing = append(c.Extra, e.Bracket), append(c.Crossing, e.Bracket)
			default:
				c.Extra = append(c.Extra, e.Bracket)
			}
		}
	}
	return c
}

// Compare scores the brackets of a parse that pass, and reports whether the sentence has any.
// With no term about brackets, every sentence that passes counts.
func (f Filter) Compare(gold, test *trees.Tree, origin Origin, params parseval.Params, rare func(string) bool) (parseval.Comparison, bool, error) {
	if len(f.terms) == 0 {
		c, err := params.Compare(gold, test)
		return c, true, err
	}
	s, err := New(test, gold, readings.Style{Params: params}, rare)
	if err != nil {
		return parseval.Comparison{}, false, err
	}
	s.Origin = origin
	return f.Brackets(s), f.Passes(OfSentence, s, nil) && f.HasBrackets(s), nil
}

// HasBrackets reports whether a bracket of s passes, or the filter has no term about brackets.
func (f Filter) HasBrackets(s *Sentence) bool {
	c := f.Brackets(s)
	return f.Scope() == OfSentence || len(c.Matched)+len(c.Missing)+len(c.Extra) > 0
}
