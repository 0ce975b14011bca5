package parseval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/trees"
)

// A status says whether EVALB scored a sentence. Its report prints the number.
type status int

const (
	statusValid status = iota
	statusError
	statusSkipped
)

// rowsFor scores a sentence as EVALB does. An error says why its brackets are left out.
func (p Params) rowsFor(gold, test rawSentence) ([]reportRow, error) {
	if len(test.words) == 0 {
		return []reportRow{{status: statusSkipped}}, nil
	}
	if len(gold.words) != len(test.words) {
		p.restoreQuotes(&gold, &test)
	}
	if len(gold.words) == len(test.words) {
		row, err := p.compareRaw(gold, test)
		return []reportRow{row}, err
	}
	err := fmt.Errorf("the gold tree has %d scored words but the parse has %d", len(gold.words), len(test.words))
	if !p.spmrl {
		return []reportRow{{status: statusError}}, err
	}
	// evalb_spmrl prints the row before it marks the error, so the sentence counts as a complete
	// match with no brackets. If the gold tree has one word at most, it then scores the sentence too.
	rows := []reportRow{{status: statusValid}}
	if len(gold.words) <= 1 {
		again, _ := p.compareRaw(gold, test) // the lengths are the first thing wrong
		rows = append(rows, again)
	}
	return rows, err
}

// compareRaw scores a parse that has at least as many words as the gold tree.
func (p Params) compareRaw(gold, test rawSentence) (reportRow, error) {
	c := Comparison{Words: len(gold.words)}
	for i, word := range gold.words {
		parsed := test.words[i]
		if !p.equalWords.equal(word.Word, parsed.Word) {
			return reportRow{status: statusError}, fmt.Errorf("the gold tree has %.40q where the parse has %.40q", word.Word, parsed.Word)
		}
		if p.equalRaw(word.Tag, parsed.Tag) {
			c.CorrectTags++
		}
	}
	parsed, waiting := p.counted(test), map[trees.Span][]int{}
	for i, b := range parsed {
		waiting[b.Span] = append(waiting[b.Span], i)
	}
	matched := make([]bool, len(parsed))
	for _, b := range p.counted(gold) {
		partners := waiting[b.Span]
		at := slices.IndexFunc(partners, func(i int) bool { return p.unlabelled || p.equalRaw(b.Label, parsed[i].Label) })
		if at < 0 {
			c.Missing = append(c.Missing, b)
			continue
		}
		c.Matched, matched[partners[at]] = append(c.Matched, b), true
		waiting[b.Span] = slices.Delete(partners, at, at+1)
	}
	inner := innermost(c.Missing, len(gold.words))
	for i, b := range parsed {
		if matched[i] {
			continue
		}
		if c.Extra = append(c.Extra, b); inner.crosses(b.Span) {
			c.Crossing = append(c.Crossing, b)
		}
	}
	return reportRow{Comparison: c, status: statusValid}, nil
}

// counted returns the brackets that count, with their labels cut.
func (p Params) counted(s rawSentence) []Bracket {
	var brackets []Bracket
	for _, b := range s.brackets {
		label := p.cutRaw(b.Label)
		if b.Len() > 0 && !slices.ContainsFunc(p.deleted, func(other string) bool { return p.equalRaw(label, other) }) {
			brackets = append(brackets, Bracket{label, b.Span})
		}
	}
	return brackets
}

// cutRaw cuts a label at its first function tag or index, even if that leaves nothing.
func (p Params) cutRaw(label string) string {
	marks := "-="
	if p.spmrl {
		marks += "#"
	}
	if end := strings.IndexAny(label, marks); end >= 0 {
		return label[:end]
	}
	return label
}

// equalRaw compares labels or tags. evalb_spmrl cuts both first, so that -LRB- equals
// -RRB-, and the line DELETE_LABEL -NONE- deletes a bracket with no label.
func (p Params) equalRaw(a, b string) bool {
	if p.spmrl {
		a, b = p.cutRaw(a), p.cutRaw(b)
	}
	return p.equalLabels.equal(a, b)
}
