package contract

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/beamscope/beamscope/trees"
)

// A Lexicon is what a model knows of words and their tags.
type Lexicon interface {
	// Doubts returns the tagger's two best tags for each word of a sentence.
	Doubts(ctx context.Context, words []string) ([]TagDoubt, error)
	// Uses returns how often the training data has a word, or UsesUnknown.
	Uses(word string) int
	// Common returns the common words that mostly have a tag, commonest first. The caller must not change them.
	Common(tag string) []string
}

// UsesUnknown is the count of any word for a model that keeps no counts, such as an outside program.
const UsesUnknown = -1

// A TagDoubt says how nearly the tagger gave a word another tag.
type TagDoubt struct {
	Best     string
	RunnerUp string  // empty if the word can have no other tag
	Margin   float64 // by which Best leads, on the tagger's own scale
	Close    bool
}

// CommonWords returns what Lexicon.Common does for each tag, given how often training has each word with each tag.
// It leaves out the closed classes, and such words as "is" and "not", since those change a sentence's construction.
func CommonWords(uses map[trees.Token]int) map[string][]string {
	const (
		common        = 5
		functionShare = 1000 // a word that is over one token in so many is a function word, in a large treebank
		openShare     = 100  // an open class has one in so many of the words that come once
	)
	total, once, ofWord, onceByTag := 0, 0, map[string]int{}, map[string]int{}
	for token, n := range uses {
		total, ofWord[strings.ToLower(token.Word)] = total+n, ofWord[strings.ToLower(token.Word)]+n
		if n == 1 {
			once, onceByTag[token.Tag] = once+1, onceByTag[token.Tag]+1
		}
	}
	words := map[string][]string{}
	commonestFirst := func(a, b trees.Token) int { return cmp.Or(uses[b]-uses[a], cmp.Compare(a.Word, b.Word)) }
	usable := slices.DeleteFunc(slices.Collect(maps.Keys(uses)), func(t trees.Token) bool {
		all, isPlain := ofWord[strings.ToLower(t.Word)], strings.IndexFunc(t.Word, isMark) < 0 && !isShouted(t.Word)
		return uses[t] < common || 3*uses[t] < 2*all || all > max(total/functionShare, 100) || openShare*onceByTag[t.Tag] < once || !isPlain
	})
	for _, token := range slices.SortedFunc(slices.Values(usable), commonestFirst) {
		words[token.Tag] = append(words[token.Tag], token.Word)
	}
	return words
}

func isMark(r rune) bool { return unicode.IsPunct(r) || unicode.IsSpace(r) || unicode.IsSymbol(r) }

func isShouted(word string) bool {
	return word == strings.ToUpper(word) && word != strings.ToLower(word)
}
