package tagger

import (
	"slices"
	"strings"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/tokenizer"
	"github.com/beamscope/beamscope/trees"
)

// closeMargin is the lead, in the perceptron's updates, under which a tag is in doubt.
const closeMargin = 300

// Doubts returns the two best tags of each word of a sentence.
func (t *Tagger) Doubts(words []string) []contract.TagDoubt {
	s, scores := t.decode(words)
	doubts := make([]contract.TagDoubt, len(words))
	for i, candidates := range s.candidates {
		doubts[i].Best = t.tags[tagID(s.words[reach+i][tag])]
		if len(candidates) < 2 {
			continue
		}
		first := best(scores[i])
		top := scores[i][first]
		scores[i][first] = slices.Min(scores[i]) - 1
		second := best(scores[i])
		doubts[i].RunnerUp, doubts[i].Margin = t.tags[candidates[second]], float64(top-scores[i][second])/precision
		doubts[i].Close = doubts[i].Margin < closeMargin
	}
	return doubts
}

// Uses returns how often training had a word, in any case.
func (t *Tagger) Uses(word string) int {
	return t.lexicon.caseless[strings.ToLower(tokenizer.Fold(word))].uses
}

// Counts yields each tagged word of training, in no order, with how often it came.
func (t *Tagger) Counts(yield func(trees.Token, int) bool) {
	for word, e := range t.lexicon.exact {
		for _, c := range e.counts {
			if !yield(trees.Token{Word: word, Tag: t.tags[c.tag]}, c.count) {
				return
			}
		}
	}
}
