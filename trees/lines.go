package trees

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/beamscope/beamscope/internal/plumbing/limit"
	"github.com/beamscope/beamscope/internal/plumbing/textfile"
)

// A position is a place in a file. Both numbers count from 1, and columns
// count characters.
type position struct{ line, column int }

// A fault is a mistake in one tree, after which reading can go on.
type fault struct {
	position
	cause  string
	leaves []*Tree // of a tree whose fault is its size
}

func (p position) faultf(format string, args ...any) *fault {
	return &fault{position: p, cause: fmt.Sprintf(format, args...)}
}

func (f *fault) in(name string) error {
	return fmt.Errorf("%s:%d:%d: %s", name, f.line, f.column, f.cause)
}

// A textLine is a line as the file has it.
type textLine struct {
	text   string
	number int
	cut    bool // it is past the limit, so text is only its start
}

func (l textLine) start() position { return position{l.number, 1} }

func (l textLine) trimmed() string { return strings.TrimFunc(l.text, textfile.Invisible) }

// A lineReader delivers the lines of a file, and can take some back.
type lineReader struct {
	text   *bufio.Reader
	name   string
	number int        // of the last line read
	held   []textLine // to deliver first, from the last
	inLine bool       // the last line read was cut, and its rest is still to come
	err    error      // to deliver after those
}

// next returns the next line, or io.EOF after the last.
func (r *lineReader) next() (textLine, error) {
	if last := len(r.held) - 1; last >= 0 {
		line := r.held[last]
		r.held = r.held[:last]
		return line, nil
	}
	if r.err != nil {
		return textLine{}, r.err
	}
	for r.inLine {
		_, err := r.text.ReadSlice('\n') // an error comes again with the next read
		r.inLine = errors.Is(err, bufio.ErrBufferFull)
	}
	text, err := textfile.ReadLine(r.text)
	r.number++
	if r.inLine = errors.Is(err, textfile.ErrTooWide); r.inLine {
		// A bracket ends its last word, which may be the one at fault.
		return textLine{strings.ToValidUTF8(text[:limit.LineSize/8], "") + ")", r.number, true}, nil
	}
	if r.err = err; err != nil && !errors.Is(err, io.EOF) {
		r.err = fmt.Errorf("%s:%d:%d: %w", r.name, r.number, utf8.RuneCountInString(text)+1, err)
		return textLine{}, r.err
	}
	return textLine{text, r.number, false}, nil
}

// unread puts lines back, to be delivered next.
func (r *lineReader) unread(lines ...textLine) {
	for _, line := range slices.Backward(lines) {
		r.held = append(r.held, line)
	}
}
