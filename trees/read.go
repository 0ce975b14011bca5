package trees

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/beamscope/beamscope/internal/plumbing/limit"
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
	// Brackets, if not nil, is told where each node of a tree in brackets opens and closes, children first.
	// The node is not yet cleaned, and may be dropped.
	Brackets func(node *Tree, at Extent)
	// Content, if not nil, gives the bytes of the file at the path, which a caller has opened or read already.
	Content io.Reader

	exact bool // a tree under TOP is one that was cleaned and written
}

// An Extent is where a bracket opens and closes. Lines and columns count from 1, and columns count characters.
type Extent struct{ Line, Column, EndLine, EndColumn int }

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

// Read is Stream for UTF-8 text, which may be in any format but TIGER-XML. Errors call the text name.
func Read(text io.Reader, name string, o ReadOptions, note func(string)) iter.Seq2[*Tree, error] {
	return traverse(o, note, func(t *traversal) error { return t.readText(text, name) })
}

func (t *traversal) readText(text io.Reader, name string) error {
	source, err := t.chooseSource(&lineReader{text: bufio.NewReader(text), name: name})
	for err == nil {
		var e entry
		if e, err = source.next(); errors.Is(err, io.EOF) {
			return nil
		} else if err == nil {
			err = t.admit(e, name)
		}
	}
	return err
}

// chooseSource goes by the first line that shows a format. It reads no further,
// since a pipe may have no more yet.
func (t *traversal) chooseSource(lines *lineReader) (source, error) {
	const mostTitles, longestSign = 1000, 1000
	var seen []textLine
	defer func() { lines.unread(seen...) }()
	for len(seen) < mostTitles {
		line, err := lines.next()
		if err != nil {
			break // it comes again after these lines
		}
		seen = append(seen, line)
		start := line.trimmed()
		start = start[:min(len(start), longestSign)]
		if err := treeformat.Refusal(start); err != nil {
			return nil, notATreebank{fmt.Errorf("%s:%d:1: %w", lines.name, line.number, err)}
		}
		switch {
		case treeformat.IsExport(start):
			return &exportSource{lines, t.counts}, nil
		case treeformat.IsCoNLLU(start):
			return &conlluSource{lines: lines}, nil
		case treeformat.IsColumns(start):
			return &columnSource{lines: lines, counts: t.counts}, nil
		case strings.HasPrefix(start, "(") && !scanLine(start, 0).isText() || treeformat.Is(start) || line.cut:
			return newBracketSource(lines, t.options, t.counts), nil
		}
	}
	return newBracketSource(lines, t.options, t.counts), nil
}

// admit yields an entry's tree, unless that is skipped.
func (t *traversal) admit(e entry, name string) error {
	tree, err := t.options.treeOf(e, name, t.counts)
	if tree == nil {
		return err
	}
	if e.line == 0 {
		e.line = e.problem.line
	}
	if t.options.Locate != nil {
		t.options.Locate(name, e.line)
	}
	if t.found = true; !t.yield(tree, nil) {
		return errStopped
	}
	return nil
}

// treeOf cleans a tree as read, or deals with the fault that stands in its
// place. It returns neither tree nor error for one that is skipped.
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
		if _, err := CheckArcs(tree.Arcs(), func(word int) string { return QuoteWord(tree.Tokens(), word) }); err != nil {
			return o.treeOf(entry{problem: position{e.line, 1}.faultf("%v", err)}, name, counts)
		}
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
	var only *Tree
	for tree, err := range Read(decoded, "tree", ReadOptions{exact: true}, nil) {
		if err != nil {
			return nil, err
		} else if only != nil {
			return nil, errors.New("more than one tree; put a bracket around them, or give just one")
		}
		only = tree
	}
	if only == nil {
		return nil, errors.New("no tree with words; write one such as (S (NP (NNS Owls)) (VP (VBP hoot)))")
	}
	return only, nil
}

// A position is a place in a file. Both numbers count from 1, and columns count characters.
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

// checkLimits returns the fault of a tree that is past a limit, or else nil.
func checkLimits(tree []symbol) *fault {
	depth, words := 0, 0
	for i, s := range tree {
		if i > 0 && !s.isBracket() && tree[i-1].text != "(" {
			words++
		}
		switch depth += s.nesting(); {
		case depth > limit.Nesting:
			return &fault{tree[0].position, limit.TooDeep, leavesOf(tree)}
		case words > limit.Words || i >= limit.Symbols:
			return &fault{tree[0].position, limit.TooMany, leavesOf(tree)}
		case len(s.text) > limit.TokenSize:
			return &fault{s.position, limit.TooLong, leavesOf(tree)}
		}
	}
	return nil
}

// leavesOf finds the tagged words in symbols, with no recursion.
func leavesOf(symbols []symbol) []*Tree {
	var leaves []*Tree
	first := 0 // after the last bracket
	for i, s := range symbols {
		if s.nesting() == 0 {
			continue
		}
		if s.text == ")" && i-first >= 2 && len(leaves) < limit.Words {
			leaves = append(leaves, shortLeaf(symbols[first].text, joinWords(symbols[first+1:i])))
		}
		first = i + 1
	}
	return leaves
}

func shortLeaf(tag, word string) *Tree {
	return &Tree{Label: limit.Shorten(tag), Word: limit.Shorten(word)}
}
