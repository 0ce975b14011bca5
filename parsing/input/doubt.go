package input

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/trees"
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
	lines, columns, unended := 0, 0, 0
	previous := ""
	for line := range strings.Lines(start) {
		if line = trim(line); line != "" {
			lines++
		}
		if strings.Contains(line, "\t") {
			columns++
		}
		last, _ := utf8.DecodeLastRuneInString(previous)
		first, _ := utf8.DecodeRuneInString(line)
		if (unicode.IsLetter(last) || unicode.IsDigit(last)) && unicode.IsUpper(first) {
			unended++
		}
		previous = line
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
	case unended >= 2 && 2*unended >= lines:
		return "its lines look like sentences with no full stop, which prose runs together; --input lines keeps them apart"
	}
	return ""
}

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
