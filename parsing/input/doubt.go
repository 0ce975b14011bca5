package input

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

var (
	// innerTree matches a phrase over a tagged word, anywhere in a line.
	innerTree = regexp.MustCompile(`\(\p{Lu}[^\s()]*\s*\(\p{Lu}[^\s()\p{Ll}]* [^\s()]+\)[\s)]*\(\p{Lu}`)
	// otherFormat matches the start of JSON, HTML and RTF.
	otherFormat = regexp.MustCompile(`^\s*(?:\[?\s*\{\s*"|\[\s*"|(?i:<!doctype|<html)|\{\\rtf)`)
)

// noteDoubt says so if text that Auto takes for prose has the marks of something else.
func (r *reader) noteDoubt(start string) {
	if doubt := doubtAbout(start); doubt != "" {
		r.note("read as prose, though " + doubt)
	}
}

func doubtAbout(start string) string {
	lines, columns := 0, 0
	for line := range strings.Lines(start) {
		if line = trim(line); line != "" {
			lines++
		}
		if strings.Contains(line, "\t") {
			columns++
		}
	}
	words, joined := strings.Fields(start), 0
	for _, word := range words {
		if at := strings.LastIndexAny(word, "/_|"); at > 0 && at < len(word)-1 {
			joined++
		}
	}
	switch {
	case otherFormat.MatchString(start):
		return "it looks like JSON, HTML or RTF; take its text out first"
	case innerTree.MatchString(start):
		return `it holds brackets like a treebank's; for that, a tree must begin its line with "("`
	case lines >= 2 && 2*columns > lines:
		return "it has tabs like a table; cut out the column of sentences, and use --input lines"
	case joined >= 3 && 2*joined >= len(words):
		return "many words seem to have tags; for word/TAG or word_TAG, use --input tagged"
	}
	return ""
}

// noteUnspaced warns, once, of a sentence in a script that puts no spaces between words.
func (r *reader) noteUnspaced(d *draft) {
	if r.unspaced || r.Format == Tagged {
		return
	}
	for i, chunk := range d.chunks {
		// A few letters are a word, unless they are a whole sentence too, or have a clause's punctuation against them.
		letters, longest := unspacedLetters(chunk)
		if letters > longest || len(d.chunks) == 1 && 2*letters > longest+1 || letters > 2 && strings.ContainsAny(chunk, "。？！，、；：｡") {
			r.unspaced = true
			r.note(fmt.Sprintf("line %d: %.20q is not cut into words; words need spaces between them, "+
				"so segment the text first and use --input tokens", d.places[i].line, chunk))
			return
		}
	}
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
