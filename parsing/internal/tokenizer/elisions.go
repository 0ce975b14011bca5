package tokenizer

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// An elision is a word that has lost its last vowel, and is written against the
// next: French l'oiseau, Italian dell'acqua. Their treebanks split them after the apostrophe.

func (s *survey) addElision(word, after string) {
	stem, rest, found := strings.Cut(word, "'")
	switch {
	case !found || !isLetters(stem):
	case rest != "":
		s.withApostrophe[word]++
	case after != "":
		s.elided[word]++
		s.elidedPairs[word+after]++
	}
}

// elisions returns the elisions that the treebank splits, and the words in which it does
// not. A treebank with no more than a few has them only in foreign names.
func (s *survey) elisions(few int) (elided, unsplit []string) {
	total, joined := 0, counter{}
	for word, n := range s.withApostrophe {
		joined[word[:strings.Index(word, "'")+1]] += n
	}
	elided = s.elided.keep(func(word string, n int) bool { return n > joined[word] })
	for _, word := range elided {
		total += s.elided[word]
	}
	if total <= few {
		return nil, nil
	}
	c := Conventions{Elisions: elided}
	return elided, s.withApostrophe.keep(func(word string, n int) bool { return n > s.elidedPairs[word] && c.elisionEnd(word) > 0 })
}

// likeAnElision matches those that a small treebank may happen to lack.
var likeAnElision = regexp.MustCompile(`^(?:[cdjlmnst]|\pL*qu)'$`)

func (c Conventions) elides(word string) bool {
	if len(c.Elisions) == 0 {
		return false
	}
	word = plain(word)
	return slices.Contains(c.Elisions, word) || likeAnElision.MatchString(word)
}

// elisionEnd returns the size of the elision that begins a longer word, or 0 if none does.
func (c Conventions) elisionEnd(word string) int {
	at := strings.IndexAny(word, apostrophes)
	if at <= 0 {
		return 0
	}
	_, size := utf8.DecodeRuneInString(word[at:])
	if end := at + size; end < len(word) && c.elides(word[:end]) && !slices.Contains(c.UnsplitWords, plain(word)) {
		return end
	}
	return 0
}
