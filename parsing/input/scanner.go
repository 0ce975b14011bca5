package input

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/beamscope/beamscope/internal/plumbing/limit"
	"github.com/beamscope/beamscope/internal/plumbing/textfile"
)

type position struct{ line, column int }

func (p position) errorf(format string, args ...any) error {
	return fmt.Errorf("%d:%d: %w", p.line, p.column, fmt.Errorf(format, args...))
}

// A field is the text between two separators.
type field struct {
	text string
	position
	endsLine bool
	tooLong  bool // so that text is only its start
}

// A scanner reads text a field at a time, so no line is too long for it.
type scanner struct {
	text *bufio.Reader
	at   position
	done bool
}

// next returns the next field, which may be empty, or io.EOF after the last
// line. The last line ends, whether or not the text has a last newline.
func (s *scanner) next(separates func(rune) bool) (field, error) {
	if s.done {
		return field{}, io.EOF
	}
	f := field{position: s.at}
	var text strings.Builder
	for {
		r, _, err := s.text.ReadRune()
		switch {
		case errors.Is(err, io.EOF):
			if s.done = true; s.at.column == 1 {
				return field{}, io.EOF
			}
			r = '\n'
		case err != nil:
			return field{}, s.at.errorf("%w", err)
		}
		s.at.column++
		switch {
		case r == '\n':
			s.at, f.endsLine = position{s.at.line + 1, 1}, true
			fallthrough
		case separates(r):
			f.text, f.tooLong = limit.Shorten(text.String()), text.Len() > limit.TokenSize
			return f, nil
		case text.Len() <= limit.TokenSize:
			text.WriteRune(r)
		}
	}
}

// line passes the fields of the next line to take, or returns io.EOF after the last.
func (s *scanner) line(separates func(rune) bool, take func(field)) error {
	for {
		f, err := s.next(separates)
		if err != nil {
			return err
		}
		if take(f); f.endsLine {
			return nil
		}
	}
}

// isSpace leaves out the no-break spaces, which join the parts of "7 3/8".
func isSpace(r rune) bool {
	return unicode.IsSpace(r) && r != '\u00a0' && r != '\u2007' && r != '\u202f'
}

// trim removes what cannot be seen from the ends of a word.
func trim(word string) string { return strings.TrimFunc(word, textfile.Invisible) }
