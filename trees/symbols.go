package trees

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/beamscope/beamscope/internal/plumbing/textfile"
)

// A symbol is a bracket, a label or a word.
type symbol struct {
	text string
	position
	afterTab  bool
	unescaped bool // a word that was written as a bare bracket
}

// nesting returns the change that s makes to the number of open brackets.
func (s symbol) nesting() int {
	switch s.text {
	case "(":
		return 1
	case ")":
		return -1
	}
	return 0
}

func (s symbol) isBracket() bool { return s.nesting() != 0 }

// A line holds the symbols of a line that is not blank.
type line []symbol

func (l line) balance() int {
	depth := 0
	for _, s := range l {
		depth += s.nesting()
	}
	return depth
}

// opensWrapper reports whether l begins with a bracket such as "(TOP" or "( (".
func (l line) opensWrapper() bool {
	return l[0].text == "(" && (len(l) == 1 || l[1].text == "(" || isWrapper(l[1].text))
}

// scanLine cuts text into symbols. Only ASCII spaces end a word, since a
// no-break space may join its parts; any space may stand between symbols.
func scanLine(text string, number int) line {
	symbols := make(line, 0, 4*strings.Count(text, "(")) // a leaf has four
	for column := 1; ; {
		between := unicode.IsSpace
		if len(symbols) == 0 || symbols[len(symbols)-1].text == ")" {
			between = textfile.Invisible // elsewhere, one could be a word
		}
		rest := strings.TrimLeftFunc(text, between)
		if rest == "" {
			return symbols
		}
		space := text[:len(text)-len(rest)]
		column += utf8.RuneCountInString(space)
		next, size := symbols.following(rest, space != "")
		next.position, next.afterTab = position{number, column}, strings.Contains(space, "\t")
		symbols = append(symbols, next)
		column += utf8.RuneCountInString(rest[:size])
		text = rest[size:]
	}
}

// following returns the symbol that begins rest and comes after l, and its size in bytes.
func (l line) following(rest string, spaced bool) (symbol, int) {
	isLabel := len(l) > 0 && l[len(l)-1].text == "("
	afterLabel := spaced && len(l) > 1 && l[len(l)-2].text == "(" && !l[len(l)-1].isBracket()
	switch {
	case isLabel && !spaced && (strings.HasPrefix(rest, "( ()") || strings.HasPrefix(rest, ") ))")):
		return symbol{text: Escape(rest[:1])}, 1 // the bracket is its own tag
	case afterLabel:
		if size := bareBracketSize(l[len(l)-1].text, rest); size > 0 {
			return symbol{text: Escape(rest[size-1 : size]), unescaped: true}, size
		}
	}
	size := 1
	if rest[0] != '(' && rest[0] != ')' {
		size = atomSize(rest, isLabel)
	}
	return symbol{text: rest[:size]}, size
}

// bracketTag matches the tags that treebanks give to round brackets.
var bracketTag = regexp.MustCompile(`^(?:[^\pL\pN]+$|\$\(|\$?-?[LR]RB|(?i:pu$|pul$|pur$|punc|ponct|interp|sym$|grm$|[oc]?paren))`)

// bareBracketSize returns the size of the word that begins rest if it is a round
// bracket, as in (PUNCT () and (PUNCT )), or else 0. GreynirCorpus writes (grm \().
func bareBracketSize(tag, rest string) int {
	size := 1
	if tag == "grm" && rest[0] == '\\' {
		size, rest = 2, rest[1:]
	}
	if (strings.HasPrefix(rest, "()") || strings.HasPrefix(rest, "))")) && bracketTag.MatchString(tag) {
		return size
	}
	return 0
}

// atomSize returns the length in bytes of the label or word that begins text.
func atomSize(text string, isLabel bool) int {
	start := 0
	if isLabel && len(text) > 2 && text[:2] == "$(" && strings.IndexAny(text[2:min(4, len(text))], " \t#-"+noBreakSpace) == 0 {
		start = 2 // the German tag $(
	}
	for i, r := range text[start:] {
		if r == '(' || r == ')' || (isLabel || r < utf8.RuneSelf) && unicode.IsSpace(r) {
			text = text[:start+i]
			break
		}
	}
	return len(strings.TrimRightFunc(text, unicode.IsSpace))
}
