// Package parseval scores parses against gold trees by their labelled
// brackets, as EVALB does.
//
// A bracket is a phrase's label and the words that it spans. Two are equal if
// they agree once punctuation is deleted, so these NPs match:
//
//	(NP (NNS Owls) (, ,)) (VP …)
//	(NP (NNS Owls)) (, ,) (VP …)
//
// [Params.Compare] avoids EVALB's traps, and [Params.Strict] reproduces them.
package parseval

import (
	"slices"

	"github.com/beamscope/beamscope/trees"
)

// A Bracket is a phrase as its own tree has it: its span counts every word,
// punctuation included.
type Bracket struct {
	Label string `json:"label"`
	trees.Span
}

// A Comparison is the score of one parse. Each list is in tree order: parents
// first, from left to right.
type Comparison struct {
	Matched  []Bracket // of the gold tree, found in the parse
	Missing  []Bracket // of the gold tree, not found
	Extra    []Bracket // of the parse, not in the gold tree
	Crossing []Bracket // those of Extra that partly overlap a gold bracket

	// Arcs is true if the brackets are those of dependency trees. Mislabelled are then those of Missing that have the right head.
	Arcs        bool
	Mislabelled []Bracket

	Length      int  // of the sentence, punctuation included
	Words       int  // that are scored
	CorrectTags int  // among Words
	Failed      bool // the parse has no words, so everything is missing
}

// F1 returns the sentence's F1, from 0 to 100. A parse with no bracket wrong
// has 100, even if there are none.
func (c Comparison) F1() float64 {
	if c.isComplete() {
		return 100
	}
	return c.score().F1
}

func (c Comparison) isComplete() bool { return !c.Failed && len(c.Missing)+len(c.Extra) == 0 }

func (c Comparison) score() Score {
	var score Score
	score.add(len(c.Matched), len(c.Missing), len(c.Extra))
	return score
}

// Select returns c with only the brackets that keep accepts, so that totals
// cover those alone. A matched bracket is judged as the gold tree has it.
func (c Comparison) Select(keep func(Bracket) bool) Comparison {
	for _, list := range []*[]Bracket{&c.Matched, &c.Missing, &c.Extra, &c.Crossing, &c.Mislabelled} {
		*list = slices.DeleteFunc(slices.Clone(*list), func(b Bracket) bool { return !keep(b) })
	}
	return c
}

// Compare scores the parse test against gold. The gold tags say which words
// are punctuation. It is an error for the other words to differ, unless test
// has none, which is a failed parse.
func (p Params) Compare(gold, test *trees.Tree) (Comparison, error) {
	test, err := p.Fit(gold, test)
	if err != nil {
		return Comparison{}, err
	}
	if gold.HasArcs() {
		return compareArcs(gold, test), nil
	}
	goldTokens, testTokens := gold.Tokens(), test.Tokens()
	c := Comparison{Failed: len(testTokens) == 0 && len(goldTokens) > 0}
	for i, token := range goldTokens {
		if !slices.Contains(p.unmeasured, token.Tag) {
			c.Length++
		}
		if !p.Deletes(token.Tag) {
			c.Words++
			if !c.Failed && p.equalLabels.equal(p.cut(token.Tag), p.cut(testTokens[i].Tag)) {
				c.CorrectTags++
			}
		}
	}
	scale := p.newScale(goldTokens)
	goldBrackets, testBrackets := p.brackets(gold, scale), p.brackets(test, scale)
	// Where only some copies of a bracket can match, identical ones go first.
	match(goldBrackets, testBrackets, func(s scored) Bracket { return s.Bracket })
	match(goldBrackets, testBrackets, func(s scored) Bracket { return s.key })
	var missing []Bracket
	for _, b := range goldBrackets {
		if b.matched {
			c.Matched = append(c.Matched, b.Bracket)
		} else {
			c.Missing = append(c.Missing, b.Bracket)
			missing = append(missing, b.key)
		}
	}
	// No tree crosses itself, so a matched bracket crosses nothing.
	inner := innermost(missing, c.Words)
	for _, b := range testBrackets {
		if b.matched {
			continue
		}
		c.Extra = append(c.Extra, b.Bracket)
		if inner.crosses(b.key.Span) {
			c.Crossing = append(c.Crossing, b.Bracket)
		}
	}
	return c, nil
}

// A scale gives, for each gap between words, the number of scored words before it.
type scale []int

func (p Params) newScale(tokens []trees.Token) scale {
	s := make(scale, len(tokens)+1)
	for i, token := range tokens {
		s[i+1] = s[i]
		if !p.Deletes(token.Tag) {
			s[i+1]++
		}
	}
	return s
}

// shrink returns span counted in scored words. It is empty if span is not
// within the sentence.
func (s scale) shrink(span trees.Span) trees.Span {
	if span.Start < 0 || span.Len() < 0 || span.End >= len(s) {
		return trees.Span{}
	}
	return trees.Span{Start: s[span.Start], End: s[span.End]}
}

// A scored bracket is one that counts.
type scored struct {
	Bracket
	key     Bracket // what is compared: the canonical label, over scored words
	matched bool
}

func (p Params) brackets(tree *trees.Tree, s scale) []scored {
	brackets := make([]scored, 0, len(s))
	tree.Walk(func(node *trees.Tree) {
		if span := s.shrink(node.Span); !node.IsLeaf() && span.Len() > 0 && p.Counts(node.Label) {
			brackets = append(brackets, scored{Bracket: Bracket{node.Label, node.Span}, key: Bracket{p.Canonical(node.Label), span}})
		}
	})
	return brackets
}

// match pairs off, one to one, the unmatched brackets that have the same key.
func match(gold, test []scored, key func(scored) Bracket) {
	waiting := map[Bracket][]int{}
	for i, b := range test {
		if !b.matched {
			waiting[key(b)] = append(waiting[key(b)], i)
		}
	}
	for i, b := range slices.Backward(gold) {
		if partners := waiting[key(b)]; !b.matched && len(partners) > 0 {
			last := len(partners) - 1
			gold[i].matched, test[partners[last]].matched = true, true
			waiting[key(b)] = partners[:last]
		}
	}
}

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

// Core returns a span without the punctuation at its edges, which scoring ignores.
func (p Params) Core(span trees.Span, tokens []trees.Token) trees.Span {
	span.End = min(span.End, len(tokens))
	for span.Start < span.End && p.Deletes(tokens[span.Start].Tag) {
		span.Start++
	}
	for span.Start < span.End && p.Deletes(tokens[span.End-1].Tag) {
		span.End--
	}
	return span
}
