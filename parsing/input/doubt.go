package input

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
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
