package input

import (
	"io"
	"regexp"
	"strings"

	"github.com/beamscope/beamscope/internal/textfile"
)

const (
	sampleSize = 16 << 10

	// In these, a label has no lower-case letters, but for SPMRL's ##features##.
	label   = `[^\s()\p{Ll}]+(?:##\S*##)?`
	gap     = `[\s\x{A0}]*`
	anyLeaf = `\([^\s()]+\s+[^\s()]+` + gap + `\)` + gap
	opening = `(?:\(` + gap + `[^\s()]*` + gap + `)+`
)

var (
	// brackets matches a line that opens a phrase over a word in capital labels,
	// or over two words in any, or that nests very deep.
	// Prose does neither: (see (Lee 2001)) or (A note).
	brackets = regexp.MustCompile(`(?m)^` + gap + `(?:` +
		`(?:\(` + gap + `(?:` + label + `)?` + gap + `)+\(` + label + `\s+[^()]+\)` + gap + `(?:[()]|\z)|` +
		opening + anyLeaf + `(?:\)` + gap + `)*` + `(?:` + opening + `)?` + anyLeaf + `[()]|` +
		`(?:\(` + label + gap + `){100})`)
	// wordLine matches a first word in columns, even if spaces, or a spreadsheet's commas, have replaced the tabs.
	wordLine = regexp.MustCompile(`(?m)^[ \t"]*1(?:"?(?:\t[^\t\n]*){7}|(?:[ \t]+\S+){7}[ \t]+_[ \t]+\S+[ \t]*$|"?[\t,;]\S.*[\t,;]"?_"?(?:[\t,;]|$))`)
	// sentenceEnd matches text whose last line can hardly be a title or a comment.
	sentenceEnd = regexp.MustCompile(`(?:^|\n)[^#%\n][^\n]*[.?!]["'”’)]*[ \t]*\n\s*$`)
)

// sample returns the start of text, and a reader of all of it. It waits for
// more only while what it has leaves the format in doubt, and at a terminal
// only for a line.
func sample(text io.Reader, terminal bool) (string, io.Reader) {
	var start strings.Builder
	buffer := make([]byte, sampleSize)
	for start.Len() < sampleSize {
		n, err := text.Read(buffer)
		start.Write(buffer[:n])
		if err != nil {
			text = failed{err}
			break
		}
		if s := start.String(); strings.HasSuffix(s, "\n") && strings.TrimSpace(s) != "" &&
			(terminal || sentenceEnd.MatchString(s) || detect(s) != Text) {
			break
		}
	}
	return start.String(), io.MultiReader(strings.NewReader(start.String()), text)
}

// failed is a reader that has already met its error, or its end.
type failed struct{ err error }

func (f failed) Read([]byte) (int, error) { return 0, f.err }

// detect returns the format that start is plainly in, or else Text. Lines and
// Tokens are never plain, as wrapped prose can look like either.
func detect(start string) Format {
	switch {
	case textfile.StartsAsXML([]byte(start)):
		return Trees
	case wordLine.MatchString(start):
		return CoNLLU
	case brackets.MatchString(start):
		return Trees
	}
	// A few words with no tag are mistakes to report, not a sign of prose.
	words := strings.Fields(start)
	tagged := max(countTagged(words, '/'), countTagged(words, '_'))
	if tagged >= 2 && 3*tagged >= 2*len(words) {
		return Tagged
	}
	return Text
}
