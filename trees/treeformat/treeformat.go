// Package treeformat tells from the start of a file whether it is a treebank, and in which format.
package treeformat

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/beamscope/beamscope/internal/plumbing/textfile"
)

// Readable lists the formats that can be read, for messages.
const Readable = "brackets, discbracket, TIGER-XML, NEGRA export, CoNLL-2012 or CoNLL-U"

const (
	// In these, a label has no lower-case letters, but for SPMRL's ##features##.
	label   = `[^\s()\p{Ll}]+(?:##\S*##)?`
	gap     = `\s*`
	anyLeaf = `\([^\s()]+\s+[^\s()]+` + gap + `\)` + gap
	opening = `(?:\(` + gap + `[^\s()]*` + gap + `)+`

	phraseOverWord  = `(?:\(` + gap + `(?:` + label + `)?` + gap + `)+\(` + label + `\s+[^()]+\)` + gap + `(?:[()]|\z)`
	phraseOverWords = opening + anyLeaf + `(?:\)` + gap + `)*` + `(?:` + opening + `)?` + anyLeaf + `[()]`
	veryDeep        = `(?:[(\[]` + label + gap + `){100}`
	// What may stand before a tree on its line: another column, a word with a digit in it, or columns between bars.
	prefix = `(?:[^\n]*\t|[^\s()]*\d[^\s()]* +|[^\n()]*\|\|\| *)`

	// The labels that textbooks and the Penn Treebank give to sentences, and to any phrase.
	clause = "S|SBARQ|SINV|SQ|FRAG|CP|IP|TP"
	phrase = clause + "|SBAR|NP|VP|PP|AP|DP|QP|ADJP|ADVP|WHNP|WHPP|WHADJP|WHADVP|PRN|PRT|UCP|CONJP|NOM|NML|SN|SV|GN|GV|" +
		"nP|vP|aP|AdjP|AdvP|AuxP|NegP|DegP|DetP|AgrP|AspP|NumP|ConjP|PrepP|InflP|ModP|TopP|FocP|VoiceP|Nom|Nominal"
	barLevel = `(?:[A-Zv]|Adj|Adv)(?:['’′]|-?(?:bar|BAR))`
	root     = `(?:ROOT|TOP|` + phrase + `|` + barLevel + `)(?:[-=_]\w+)*`

	// How a tree opens in each notation, beyond doubt. Prose has "(AP Photo)" and "[Laughter [inaudible] ...]".
	roundTree = `\(\s*(?:\(\s*)?(?:` + root + `(?:\s[^()\n]*\(\p{Lu}[^\s()]*\s|\s*\([^\s()]+[\s(])|` +
		`\p{Lu}[^\s()]*\s*\(\p{Lu}[^\s()]*\s*\(\p{Lu}[^\s()]*[\s(])`
	marked      = `\[\s*(?:[.^]|\$?_|\\text\w+)?\{?`
	squareLabel = marked + `\pL[^][\s]*`
	squareTree  = `\\Tree\s*\[|` + marked + root + `(?:[}$^]*(?:,[^][]*)?\s*(?:\[|\\qroof|\\edge|%)|[}$]*\s[^][\n]*` + marked + `\p{Lu}[^][\s]*\s)|` +
		squareLabel + `\s*(?:` + squareLabel + `\s*)+[^][]*\][\s\]]*` + squareLabel + `(?:\s+[^][\s]|\s*\[)|\[\s*\[[^][]*\]\.?_?` + root + `\b|\[\s*\[\.?` + root + `\s*\[`
	pythonTree = `\b[\w.]*Tree\(\s*(?:u?['"]|$)`
	plainTree  = roundTree + `|` + squareTree + `|` + pythonTree
	// What stands before a tree that is set off from the text of its line: markup, a number, or words and a colon.
	setOff = `(?:[^\n]*(?:` + "`" + `|\*\*|[:|=>]|\\begin\{forest\}.*|\\synttree)|[\s>*•+–-]*(?:\(?\w{1,3}[.)] *)*)[ \t"'\[]*`
)

var (
	// brackets matches a line that opens a phrase over a word in capital labels, or over two words in any.
	// Prose does neither: (see (Lee 2001)) or (A note).
	brackets = lazily(`(?m)^` + gap + `(?:` + prefix + `?(?:` + phraseOverWord + `|` + phraseOverWords + `)|` +
		veryDeep + `|` + setOff + `(?:` + plainTree + `))`)
	// lonePhrase matches a text that is one phrase over its words.
	lonePhrase = regexp.MustCompile(`^\s*(?:\\Tree\s*)?[(\[]\.?(?:S|[NVD]P) [^][()\n]+[)\]]\s*$`)
	// printout matches the headings in the output of CoreNLP and of CorpusSearch.
	printout = regexp.MustCompile(`(?m)^(?:Sentence #\d+ \(\d+ tokens.*\):|/~\*)\s*$`)
	export   = regexp.MustCompile(`(?m)^[ \t]*#(?:BOS[ \t]+\S|FORMAT[ \t]+\d|BOT[ \t]+[A-Z])`)
	columns  = regexp.MustCompile(`(?m)^[ \t]*\S+[ \t]+\d+[ \t]+\d+[ \t]+\S+[ \t]+\S+[ \t]+(?:\([^\s()*]*)+\*\)*(?:\s|$)`)

	phraseLabels, clauseLabels = strings.Split(phrase, "|"), strings.Split(clause, "|")
	barLabel                   = regexp.MustCompile(`^` + barLevel + `(?:$|[-=_\d])`)
	// anyOpening has a group for each Notation. It accepts a tree that is flat, or goes on in the next line.
	anyOpening = lazily(`(` + roundTree + `|\((?:\s*\()?` + root + `\s)|(` + squareTree + `|` + marked + root + `(?:[\s}$^]|,[^][]*=)|` +
		`^\s*` + squareLabel + `\s*$|^\s*` + marked + `\p{Lu}[\w$]*(?:\s+[^][\s]+|\s*\[[^][]*\])\s*\]\s*$)|(` + pythonTree + `)`)
)

// lazily spares the commands that need no large pattern the time to compile it.
func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// Is reports whether the start of a file is plainly that of a treebank, even one that cannot be read.
func Is(start string) bool {
	start = strings.ReplaceAll(start, "\u00a0", " ")
	return textfile.StartsAsXML([]byte(start)) || IsExport(start) || IsColumns(start) || Refusal(start) != nil ||
		strings.ContainsAny(start, "([/") && (brackets().MatchString(start) || lonePhrase.MatchString(start) || printout.MatchString(start))
}

// IsPhraseLabel reports whether textbooks and the Penn Treebank give a label to phrases, and never to words.
func IsPhraseLabel(label string) bool {
	return slices.Contains(phraseLabels, stem(label)) || strings.ContainsAny(label, "'’′rR") && barLabel.MatchString(label)
}

// IsClauseLabel reports whether they give it to whole sentences.
func IsClauseLabel(label string) bool { return slices.Contains(clauseLabels, stem(label)) }

// stem cuts function tags and an index from a label.
func stem(label string) string {
	for i := range len(label) {
		if c := label[i]; c == '-' || c == '=' || c == '_' || '0' <= c && c <= '9' {
			return label[:i]
		}
	}
	return label
}

// A Notation is a way of writing a tree in brackets.
type Notation int

// The notations.
const (
	Round  Notation = iota // (S (NP Owls) …
	Square                 // [S [NP Owls] …
	Python                 // Tree('S', [Tree('NP', ['Owls']), …
)

// Opening returns where the first tree in a line of text opens, or -1.
func Opening(line string) (int, Notation) {
	if !strings.ContainsAny(line, "([") {
		return -1, Round
	}
	at := anyOpening().FindStringSubmatchIndex(line)
	switch {
	case at == nil:
		return -1, Round
	case at[2] >= 0:
		return at[0], Round
	case at[4] >= 0:
		return at[0] + strings.IndexByte(line[at[0]:], '['), Square
	}
	return at[0], Python
}

// IsExport reports whether text has a line that only NEGRA's export format has.
func IsExport(text string) bool { return export.MatchString(text) }

// IsColumns reports whether text has a line that opens a phrase in the columns of CoNLL-2012.
func IsColumns(text string) bool { return columns.MatchString(text) }

// IsCoNLLU reports whether a line is the first word of a sentence in CoNLL-U, or in CoNLL-X.
func IsCoNLLU(line string) bool { return firstWord.MatchString(line) }

// IsNoWord reports whether an ID of CoNLL-U is that of a range of words, 1-2, or of an empty node, 8.1.
func IsNoWord(id string) bool { return strings.ContainsAny(id, "-.") && noWord.MatchString(id) }

var (
	firstWord = regexp.MustCompile(`^1(?:-\d+)?(?:\t[^\t]*){5}\t(?:\d+|_)\t|^1(?: +\S+){5} +\d+(?: +\S+){3}$`)
	noWord    = regexp.MustCompile(`^\d+[-.]\d+$`)
)

// foreign lists the formats that are known, but not read.
var foreign = []struct {
	name string
	sign *regexp.Regexp
}{
	{"the Sinica Treebank's format", regexp.MustCompile(`(?m)^\s*(?:#\S+ +)?[A-Za-z%]+\((?:[A-Za-z]+:[^\s()|]+[(|])+\S*\bHead:` +
		`|^\s*#\S+ +[A-Za-z]+\(Head:`)},
	{"Alpino XML", regexp.MustCompile(`(?m)^\s*(?:<[^<]*>\s*)*<alpino_ds[\s/>]`)},
	{"the Prague Markup Language (PML)", regexp.MustCompile(`xmlns="http://ufal\.mff\.cuni\.cz/pdt/pml/`)},
	{"the French Treebank's XML", regexp.MustCompile(`<SENT\s[^>]*\bnb="`)},
	{"TüBa's ExportXML", regexp.MustCompile(`<exml-doc[\s>]`)},
	{"CCGbank's AUTO format", regexp.MustCompile(`(?m)^\s*\(<[TL] \S+ \S+ \S+[ >]`)},
	{"an RST discourse tree", regexp.MustCompile(`(?m)^\s*\( Root \(span \d+ \d+\)`)},
	{"an AMR graph", regexp.MustCompile(`(?m)^\([a-z]\d* / [a-z-]+(?:-\d\d)?\s*(?:$|:)`)},
	{"a CoNLL-2012 skeleton, with [WORD] in place of its words", regexp.MustCompile(`(?m)^\S+\s+\d+\s+0\s+\[WORD\]\s`)},
}

// Refusal returns an error that names the format, if text is in one that is known but not read.
func Refusal(text string) error {
	for _, format := range foreign {
		if format.sign.MatchString(text) {
			return fmt.Errorf("this is %s, which beamscope does not read; convert it to %s", format.name, Readable)
		}
	}
	return nil
}
