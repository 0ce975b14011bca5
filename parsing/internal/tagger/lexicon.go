package tagger

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/parsing/internal/tokenizer"
	"github.com/beamscope/beamscope/trees"
)

const (
	classShare = 20  // a tag is in a word's class if it has 1/classShare of its uses
	fewUses    = 3   // below this, the class says little about the next use
	sureUses   = 40  // a word seen this often takes only tags that it has had
	commonUses = 100 // a word seen this often needs no features for its letters
)

// A tagCount says how often a word had a tag.
type tagCount struct{ tag, count int }

// An entry is what the training data says about one word.
type entry struct {
	counts []tagCount // most frequent first
	uses   int
	class  uint32 // hash of the ambiguity class: the word's usual tags
	likely uint32 // hash of the most frequent tag
}

func newEntry(counts []tagCount) entry {
	slices.SortFunc(counts, func(a, b tagCount) int { return cmp.Or(b.count-a.count, a.tag-b.tag) })
	e := entry{counts: counts, likely: mix(1, uint32(counts[0].tag))}
	for _, c := range counts {
		e.uses += c.count
	}
	for _, c := range counts {
		if c.count*classShare >= e.uses {
			e.class += mix(1, uint32(c.tag)) // a sum, since order must not matter
		}
	}
	if e.uses < fewUses {
		e.class++
	}
	return e
}

// A lexicon holds each word under its folded spelling, and again under its
// caseless one.
type lexicon struct {
	exact, caseless map[string]entry
	open            []int // the tags that new words take: nouns, but not articles
}

// findOpenTags lists the tags that have a fair share of the rare words.
func (l *lexicon) findOpenTags(tags int) {
	const share = 500
	rare, total := make([]int, tags), 0
	for _, e := range l.exact {
		if e.uses < fewUses {
			rare[e.counts[0].tag]++
			total++
		}
	}
	for id, n := range rare {
		if n*share >= total {
			l.open = append(l.open, id)
		}
	}
	if len(l.open) == 0 { // a huge tag set, evenly spread
		l.open = []int{slices.Index(rare, slices.Max(rare))}
	}
}

// candidates returns the tags that a word has had, most frequent first, and
// unless it is common, the open ones.
func (l lexicon) candidates(e entry, common bool) []int {
	if e.uses == 0 {
		return l.open
	}
	size := len(e.counts)
	if !common {
		size += len(l.open)
	}
	tags := make([]int, len(e.counts), size)
	for i, c := range e.counts {
		tags[i] = c.tag
	}
	if !common {
		for _, id := range l.open {
			if !slices.Contains(tags[:len(e.counts)], id) {
				tags = append(tags, id)
			}
		}
	}
	return tags
}

// tally counts the tags of each folded word.
func tally(sentences [][]trees.Token, tagIDs map[string]int) map[string][]tagCount {
	counts := map[string][]tagCount{}
	for _, sentence := range sentences {
		for _, token := range sentence {
			word := tokenizer.Fold(token.Word)
			counts[word] = addCount(counts[word], tagIDs[token.Tag], 1)
		}
	}
	return counts
}

func addCount(counts []tagCount, tag, n int) []tagCount {
	for i := range counts {
		if counts[i].tag == tag {
			counts[i].count += n
			return counts
		}
	}
	return append(counts, tagCount{tag, n})
}

func newLexicon(counts map[string][]tagCount, tags int) lexicon {
	l := lexicon{exact: make(map[string]entry, len(counts)), caseless: make(map[string]entry, len(counts))}
	l.add(counts, 1)
	l.findOpenTags(tags)
	return l
}

// without returns the lexicon as it would be had the given uses not been seen.
func (l lexicon) without(counts map[string][]tagCount) lexicon {
	rest := lexicon{maps.Clone(l.exact), maps.Clone(l.caseless), l.open}
	rest.add(counts, -1)
	return rest
}

func (l lexicon) add(counts map[string][]tagCount, sign int) {
	for word, uses := range counts {
		addUses(l.exact, word, uses, sign)
		addUses(l.caseless, strings.ToLower(word), uses, sign)
	}
}

func addUses(entries map[string]entry, word string, uses []tagCount, sign int) {
	counts := slices.Clone(entries[word].counts)
	for _, use := range uses {
		counts = addCount(counts, use.tag, sign*use.count)
	}
	counts = slices.DeleteFunc(counts, func(c tagCount) bool { return c.count <= 0 })
	if len(counts) == 0 {
		delete(entries, word)
		return
	}
	entries[word] = newEntry(counts)
}
