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
// For a tangle it adds one for each of the first few words that the readings put in different phrases.
func (t *Training) precedents(m readings.Mistake, choice readings.Choice) (all []Precedent) {
	const ofEach, ofWords, wordsAround = 5, 4, 4
	sameAsParse, sameAsGold := t.index.Cases(m.SameWords(t.index).Choice)
	asParse, asGold := t.index.Cases(choice)
	sides := [2][]readings.Case{distinct(append(sameAsParse, asParse...), ofEach), distinct(append(sameAsGold, asGold...), ofEach)}
	if !choice.Whole() || !choice.IsAttachment() && m.Cost() > 2 {
		roles := m.Roles()
		for _, role := range roles[:min(ofWords, len(roles))] {
			asParse, asGold = t.index.Cases(role)
			for side, cases := range [][]readings.Case{asParse, asGold} {
				sides[side] = append(sides[side], cases[:min(1, len(cases))]...)
			}
		}
	}
	for side, cases := range sides {
		for _, c := range distinct(cases, len(cases)) {
			s := t.sentences[c.Tree]
			around := trees.Span{Start: max(c.Start-wordsAround, 0), End: min(c.End+wordsAround, len(s.Tokens))}
			all = append(all, Precedent{
				Reading: choose(side == 0, "parser", "gold"), Sentence: c.Tree + 1, File: s.File, Line: s.Line, Span: c.Span,
				Text: trees.Excerpt(s.Tokens, around, 4*wordsAround), Tokens: s.Tokens,
			})
		}
	}
	return all
}

// distinct returns the first case of each tree, up to some number.
func distinct(cases []readings.Case, most int) (first []readings.Case) {
	for _, c := range cases {
		if len(first) < most && !slices.ContainsFunc(first, func(earlier readings.Case) bool { return earlier.Tree == c.Tree }) {
			first = append(first, c)
		}
	}
	return first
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
