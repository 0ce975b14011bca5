// Package textfile turns the files that users bring into clean text: UTF-8 in
// normal form C, with no byte order mark, and LF at the end of a line.
package textfile

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/beamscope/beamscope/internal/plumbing/limit"
)

// ErrNotUTF8 is what Read returns once it has delivered all the text before a
// byte that is not UTF-8. The caller knows the file and the line, and adds them.
var ErrNotUTF8 = errors.New("the text is not UTF-8; name its encoding with --encoding, such as --encoding latin1")

var errZeroByte = errors.New("a zero byte, so this is not text, or is UTF-16 with no byte order mark; for that, add --encoding utf-16le or utf-16be")

// Name returns what messages call the file at path.
func Name(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

// Open returns the text of the file at path, as OpenBytes and Decode give it.
func Open(path, encoding string) (io.ReadCloser, error) {
	file, err := OpenBytes(path)
	if err != nil {
		return nil, err
	}
	text, err := Decode(file, encoding)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return readCloser{text, file}, nil
}

// OpenBytes opens a file without decoding it. The path "-" is standard input,
// and a name that ends in .gz is gzipped.
func OpenBytes(path string) (io.ReadCloser, error) {
	if path == "-" {
		return io.NopCloser(os.Stdin), nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	if !strings.HasSuffix(strings.ToLower(path), ".gz") {
		return file, nil
	}
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: the name ends in .gz, but the file is not gzipped: %w", path, err), file.Close())
	}
	return readCloser{unzipped, file}, nil
}

// Encoding returns the encoding with a name. For UTF-8, or no name, that leaves
// bytes as they are, since UTF-8's own decoder would replace bad ones in silence.
func Encoding(name string) (encoding.Encoding, error) {
	named, err := htmlindex.Get(strings.Replace(strings.ToLower(cmp.Or(name, "utf-8")), "latin-", "latin", 1)) // as Python spells it
	if err != nil {
		return nil, fmt.Errorf("unknown --encoding %q; use a name such as utf-8, latin1, windows-1252 or utf-16le", name)
	} else if named == unicode.UTF8 {
		return encoding.Nop, nil
	}
	return named, nil
}

// Decode returns r as clean text. A byte order mark decides the encoding; with
// none, it is the named one, and UTF-8 if the name is empty.
func Decode(r io.Reader, name string) (io.Reader, error) {
	named, err := Encoding(name)
	if err != nil {
		return nil, err
	}
	// The validator comes last so that the text stops exactly at a bad byte.
	chain := transform.Chain(unicode.BOMOverride(named.NewDecoder()), &lineEnds{}, composer{}, encoding.UTF8Validator)
	return &explainer{Reader: transform.NewReader(r, chain)}, nil
}

type readCloser struct {
	io.Reader
	io.Closer
}

// An explainer ends the text at a zero byte, and gives each error its cause or the way out.
type explainer struct {
	io.Reader
	err error
}

func (e *explainer) Read(p []byte) (n int, _ error) {
	if e.err != nil {
		return 0, e.err
	}
	n, e.err = e.Reader.Read(p)
	switch zero := bytes.IndexByte(p[:n], 0); {
	case zero >= 0:
		n, e.err = zero, errZeroByte
	case errors.Is(e.err, encoding.ErrInvalidUTF8):
		e.err = ErrNotUTF8
	case errors.Is(e.err, io.ErrUnexpectedEOF):
		e.err = errors.New("the gzipped file is cut off; copy or download it again")
	}
	return n, e.err
}

// lineEnds rewrites CRLF and CR as LF.
type lineEnds struct{ afterCR bool }

func (l *lineEnds) Reset() { l.afterCR = false }

func (l *lineEnds) Transform(dst, src []byte, _ bool) (written, read int, err error) {
	for i, b := range src {
		if written == len(dst) {
			return written, i, transform.ErrShortDst
		}
		switch {
		case b == '\r':
			dst[written] = '\n'
			written++
		case b != '\n' || !l.afterCR:
			dst[written] = b
			written++
		}
		l.afterCR = b == '\r'
	}
	return written, len(src), nil
}

// A composer is norm.NFC, except that it does not hold a line's LF back to see
// whether an accent follows, so a line typed into a pipe is answered at once.
type composer struct{ transform.NopResetter }

func (composer) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	return norm.NFC.Transform(dst, src, atEOF || len(src) > 0 && src[len(src)-1] == '\n')
}

// Lines returns the lines of decoded text. With an error, it returns the whole lines before it.
func Lines(text io.Reader) (lines []string, _ error) {
	reader := bufio.NewReader(text)
	for {
		line, err := ReadLine(reader)
		if line != "" && (err == nil || errors.Is(err, io.EOF)) {
			lines = append(lines, strings.TrimSuffix(line, "\n"))
		}
		if errors.Is(err, io.EOF) {
			return lines, nil
		} else if err != nil {
			return lines, err
		}
	}
}

// ErrTooWide is the error of a line that is past the limit.
var ErrTooWide = errors.New(limit.TooWide)

// ReadLine is ReadString for a line, except that it stops in the middle of one that is past the limit.
func ReadLine(text *bufio.Reader) (string, error) {
	var line strings.Builder
	for line.Len() <= limit.LineSize {
		piece, err := text.ReadSlice('\n')
		if line.Write(piece); !errors.Is(err, bufio.ErrBufferFull) {
			return line.String(), err
		}
	}
	return line.String(), ErrTooWide
}

// ReadSettings returns the whole of a file of rules, parameters or commands. Such
// a file is Unicode: the encoding that a user names is that of their data.
func ReadSettings(path string) (string, error) {
	const largest = 64 << 20
	file, err := OpenBytes(path)
	if err != nil {
		return "", err
	}
	data, err := io.ReadAll(io.LimitReader(file, largest+1))
	if err = errors.Join(err, file.Close()); err != nil {
		return "", fmt.Errorf("%s: %w", Name(path), err)
	} else if len(data) > largest {
		return "", fmt.Errorf("%s: the file is over the limit of 64 MB", Name(path))
	}
	text, err := DecodeAll(data, "")
	if errors.Is(err, ErrNotUTF8) || errors.Is(err, errZeroByte) {
		err = errors.New("the text is not UTF-8; save the file as UTF-8")
	}
	if err != nil {
		return "", fmt.Errorf("%s:%d: %w", Name(path), 1+strings.Count(text, "\n"), err)
	}
	return leftovers.Replace(text), nil
}

var leftovers = strings.NewReplacer(string(zeroWidthSpace), "", string(byteOrderMark), "", string(endOfDOSFile), "")

// DecodeAll is Decode for a whole file. With an error, it returns the text before it.
func DecodeAll(data []byte, encoding string) (string, error) {
	decoded, err := Decode(bytes.NewReader(data), encoding)
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(decoded)
	return string(text), err
}
