package trees

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/beamscope/beamscope/internal/textfile"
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

func (f *fault) in(name string) error {
	return fmt.Errorf("%s:%d:%d: %s", name, f.line, f.column, f.cause)
}

// A symbol is a bracket, a label or a word.
type symbol struct {
	text string
	position
}

// A line holds the symbols of a line that is not blank.
type line []symbol

func (l line) balance() int {
	depth := 0
	for _, s := range l {
		depth += s.nesting()
	}
	return depth
}

// nesting returns the change that s makes to the number of open brackets.
func (s symbol) nesting() int {
	switch s.text {
	case "(":
		return 1
	case ")":
		return -1
	}
	return 0
}

// opensWrapper reports whether l begins with a bracket such as "(TOP" or "( (".
func (l line) opensWrapper() bool {
	return l[0].text == "(" && (len(l) == 1 || l[1].text == "(" || isWrapper(l[1].text))
}

// isComment reports whether l begins as the comments of known treebanks do.
func (l line) isComment() bool {
	return strings.ContainsAny(l[0].text[:1], "#%;*/<")
}

// isProse reports whether l could be a title, and not a tree that has lost its
// first bracket.
func (l line) isProse() bool {
	if l[0].text == "(" { // as in "(c) 2019 The makers"
		closed := slices.IndexFunc(l[1:], symbol.isBracket) + 1
		return l[closed].text == ")" && closed+1 < len(l) && !slices.ContainsFunc(l[closed+1:], symbol.isBracket)
	}
	return l[0].nesting() == 0 && (l.balance() >= 0 || !slices.ContainsFunc(l, func(s symbol) bool { return s.text == "(" }))
}

func (s symbol) isBracket() bool { return s.nesting() != 0 }

// scanLine cuts text into symbols. Only ASCII spaces end a word, since a
// no-break space may join its parts; any space may stand between symbols.
func scanLine(text string, number int) line {
	symbols := make(line, 0, 4*strings.Count(text, "(")) // a leaf has four
	for column := 1; ; {
		between := unicode.IsSpace
		if len(symbols) == 0 || symbols[len(symbols)-1].text == ")" {
			between = textfile.Invisible // elsewhere, one could be a word
		}
		rest := strings.TrimLeftFunc(text, between)
		if rest == "" {
			return symbols
		}
		column += utf8.RuneCountInString(text[:len(text)-len(rest)])
		size := 1
		if rest[0] != '(' && rest[0] != ')' {
			isLabel := len(symbols) > 0 && symbols[len(symbols)-1].text == "("
			size = atomSize(rest, isLabel)
		}
		symbols = append(symbols, symbol{rest[:size], position{number, column}})
		column += utf8.RuneCountInString(rest[:size])
		text = rest[size:]
	}
}

// atomSize returns the length in bytes of the label or word that begins text.
func atomSize(text string, isLabel bool) int {
	start := 0
	if isLabel && len(text) > 2 && text[:2] == "$(" && strings.IndexAny(text[2:min(4, len(text))], " \t#-"+noBreakSpace) == 0 {
		start = 2 // the German tag $(
	}
	for i, r := range text[start:] {
		if r == '(' || r == ')' || (isLabel || r < utf8.RuneSelf) && unicode.IsSpace(r) {
			text = text[:start+i]
			break
		}
	}
	return len(strings.TrimRightFunc(text, unicode.IsSpace))
}

// A scanner cuts a bracket file into passages: runs of lines that hold one
// tree, or several that share a line. It goes by layout as well as by
// brackets, so that a bracket too few or too many spoils only its own tree.
type scanner struct {
	text     *bufio.Reader
	name     string
	number   int    // of the last line read
	unread   []line // lines to deliver again, the next one last
	started  bool   // a passage has been delivered
	indented bool   // a line in the margin has always begun a tree
	counts   *tally
}

// line returns the next line that is not blank.
func (s *scanner) line() (line, error) {
	if last := len(s.unread) - 1; last >= 0 {
		next := s.unread[last]
		s.unread = s.unread[:last]
		return next, nil
	}
	for {
		text, err := s.text.ReadString('\n')
		s.number++
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, fmt.Errorf("%s:%d:%d: %w", s.name, s.number, utf8.RuneCountInString(text)+1, err)
		}
		if symbols := scanLine(text, s.number); len(symbols) > 0 {
			return symbols, nil
		}
		if err != nil {
			return nil, io.EOF
		}
	}
}

// firstLine returns the line on which the next passage begins.
func (s *scanner) firstLine() (line, error) {
	for {
		next, err := s.line()
		if err != nil || !next.isComment() && (s.started || !next.isProse()) {
			return next, err
		}
		s.counts.add(commentLines, 1)
	}
}

// passage returns the symbols of the next passage, balanced or not.
func (s *scanner) passage() ([]symbol, error) {
	first, err := s.firstLine()
	if err != nil {
		return nil, err
	}
	lines, depth := []line{first}, first.balance()
	doubtful := 0 // the first line that is in the margin, yet taken as part of this tree
	// One balanced line needs no look at the next, which a pipe may not have yet.
	for len(lines) > 1 || depth != 0 {
		next, err := s.line()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		inMargin := next[0].column <= first[0].column && next[0].text == "("
		if depth <= 0 && (inMargin || next.opensWrapper() || next[0].nesting() == 0) ||
			inMargin && s.interrupts(next, lines) {
			s.unread = append(s.unread, next)
			break
		}
		if inMargin && doubtful == 0 {
			doubtful = len(lines)
		}
		lines, depth = append(lines, next), depth+next.balance()
	}
	if depth > 0 && doubtful > 0 && !first.opensWrapper() {
		// The tree never closed, so that line began another after all.
		for _, later := range slices.Backward(lines[doubtful:]) {
			s.unread = append(s.unread, later)
		}
		lines, doubtful = lines[:doubtful], 0
	}
	s.indented = doubtful == 0 && (s.indented || !s.started)
	s.started = true
	if len(lines) == 1 {
		return first, nil
	}
	return slices.Concat(lines...), nil
}

// interrupts reports whether a line in the margin begins a new tree, though
// the tree on the lines before it is still open.
func (s *scanner) interrupts(next line, open []line) bool {
	if len(open) == 1 && len(open[0]) <= 2 {
		return false // all that is open is "(" or "(ROOT"
	}
	if open[0].opensWrapper() {
		return next.opensWrapper()
	}
	return s.indented
}
