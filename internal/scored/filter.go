package scored

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/errorclass"
	"github.com/beamscope/beamscope/trees/parseval"
)

// A Filter selects the brackets that meet all of its terms, as in
// `label=NP len>=10`. The zero value selects everything.
type Filter struct {
	text  string
	terms []term
}

type term struct {
	field  *field
	negate bool
	test   func(s *Sentence, e *Error) bool
}

// A Scope says what a field is a property of.
type Scope int

// The scopes, each narrower than the one before.
const (
	OfSentence Scope = iota
	OfBracket
	OfError
	OfDiagnosis
)

// A field has a number, or else a text that is compared with a list of values.
type field struct {
	name    string
	scope   Scope
	number  func(s *Sentence, e *Error) float64
	is      func(s *Sentence, e *Error, value string) bool
	choices []string // if not nil, values are prefixes of these
}

func equals(of func(e *Error) string) func(*Sentence, *Error, string) bool {
	return func(_ *Sentence, e *Error, value string) bool { return of(e) == value }
}

var fields = []field{
	{name: "label", scope: OfBracket, is: func(s *Sentence, e *Error, label string) bool {
		return strings.EqualFold(s.params.Canonical(e.Label), s.params.Canonical(label))
	}},
	{name: "len", scope: OfBracket, number: func(_ *Sentence, e *Error) float64 { return float64(e.Len()) }},
	{name: "rare", scope: OfBracket, choices: []string{"yes", "no"}, is: func(s *Sentence, e *Error, value string) bool {
		return s.HasRare(e.Span) == (value == "yes")
	}},
	{name: "words", number: func(s *Sentence, _ *Error) float64 { return float64(len(s.Tokens)) }},
	{name: "f1", number: func(s *Sentence, _ *Error) float64 { return s.Comparison.F1() }},
	{name: "text", is: func(s *Sentence, _ *Error, value string) bool { return Mentions(s.Tokens, value) }},
	{name: "kind", scope: OfError, choices: []string{string(pane.KindMissing), string(pane.KindExtra)}, is: equals(func(e *Error) string { return string(e.Kind) })},
	{name: "class", scope: OfError, choices: classNames(), is: equals(func(e *Error) string { return string(e.Class) })},
	{name: "confusion", scope: OfError, is: equals(func(e *Error) string { return e.Confusion })},
	{name: "against", choices: []string{"better", "worse", "same"}, is: func(s *Sentence, _ *Error, value string) bool { return s.Standing() == value }},
	{name: "verdict", scope: OfDiagnosis, choices: []string{"model", "search", "unreachable", "unknown"}, is: equals(func(e *Error) string { return string(e.Verdict) })},
	{name: "blame", scope: OfDiagnosis, is: equals(func(e *Error) string { return e.Blame })},
}

func classNames() []string {
	var names []string
	for _, class := range errorclass.Classes() {
		names = append(names, string(class))
	}
	return names
}

// Completions returns ways to start a term.
func Completions() []string {
	var starts []string
	for _, f := range fields {
		for _, choice := range f.choices {
			starts = append(starts, Term(f.name, choice))
		}
		if f.choices == nil {
			starts = append(starts, f.name+"=")
		}
	}
	return starts
}

// Term writes the term that asks for one value of a field.
func Term(field, value string) string {
	if strings.ContainsAny(value, " ,") {
		value = `"` + value + `"`
	}
	return field + "=" + value
}

var (
	termText   = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\S)+`)
	comparison = regexp.MustCompile(`^(\w+)(!=|<=|>=|=|<|>)(.*)$`)
)

// ParseFilter reads a filter. A term with no comparison is `rare`, or text to look for.
func ParseFilter(text string) (Filter, error) {
	filter := Filter{text: strings.TrimSpace(text)}
	for _, word := range termText.FindAllString(text, -1) {
		parts := comparison.FindStringSubmatch(word)
		switch {
		case word == "rare":
			parts = []string{word, "rare", "=", "yes"}
		case strings.Trim(word, "!<=>") == "":
			return Filter{}, fmt.Errorf("write a term with no spaces around %s, as in len>=10", word)
		case parts == nil:
			parts = []string{word, "text", "=", word}
		}
		t, err := parseTerm(parts[1], parts[2], parts[3])
		if err != nil {
			return Filter{}, fmt.Errorf("%s: %w", word, err)
		}
		filter.terms = append(filter.terms, t)
	}
	return filter, nil
}

func parseTerm(name, operator, value string) (term, error) {
	index := slices.IndexFunc(fields, func(f field) bool { return f.name == name })
	if index < 0 {
		var names []string
		for _, f := range fields {
			names = append(names, f.name)
		}
		return term{}, fmt.Errorf("no field is called %s; there are %s", name, prose.List(names))
	}
	f := &fields[index]
	t := term{field: f, negate: operator == "!="}
	if f.number != nil {
		bound, err := strconv.ParseFloat(value, 64)
		if err != nil {
			return t, fmt.Errorf("%s is compared with a number, as in %s>=10", name, name)
		}
		below, equal, above := operator[0] == '<', strings.HasSuffix(operator, "="), operator[0] == '>'
		t.test = func(s *Sentence, e *Error) bool {
			n := f.number(s, e)
			return below && n < bound || equal && n == bound || above && n > bound
		}
		return t, nil
	}
	if operator != "=" && !t.negate || value == "" {
		return t, fmt.Errorf("%s takes = or != and a value", name)
	}
	values, err := f.values(value)
	t.test = func(s *Sentence, e *Error) bool {
		return slices.ContainsFunc(values, func(value string) bool { return f.is(s, e, value) })
	}
	return t, err
}

// values reads one value in quotes, or several between commas.
func (f *field) values(text string) ([]string, error) {
	values := strings.Split(text, ",")
	if last := len(text) - 1; last > 0 && text[0] == text[last] && strings.ContainsRune(`"'`, rune(text[0])) {
		values = []string{text[1:last]}
	}
	for i, value := range values {
		if f.choices == nil {
			continue
		}
		choice := slices.IndexFunc(f.choices, func(c string) bool { return strings.HasPrefix(strings.ToLower(c), strings.ToLower(value)) })
		if choice < 0 || value == "" {
			return nil, fmt.Errorf("%s is one of: %s", f.name, strings.Join(f.choices, ", "))
		}
		values[i] = f.choices[choice]
	}
	return values, nil
}

// String returns the filter as it was written.
func (f Filter) String() string { return f.text }

// Scope returns the narrowest scope of the filter's terms.
func (f Filter) Scope() Scope {
	scope := OfSentence
	for _, t := range f.terms {
		scope = max(scope, t.field.scope)
	}
	return scope
}

// Uses reports whether a term asks about the named field.
func (f Filter) Uses(name string) bool {
	return slices.ContainsFunc(f.terms, func(t term) bool { return t.field.name == name })
}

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
			case e.Kind == pane.KindMissing:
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
func (f Filter) Compare(gold, test *trees.Tree, params parseval.Params, rare func(string) bool) (parseval.Comparison, bool, error) {
	if len(f.terms) == 0 {
		c, err := params.Compare(gold, test)
		return c, true, err
	}
	s, err := New(test, gold, params, rare)
	if err != nil {
		return parseval.Comparison{}, false, err
	}
	return f.Brackets(s), f.Passes(OfSentence, s, nil) && f.HasBrackets(s), nil
}

// HasBrackets reports whether a bracket of s passes, or the filter has no term about brackets.
func (f Filter) HasBrackets(s *Sentence) bool {
	c := f.Brackets(s)
	return f.Scope() == OfSentence || len(c.Matched)+len(c.Missing)+len(c.Extra) > 0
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

// Mentions reports whether a sentence holds some text, in any case.
func Mentions(tokens []trees.Token, text string) bool {
	return strings.Contains(strings.ToLower(prose.Words(tokens, trees.Span{End: len(tokens)}, len(tokens))), strings.ToLower(text))
}
