package trees

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/beamscope/beamscope/internal/textfile"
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
}

// A Reader reads cleaned trees from bracketed text, one at a time.
type Reader struct {
	scanner scanner
	options ReadOptions
	pending []symbol // balanced trees that are not yet delivered
}

// NewReader returns a Reader of UTF-8 text. Errors call the text name.
func NewReader(r io.Reader, name string, o ReadOptions) *Reader {
	return newReader(r, name, o, &tally{})
}

func newReader(r io.Reader, name string, o ReadOptions, counts *tally) *Reader {
	return &Reader{scanner: scanner{text: bufio.NewReader(r), name: name, counts: counts}, options: o}
}

// Next returns the next tree, or io.EOF after the last.
func (r *Reader) Next() (*Tree, error) {
	for {
		var problem *fault
		if len(r.pending) == 0 {
			passage, err := r.scanner.passage()
			if err != nil {
				return nil, err
			}
			if problem = checkPassage(passage); problem == nil {
				r.pending = passage
			} else {
				problem = cmp.Or(checkLimits(passage), problem)
			}
		}
		var raw *Tree
		if problem == nil {
			size := treeSize(r.pending)
			if problem = checkLimits(r.pending[:size]); problem == nil {
				b := builder{symbols: r.pending[:size]}
				raw, problem = b.node(), b.problem
			}
			r.pending = r.pending[size:]
		}
		if tree, err := r.options.admit(raw, problem, r.scanner.name, r.scanner.counts); tree != nil || err != nil {
			return tree, err
		}
	}
}

// Notes returns a line for each kind of thing skipped or changed so far.
func (r *Reader) Notes() []string { return r.scanner.counts.notes() }

// admit cleans a tree as read, or deals with the fault that stands in its
// place. It returns neither tree nor error for one that is skipped.
func (o ReadOptions) admit(raw *Tree, problem *fault, name string, counts *tally) (*Tree, error) {
	if problem != nil && len(problem.leaves) > 0 && o.Flatten != nil {
		if flat := clean(&Tree{Children: problem.leaves}, counts); flat.Len() > 0 {
			o.Flatten(fmt.Errorf("%s (line %d, column %d)", problem.cause, problem.line, problem.column))
			return flat, nil
		}
	}
	if problem != nil {
		if !o.SkipBad {
			return nil, problem.in(name)
		}
		counts.addBad(problem.in(name))
	} else if tree := clean(raw, counts); tree.Len() > 0 {
		return tree, nil
	} else if !o.KeepEmpty {
		counts.add(wordlessTrees, 1)
	}
	if o.KeepEmpty {
		return &Tree{Label: Top}, nil
	}
	return nil, nil
}

// Parse returns the one tree in text, cleaned.
func Parse(text string) (*Tree, error) {
	decoded, err := textfile.Decode(strings.NewReader(text), "")
	if err != nil {
		return nil, err
	}
	reader := NewReader(decoded, "tree", ReadOptions{})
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

// checkPassage makes sure that passage is whole trees.
func checkPassage(passage []symbol) *fault {
	start, depth := passage[0].position, 0
	for _, s := range passage {
		depth += s.nesting()
		switch {
		case depth < 0:
			return &fault{position: start, cause: fmt.Sprintf(`this tree has a ")" too many, or a "(" too few: nothing is open at line %d, column %d`, s.line, s.column)}
		case depth == 0 && s.nesting() == 0:
			return &fault{position: s.position, cause: fmt.Sprintf(`%.40q is outside any tree; a tree begins with "(", and a comment with "#"`, s.text)}
		}
	}
	if depth > 0 {
		return &fault{position: start, cause: fmt.Sprintf(`this tree lacks %d ")"; a bracket that is a word is written -LRB- or -RRB-`, depth)}
	}
	return nil
}

// treeSize returns the number of symbols in the first of some balanced trees.
func treeSize(symbols []symbol) int {
	size := 1
	for depth := 1; depth > 0; size++ {
		depth += symbols[size].nesting()
	}
	return size
}

// A builder makes the tree that balanced symbols spell, not yet cleaned.
type builder struct {
	symbols []symbol
	problem *fault // the first one
}

func (b *builder) take() symbol {
	next := b.symbols[0]
	b.symbols = b.symbols[1:]
	return next
}

func (b *builder) fail(at position, cause string) {
	if b.problem == nil {
		b.problem = &fault{position: at, cause: cause}
	}
}

func (b *builder) node() *Tree {
	open, node := b.take(), &Tree{}
	if b.symbols[0].nesting() == 0 {
		node.Label = b.take().text
	}
	words := make([]symbol, 0, 1)
	for b.symbols[0].text != ")" {
		if b.symbols[0].text == "(" {
			node.Children = append(node.Children, b.node())
		} else {
			words = append(words, b.take())
		}
	}
	b.take()
	switch {
	case len(words) > 0 && len(node.Children) > 0:
		b.fail(words[0].position, fmt.Sprintf("the word %.40q has no tag; write it as (TAG word)", words[0].text))
	case len(words) > 0:
		node.Word = joinWords(words)
	case len(node.Children) == 0 && !isWrapper(node.Label):
		b.fail(open.position, fmt.Sprintf("the bracket %.40q holds nothing; a word is written (TAG word)", node.Label))
	}
	return node
}

// joinWords returns the word of a leaf, which may have several parts.
func joinWords(words []symbol) string {
	if len(words) == 1 {
		return Unescape(words[0].text)
	}
	parts := make([]string, len(words))
	for i, word := range words {
		parts[i] = Unescape(word.text)
	}
	return strings.Join(parts, " ")
}
