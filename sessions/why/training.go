package why

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/readings"
)

// Training is the treebank that a parser learnt from. It is safe for many goroutines.
type Training struct {
	sentences []input.Sentence
	index     *readings.Index
	uses      map[string]int
	common    map[string][]string // by tag
}

// NewTraining indexes some sentences that have gold trees.
func NewTraining(sentences []input.Sentence, style readings.Style) *Training {
	t := &Training{sentences: sentences, uses: map[string]int{}}
	bank, tagged := make([]*trees.Tree, len(sentences)), map[trees.Token]int{}
	for i, s := range sentences {
		bank[i] = s.Gold
		for _, token := range s.Tokens {
			tagged[token]++
			t.uses[strings.ToLower(token.Word)]++
		}
	}
	t.index, t.common = style.Index(bank), contract.CommonWords(tagged)
	return t
}

// Counts returns its exact counts.
func (t *Training) Counts() readings.Counts { return t.index }

// Uses is contract.Lexicon's.
func (t *Training) Uses(word string) int { return t.uses[strings.ToLower(word)] }

// Common is contract.Lexicon's.
func (t *Training) Common(tag string) []string { return t.common[tag] }

// precedents returns a few sentences with each reading: those with the same words, and then the most alike.
func (t *Training) precedents(m readings.Mistake, choice readings.Choice) (all []Precedent) {
	const ofEach, wordsAround = 5, 4
	sameAsParse, sameAsGold := t.index.Cases(m.SameWords(t.index).Choice)
	asParse, asGold := t.index.Cases(choice)
	for side, cases := range [][]readings.Case{append(sameAsParse, asParse...), append(sameAsGold, asGold...)} {
		var shown []int
		for _, c := range cases {
			if len(shown) == ofEach || slices.Contains(shown, c.Tree) {
				continue
			}
			s := t.sentences[c.Tree]
			around := trees.Span{Start: max(c.Start-wordsAround, 0), End: min(c.End+wordsAround, len(s.Tokens))}
			shown, all = append(shown, c.Tree), append(all, Precedent{
				Reading: choose(side == 0, "parser", "gold"), Sentence: c.Tree + 1, File: s.File, Line: s.Line, Span: c.Span,
				Text: trees.Excerpt(s.Tokens, around, 4*wordsAround), Tokens: s.Tokens,
			})
		}
	}
	return all
}

// chiefFile says so if most cases of the parse's reading are in one of several files. One document's convention is a common cause.
func (t *Training) chiefFile(choice readings.Choice) string {
	cases, _ := t.index.Cases(choice)
	counts := map[string]int{}
	for _, c := range cases {
		counts[t.sentences[c.Tree].File]++
	}
	for file, count := range counts {
		if 2*count > len(cases) && t.sentences[0].File != t.sentences[len(t.sentences)-1].File {
			return fmt.Sprintf(" %s of the former are in %s.", choose(count == len(cases), "All", "Most"), filepath.Base(file))
		}
	}
	return ""
}
