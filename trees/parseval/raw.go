package parseval

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/beamscope/beamscope/internal/plumbing/limit"
	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/trees"
)

// A rawSentence is a line of brackets as EVALB reads it: not cleaned, and with
// punctuation deleted by the line's own tags.
type rawSentence struct {
	words    []trees.Token // that are kept
	brackets []rawBracket  // over those
	quotes   []quote
	length   int // by which the cut-off goes
}

type rawBracket struct {
	Bracket
	quotes trees.Span // those of the sentence's quotes that are inside it
}

// A quote is a quotation mark with a tag that QUOTE_LABEL lists. It may have been deleted.
type quote struct {
	trees.Token
	place int // how many kept words are before it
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
		case len(s.words) > limit.Words:
			return s, errors.New("1: " + limit.TooMany)
		case at[3]-at[2] > limit.TokenSize || at[5]-at[4] > limit.TokenSize:
			return s, fault(limit.TooLong)
		case isWord:
			p.addWord(&s, trees.Token{Word: rest[at[4]:at[5]], Tag: rest[at[2]:at[3]]})
		case rest[at[0]] == '(':
			open = append(open, len(s.brackets))
			s.brackets = append(s.brackets, rawBracket{Bracket: Bracket{rest[at[2]:at[3]], trees.Span{Start: len(s.words)}}})
			s.brackets[len(s.brackets)-1].quotes.Start = len(s.quotes)
		case rest[at[0]] == ')' && len(open) > 0:
			closed := &s.brackets[open[len(open)-1]]
			closed.End, closed.quotes.End = len(s.words), len(s.quotes)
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

func (p Params) addWord(s *rawSentence, word trees.Token) {
	if !slices.Contains(p.unmeasured, word.Tag) {
		s.length++
	}
	if slices.Contains(p.quotes, word.Tag) && slices.Contains([]string{"'", `"`, "/"}, word.Word) {
		s.quotes = append(s.quotes, quote{word, len(s.words)})
	}
	if !p.deletesRaw(word.Tag) {
		s.words = append(s.words, word)
	}
}

// deletesRaw reports whether a word with this tag is deleted. evalb_spmrl deletes none, not even a trace.
func (p Params) deletesRaw(tag string) bool { return !p.spmrl && slices.Contains(p.deleted, tag) }

// restoreQuotes puts back each deleted quote where the other sentence keeps one.
// Like EVALB it makes one pass, in which a quote that is put back moves along
// with the later ones, and so may be paired again.
func (p Params) restoreQuotes(gold, test *rawSentence) {
	for i := range test.quotes {
		place, inTest := test.quotes[i].place, p.deletesRaw(test.quotes[i].Tag)
		for j := range gold.quotes {
			switch inGold := p.deletesRaw(gold.quotes[j].Tag); {
			case gold.quotes[j].place != place || inGold == inTest:
			case inGold:
				gold.restore(j)
			default:
				test.restore(i)
			}
		}
	}
}

// restore puts the nth quote among the words.
func (s *rawSentence) restore(n int) {
	s.words = slices.Insert(s.words, s.quotes[n].place, s.quotes[n].Token)
	for i := range s.brackets {
		b := &s.brackets[i]
		if b.quotes.Start > n {
			b.Start++
		}
		if b.quotes.End > n {
			b.End++
		}
	}
	for i := n; i < len(s.quotes); i++ {
		s.quotes[i].place++
	}
}
