package patch

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/trees"
)

// A Correction is a tree of a file, and what it should be. The two have the same words.
type Correction struct {
	Line     int         // on which the tree starts, as ReadOptions.Locate tells
	Old, New *trees.Tree // cleaned
}

var (
	// ErrFormat is the error for a file, or a tree in one, that cannot be patched.
	ErrFormat = errors.New("only trees in round brackets, with each word under its tag and in a file that is not gzipped, can be corrected in place")
	// ErrChanged is the error for a correction whose old tree is not at its place.
	ErrChanged = errors.New("the file has changed since this tree was read")
)

// Apply returns the bytes of a file with some trees corrected, and nothing else changed. No line is added
// or removed, so every tree keeps its place. It makes sure that the result reads back as the corrected trees.
func Apply(data []byte, name string, o trees.ReadOptions, corrections ...Correction) ([]byte, error) {
	if strings.HasSuffix(strings.ToLower(name), ".gz") || textfile.StartsAsXML(bytes.TrimPrefix(data, []byte("\ufeff"))) {
		return nil, fmt.Errorf("%s: %w", name, ErrFormat)
	}
	f, err := open(data, o.Encoding)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	var want []string
	pending, line := slices.Clone(corrections), 0
	o.Content, o.Brackets, o.Locate = bytes.NewReader(data), f.record, func(_ string, at int) { line = at }
	for tree, err := range trees.Stream(name, o, nil) {
		if err != nil {
			return nil, err
		}
		written := tree.String()
		if at := slices.IndexFunc(pending, func(c Correction) bool { return c.Line == line && c.Old.String() == written }); at >= 0 {
			if err := f.correct(tree, pending[at].New); err != nil {
				return nil, fmt.Errorf("%s:%d: %w", name, line, err)
			}
			written = pending[at].New.String()
			pending = slices.Delete(pending, at, at+1)
		}
		want = append(want, written)
		tree.Walk(func(node *trees.Tree) { delete(f.brackets, node) })
	}
	if len(pending) > 0 {
		return nil, fmt.Errorf("%s:%d: %w", name, pending[0].Line, ErrChanged)
	}
	patched, err := f.encoding.NewEncoder().Bytes(f.spliced())
	if err != nil {
		return nil, fmt.Errorf("%s: a new label cannot be written in the file's encoding", name)
	}
	o.Brackets, o.Content = nil, bytes.NewReader(patched)
	bank, err := trees.ReadTreebank(name, o)
	if err != nil || !slices.Equal(lists.Map(bank.Trees, (*trees.Tree).String), want) {
		return nil, fmt.Errorf("%s: the correction would not read back as it is; %w", name, ErrFormat)
	}
	return patched, nil
}

// A file is a text as it was saved, with its own line ends and accents, and the changes to make in it.
type file struct {
	text     string
	encoding encoding.Encoding
	lines    []int // the offset of each
	brackets map[*trees.Tree]bracket
	splices  []splice
}

// A bracket is where a node opens and closes.
type bracket struct {
	trees.Extent
	inner bool // another bracket is around it
}

// A splice puts text in place of some bytes.
type splice struct {
	start, end int
	text       string
}

var lineEnd = regexp.MustCompile(`^\x{FEFF}|\r\n?|\n`)

func open(data []byte, encodingName string) (*file, error) {
	named, err := textfile.Encoding(encodingName)
	switch {
	case err != nil:
		return nil, err
	case bytes.HasPrefix(data, []byte("\xef\xbb\xbf")):
		named = encoding.Nop
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		named = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		named = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	text, decodeErr := named.NewDecoder().Bytes(data)
	if again, err := named.NewEncoder().Bytes(text); decodeErr != nil || err != nil || !bytes.Equal(again, data) {
		return nil, errors.New("the file has bytes that its encoding would not write back")
	}
	f := &file{text: string(text), encoding: named, brackets: map[*trees.Tree]bracket{}}
	if !strings.HasPrefix(f.text, "\ufeff") { // or else the first line starts after the mark
		f.lines = []int{0}
	}
	for _, end := range lineEnd.FindAllStringIndex(f.text, -1) {
		f.lines = append(f.lines, end[1])
	}
	return f, nil
}

func (f *file) record(node *trees.Tree, at trees.Extent) {
	f.brackets[node] = bracket{Extent: at}
	for _, child := range node.Children {
		if b, ok := f.brackets[child]; ok {
			f.brackets[child] = bracket{b.Extent, true}
		}
	}
}

// offset returns where a round bracket is in the text, or -1 if it is not at its line and column.
// Columns count the characters of the text in normal form C.
func (f *file) offset(line, column int, sign byte) int {
	if line == 0 {
		return -1
	}
	offset := f.lines[line-1]
	for column > 1 && offset < len(f.text) {
		size := norm.NFC.NextBoundaryInString(f.text[offset:], true)
		column -= utf8.RuneCountInString(norm.NFC.String(f.text[offset : offset+size]))
		offset += size
	}
	if offset == len(f.text) || f.text[offset] != sign {
		return -1
	}
	return offset
}

func (f *file) spliced() []byte {
	slices.SortStableFunc(f.splices, func(a, b splice) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var text []byte
	copied := 0
	for _, s := range f.splices {
		text = append(append(text, f.text[copied:max(copied, s.start)]...), s.text...)
		copied = max(copied, s.end)
	}
	return append(text, f.text[copied:]...)
}
