package parseval

import "github.com/beamscope/beamscope/trees"

// A nesting gives, for each gap between words, the smallest of some spans that has words on both sides of it.
type nesting []trees.Span

// innermost returns the nesting of some of one tree's brackets, which must be in tree order.
func innermost(brackets []Bracket, words int) nesting {
	inner := make(nesting, words+1)
	var open []trees.Span
	for gap := range inner {
		for len(open) > 0 && open[len(open)-1].End <= gap {
			open = open[:len(open)-1]
		}
		if len(open) > 0 {
			inner[gap] = open[len(open)-1]
		}
		for len(brackets) > 0 && brackets[0].Start <= gap {
			open, brackets = append(open, brackets[0].Span), brackets[1:]
		}
	}
	return inner
}

// crosses reports whether span crosses any of the spans. If one around either
// of its edges ends inside it, then so does the smallest.
func (n nesting) crosses(span trees.Span) bool {
	around := func(gap int) trees.Span { return n[min(gap, len(n)-1)] }
	return span.Crosses(around(span.Start)) || span.Crosses(around(span.End))
}
