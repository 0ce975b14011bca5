package input

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/trees"
)

// withoutInvisible drops, and counts, the characters of a field that no editor shows.
func (r *reader) withoutInvisible(f field) field {
	if visible := textfile.Visible(f.text); visible != f.text {
		r.invisible += utf8.RuneCountInString(f.text) - utf8.RuneCountInString(visible)
		f.text = visible
	}
	return f
}

// noteUnspaced warns, once, of a sentence in a script that puts no spaces between words.
func (r *reader) noteUnspaced(s Sentence) {
	if r.unspaced || r.Format != Text && r.Format != Lines && r.Format != Tokens {
		return
	}
	for _, token := range s.Tokens {
		// A few letters are a word, unless they are a whole sentence too.
		if letters, longest := unspacedLetters(token.Word); letters > longest || letters > 2 && isOneRun(s.Tokens) {
			r.unspaced = true
			r.note(fmt.Sprintf("line %d: %.20q is read as one word; words need spaces between them, "+
				"so segment the text first and use --input tokens", s.Line, token.Word))
			return
		}
	}
}

// isOneRun reports whether a sentence is one word and its final mark, in East Asian punctuation.
func isOneRun(tokens []trees.Token) bool {
	return len(tokens) <= 2 && strings.ContainsAny(tokens[len(tokens)-1].Word, "。？！")
}

// unspacedLetters counts a word's letters in scripts that are written with no
// spaces, and says how many a word of that script seldom exceeds.
func unspacedLetters(word string) (letters, longest int) {
	for _, c := range word {
		switch {
		case c < '\u0e00' || !unicode.IsLetter(c):
		case unicode.In(c, unicode.Han, unicode.Hiragana):
			letters, longest = letters+1, max(longest, 5)
		case unicode.In(c, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
			letters, longest = letters+1, max(longest, 12)
		}
	}
	return letters, longest
}
