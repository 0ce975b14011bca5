package trees

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/beamscope/beamscope/internal/plumbing/limit"
	"github.com/beamscope/beamscope/internal/plumbing/textfile"
)

// A symbol is a bracket, a label or a word.
type symbol struct {
	text string
	position
	afterTab  bool
	attached  bool // no space comes before it
	unescaped bool // a word with a bracket that is bare, or has a backslash before it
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

// with appends symbols that have no place yet. It leaves out empty ones.
func (l line) with(texts ...string) line {
	for _, text := range texts {
		if text != "" {
			l = append(l, symbol{text: text})
		}
	}
	return l
}

// placed puts the symbols from an index on at a position.
func (l line) placed(from int, at position) line {
	for i := from; i < len(l); i++ {
		l[i].position = at
	}
	return l
}

// A lexer appends the symbols, if any, that begin rest, and returns their size in bytes.
type lexer func(before line, rest string, spaced bool) (line, int)

// A cursor is the part of a line that is not yet cut into symbols.
type cursor struct {
	text string
	position
	lex      lexer
	depth    int
	enclosed bool // the text around the tree has a bracket to close
}

// scanLine cuts a line of round brackets into symbols.
func scanLine(text string, number int) line {
	c := cursor{text: text, position: position{number, 1}, lex: lexRound}
	return c.scan(make(line, 0, min(4*strings.Count(text, "("), limit.Symbols)), false) // a leaf has four
}

// scan appends the symbols of the line, or of just one tree, or more than a tree may have. Only ASCII
// spaces end a word, since a no-break space may join its parts; any space may stand between symbols.
func (c *cursor) scan(symbols line, oneTree bool) line {
	for start := len(symbols); len(symbols)-start <= limit.Symbols; {
		between := unicode.IsSpace
		if len(symbols) == 0 || symbols[len(symbols)-1].text == ")" {
			between = textfile.Invisible // elsewhere, one could be a word
		}
		rest := strings.TrimLeftFunc(c.text, between)
		space := c.text[:len(c.text)-len(rest)]
		if rest == "" || oneTree && len(symbols) > 0 && c.depth <= 0 && (c.enclosed || !trailer.MatchString(c.text)) {
			break
		}
		c.column += utf8.RuneCountInString(space)
		first, size := len(symbols), 0
		symbols, size = c.lex(symbols, rest, space != "")
		for i := first; i < len(symbols); i++ {
			s := &symbols[i]
			s.position, s.attached, s.afterTab = c.position, space == "" && c.column > 1, strings.Contains(space, "\t")
			c.depth += s.nesting()
		}
		if c.depth == 0 && len(symbols) == first+1 && !symbols[first].isBracket() && oneTree {
			c.enclosed = true // the tree ends with its label
		}
		c.column += utf8.RuneCountInString(rest[:size])
		c.text = rest[size:]
	}
	return symbols
}

// trailer matches what is a tree's own after its last bracket: a bracket too many, or a label as in ].S
var trailer = regexp.MustCompile(`^(?: *[)\]]|\.?_?\p{Lu}+\b)`)

func lexRound(l line, rest string, spaced bool) (line, int) {
	isLabel := len(l) > 0 && l[len(l)-1].text == "("
	afterLabel := spaced && len(l) > 1 && l[len(l)-2].text == "(" && !l[len(l)-1].isBracket()
	switch {
	case isLabel && !spaced && (strings.HasPrefix(rest, "( ()") || strings.HasPrefix(rest, ") ))")):
		return l.with(Escape(rest[:1])), 1 // the bracket is its own tag
	case rest[0] != '(' && rest[0] != ')':
	case strings.HasPrefix(rest[1:], "/SS"): // a word of Sejong's
		return append(l, symbol{text: Escape(rest[:4]), unescaped: true}), 4
	case afterLabel && strings.HasPrefix(rest[1:], ")") && bracketTag.MatchString(l[len(l)-1].text): // (PUNCT ()
		return append(l, symbol{text: Escape(rest[:1]), unescaped: true}), 1
	default:
		return append(l, symbol{text: rest[:1]}), 1
	}
	size := atomSize(rest, isLabel)
	if afterLabel && strings.HasPrefix(rest, `\))`) && closingTag.MatchString(l[len(l)-1].text) {
		size = 2
	}
	if word := rest[:size]; strings.Contains(word, `\`) && strings.ContainsAny(word, "()") {
		return append(l, symbol{text: backslashed.Replace(word), unescaped: true}), size
	}
	return append(l, symbol{text: rest[:size]}), size
}

var (
	backslashed = strings.NewReplacer(`\(`, "-LRB-", `\)`, "-RRB-")
	closingTag  = regexp.MustCompile(`^(?:-?RRB-?|grm)$`)
)

// bracketTag matches the tags that treebanks give to round brackets.
var bracketTag = regexp.MustCompile(`^(?:[^\pL\pN]+$|\$\(|\$?-?[LR]RB|(?i:pu$|pul$|pur$|punc|ponct|interp|sym$|grm$|[oc]?paren))`)

// atomSize returns the length in bytes of the label or word that begins text.
func atomSize(text string, isLabel bool) int {
	start := 0
	if isLabel && len(text) > 2 && text[:2] == "$(" && strings.IndexAny(text[2:min(4, len(text))], " \t#-"+noBreakSpace) == 0 {
		start = 2 // the German tag $(
	}
	opened := false // by a bracket with a backslash before it
	for i, r := range text[start:] {
		if i += start; (r == '(' || r == ')') && i > 0 && text[i-1] == '\\' && !isLabel {
			// At the end of a word, as in (NN \), the backslash may be the word's own.
			if r == '(' || opened || i+1 < len(text) && !strings.ContainsAny(text[i+1:i+2], "() \t\n`") {
				opened = r == '('
				continue
			}
		}
		if r == '(' || r == ')' || (isLabel || r < utf8.RuneSelf) && unicode.IsSpace(r) {
			text = text[:i]
			break
		}
	}
	return len(strings.TrimRightFunc(text, unicode.IsSpace))
}

// withEscapedEnds takes \) at the end of a word, as in (NFP :\)), for a part of it, if that balances l.
// Longer words go first, since a lone backslash is a likelier word than one that ends in a backslash.
func (l line) withEscapedEnds() line {
	surplus := -l.balance()
	if surplus <= 0 {
		return l
	}
	var ends []int
	for i := 0; i+2 < len(l); i++ {
		if strings.HasSuffix(l[i].text, `\`) && l[i+1].text == ")" && l[i+1].attached && l[i+2].text == ")" {
			ends = append(ends, i)
		}
	}
	if len(ends) < surplus {
		return l
	}
	slices.SortStableFunc(ends, func(a, b int) int { return len(l[b].text) - len(l[a].text) })
	for _, i := range ends[:surplus] {
		l[i].text, l[i].unescaped, l[i+1].text = backslashed.Replace(l[i].text+")"), true, ""
	}
	return slices.DeleteFunc(l, func(s symbol) bool { return s.text == "" })
}
