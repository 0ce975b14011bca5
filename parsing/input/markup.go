package input

import (
	"bytes"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/beamscope/beamscope/internal/plumbing/textfile"
)

// marks are what corpora and language models put around sentences and paragraphs.
const marks = `(?i:</?(?:s|sent|sentence|seg|p|doc|text)(?:[ \t]+[\w:-]+=[^<>\n]*)?/?>|<(?:bos|eos|sos|eou|pad|cls|sep|start|stop|end)>)` +
	`|<\|\w+\|>|\[(?:CLS|SEP|BOS|EOS|PAD)\]`

var (
	anyMark     = regexp.MustCompile(marks)
	leadingMark = regexp.MustCompile(`^(?:` + marks + `)`)
	closingMark = regexp.MustCompile(`(?i)^.(?:/|eo|sep|stop|\|?end)`)

	// terminalCode matches a colour, a link, and the overstriking that makes a manual page's letters bold.
	terminalCode = regexp.MustCompile(`\x1b(?:\[[0-?]*[@-~]|\][^\a\x1b\n]*(?:\a|\x1b\\)|\(B)|[^\x08\n]\x08`)
)

// withoutMarkup is text as its format shows through its colours and marks.
func withoutMarkup(text string) string {
	return anyMark.ReplaceAllString(terminalCode.ReplaceAllString(text, ""), " ")
}

// shows reports whether a field puts anything on a screen.
func shows(text string) bool { return trim(terminalCode.ReplaceAllString(text, "")) != "" }

// skipMark passes over a sentence mark, if one follows a field's text so far, and returns its
// width. Until the text has shown that it uses marks, one amid a line is spoken of: "the <s> tag".
func (s *scanner) skipMark(before string) int {
	if !s.seeksMarks {
		return 0
	}
	if next, err := s.text.Peek(1); err != nil || next[0] != '<' && next[0] != '[' {
		return 0
	}
	line := s.restOfLine()
	mark := leadingMark.Find(line)
	if mark == nil {
		return 0
	}
	if bytes.ContainsAny(line[len(mark):min(len(mark)+1, len(line))], "/_") { // it is a word, with a tag
		return 0
	}
	endsLine := len(bytes.TrimSpace(line[len(mark):])) == 0
	if s.marks == 0 && (s.spokenOf || !endsLine && !closingMark.Match(mark)) && (s.amidLine || shows(before)) {
		s.spokenOf = true
		return 0
	}
	s.marks++
	width := utf8.RuneCount(mark)
	_, _ = s.text.Discard(len(mark)) // it has been peeked at
	return width
}

// restOfLine peeks at as much of the line as any mark takes, and never waits for the next line.
func (s *scanner) restOfLine() []byte {
	const longest = 512
	for size := min(s.text.Buffered(), longest); ; size++ {
		ahead, err := s.text.Peek(size)
		if line, _, found := bytes.Cut(ahead, []byte("\n")); found || err != nil || size == longest {
			return line // the next read meets the error again
		}
	}
}

// clean drops, and counts, a field's terminal codes and the characters that no editor shows.
func (r *reader) clean(f field) field {
	if strings.ContainsAny(f.text, "\x1b\b") {
		// In text that is cut already, a code that stands alone is one of the tokens.
		if plain := terminalCode.ReplaceAllString(f.text, ""); plain != "" || r.Format != Tokens {
			r.codes += len(terminalCode.FindAllStringIndex(f.text, -1))
			f.text = plain
		}
	}
	if visible := textfile.Visible(f.text); visible != f.text {
		r.invisible += utf8.RuneCountInString(f.text) - utf8.RuneCountInString(visible)
		f.text = visible
	}
	return f
}
