package trees

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/beamscope/beamscope/internal/plumbing/limit"
	"github.com/beamscope/beamscope/trees/treeformat"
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

// The rest of this file tells trees from what stands between and beside them: titles,
// comments, IDs, scores, and whatever else a parser prints.

// skipText returns the passages that begin on the next line that has any.
func (s *scanner) skipText() ([]passage, error) {
	var previous line // that was skipped
	for {
		next, text, err := s.line()
		if err != nil {
			return nil, err
		}
		s.markdown = s.markdown || next.isFence()
		// CoreNLP prints a sentence's text, which may look like anything, under its heading.
		quoted := previous.beginsWith("Sentence") && slices.ContainsFunc(previous, isWordTokens) && !next.opensWrapper()
		if !quoted && !text.cut && next.mayEmbed(text.text) {
			if found, err := s.embedded(text); len(found) > 0 || err != nil {
				return found, err
			}
		}
		switch {
		case !quoted && len(next) <= 3 && failure.MatchString(text.trimmed()) || s.list.isEmptyList(next):
			return []passage{{symbols: line{}.with("(", ")").placed(0, next[0].position)}}, nil
		case !quoted && !next.isText() || text.cut:
			p, err := s.passageFrom(next, text.cut)
			if err != nil {
				return nil, err
			}
			return []passage{p}, nil
		}
		s.counts.add(commentLines, 1)
		s.list.read(previous, next)
		if !quoted {
			if err := s.skipComment(next); err != nil {
				return nil, err
			}
		}
		previous = next
	}
}

// failure matches what parsers print in place of a tree, as a line or as its label.
var failure = regexp.MustCompile(`^\(?(?i:SENTENCE_SKIPPED_OR_UNPARSABLE|null|none|nil|(?:parse[ _-]?)?(?:fail(?:ed|ure)?|error)|no[ _-]?parse|unparsed)\)?$`)

func (l line) isFence() bool {
	return strings.HasPrefix(l[0].text, "```") || strings.HasPrefix(l[0].text, "~~~")
}

func isWordTokens(s symbol) bool { return strings.HasPrefix(s.text, "tokens") }

func (l line) beginsWith(words ...string) bool {
	return len(l) >= len(words) && slices.EqualFunc(l[:len(words)], words, func(s symbol, word string) bool { return s.text == word })
}

// skipComment skips the rest of the comment, if any, that begins on a line.
// CorpusSearch writes them as /* … */ and /~* … *~/, and they may quote trees.
func (s *scanner) skipComment(first line) error {
	if first.isComment() && first.holdsTree() { // it may be no comment, but a column that begins like one
		s.counts.addNamed(commentedTrees, fmt.Sprint("line ", first[0].line))
	}
	if !strings.HasPrefix(first[0].text, "/*") && !strings.HasPrefix(first[0].text, "/~*") {
		return nil
	}
	closes := func(s symbol) bool { return strings.HasSuffix(s.text, "*/") || strings.HasSuffix(s.text, "*~/") }
	for current := first; !slices.ContainsFunc(current, closes); s.counts.add(commentLines, 1) {
		var err error
		if current, _, err = s.line(); errors.Is(err, io.EOF) {
			return first[0].faultf(`this comment never ends; close it with "*/"`).in(s.lines.name)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// isText reports whether l can be skipped between trees. A damaged tree is not text, so that it is reported.
func (l line) isText() bool {
	switch {
	case l.prefixSize() > 0:
		return false
	case l.isComment():
		return true
	case l[0].text == "(":
		return l.isAside() && !l.holdsTree()
	}
	return l[0].text != ")" && !l.holdsTree()
}

// isAside reports whether a line that begins with a bracket is prose, such as
// "(c) 2019 The makers" or "(Mostly at night.)".
func (l line) isAside() bool {
	size := slices.IndexFunc(l[1:], symbol.isBracket) // of what the bracket holds
	switch {
	case l.opensWrapper() || size == 0 || failure.MatchString(l[1].text) && l.balance() == 0 && l[len(l)-1].text == ")" && hasUpperCase(l[1].text) ||
		treeformat.IsPhraseLabel(strings.ToUpper(l[1].text)) && (size != 1 || hasUpperCase(l[1].text)):
		return false
	case size < 0:
		return len(l) > 3 && hasLowerCase(l[1].text)
	case l[size+1].text == "(":
		return false
	case size == 1:
		return true
	}
	after := l[size+2:]
	if len(after) > 0 && !after[0].isBracket() && !after.isRemark() {
		return true
	}
	last := l[size].text
	return hasLowerCase(l[1].text) && (size > 2 || hasLowerCase(last) && strings.ContainsAny(last[len(last)-1:], ".?!"))
}

func hasLowerCase(text string) bool { return strings.ContainsFunc(text, unicode.IsLower) }

// holdsTree reports whether some of l is brackets that prose would not have.
func (l line) holdsTree() bool {
	leaves, nested := 0, false
	for i := 1; i+3 < len(l); i++ {
		if l[i].text != "(" || l[i+1].isBracket() || l[i+2].isBracket() || l[i+3].text != ")" ||
			strings.HasSuffix(l[i+1].text, ",") && len(l[i+1].text) > 2 { // a dependency: nsubj(hoot-2, Owls-1)
			continue
		}
		leaves++
		inPhrase := l[i-1].text == "(" || i > 1 && l[i-2].text == "("
		nested = nested || inPhrase
		if !hasLowerCase(l[i+1].text) && (inPhrase && !hasLowerCase(l[i-1].text) || l.endsOverClosed()) {
			return true
		}
	}
	return nested && leaves > 1
}

// endsOverClosed reports whether l ends like a tree that has lost its first bracket.
func (l line) endsOverClosed() bool {
	return len(l) > 1 && l[len(l)-1].text == ")" && l[len(l)-2].text == ")" && l.balance() < 0
}

// commentLikeID matches IDs that only look like comments: #12, a file's path, and the mark <s>.
var commentLikeID = regexp.MustCompile(`^(?:#\d+[.:]?$|/\w|<[sS]>?$)`)

// isComment reports whether l begins as the comments of known treebanks do.
func (l line) isComment() bool {
	return strings.ContainsAny(l[0].text[:1], "#%;*/<") && !commentLikeID.MatchString(l[0].text)
}

// prefixSize returns how many symbols stand before the tree on l, as its ID, its
// score or its text. It returns 0 unless they are plainly no part of a tree.
func (l line) prefixSize() int {
	if l[0].text == "(" || l.isComment() {
		return 0
	}
	size := slices.IndexFunc(l, func(s symbol) bool { return s.text == "(" && s.afterTab })
	if size < 0 {
		const longestID = 3
		size = slices.IndexFunc(l, symbol.isBracket)
		if size < 0 || size > longestID && l[size-1].text != "|||" || l[size].text != "(" || !slices.ContainsFunc(l[:size], isID) {
			return 0
		}
	}
	tree := l[size:]
	if tree.balance() < 0 || !tree.opensWrapper() && !treeformat.IsPhraseLabel(tree[1].text) && !tree.holdsTree() && !tree.isLeaf() {
		return 0
	}
	return size
}

func isID(s symbol) bool {
	marked := strings.ContainsFunc(s.text, unicode.IsDigit) || strings.HasSuffix(s.text, ":") || strings.EqualFold(s.text, "<s>")
	return marked && !strings.HasSuffix(s.text, `"`)
}

// isLeaf reports whether l is a column that holds one tagged word.
func (l line) isLeaf() bool {
	return len(l) == 4 && l[0].afterTab && l[3].text == ")" && !hasLowerCase(l[1].text)
}

var (
	// remarkStart matches how a score or a comment after a tree begins.
	remarkStart = regexp.MustCompile(`^(?:\[?[-+]?\.?\d|[#%;\x60]|/[/*]|</|\|\|\||(?:p|prob|logprob|score)[=:])`)
	// probability matches what NLTK prints in brackets after a tree.
	probability = regexp.MustCompile(`^(?:p|prob|logprob|score)=`)
)

// isRemark reports whether l, which follows a whole tree on its line, is a score, a comment or another column.
func (l line) isRemark() bool {
	if l[0].text == "(" {
		return len(l) == 3 && probability.MatchString(l[1].text)
	}
	return l[0].text != ")" && (l[0].afterTab || remarkStart.MatchString(l[0].text)) && !l.holdsTree()
}

// cutRemark parts a passage into its trees and the remark, if any, that ends its last line.
func cutRemark(passage line) (trees, remark line) {
	depth := 0
	for i, s := range passage[:len(passage)-1] {
		if depth += s.nesting(); depth != 0 {
			continue
		}
		rest := passage[i+1:]
		if s.text == ")" && s.line == rest[len(rest)-1].line && rest.isRemark() {
			return passage[:i+1], rest
		} else if !rest[0].isBracket() {
			break
		}
	}
	return passage, nil
}

// An nbestList follows the headings under which a parser prints several trees for a sentence.
type nbestList struct {
	found   bool // the file is BLLIP's
	left    int  // trees in the current list
	started bool // its best tree has been taken
}

// read takes in a line of text, and the one before it if that was text too.
func (n *nbestList) read(previous, text line) {
	switch {
	// BLLIP heads a list with its length and an ID, and puts scores above each tree.
	case len(previous) == 2 && len(text) <= 2 && isScore(text[0].text):
		if length, err := strconv.Atoi(previous[0].text); err == nil && length > 0 {
			*n = nbestList{found: true, left: length}
		}
	case text.beginsWith("#", "Parse") && len(text) > 4 && text[2].text != "1" && text[4].text == "score", // Stanford's k best
		text.beginsWith("Binary", "Constituency"), text.beginsWith("Sentiment-annotated"): // CoreNLP's other trees
		n.left, n.started = 1, true
	}
}

func isScore(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil && strings.ContainsAny(text, "-.")
}

// isEmptyList reports whether l heads a list of no trees, which is a failed parse.
func (n *nbestList) isEmptyList(l line) bool {
	return n.found && n.left == 0 && len(l) == 2 && l[0].text == "0"
}

// takes moves past one tree, and reports whether it is its sentence's first.
func (n *nbestList) takes() bool {
	if n.left == 0 {
		return true
	}
	first := !n.started
	n.left, n.started = n.left-1, true
	return first
}

var nodeScore = regexp.MustCompile(`^\[-?\d+\.\d+\]$`)

// withoutNodeScores drops the scores that Stanford's parser can print after labels: (NP [10.1] (NNS [8.2] Owls)).
func withoutNodeScores(symbols line, counts *tally) line {
	var kept line
	for i, s := range symbols {
		followsLabel := i > 1 && symbols[i-2].text == "(" && !symbols[i-1].isBracket()
		if isScore := followsLabel && nodeScore.MatchString(s.text) && symbols[i+1].text != ")"; !isScore {
			if followsLabel && len(kept) == i {
				return symbols // the first label has none
			}
			kept = append(kept, s)
		}
	}
	if len(kept) < len(symbols) {
		counts.add(nodeScores, 1)
	}
	return kept
}
