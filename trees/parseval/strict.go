package parseval

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/beamscope/beamscope/internal/limit"
	"github.com/beamscope/beamscope/internal/textfile"
	"github.com/beamscope/beamscope/trees"
)

// A rawSentence is a line of brackets as EVALB reads it: not cleaned, and with
// punctuation deleted by the line's own tags.
type rawSentence struct {
	words    []rawWord
	brackets []Bracket // over all the words, deleted or not
}

type rawWord struct {
	trees.Token
	deleted bool
}

// rawPiece matches a tagged word, an opening bracket with its label, or
// anything else. Only ASCII spaces are spaces.
var rawPiece = regexp.MustCompile(`\(([^\s()]*)(?:\s+([^\s()]*)(\)))?|\S`)

const oneTreeALine = "--strict needs one tree a line, as convert writes them"

// readRaw reads a line. An error gives the column, as a prefix.
func (p Params) readRaw(line string) (rawSentence, error) {
	var s rawSentence
	var open []int
	for rest := strings.TrimFunc(line, textfile.Invisible); rest != ""; {
		at := rawPiece.FindStringSubmatchIndex(rest)
		fault := func(cause string) error {
			before := strings.TrimSuffix(strings.TrimRightFunc(line, textfile.Invisible), rest[at[0]:])
			return fmt.Errorf("%d: %s", utf8.RuneCountInString(before)+1, cause)
		}
		switch isWord := at[6] >= 0; {
		case len(open) > limit.Nesting:
			return s, errors.New("1: " + limit.TooDeep)
		case at[3]-at[2] > limit.TokenSize || at[5]-at[4] > limit.TokenSize:
			return s, fault(limit.TooLong)
		case isWord:
			tag := p.cut(rest[at[2]:at[3]])
			s.words = append(s.words, rawWord{trees.Token{Word: rest[at[4]:at[5]], Tag: tag}, p.Deletes(tag)})
		case rest[at[0]] == '(':
			open = append(open, len(s.brackets))
			s.brackets = append(s.brackets, Bracket{rest[at[2]:at[3]], trees.Span{Start: len(s.words)}})
		case rest[at[0]] == ')' && len(open) > 0:
			s.brackets[open[len(open)-1]].End = len(s.words)
			open = open[:len(open)-1]
		default:
			return s, fault(fmt.Sprintf("unexpected %.20q; %s", rest[at[0]:], oneTreeALine))
		}
		rest = rest[at[1]:]
	}
	if len(open) > 0 {
		return s, errors.New("1: the tree does not end on its line; " + oneTreeALine)
	}
	return s, nil
}

// kept returns the words that are not deleted, and the scale that they make.
func (s rawSentence) kept() ([]trees.Token, scale) {
	var tokens []trees.Token
	counts := make(scale, 1, len(s.words)+1)
	for _, word := range s.words {
		if !word.deleted {
			tokens = append(tokens, word.Token)
		}
		counts = append(counts, len(tokens))
	}
	return tokens, counts
}

// counted returns the brackets that count, over the words that are kept.
func (p Params) counted(s rawSentence) []Bracket {
	_, scale := s.kept()
	var brackets []Bracket
	for _, b := range s.brackets {
		label := p.cut(b.Label)
		if end := strings.IndexAny(label, "-="); end >= 0 {
			label = label[:end]
		}
		deleted := p.spmrl && label == "" || slices.ContainsFunc(p.deleted, func(other string) bool { return p.equalLabels.equal(label, other) })
		if span := scale.shrink(b.Span); span.Len() > 0 && !deleted {
			brackets = append(brackets, Bracket{label, span})
		}
	}
	return brackets
}

// restoreQuotes undeletes each quotation mark that the other sentence keeps at
// the same place, where both its tags are listed as QUOTE_LABEL.
func (p Params) restoreQuotes(s, other rawSentence) {
	isQuote := func(t trees.Token) bool {
		return slices.Contains(p.quotes, t.Tag) && slices.Contains([]string{"'", `"`, "/"}, t.Word)
	}
	theirs, _ := other.kept()
	place := 0
	for i, word := range s.words {
		if word.deleted && place < len(theirs) && isQuote(word.Token) && isQuote(theirs[place]) {
			s.words[i].deleted = false
		}
		if !s.words[i].deleted {
			place++
		}
	}
}

// A status says whether EVALB scored a sentence. Its report prints the number.
type status int

const (
	statusValid status = iota
	statusError
	statusSkipped
)

// compareRaw scores a sentence as EVALB does. An error says why it is left out.
func (p Params) compareRaw(gold, test rawSentence) (Comparison, status, error) {
	goldWords, _ := gold.kept()
	testWords, _ := test.kept()
	if len(testWords) == 0 {
		return Comparison{}, statusSkipped, nil
	}
	if len(goldWords) != len(testWords) {
		p.restoreQuotes(gold, test)
		p.restoreQuotes(test, gold)
		goldWords, _ = gold.kept()
		testWords, _ = test.kept()
	}
	if len(goldWords) != len(testWords) {
		return Comparison{}, statusError, fmt.Errorf("the gold tree has %d scored words but the parse has %d", len(goldWords), len(testWords))
	}
	c := Comparison{Words: len(goldWords)}
	for i, word := range goldWords {
		if !p.equalWords.equal(word.Word, testWords[i].Word) {
			return Comparison{}, statusError, fmt.Errorf("the gold tree has %.40q where the parse has %.40q", word.Word, testWords[i].Word)
		}
		if p.equalLabels.equal(word.Tag, testWords[i].Tag) {
			c.CorrectTags++
		}
	}
	c.Extra = p.counted(test)
	for _, b := range p.counted(gold) {
		partner := slices.IndexFunc(c.Extra, func(other Bracket) bool {
			return b.Span == other.Span && (p.unlabelled || p.equalLabels.equal(b.Label, other.Label))
		})
		if partner < 0 {
			c.Missing = append(c.Missing, b)
			continue
		}
		c.Matched, c.Extra = append(c.Matched, b), slices.Delete(c.Extra, partner, partner+1)
	}
	for _, b := range c.Extra {
		if slices.ContainsFunc(c.Missing, func(other Bracket) bool { return b.Crosses(other.Span) }) {
			c.Crossing = append(c.Crossing, b)
		}
	}
	return c, statusValid, nil
}

// length returns the length by which EVALB's cut-off goes.
func (p Params) length(s rawSentence) int {
	length := 0
	for _, word := range s.words {
		if !slices.Contains(p.unmeasured, word.Tag) {
			length++
		}
	}
	return length
}
