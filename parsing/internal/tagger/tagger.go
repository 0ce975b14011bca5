// Package tagger gives words their parts of speech, with an averaged perceptron
// (Collins 2002) that knows nothing of any one language.
//
// A sentence is tagged twice, greedily. The first pass runs from right to left
// and leaves a draft. The second runs from left to right, and so sees tags on
// both sides of each word: its own on the left, and the draft's on the right.
package tagger

import (
	"slices"

	"github.com/beamscope/beamscope/trees"
)

// A Tagger is read-only once trained, and safe for many goroutines.
type Tagger struct {
	tags    []string
	lexicon lexicon
	weights table
}

// A table holds the weight of a feature for a tag at the feature's hash plus
// the tag's number. No keys are kept: the table is mostly zeros, so features
// seldom collide, and scoring one costs a single trip to memory.
type table struct {
	bits   int // of the hash that are used
	values []int16
}

func newTable(bits, tags int) table { return table{bits, make([]int16, 1<<bits+tags)} }

// score adds the votes of the features at the given rows to each candidate's score.
func (t table) score(scores []int32, candidates []int, rows []uint32) {
	for i, candidate := range candidates {
		values, sum := t.values[candidate:], scores[i]
		for _, row := range rows {
			sum += int32(values[row])
		}
		scores[i] = sum
	}
}

// A pass is one sweep over a sentence.
type pass struct {
	context   templateSet
	writes    attribute
	backwards bool
}

var passes = [...]pass{
	{context: draftTemplates, writes: draft, backwards: true},
	{context: finalTemplates, writes: tag},
}

// sweep has choose pick among the candidates of each word that has several.
func (p pass) sweep(s sentence, choose func(position int) int) {
	for i := range s.candidates {
		if p.backwards {
			i = len(s.candidates) - 1 - i
		}
		choice := 0
		if len(s.candidates[i]) > 1 {
			choice = choose(i)
		}
		s.words[reach+i][p.writes] = tagValue(s.candidates[i][choice])
	}
}

// Tags returns every tag seen in training, sorted.
func (t *Tagger) Tags() []string { return slices.Sorted(slices.Values(t.tags)) }

// Tag returns a tag for each word of a sentence.
func (t *Tagger) Tag(words []string) []string {
	s, _ := t.decode(words)
	tags := make([]string, len(words))
	for i := range tags {
		tags[i] = t.tags[tagID(s.words[reach+i][tag])]
	}
	return tags
}

// decode tags a sentence, and returns the score of each candidate of each word that has several.
func (t *Tagger) decode(words []string) (sentence, [][]int32) {
	s := t.lexicon.describe(words)
	rows := make([]uint32, 0, len(wordTemplates.templates))
	// The passes' scores add up, as two votes beat one. Both count the word's
	// own features, so these are scored once and doubled.
	scores := make([][]int32, len(words))
	for i, candidates := range s.candidates {
		if len(candidates) > 1 {
			scores[i] = make([]int32, len(candidates))
			t.weights.score(scores[i], candidates, wordTemplates.rows(rows[:0], s, i, t.weights.bits))
			for j := range scores[i] {
				scores[i][j] *= int32(len(passes))
			}
		}
	}
	for _, p := range passes {
		p.sweep(s, func(i int) int {
			t.weights.score(scores[i], s.candidates[i], p.context.rows(rows[:0], s, i, t.weights.bits))
			return best(scores[i])
		})
	}
	return s, scores
}

func best(scores []int32) int {
	top := 0
	for i, score := range scores {
		if score > scores[top] {
			top = i
		}
	}
	return top
}

// Tokens joins words to their tags.
func Tokens(words, tags []string) []trees.Token {
	tokens := make([]trees.Token, len(words))
	for i, word := range words {
		tokens[i] = trees.Token{Word: word, Tag: tags[i]}
	}
	return tokens
}
