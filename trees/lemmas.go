package trees

import (
	"strings"
	"unicode"
)

// lemmaMarkOf returns the mark that puts a lemma after most of the words, if any does.
func lemmaMarkOf(leaves []*Tree) string {
	for _, mark := range []string{"@l=", "=", "-"} {
		words, marked, alike := 0, 0, 0
		for _, leaf := range leaves {
			word, lemma := cutLemma(leaf.Word, mark)
			if lemma != "" || strings.ContainsFunc(word, unicode.IsLetter) { // punctuation may have none
				words++
			}
			if lemma != "" {
				marked++
			}
			if sharedStart(word, lemma) > 0 {
				alike++
			}
		}
		// The halves of hyphenated words, unlike words and their lemmas, seldom begin alike.
		if 2*marked > words && (mark != "-" || 3*alike > marked) {
			return mark
		}
	}
	return ""
}

// cutLemma parts a word from its lemma. Both may hold the mark too, so it cuts
// where the two sides begin most alike, and then where they are most even:
// Norður-Ameríku-norður-ameríka is cut in the middle.
func cutLemma(text, mark string) (word, lemma string) {
	word = text
	best, unevenness := -1, 0
	for at := 1; at+len(mark) < len(text); at++ {
		if !strings.HasPrefix(text[at:], mark) {
			continue
		}
		left, right := text[:at], text[at+len(mark):]
		shared, uneven := sharedStart(left, right), max(len(left)-len(right), len(right)-len(left))
		if shared > best || shared == best && uneven <= unevenness {
			word, lemma, best, unevenness = left, right, shared, uneven
		}
	}
	return word, lemma
}

// sharedStart returns how many bytes two words share at their start, whatever their case.
func sharedStart(a, b string) int {
	const longest = 32
	a, b = strings.ToLower(a[:min(len(a), longest)]), strings.ToLower(b[:min(len(b), longest)])
	for i, r := range a {
		if !strings.HasPrefix(b[i:], string(r)) {
			return i
		}
	}
	return len(a)
}
