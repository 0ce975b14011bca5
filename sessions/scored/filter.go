package scored

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/errorclass"
	"github.com/beamscope/beamscope/trees/heads"
	"github.com/beamscope/beamscope/trees/parseval"
	"github.com/beamscope/beamscope/trees/pattern"
	"github.com/beamscope/beamscope/trees/readings"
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
	values []string // nil for a number
	test   func(s *Parse, e *Error) bool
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
	number  func(s *Parse, e *Error) float64
	is      func(s *Parse, e *Error, value string) bool
	choices []string // if not nil, values are prefixes of these
}

func equals(of func(e *Error) string) func(*Parse, *Error, string) bool {
	return func(_ *Parse, e *Error, value string) bool { return of(e) == value }
}

// patternField is the one field whose value is compiled, and is not a list.
const patternField = "pattern"

var fields = []field{
	{name: "label", scope: OfBracket, is: func(s *Parse, e *Error, label string) bool {
		return strings.EqualFold(s.params.Category(e.Label), s.params.Canonical(label)) || e.Name() == label
	}},
	{name: "len", scope: OfBracket, number: func(_ *Parse, e *Error) float64 { return float64(e.Reach()) }},
	{name: "rare", scope: OfBracket, choices: []string{"yes", "no"}, is: func(s *Parse, e *Error, value string) bool {
		return s.HasRare(e.Span) == (value == "yes")
	}},
	{name: "words", number: func(s *Parse, _ *Error) float64 { return float64(len(s.Tokens)) }},
	{name: "f1", number: func(s *Parse, _ *Error) float64 {
		if s.Gold == nil {
			return math.NaN() // neither above nor below any bound
		}
		return s.Comparison.F1()
	}},
	{name: "text", is: func(s *Parse, _ *Error, value string) bool { return mentions(s.Tokens, value) }},
	{name: "file", is: func(s *Parse, _ *Error, name string) bool { return namesFile(name, s.File) }},
	{name: patternField},
	{name: "kind", scope: OfError, choices: []string{string(why.Missing), string(why.Extra)}, is: equals(func(e *Error) string { return string(e.Kind) })},
	{name: "class", scope: OfError, choices: prose.Strings(errorclass.Classes()), is: equals(func(e *Error) string { return string(e.Class) })},
	{name: "confusion", scope: OfError, is: equals(func(e *Error) string { return e.Confusion })},
	{name: "choice", scope: OfError, is: equals(func(e *Error) string { return e.Choice })},
	{name: "against", choices: []string{"better", "worse", "same"}, is: func(s *Parse, _ *Error, value string) bool { return s.standing() == value }},
	{name: "verdict", scope: OfDiagnosis, choices: []string{"model", "search", "unreachable", "unknown"}, is: equals(func(e *Error) string { return string(e.Verdict) })},
	{name: "blame", scope: OfDiagnosis, is: func(_ *Parse, e *Error, template string) bool {
		return e.Blame == TemplateName(template)
	}},
	{name: "reason", scope: OfDiagnosis, choices: prose.Strings(why.Reasons()), is: equals(func(e *Error) string { return string(e.Reason) })},
	{name: "influence", scope: OfDiagnosis, is: func(_ *Parse, e *Error, word string) bool {
		return e.Word == strings.ToLower(word)
	}},
}

// TemplateName reads a template as it is typed, where + may stand for ·.
func TemplateName(typed string) string { return strings.ReplaceAll(typed, "+", "·") }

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
	if strings.Contains(value, `"`) && strings.ContainsAny(value, " ,") {
		value = "'" + value + "'"
	} else if strings.ContainsAny(value, " ,") {
		value = `"` + value + `"`
	}
	return field + "=" + value
}

var (
	termText    = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\S)+`)
	operator    = regexp.MustCompile(`^(!=|[<=>]+)`)
	barePattern = regexp.MustCompile(`^pattern!?=[^"']`)
	comparison  = regexp.MustCompile(`^(\w+)(!=|<=|>=|==?|<|>)(.*)$`)
)

// ParseFilter reads a filter. A term with no comparison is `rare`, or text to look for.
func ParseFilter(text string) (Filter, error) {
	filter := Filter{text: strings.TrimSpace(text)}
	words := termText.FindAllString(text, -1)
	for i, word := range words {
		parts := comparison.FindStringSubmatch(word)
		switch {
		case word == "rare":
			parts = []string{word, "rare", "=", "yes"}
		case i > 0 && barePattern.MatchString(words[i-1]) && strings.IndexAny(word, "<>$.,![(|&") == 0:
			return Filter{}, errors.New(`put a pattern that has spaces in quotes, as in pattern="NP < PP"`)
		case operator.MatchString(word):
			return Filter{}, fmt.Errorf("write a term with no spaces around %s, as in len>=10", operator.FindString(word))
		case slices.Contains([]string{"and", "or", "&&", "||"}, strings.ToLower(word)) && strings.ContainsAny(text, "=<>"):
			return Filter{}, fmt.Errorf("leave out %s: every term must hold, and commas give choices, as in label=NP,VP; text=%[1]s looks for the word", word)
		case parts == nil:
			parts = []string{word, "text", "=", word}
		}
		t, err := parseTerm(parts[1], strings.Replace(parts[2], "==", "=", 1), parts[3])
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
		names := lists.Map(fields, func(f field) string { return f.name })
		return term{}, fmt.Errorf("no field is called %s; there are %s", name, prose.List(names))
	}
	f := &fields[index]
	t := term{field: f, negate: operator == "!="}
	if f.number != nil {
		bound, err := strconv.ParseFloat(value, 64)
		if err != nil || math.IsNaN(bound) {
			return t, fmt.Errorf("%s is compared with a number, as in %s>=10", name, name)
		}
		below, equal, above := operator[0] == '<', strings.HasSuffix(operator, "="), operator[0] == '>'
		t.test = func(s *Parse, e *Error) bool {
			n := f.number(s, e)
			return below && n < bound || equal && n == bound || above && n > bound
		}
		return t, nil
	}
	if operator != "=" && !t.negate || value == "" {
		return t, fmt.Errorf("%s takes = or != and a value", name)
	}
	if name == patternField {
		text, _ := unquoted(value)
		sought, err := pattern.Compile(text)
		t.test = func(s *Parse, _ *Error) bool { return s.matches(sought) }
		return t, err
	}
	values, err := f.values(value)
	t.values = values
	t.test = func(s *Parse, e *Error) bool {
		return slices.ContainsFunc(values, func(value string) bool { return f.is(s, e, value) })
	}
	return t, err
}

func unquoted(text string) (inner string, quoted bool) {
	if last := len(text) - 1; last > 0 && text[0] == text[last] && strings.ContainsRune(`"'`, rune(text[0])) {
		return text[1:last], true
	}
	return text, false
}

// values reads one value in quotes, or several between commas.
func (f *field) values(text string) ([]string, error) {
	values := strings.FieldsFunc(text, func(r rune) bool { return r == ',' })
	if inner, quoted := unquoted(text); quoted {
		values = []string{inner}
	} else if len(values) == 0 {
		values = []string{text} // the comma itself
	}
	for i, value := range values {
		if f.choices == nil {
			break
		}
		fits := slices.DeleteFunc(slices.Clone(f.choices), func(c string) bool { return !strings.HasPrefix(strings.ToLower(c), strings.ToLower(value)) })
		switch {
		case len(fits) == 0:
			return nil, fmt.Errorf("%s is one of: %s", f.name, strings.Join(f.choices, ", "))
		case len(fits) > 1:
			return nil, fmt.Errorf("that could be any of: %s; write more of it, in quotes if it has a space", strings.Join(fits, ", "))
		}
		values[i] = fits[0]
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

// Without returns the filter without its terms about the named field.
func (f Filter) Without(name string) Filter {
	f.terms = slices.DeleteFunc(slices.Clone(f.terms), func(t term) bool { return t.field.name == name })
	return f
}

// Values returns all that a filter's terms compare the named field with.
func Values(f Filter, name string) (values []string) {
	for _, t := range f.terms {
		if t.field.name == name {
			values = append(values, t.values...)
		}
	}
	return values
}

func mentions(tokens []trees.Token, text string) bool {
	return strings.Contains(strings.ToLower(trees.Text(tokens)), strings.ToLower(text))
}

// namesFile reports whether name is a run of whole parts of a file's path, such as one of its folders,
// or its own name with or without its endings. It may have wildcards.
func namesFile(name, file string) bool {
	name, parts := path.Clean(filepath.ToSlash(name)), strings.Split(path.Clean(filepath.ToSlash(file)), "/")
	size := strings.Count(name, "/") + 1
	for end := size; end <= len(parts) && file != ""; end++ {
		run := strings.Join(parts[end-size:end], "/")
		for {
			if matched, _ := path.Match(name, run); matched || run == name { // a name need not be a valid pattern
				return true
			}
			if end < len(parts) || path.Ext(run) == "" {
				break
			}
			run = strings.TrimSuffix(run, path.Ext(run))
		}
	}
	return false
}

// matches looks in the gold tree, so that two parsers are judged on the same sentences, or else in the parse.
func (s *Parse) matches(sought *pattern.Pattern) bool {
	rules := s.Heads
	if rules == nil && sought.UsesHeads() {
		rules, _ = heads.Named("english")
	}
	return len(sought.Find(cmp.Or(s.Gold, s.Tree), rules, s.params.Deletes)) > 0
}

// Passes reports whether an error meets the terms of a scope and all wider ones.
// For OfSentence, e may be nil.
func (f Filter) Passes(scope Scope, s *Parse, e *Error) bool {
	return !slices.ContainsFunc(f.terms, func(t term) bool { return t.field.scope <= scope && t.test(s, e) == t.negate })
}

// PassesBracket reports whether an error meets every term that is not about its sentence.
func (f Filter) PassesBracket(s *Parse, e *Error) bool {
	return !slices.ContainsFunc(f.terms, func(t term) bool { return t.field.scope > OfSentence && t.test(s, e) == t.negate })
}

// Errors returns the errors of s that PassesBracket accepts.
func (f Filter) Errors(s *Parse) []Error {
	if f.Scope() == OfSentence {
		return s.Errors
	}
	return slices.DeleteFunc(slices.Clone(s.Errors), func(e Error) bool { return !f.PassesBracket(s, &e) })
}

// Brackets returns the brackets of s that PassesBracket accepts.
// A filter that asks about errors leaves out every right bracket.
func (f Filter) Brackets(s *Parse) parseval.Comparison {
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
func (f Filter) HasBrackets(s *Parse) bool {
	c := f.Brackets(s)
	return f.Scope() == OfSentence || len(c.Matched)+len(c.Missing)+len(c.Extra) > 0
}
