package why

import (
	"slices"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/errorclass"
	"github.com/beamscope/beamscope/trees/parseval"
	"github.com/beamscope/beamscope/trees/readings"
)

// A Comparison is a parse beside the tree that it should have been.
type Comparison struct {
	parseval.Comparison
	Parse, Other *trees.Tree
	Brackets     []Error            // the wrong ones, mistake by mistake
	Mistakes     []readings.Mistake // the costliest first; none if the parse has failed
}

// Compare scores a parse against gold, or against a tree that stands in for gold.
func Compare(parse, other *trees.Tree, style readings.Style) (c Comparison, err error) {
	c.Parse, c.Other = parse, other
	if c.Comparison, err = style.Params.Compare(other, parse); err != nil {
		return c, err
	}
	causes, err := errorclass.Classify(other, parse, style.Params)
	c.Mistakes = style.Mistakes(parse, other, c.Comparison)
	type wrong struct {
		Kind
		parseval.Bracket
	}
	numbers := map[wrong][]int{} // of the mistake that each copy is in
	for i, m := range c.Mistakes {
		for at, b := range slices.Concat(m.Extra, m.Missing) {
			key := wrong{choose(at < len(m.Extra), Extra, Missing), b}
			numbers[key] = append(numbers[key], i+1)
		}
	}
	tokens := other.Tokens()
	for _, cause := range causes {
		for at, b := range slices.Concat(cause.Extra, cause.Missing) {
			bracket := Describe(choose(at < len(cause.Extra), Extra, Missing), b, tokens)
			bracket.Class, bracket.Cause, bracket.Mistake = cause.Class, cause.Description, 1
			if cause.Class == errorclass.DifferentLabel && len(cause.Missing) == 1 && len(cause.Extra) == 1 {
				bracket.Confusion = cause.Missing[0].Name() + ">" + cause.Extra[0].Name()
			}
			bracket.Crossing = bracket.Kind == Extra && slices.Contains(c.Crossing, b)
			if key := (wrong{bracket.Kind, b}); len(numbers[key]) > 0 {
				bracket.Mistake, numbers[key] = numbers[key][0], numbers[key][1:]
			}
			c.Brackets = append(c.Brackets, bracket)
		}
	}
	slices.SortStableFunc(c.Brackets, func(a, b Error) int { return a.Mistake - b.Mistake })
	return c, err
}

// Describe returns a bracket with its words.
func Describe(kind Kind, bracket parseval.Bracket, tokens []trees.Token) Error {
	const quotedWords = 7
	return Error{Kind: kind, Bracket: bracket, Words: bracket.Excerpt(tokens, quotedWords)}
}

// BracketsOf returns the brackets of the mistake with a number.
func (c Comparison) BracketsOf(mistake int) []Error {
	return slices.DeleteFunc(slices.Clone(c.Brackets), func(b Error) bool { return b.Mistake != mistake })
}

// Unshared returns the wrong brackets that another parse of the same sentence does not have.
func (c Comparison) Unshared(other Comparison, params parseval.Params) (unshared []Error) {
	tokens := c.Other.Tokens()
	key := func(b Error) Error {
		return Error{Kind: b.Kind, Bracket: parseval.Bracket{Label: params.Canonical(b.Label), Span: params.Core(b.Span, tokens)}}
	}
	theirs := map[Error]int{}
	for _, b := range other.Brackets {
		theirs[key(b)]++
	}
	for _, b := range c.Brackets {
		if theirs[key(b)]--; theirs[key(b)] < 0 {
			unshared = append(unshared, b)
		}
	}
	return unshared
}

func choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
