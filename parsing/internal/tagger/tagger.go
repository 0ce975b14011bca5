// Package tagger gives words their parts of speech, with an averaged perceptron
// (Collins 2002) that knows nothing of any one language.
//
// A sentence is tagged twice, greedily. The first pass runs from right to left
// and leaves a draft. The second runs from left to right, and so sees tags on
// both sides of each word: its own on the left, and the draft's on the right.
package tagger

import "slices"

// A Tagger is read-only once trained, and safe for many goroutines.
type Tagger struct {
	tags    []string
	lexicon lexicon
	weights [len(passes)]map[uint32][]weight // by feature
}

// A weight is a feature's vote for one tag.
type weight struct {
	tag   uint16
	value int16
}

// A pass is one sweep over a sentence.
type pass struct {
	templates []template
	writes    attribute
	backwards bool
}

var passes = [...]pass{
	{templates: draftTemplates, writes: draft, backwards: true},
	{templates: finalTemplates, writes: tag},
}

// sweep has choose pick a tag for each word that lacks one, given the word's
// position in its sentence and its features.
func (p pass) sweep(words []description, choose func(position int, keys []uint32) int) {
	keys := make([]uint32, 0, len(p.templates))
	length := len(words) - 2*reach
	for i := range length {
		if p.backwards {
			i = length - 1 - i
		}
		if slot := &words[reach+i][p.writes]; *slot == 0 {
			*slot = tagValue(choose(i, features(keys, p.templates, words, reach+i)))
		}
	}
}

// Tags returns every tag seen in training, sorted.
func (t *Tagger) Tags() []string { return slices.Clone(t.tags) }

// Tag returns a tag for each word of a sentence.
func (t *Tagger) Tag(words []string) []string {
	described := t.lexicon.describe(words)
	// The second pass adds to the scores of the first: two votes beat one.
	scores := make([]int32, len(words)*len(t.tags))
	for n, p := range passes {
		p.sweep(described, func(i int, keys []uint32) int {
			scores := scores[i*len(t.tags):][:len(t.tags)]
			for j := range scores {
				scores[j] = scores[j] * int32(carry) / 4
			}
			for _, key := range keys {
				for _, w := range t.weights[n][key] {
					scores[w.tag] += int32(w.value)
				}
			}
			return best(scores)
		})
	}
	tags := make([]string, len(words))
	for i := range tags {
		tags[i] = t.tags[tagID(described[reach+i][tag])]
	}
	return tags
}

var carry = 2

func best(scores []int32) int {
	top := 0
	for i, score := range scores {
		if score > scores[top] {
			top = i
		}
	}
	return top
}
