package trees

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/beamscope/beamscope/trees/treeformat"
)

// This file respells other notations as the symbols of round brackets.

var lexers = map[treeformat.Notation]lexer{treeformat.Round: lexRound, treeformat.Square: lexSquare, treeformat.Python: lexPython}

var (
	pythonOpening = regexp.MustCompile(`^(?:[\w.]*Tree)?\(`)
	pythonString  = regexp.MustCompile(`^u?(?:'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)")`)
	pythonPair    = regexp.MustCompile(`^\(\s*u?('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"),\s*u?['"]([^\s]+?)['"]\s*\)`)
	pythonFiller  = regexp.MustCompile(`^(?:[][,]|\(p=[^()]*\))`)
)

// lexPython reads what NLTK prints: Tree('S', [Tree('NP', ['Owls']), ('hoot', 'VBP')]).
func lexPython(before line, rest string, _ bool) (line, int) {
	if size := len(pythonFiller.FindString(rest)); size > 0 {
		return before, size
	} else if pair := pythonPair.FindStringSubmatch(rest); pair != nil {
		return before.with("(", Escape(pair[2]), pythonText(pair[1][1:len(pair[1])-1]), ")"), len(pair[0])
	} else if size := len(pythonOpening.FindString(rest)); size > 0 {
		return before.with("("), size
	} else if quoted := pythonString.FindStringSubmatch(rest); quoted != nil {
		return before.with(pythonText(quoted[1] + quoted[2])), len(quoted[0])
	} else if rest[0] == ')' {
		return before.with(")"), 1
	}
	// Anything else, such as the dots of a tree that was cut short, is an empty bracket, and so an error.
	size := max(strings.IndexAny(rest+" ", " ,]()\n"), 1)
	return before.with("(", rest[:size], ")"), size
}

func pythonText(literal string) string {
	var text strings.Builder
	for literal != "" {
		r, _, rest, err := strconv.UnquoteChar(literal, 0)
		if err != nil { // the backslash is before a quote
			r, rest = rune(literal[1]), literal[2:]
		}
		text.WriteRune(r)
		literal = rest
	}
	return Escape(text.String())
}

// triangle stands among the words of a node that is to be drawn as one.
const triangle = ",roof"

const braced = `\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}`

var (
	// nodeOptions matches the start of forest's options, which a comma among words is not.
	nodeOptions = regexp.MustCompile(`^,\s*(?:[a-z][a-z *+']*=|(?:roof|triangle|phantom|baseline|draw|circle|rectangle|dashed|dotted|` +
		`red|blue|green|no edge|[a-z ]+ (?:nodes|edges))\s*(?:[][,]|$))`)
	toBracket   = regexp.MustCompile(`^(?:` + braced + `|[^][])*`)
	drawing     = regexp.MustCompile(`^(?:\\edge\b[^;]*;|\\node\b[^{]*|!\\\w+(?:` + braced + `)?)`)
	qroof       = regexp.MustCompile(`^\\qroof\s*(` + braced + `)\s*\.(` + braced + `|[^][\s]+)`)
	squareWords = regexp.MustCompile(`^(?:"[^][" ][^]["]* [^]["]*"|` + braced + `|\\[][]|[^][\s,])+`)
)

// lexSquare reads the square brackets of forest, qtree and the tree drawers on the web.
func lexSquare(before line, rest string, _ bool) (line, int) {
	switch {
	case rest[0] == '[':
		return before.with("("), 1
	case rest[0] == ']':
		return before.with(")"), 1
	case rest[0] == '%' && (before[len(before)-1].text == ")" || !strings.Contains(rest, "]") || strings.HasPrefix(rest, "% [")):
		return before, len(rest)
	case rest[0] == '\\' || rest[0] == '!':
		if roof := qroof.FindStringSubmatch(rest); roof != nil {
			return before.with("(", "."+roof[2], roof[1], ")"), len(roof[0])
		} else if size := len(drawing.FindString(rest)); size > 0 {
			return before, size
		}
	case nodeOptions.MatchString(rest):
		options := toBracket.FindString(rest)
		if strings.Contains(options, "roof") || strings.Contains(options, "triangle") {
			return before.with(triangle), len(options)
		}
		return before, len(options)
	}
	if size := strings.IndexFunc(rest, isNoLetter); size > 0 && strings.ContainsAny(rest[size:size+1], "[] \n") {
		return before.with(rest[:size]), size
	}
	size := len(squareWords.FindString(rest))
	for strings.HasPrefix(rest[size:], ",") && !nodeOptions.MatchString(rest[size:]) {
		size += 1 + len(squareWords.FindString(rest[size+1:]))
	}
	return before.with(roundEscaper.Replace(rest[:max(size, 1)])), max(size, 1)
}

var roundEscaper = strings.NewReplacer("(", "-LRB-", ")", "-RRB-")

func isNoLetter(r rune) bool { return !unicode.IsLetter(r) }

var (
	isTeX     = regexp.MustCompile(`\\.|\{.*\}|\$.+\$`)
	texIndex  = regexp.MustCompile(`(.)(?:\$?[_^](?:\{[^{}]*\}|\w)\$?|\\textsu(?:b|per)script` + braced + `)`)
	texMarkup = regexp.MustCompile(`\\([][$%&_#{}])|\\[a-zA-Z]+\s*|\\[,;! ]|[{}$]`)
	texSigns  = strings.NewReplacer(`\\`, " ", `\1`, "'", `\0`, "", `^\prime`, "'", `^{\prime}`, "'", `\_`, `\_{}`, `\ldots`, "...", `\dots`, "...",
		`\emptyset`, "∅", `\varnothing`, "∅", `\O`, "∅", `\sout{`, "∅{\x00", `\st{`, "∅{\x00", "~", " ", "};", "}")
	struckOut = regexp.MustCompile("\x00[^}]*")
	// webMarkup matches the web's marks for a triangle and for the ends of an arrow, and an index.
	webMarkup = regexp.MustCompile(`^\^\b|\b\^$|^<\d+>$|^(?:->|<-|<>)\d+$|(?:_\d+|_[ijk])+$`)
	// unspoken matches what syntacticians write for a trace or an empty head.
	unspoken = regexp.MustCompile(`^(?:[∅Øø]|t[ijk\d]?|PRO)$`)
	// closingLabel matches a label that follows its bracket, as in ].NP, or an index there.
	closingLabel = regexp.MustCompile(`^(?:\.?\$?_?\{?\p{Lu}|\$?_)`)
)

// plainWords returns what a node's text would show when drawn.
func plainWords(text string) []string {
	switch {
	case !strings.ContainsFunc(text, isNoLetter):
		return []string{text}
	case isTeX.MatchString(text):
		text = struckOut.ReplaceAllString(texSigns.Replace(text), "")
		text = texMarkup.ReplaceAllString(texIndex.ReplaceAllStringFunc(text, func(index string) string {
			if index[0] == '\\' {
				return index
			}
			return texIndex.FindStringSubmatch(index)[1]
		}), "$1")
	case len(text) > 2 && text[0] == '"' && text[len(text)-1] == '"':
		text = text[1 : len(text)-1]
	}
	return strings.Fields(webMarkup.ReplaceAllString(text, ""))
}

// labelMark matches what marks a label: qtree's dot, or a subscript.
var labelMark = regexp.MustCompile(`^(?:\.|\$?_|\\textsubscript)(.)`)

// A squareNode is a bracket of a square tree, or with no label some of its words.
type squareNode struct {
	position
	words    []string // up to its first child, its label included
	children []*squareNode
	bare     bool // it has no bracket of its own
	triangle bool
}

// withoutDrawing returns a balanced square tree as a treebank would have it.
func withoutDrawing(symbols line, counts *tally) line {
	if checkLimits(symbols) != nil {
		return symbols
	}
	open := []*squareNode{{}}
	forest := false // some word has a bracket of its own
	for i, s := range symbols {
		top := open[len(open)-1]
		switch s.text {
		case "(":
			open = append(open, &squareNode{position: s.position})
			top.children = append(top.children, open[len(open)-1])
		case ")":
			open, forest = open[:len(open)-1], forest || len(top.words) == 1 && top.children == nil && !isCategory(top.words[0])
		case triangle:
			top.triangle = true
		default:
			top.add(s, symbols[i-1], counts)
		}
	}
	return open[0].children[0].spell(nil, false, forest)
}

func (n *squareNode) add(s, before symbol, counts *tally) {
	text, closes := s.text, before.text == ")" && s.attached && closingLabel.MatchString(s.text)
	if before.text == "(" || closes {
		text = labelMark.ReplaceAllString(text, "$1")
	}
	words := plainWords(text)
	if strings.Join(words, " ") != text {
		counts.add(drawingMarks, 1)
	}
	switch {
	case closes:
		if closed := n.children[len(n.children)-1]; len(words) > 0 && isCategory(words[0]) && (closed.words == nil || closed.words[0] != words[0]) {
			closed.words = slices.Concat(words[:1], closed.words)
		}
	case n.children == nil:
		n.words = append(n.words, words...)
	default:
		n.children = append(n.children, &squareNode{position: s.position, words: words, bare: true})
	}
}

var category = regexp.MustCompile(`^(?:[^\p{Ll}]*\p{Lu}[^\p{Ll}]*|[nva]|Det|Adj|Adv|Aux|Pron?|Prep|Comp|Conj|Neg|Deg|Mod|Noun|Verb|Art|Num|Poss|Part|Spec|Infl)$`)

// isCategory reports whether text is more likely a label than a word.
func isCategory(text string) bool {
	return text != "I" && text != "a" && category.MatchString(text) || treeformat.IsPhraseLabel(text)
}

// spell appends n's symbols. Forest puts a word in a bracket of its own, as in [N [owl]], and others do not.
func (n *squareNode) spell(symbols line, only, forest bool) line {
	start, words := len(symbols), n.words
	childless := n.children == nil
	switch {
	case childless && !n.bare && (len(words) == 0 || len(words) == 1 && !only && isCategory(words[0]) && start > 0):
		return symbols.with("(", emptyTag, "*", ")").placed(start, n.position)
	case n.bare || childless && start > 0 && (len(words) == 1 || n.triangle && (only || forest) || only && beginsPhrase(words[0], forest)):
		return withWords(symbols, words).placed(start, n.position)
	}
	symbols = symbols.with("(")
	if len(words) > 0 {
		symbols = withWords(symbols.with(words[0]), words[1:])
	}
	symbols.placed(start, n.position)
	for _, child := range n.children {
		symbols = child.spell(symbols, len(n.children) == 1 && len(words) == 1 && (forest || hasUpperCase(words[0])), forest)
	}
	return symbols.with(")").placed(len(symbols), n.position)
}

// beginsPhrase reports whether the first of a bracket's words is no label, as in [NP [the owl]].
func beginsPhrase(word string, forest bool) bool {
	return (word == "A" || hasLowerCase(word) && !isCategory(word)) && (forest || !hasUpperCase(word)) || forest && word == "I"
}

func withWords(symbols line, words []string) line {
	for _, word := range words {
		if unspoken.MatchString(word) && (len(words) == 1 || word[0] != 't') {
			symbols = symbols.with("(", emptyTag, word, ")")
		} else {
			symbols = symbols.with(word)
		}
	}
	return symbols
}

func hasUpperCase(text string) bool { return strings.ToLower(text) != text }
