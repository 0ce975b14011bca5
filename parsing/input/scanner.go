package input

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/beamscope/beamscope/internal/plumbing/limit"
	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/trees"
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
	marked   bool // a sentence mark, such as </s>, follows
	tooLong  bool // so that text is only its start
}

// A scanner reads text a field at a time, so no line is too long for it.
type scanner struct {
	text *bufio.Reader
	at   position
	done bool
	copy *strings.Builder // if not nil, it gets all that is read, up to the limit of a line

	seeksMarks bool // and takes them for separators
	marks      int  // passed over
	spokenOf   bool // a mark was taken for text
	amidLine   bool // a field of this line has had text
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
		if width := s.skipMark(text.String()); width > 0 {
			s.at.column += width
			f.text, f.tooLong, f.marked = limit.Shorten(text.String()), text.Len() > limit.TokenSize, true
			return f, nil
		}
		if run := s.plainRun(separates); text.Len() <= limit.TokenSize {
			text.Write(run)
		}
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
		if s.at.column++; s.copy != nil && s.copy.Len() < limit.LineSize {
			s.copy.WriteRune(r)
		}
		switch {
		case r == '\n':
			s.at, f.endsLine = position{s.at.line + 1, 1}, true
			fallthrough
		case separates(r):
			s.amidLine = !f.endsLine && (s.amidLine || s.seeksMarks && shows(text.String()))
			f.text, f.tooLong = limit.Shorten(text.String()), text.Len() > limit.TokenSize
			return f, nil
		case text.Len() <= limit.TokenSize:
			text.WriteRune(r)
		}
	}
}

// plainRun takes the waiting ASCII up to the next separator, far faster than rune by rune. A mark may start anywhere, so none is sought then.
func (s *scanner) plainRun(separates func(rune) bool) []byte {
	if s.seeksMarks {
		return nil
	}
	run, _ := s.text.Peek(s.text.Buffered())
	if end := slices.IndexFunc(run, func(b byte) bool { return b >= utf8.RuneSelf || b == '\n' || separates(rune(b)) }); end >= 0 {
		run = run[:end]
	}
	if s.at.column += len(run); s.copy != nil && s.copy.Len() < limit.LineSize {
		s.copy.Write(run)
	}
	_, _ = s.text.Discard(len(run)) // it cannot fail within the buffer
	return run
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

func (s *scanner) digitFollows() bool {
	next, err := s.text.Peek(1)
	return err == nil && '0' <= next[0] && next[0] <= '9'
}

// isSpace leaves out the no-break spaces, which join the parts of "7 3/8".
func isSpace(r rune) bool {
	return unicode.IsSpace(r) && r != '\u00a0' && r != '\u2007' && r != '\u202f'
}

// trim removes what cannot be seen from the ends of a word.
func trim(word string) string { return strings.TrimFunc(word, textfile.Invisible) }

// A draft is a sentence's text between spaces, before it becomes tokens.
type draft struct {
	chunks []string
	places []position
	excess excess
}

// An excess is the first thing that put a sentence past a limit.
type excess struct {
	position
	cause   string // empty if there is none
	dropped int    // chunks
}

func (e *excess) check(f field) {
	if f.tooLong && e.cause == "" {
		e.position, e.cause = f.position, limit.TooLong
	}
}

// add appends a field, unless it is blank. A full draft gives up its last
// chunk, since the sentence's end is found by the newest.
func (d *draft) add(f field) {
	if f.text = trim(f.text); f.text == "" {
		return
	}
	d.excess.check(f)
	if last := len(d.chunks) - 1; last == limit.Words-1 {
		d.chunks[last], d.excess = f.text, excess{d.places[0], limit.TooMany, d.excess.dropped + 1}
		return
	}
	d.chunks, d.places = append(d.chunks, f.text), append(d.places, f.position)
}

// tokens returns each chunk as a word.
func (d *draft) tokens() []trees.Token {
	var tokens []trees.Token
	for _, chunk := range d.chunks {
		tokens = append(tokens, trees.Token{Word: trees.Unescape(chunk)})
	}
	return tokens
}

// admit marks a sentence that is past a limit as cut, or returns its fault if none may be.
func (r *reader) admit(s *Sentence, e excess) error {
	switch {
	case e.cause == "":
	case !r.CutLarge:
		return e.errorf("%s", e.cause)
	case e.dropped > 0:
		s.Cut = fmt.Errorf("%s, and has lost %s more", e.cause, prose.Number(e.dropped))
	default:
		s.Cut = fmt.Errorf("%s (line %d, column %d)", e.cause, e.line, e.column)
	}
	return nil
}
