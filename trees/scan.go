package trees

import (
	"errors"
	"io"
	"slices"
)

// A scanner cuts a bracket file into passages: runs of lines that hold one
// tree, or several that share a line. It goes by layout as well as by
// brackets, so that a bracket too few or too many spoils only its own tree.
type scanner struct {
	lines    *lineReader
	unread   []line // lines to deliver again, the next one last
	started  bool   // a passage has been delivered
	indented bool   // a line in the margin has always begun a tree
	list     nbestList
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
		next, err := s.lines.next()
		if err != nil {
			return nil, err
		}
		if symbols := scanLine(next.text, next.number); len(symbols) > 0 {
			return symbols, nil
		}
	}
}

// passage returns the symbols of the next passage, balanced or not. Of a
// sentence's several parses, it returns only the first.
func (s *scanner) passage() (line, error) {
	for {
		first, err := s.firstLine()
		if err != nil {
			return nil, err
		}
		passage, err := s.passageFrom(first)
		if err != nil || s.list.takes() {
			return passage, err
		}
		s.counts.add(alternatives, 1)
	}
}

func (s *scanner) passageFrom(first line) (line, error) {
	margin, prefix := first[0].column, first.prefixSize()
	if prefix > 0 {
		s.counts.add(remarks, 1)
		first = first[prefix:]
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
		inMargin := next[0].column <= margin && next[0].text == "("
		if depth <= 0 && (inMargin || next.opensWrapper() || !next[0].isBracket()) ||
			inMargin && s.interrupts(next, lines) || prefix > 0 && next.prefixSize() > 0 {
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
