package input

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
)

const maxTokenSize = 64 << 10

type position struct{ line, column int }

func (p position) errorf(format string, args ...any) error {
	return fmt.Errorf("%d:%d: %w", p.line, p.column, fmt.Errorf(format, args...))
}

// A field is the text between two separators.
type field struct {
	text string
	position
	endsLine bool
	fault    error // if it is too long, and so is cut short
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
		case r == 0:
			return field{}, s.at.errorf("a zero byte, so this is not text, or is UTF-16 with no byte order mark; for that, add --encoding utf-16le or utf-16be")
		}
		s.at.column++
		switch {
		case r == '\n':
			s.at, f.endsLine = position{s.at.line + 1, 1}, true
			fallthrough
		case separates(r):
			f.text = text.String()
			return f, nil
		case f.fault == nil:
			if text.WriteRune(r); text.Len() > maxTokenSize {
				f.fault = f.errorf("this token is longer than the limit of 64 KB")
			}
		}
	}
}

// line returns the fields of the next line, or io.EOF after the last.
func (s *scanner) line(separates func(rune) bool) ([]field, error) {
	var fields []field
	for {
		f, err := s.next(separates)
		if err != nil {
			return nil, err
		}
		if fields = append(fields, f); f.endsLine {
			return fields, nil
		}
	}
}

// isSpace leaves out the no-break spaces, which join the parts of "7 3/8".
func isSpace(r rune) bool {
	return unicode.IsSpace(r) && r != '\u00a0' && r != '\u2007' && r != '\u202f'
}

// trim removes what cannot be seen from the ends of a word. That includes the
// byte order mark where files were joined, and the end-of-file mark of DOS.
func trim(word string) string {
	return strings.TrimFunc(word, func(r rune) bool {
		return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' || r == '\x1a'
	})
}
