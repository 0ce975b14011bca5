// Package treeformat tells from the start of a file whether it is a treebank, and in which format.
package treeformat

import (
	"fmt"
	"regexp"

	"github.com/beamscope/beamscope/internal/plumbing/textfile"
)

// Readable lists the formats that can be read, for messages.
const Readable = "brackets, discbracket, TIGER-XML, NEGRA export or CoNLL-2012"

const (
	// In these, a label has no lower-case letters, but for SPMRL's ##features##.
	label   = `[^\s()\p{Ll}]+(?:##\S*##)?`
	gap     = `[\s\x{A0}]*`
	anyLeaf = `\([^\s()]+\s+[^\s()]+` + gap + `\)` + gap
	opening = `(?:\(` + gap + `[^\s()]*` + gap + `)+`

	phraseOverWord  = `(?:\(` + gap + `(?:` + label + `)?` + gap + `)+\(` + label + `\s+[^()]+\)` + gap + `(?:[()]|\z)`
	phraseOverWords = opening + anyLeaf + `(?:\)` + gap + `)*` + `(?:` + opening + `)?` + anyLeaf + `[()]`
	untaggedClause  = `\(S [^()\n]+\([A-Z]+P [^\n]+\)\)`
	veryDeep        = `(?:\(` + label + gap + `){100}`
	// What may stand before a tree on its line: another column, or a word with a digit in it.
	prefix = `(?:[^\n]*\t|[^\s()]*\d[^\s()]* +(?:\|\|\| +)?)`
)

var (
	// brackets matches a line that opens a phrase over a word in capital labels, or over two words in any.
	// Prose does neither: (see (Lee 2001)) or (A note).
	brackets = regexp.MustCompile(`(?m)^` + gap + `(?:` +
		prefix + `?(?:` + phraseOverWord + `|` + phraseOverWords + `)|` + untaggedClause + `|` + veryDeep + `)`)
	// printout matches the headings in the output of CoreNLP and of CorpusSearch.
	printout = regexp.MustCompile(`(?m)^(?:Sentence #\d+ \(\d+ tokens.*\):|/~\*)\s*$`)
	export   = regexp.MustCompile(`(?m)^[ \t]*#(?:BOS[ \t]+\S|FORMAT[ \t]+\d|BOT[ \t]+[A-Z])`)
	columns  = regexp.MustCompile(`(?m)^[ \t]*\S+[ \t]+\d+[ \t]+\d+[ \t]+\S+[ \t]+\S+[ \t]+(?:\([^\s()*]*)+\*\)*(?:\s|$)`)
)

// Is reports whether the start of a file is plainly that of a treebank, even one that cannot be read.
func Is(start string) bool {
	return textfile.StartsAsXML([]byte(start)) || IsExport(start) || IsColumns(start) ||
		brackets.MatchString(start) || printout.MatchString(start) || Refusal(start) != nil
}

// IsExport reports whether text has a line that only NEGRA's export format has.
func IsExport(text string) bool { return export.MatchString(text) }

// IsColumns reports whether text has a line that opens a phrase in the columns of CoNLL-2012.
func IsColumns(text string) bool { return columns.MatchString(text) }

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
	{"a tree in square brackets", regexp.MustCompile(`(?m)^\s*(?:\\Tree\s*)?\[\.?(?:S|ROOT|TOP|[CIT]P)\s*\[\.?[A-Z]+P?'? `)},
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
