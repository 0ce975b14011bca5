package leftcorner

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/parsing/internal/tokenizer"
	"github.com/beamscope/beamscope/trees"
)

// A pair is a tagged word as the network knows it. Words are numbered through
// all the tags, so the same spelling under two tags is two words.
type pair struct{ tag, word int32 }

// unknownPair stands for any word whose tag training never saw.
var unknownPair = pair{}

// classMinimum is the fewest rare words that get a class of their own.
const classMinimum = 20

// A vocabulary numbers tag-word pairs. The words of a tag are its unknown word,
// then its classes of unknown words, then its known words.
type vocabulary struct {
	Threshold int        `json:"threshold"`
	Lower     bool       `json:"lower"` // words are looked up in lower case
	Tags      []tagEntry `json:"tags"`  // sorted, after the unknown tag

	first []int32 // the id of each tag's unknown word
}

type tagEntry struct {
	Tag     string   `json:"tag"`
	Classes []string `json:"classes,omitempty"` // sorted
	Words   []string `json:"words,omitempty"`   // sorted
}

// learnVocabulary keeps the pairs that occur threshold times. Unless plain is
// set, it ignores case and sorts the other words into classes.
func learnVocabulary(treebank []*trees.Tree, threshold int, plain bool) *vocabulary {
	v := &vocabulary{Threshold: threshold, Lower: !plain, Tags: []tagEntry{{}}}
	spellings := map[string]map[string]int{} // counts by tag
	for _, tree := range treebank {
		for _, token := range tree.Tokens() {
			if spellings[token.Tag] == nil {
				spellings[token.Tag] = map[string]int{}
			}
			spellings[token.Tag][token.Word]++
		}
	}
	for _, tag := range slices.Sorted(maps.Keys(spellings)) {
		entry := tagEntry{Tag: tag}
		if threshold != TagsOnly {
			words := map[string]int{}
			for spelling, n := range spellings[tag] {
				words[v.key(spelling)] += n
			}
			entry.Words = frequent(words, threshold)
			classes := map[string]int{}
			for spelling, n := range spellings[tag] {
				if !plain && words[v.key(spelling)] < threshold {
					fine, coarse := wordClasses(spelling)
					classes[coarse] += n
					if fine != coarse {
						classes[fine] += n
					}
				}
			}
			entry.Classes = frequent(classes, max(threshold, classMinimum))
		}
		v.Tags = append(v.Tags, entry)
	}
	v.number()
	return v
}

func frequent(counts map[string]int, least int) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(counts)), func(key string) bool { return counts[key] < least })
}

// sizes returns the number of words of each tag.
func (v *vocabulary) sizes() []int {
	return lists.Map(v.Tags, func(entry tagEntry) int { return 1 + len(entry.Classes) + len(entry.Words) })
}

func (v *vocabulary) number() {
	v.first = []int32{0}
	for tag, size := range v.sizes() {
		v.first = append(v.first, v.first[tag]+int32(size))
	}
}

func (v *vocabulary) key(word string) string {
	if v.Lower {
		return strings.ToLower(tokenizer.Fold(word))
	}
	return tokenizer.Fold(word)
}

func (v *vocabulary) lookUp(token trees.Token) pair {
	tag, ok := slices.BinarySearchFunc(v.Tags[1:], token.Tag, func(e tagEntry, tag string) int { return strings.Compare(e.Tag, tag) })
	if !ok {
		return unknownPair
	}
	tag++
	entry := &v.Tags[tag]
	nth := func(n int) pair { return pair{int32(tag), v.first[tag] + int32(n)} }
	if i, ok := slices.BinarySearch(entry.Words, v.key(token.Word)); ok {
		return nth(1 + len(entry.Classes) + i)
	}
	fine, coarse := wordClasses(token.Word)
	for _, class := range []string{fine, coarse} {
		if i, ok := slices.BinarySearch(entry.Classes, class); ok {
			return nth(1 + i)
		}
	}
	return nth(0)
}

func (v *vocabulary) pairs(tokens []trees.Token) []pair {
	return lists.Map(tokens, v.lookUp)
}

// isWord reports whether a pair stands for just one word.
func (v *vocabulary) isWord(p pair) bool {
	return int(p.word-v.first[p.tag]) > len(v.Tags[p.tag].Classes)
}

// spell returns a pair's word as the model sees it.
func (v *vocabulary) spell(p pair) string {
	entry, n := &v.Tags[p.tag], int(p.word-v.first[p.tag])
	switch {
	case n == 0:
		return "<unknown>"
	case n <= len(entry.Classes):
		return "<unknown " + entry.Classes[n-1] + ">"
	}
	return entry.Words[n-1-len(entry.Classes)]
}

// wordClasses describes a word by its shape, such as "Aa9" for "Pax6", and more
// finely by its shape and ending, such as "a…ly".
func wordClasses(word string) (fine, coarse string) {
	runes := []rune(word)
	if len(runes) > 0 && unicode.IsUpper(runes[0]) {
		coarse = "A"
	}
	if strings.ContainsFunc(word, unicode.IsLower) {
		coarse += "a"
	}
	if len(runes) > 1 && slices.ContainsFunc(runes[1:], unicode.IsUpper) {
		coarse += "A"
	}
	if strings.ContainsFunc(word, unicode.IsDigit) {
		coarse += "9"
	}
	if strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		coarse += "-"
	}
	if n := len(runes); n > 3 && unicode.IsLower(runes[n-2]) && unicode.IsLower(runes[n-1]) {
		return coarse + "…" + string(runes[n-2:]), coarse
	}
	return coarse, coarse
}
