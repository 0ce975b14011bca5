package trees

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/trees/treeformat"
)

// ReadOptions says how to read a treebank. The zero value reads UTF-8, stops
// at a malformed tree, and skips and counts trees with no words.
type ReadOptions struct {
	Encoding string // of files with no byte order mark, such as "latin1"
	SkipBad  bool   // skip and count malformed trees
	// KeepEmpty returns a TOP with no children for each tree that would be
	// skipped, such as the failed parse "(())", so that two files stay aligned.
	KeepEmpty bool
	// Flatten, if not nil, is told of each tree that is past a limit, which then
	// comes as its words under TOP. Otherwise such a tree is a malformed one.
	Flatten func(cause error)
	// Locate, if not nil, is told where each tree starts, just before the tree is delivered.
	Locate func(file string, line int)
	// Content, if not nil, gives the bytes of the file at the path, which a caller has opened or read already.
	Content io.Reader
}

// A Reader reads cleaned trees from text, one at a time. The text may be in any
// format but TIGER-XML, which Stream reads.
type Reader struct {
	lines   lineReader
	options ReadOptions
	exact   bool // see bracketSource
	counts  *tally
	source  source // nil until the format is known
}

// An entry is a tree as its file has it, or the fault that stands in its place.
type entry struct {
	tree     *Tree
	problem  *fault
	line     int  // on which the tree starts
	unparsed bool // the file says that the sentence has no parse
	edges    bool // the format gives functions to edges, so that a label needs no cutting
}

// A source delivers the entries of a file in one format, and then io.EOF.
type source interface{ next() (entry, error) }

// NewReader returns a Reader of UTF-8 text. Errors call the text name.
func NewReader(r io.Reader, name string, o ReadOptions) *Reader {
	return newReader(r, name, o, &tally{})
}

func newReader(r io.Reader, name string, o ReadOptions, counts *tally) *Reader {
	return &Reader{lines: lineReader{text: bufio.NewReader(r), name: name}, options: o, counts: counts}
}

// Next returns the next tree, or io.EOF after the last.
func (r *Reader) Next() (tree *Tree, err error) {
	if r.source == nil {
		if r.source, err = r.chooseSource(); err != nil {
			return nil, err
		}
	}
	for tree == nil && err == nil {
		var e entry
		if e, err = r.source.next(); err == nil {
			tree, err = r.options.admit(e, r.lines.name, r.counts)
		}
	}
	return tree, err
}

// chooseSource goes by the first line that shows a format. It reads no further,
// since a pipe may have no more yet.
func (r *Reader) chooseSource() (source, error) {
	const mostTitles, longestSign = 1000, 1000
	var seen []textLine
	defer func() { r.lines.unread(seen...) }()
	for len(seen) < mostTitles {
		line, err := r.lines.next()
		if err != nil {
			break // it comes again after these lines
		}
		seen = append(seen, line)
		start := line.trimmed()
		start = start[:min(len(start), longestSign)]
		if err := treeformat.Refusal(start); err != nil {
			return nil, notATreebank{fmt.Errorf("%s:%d:1: %w", r.lines.name, line.number, err)}
		}
		switch {
		case treeformat.IsExport(start):
			return &exportSource{&r.lines, r.counts}, nil
		case treeformat.IsColumns(start):
			return &columnSource{lines: &r.lines, counts: r.counts}, nil
		case strings.HasPrefix(start, "(") && !scanLine(start, 0).isText() || treeformat.Is(start) || line.cut:
			return newBracketSource(&r.lines, r.exact, r.counts), nil
		}
	}
	return newBracketSource(&r.lines, r.exact, r.counts), nil
}

// Notes returns a line for each kind of thing skipped or changed so far.
func (r *Reader) Notes() []string { return r.counts.notes() }

// admit cleans a tree as read, or deals with the fault that stands in its
// place. It returns neither tree nor error for one that is skipped.
func (o ReadOptions) admit(e entry, name string, counts *tally) (*Tree, error) {
	tree, err := o.treeOf(e, name, counts)
	if tree != nil && o.Locate != nil {
		if e.line == 0 {
			e.line = e.problem.line
		}
		o.Locate(name, e.line)
	}
	return tree, err
}

func (o ReadOptions) treeOf(e entry, name string, counts *tally) (*Tree, error) {
	problem := e.problem
	if problem != nil && len(problem.leaves) > 0 && o.Flatten != nil {
		if flat := clean(entry{tree: &Tree{Children: problem.leaves}}, counts); flat.Len() > 0 {
			o.Flatten(fmt.Errorf("%s (line %d, column %d)", problem.cause, problem.line, problem.column))
			return flat, nil
		}
	}
	if problem != nil {
		if !o.SkipBad {
			return nil, problem.in(name)
		}
		counts.addNamed(badTrees, problem.in(name).Error())
	} else if e.unparsed {
		counts.addNamed(unparsedSentences, fmt.Sprint("line ", e.line))
	} else if tree := clean(e, counts); tree.Len() > 0 {
		return tree, nil
	} else if !o.KeepEmpty {
		counts.add(wordlessTrees, 1)
	}
	if o.KeepEmpty {
		return &Tree{Label: Top}, nil
	}
	return nil, nil
}

// Parse returns the one tree in text, cleaned. What Tree.String wrote comes back as it was.
func Parse(text string) (*Tree, error) {
	decoded, err := textfile.Decode(strings.NewReader(text), "")
	if err != nil {
		return nil, err
	}
	reader := NewReader(decoded, "tree", ReadOptions{})
	reader.exact = true
	tree, err := reader.Next()
	if errors.Is(err, io.EOF) {
		return nil, errors.New("no tree with words; write one such as (S (NP (NNS Owls)) (VP (VBP hoot)))")
	} else if err != nil {
		return nil, err
	}
	if _, err := reader.Next(); err == nil {
		return nil, errors.New("more than one tree; put a bracket around them, or give just one")
	} else if !errors.Is(err, io.EOF) {
		return nil, err
	}
	return tree, nil
}
