package trees

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/beamscope/beamscope/internal/plumbing/limit"
	"github.com/beamscope/beamscope/trees/treeformat"
)

// This file finds the trees that are embedded in text, as in a language model's
// answer or a LaTeX source, and tells them from remarks that quote their parts.

// A setting is how a tree stands among the words of its line.
type setting int

const (
	alone   setting = iota // but for markup, a number, or a title such as "Tree 2:"
	glossed                // words follow it, or come before a colon
	running                // a sentence runs into it
)

var (
	// itemMark matches what begins an item of a list or a quotation.
	itemMark = regexp.MustCompile(`^[\s>*•+–—-]*(?:\(?(?:\d+[a-z]?|[a-z])[.)]\s*)*`)
	// wordless matches HTML, LaTeX, names with digits in them, and whatever else has no letters.
	wordless = regexp.MustCompile(`</?\w+[^<>]*>|\\(?:begin|end)\{\w+\}|\\\w+|for tree\s*=.*|\S*\d\S*|\PL`)
	title    = regexp.MustCompile(`(?i)^(?:the|full|final|constituency|syntax|tree|parse|sentence|answer|output|result)*$`)
	// strayLabel matches the start of a tree that has lost its first bracket.
	strayLabel = regexp.MustCompile(`^\s*[A-Z][A-Z\d=-]*\s*$`)
	// continuation matches the start of a line that may go on with an open tree.
	continuation = regexp.MustCompile(`^(?:\s*[][()\\{'"%!]|\s*\w*Tree\(|\s+[^\s\d*` + "`" + `-])`)
)

func settingOf(before, after string) setting {
	const near = 300 // bytes
	before, after = before[max(len(before)-near, len(itemMark.FindString(before))):], after[:min(len(after), near)]
	switch titled := title.MatchString(wordless.ReplaceAllString(before, "")); {
	case titled && wordless.ReplaceAllString(after, "") == "":
		return alone
	case titled || strings.ContainsAny(before, ":|→=\t"):
		return glossed
	}
	return running
}

// mayEmbed reports whether a line is to be searched for trees. One that begins
// with a tree in round brackets is, only if prose follows that.
func (l line) mayEmbed(text string) bool {
	switch first, prefix := l[0].text, l.prefixSize(); {
	case first == ")":
		return false
	case prefix > 0:
		isMarked := !l[prefix].afterTab && strings.ContainsAny(l[prefix-1].text, "`*\"'[")
		return isMarked || strings.HasSuffix(l[prefix-1].text, "Tree") || l[prefix:].endsInProse()
	case first == "(":
		return l.isAside() || l.endsInProse()
	case l.isComment(): // Markdown's bullets and bold type look like comments, and so do HTML's tags
		return (first[0] == '*' || first[0] == '<') && !strings.HasPrefix(first, "<!") && !strings.Contains(text, "\t")
	}
	return true
}

// endsInProse reports whether words, or a sentence's last mark, follow the tree that begins l.
func (l line) endsInProse() bool {
	if l[len(l)-1].text == ")" && len(l) > 1 && l[len(l)-2].text == ")" || l.balance() != 0 {
		return false
	}
	rest := l[treeSize(l):]
	return len(rest) > 0 && !rest.isRemark() && !rest[0].isBracket() &&
		(len(rest) > 1 && !rest[1].isBracket() || rest[0].attached && !strings.ContainsFunc(rest[0].text, unicode.IsLetter))
}

// spaced returns l's text with plain spaces for the no-break ones that copying from a web page leaves.
func (l textLine) spaced() string { return strings.ReplaceAll(l.text, noBreakSpace, " ") }

// embedded returns the trees that begin on a line, in round brackets whatever their own notation.
func (s *scanner) embedded(from textLine) (found []passage, err error) {
	text, at, lead := from.spaced(), from.start(), ""
	for {
		start, notation := treeformat.Opening(text)
		if start < 0 || notation == treeformat.Round && len(found) == 0 && strayLabel.MatchString(text[:start]) {
			return found, nil
		}
		if len(found) == 0 || settingOf(text[:start], "") != alone {
			lead = text[:start]
		}
		at.column += utf8.RuneCountInString(text[:start])
		s.markdown = s.markdown || strings.Contains(lead, "`") || strings.Contains(lead, "**")
		c := cursor{text: text[start:], position: at, lex: lexers[notation], enclosed: strings.Count(lead, "(") > strings.Count(lead, ")")}
		p := passage{setting: settingOf(lead, "")}
		if p.symbols, err = s.embeddedTree(&c, p.setting); err != nil {
			return nil, err
		}
		text, at = c.text, c.position
		after := text
		if next, _ := treeformat.Opening(text); next >= 0 {
			after = text[:next]
		}
		if p.setting = max(p.setting, settingOf("", after)); p.setting != alone || strings.ContainsAny(lead, "0123456789:") {
			s.counts.add(remarks, 1)
		}
		if p.square = notation == treeformat.Square; p.square && p.symbols.balance() == 0 {
			p.symbols = withoutDrawing(p.symbols, s.counts)
		}
		found = append(found, p)
	}
}

// embeddedTree reads the tree at a cursor, over as many lines as seem to be its own.
func (s *scanner) embeddedTree(c *cursor, setting setting) (line, error) {
	margin, inline := c.column, strings.HasSuffix(strings.TrimRight(c.text, " .,\n"), "`")
	symbols := c.scan(nil, true)
	for c.depth > 0 && !inline && len(symbols) <= limit.Symbols {
		next, err := s.lines.next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		text := next.spaced()
		if quoted := strings.TrimLeft(text, " "); strings.HasPrefix(quoted, ">") {
			text = strings.TrimLeft(quoted, ">")
		}
		if next.trimmed() == "" && setting == alone {
			continue
		}
		later := cursor{text: text, position: next.start(), lex: c.lex, depth: c.depth, enclosed: c.enclosed}
		later.column += utf8.RuneCountInString(next.text) - utf8.RuneCountInString(text)
		longer := later.scan(symbols, true)
		added := longer[len(symbols):]
		// A line in the margin that opens as this tree did, or as a sentence does, begins another.
		another := len(added) > 1 && len(symbols) > 2 && added[0].text == "(" && added[0].column <= margin &&
			(added[1].text == symbols[1].text || added.isClause() || setting != alone)
		if another || !continuation.MatchString(text) || strings.HasPrefix(next.trimmed(), `\Tree`) {
			s.lines.unread(next)
			break
		}
		symbols, *c = longer, later
	}
	return symbols, nil
}

// isClause reports whether the tree that begins l is labelled as a whole sentence is.
func (l line) isClause() bool {
	return l.opensWrapper() || treeformat.IsClauseLabel(strings.TrimPrefix(l[1].text, "."))
}

// words returns the words of some trees, with a space on either side of each.
func (l line) words() string {
	var words strings.Builder
	for i, s := range l {
		if i > 0 && !s.isBracket() && l[i-1].text != "(" {
			words.WriteString(" " + s.text)
		}
	}
	return words.String() + " "
}

// isSchema reports whether l has an ellipsis in place of some of a tree, as (VP ...) has.
func (l line) isSchema() bool {
	for i := 2; i < len(l); i++ {
		if (l[i].text == "..." || l[i].text == "…") && (l[i-1].text == ")" || treeformat.IsPhraseLabel(l[i-1].text)) {
			return true
		}
	}
	return false
}

// neighbours is how many trees on either side of a remark are searched for the tree that it quotes.
const neighbours = 20

// nextUnquoted returns the next passage that is meant as a tree of its own.
// It reads ahead only where that is in doubt, since a pipe may have no more yet.
func (s *scanner) nextUnquoted() (passage, error) {
	for {
		if s.readAhead(1); len(s.ahead) == 0 {
			return passage{}, s.err
		}
		p := s.ahead[0]
		s.ahead = s.ahead[1:]
		if p.setting != alone || s.markdown {
			if s.readAhead(neighbours); s.isQuotation(p) {
				s.counts.add(quotations, 1)
				continue
			}
		}
		s.behind = append(s.behind[max(len(s.behind)-neighbours, 0):], p)
		return p, nil
	}
}

func (s *scanner) readAhead(count int) {
	for len(s.ahead) < count && s.err == nil {
		var found []passage
		found, s.err = s.passages()
		s.ahead = append(s.ahead, found...)
	}
}

func (s *scanner) isQuotation(p passage) bool {
	clause, words := p.symbols.isClause(), p.symbols.words()
	flat := !slices.ContainsFunc(p.symbols[1:], func(s symbol) bool { return s.text == "(" })
	switch {
	case p.symbols.isSchema() || flat && (p.setting == running || p.setting == glossed && (p.symbols.balance() != 0 || words == " ")):
		return true
	case clause && p.setting == alone:
		return false
	case p.symbols.balance() != 0:
		return !clause && p.setting != alone && s.markdown
	}
	for i, other := range slices.Concat(s.behind, s.ahead[:min(len(s.ahead), neighbours)]) {
		whole, outranks := other.symbols.words(), other.setting < p.setting
		switch {
		case p.setting == running && !clause && (outranks || other.symbols.isClause()),
			whole != words && strings.Contains(whole, words) && (outranks || s.markdown && !clause),
			p.setting != alone && (outranks || p.setting == running && i < len(s.behind)) && sameTexts(p.symbols, other.symbols):
			return true
		}
	}
	return false
}

func sameTexts(a, b line) bool {
	return slices.EqualFunc(a, b, func(a, b symbol) bool { return a.text == b.text })
}
