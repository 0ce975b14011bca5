package trees

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/limit"
)

// A scanner cuts a bracket file into passages: runs of lines that hold one
// tree, or several that share a line. It goes by layout as well as by
// brackets, so that a bracket too few or too many spoils only its own tree.
type scanner struct {
	lines    *lineReader
	started  bool // a passage has been delivered
	indented bool // a line in the margin has always begun a tree
	markdown bool // the text has shown a sign of that
	unclosed int  // brackets of a tree that was past the limit, and whose rest is still to skip
	list     nbestList
	counts   *tally

	behind, ahead []passage // around the one being delivered
	err           error     // that follows those ahead
}

// A passage is the symbols of some trees, balanced or not.
type passage struct {
	symbols line
	setting setting
	square  bool // its own brackets are
	cut     bool // its line is past the limit
}

// line returns the next line that is not blank.
func (s *scanner) line() (line, textLine, error) {
	for {
		text, err := s.lines.next()
		if err != nil {
			return nil, text, err
		}
		symbols := scanLine(text.text, text.number)
		if s.unclosed > 0 && len(symbols) > 0 && !symbols.opensWrapper() {
			s.unclosed += symbols.balance()
		} else if len(symbols) > 0 {
			s.unclosed, text.cut = 0, text.cut || len(symbols) > limit.Symbols
			return symbols, text, nil
		}
	}
}

// passages returns the next passage, or those that one line of text embeds.
// Of a sentence's several parses, it returns only the first.
func (s *scanner) passages() ([]passage, error) {
	for {
		found, err := s.skipText()
		if err != nil || s.list.takes() {
			return found, err
		}
		s.counts.add(alternatives, 1)
	}
}

func (s *scanner) passageFrom(first line, cut bool) (passage, error) {
	margin, prefix := first[0].column, first.prefixSize()
	p := passage{cut: cut}
	if prefix > 0 {
		s.counts.add(remarks, 1)
		if last := first[prefix-1].text; strings.HasSuffix(last, ":") && settingOf(last, "") != alone {
			p.setting = glossed
		}
		first = first[prefix:]
	}
	lines, depth, size := []line{first}, first.balance(), len(first)
	var doubtful []textLine // from the first line that is in the margin, yet taken as part of this tree
	// One balanced line needs no look at the next, which a pipe may not have yet.
	for (len(lines) > 1 || depth != 0) && size <= limit.Symbols && !p.cut {
		next, text, err := s.line()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return p, err
		}
		inMargin := next[0].column <= margin && next[0].text == "("
		if depth <= 0 && (inMargin || next.opensWrapper() || !next[0].isBracket()) || next.isFence() ||
			inMargin && s.interrupts(next, lines) || prefix > 0 && next.prefixSize() > 0 {
			s.lines.unread(text)
			break
		}
		if inMargin || doubtful != nil {
			doubtful = append(doubtful, text)
		}
		lines, depth, size, p.cut = append(lines, next), depth+next.balance(), size+len(next), text.cut
	}
	if kept := len(lines) - len(doubtful); depth > 0 && doubtful != nil && !first.opensWrapper() &&
		(size <= limit.Symbols || lines[kept].isClause()) {
		// The tree never closed, so that line began another after all.
		s.lines.unread(doubtful...)
		lines, doubtful, p.cut = lines[:kept], nil, false
	} else if size > limit.Symbols && !p.cut {
		s.unclosed = depth
	}
	s.indented = doubtful == nil && (s.indented || !s.started)
	s.started = true
	if p.symbols = first; len(lines) > 1 {
		p.symbols = slices.Concat(lines...)
	}
	return p, nil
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
