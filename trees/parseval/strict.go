package parseval

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/beamscope/beamscope/internal/plumbing/limit"
	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/trees"
)

// A Report is what EVALB makes of two files.
type Report struct {
	Summary           // of the valid sentences alone
	Errors   int      `json:"error_sentences"`   // left out because the words differ
	Skipped  int      `json:"skipped_sentences"` // left out because the parse has no scored word
	Warnings []string `json:"-"`                 // a line for each sentence whose words differ, after any about the parameters

	rows []reportRow
}

type reportRow struct {
	Comparison
	status status
	line   int
}

// Strict scores two files of one tree a line exactly as EVALB does, traps and
// all. The encoding is that of both files, and UTF-8 if it is empty.
func (p Params) Strict(goldPath, testPath, encoding string) (*Report, error) {
	gold, err := p.readRawFile(goldPath, encoding)
	if err != nil {
		return nil, err
	}
	test, err := p.readRawFile(testPath, encoding)
	if err != nil {
		return nil, err
	}
	// Blank lines at the end of the longer file answer nothing.
	for _, file := range []*[]rawSentence{&gold, &test} {
		shared := min(len(gold), len(test))
		if !slices.ContainsFunc((*file)[shared:], func(s rawSentence) bool { return s.length+len(s.words)+len(s.brackets) > 0 }) {
			*file = (*file)[:shared]
		}
	}
	if len(gold) != len(test) {
		return nil, fmt.Errorf("%s has %d lines but %s has %d; write a failed parse as an empty line",
			textfile.Name(goldPath), len(gold), textfile.Name(testPath), len(test))
	}
	report := &Report{Summary: Summary{Cutoff: p.cutoff}}
	if p.guessed {
		report.Warnings = append(report.Warnings, "these are the parameters of evalb_spmrl, "+
			"so the figures are that tool's; for EVALB's, add the line SPMRL 0")
	}
	for i := range gold {
		rows, cause := p.rowsFor(gold[i], test[i])
		if cause != nil {
			report.Warnings = append(report.Warnings, fmt.Sprintf("%s:%d: left out: %v", textfile.Name(testPath), i+1, cause))
		}
		for _, row := range rows {
			row.Length, row.line = gold[i].length, i+1
			report.addRow(row)
		}
	}
	return report, nil
}

func (r *Report) addRow(row reportRow) {
	r.rows = append(r.rows, row)
	switch row.status {
	case statusValid:
		r.Add(row.Comparison)
	case statusSkipped:
		r.Skipped++
	case statusError:
		r.Errors++
	}
}

func (p Params) readRawFile(path, encoding string) ([]rawSentence, error) {
	file, err := textfile.Open(path, encoding)
	if err != nil {
		return nil, err
	}
	lines, err := textfile.Lines(file)
	if err = errors.Join(err, file.Close()); err != nil {
		return nil, fmt.Errorf("%s:%d: %w", textfile.Name(path), len(lines)+1, err)
	}
	var sentences []rawSentence
	for _, line := range lines {
		sentence, err := p.readRaw(line)
		if err != nil {
			return nil, fmt.Errorf("%s:%d:%w", textfile.Name(path), len(sentences)+1, err)
		}
		sentences = append(sentences, sentence)
	}
	return sentences, nil
}

// String returns the report in EVALB's layout, its spelling included, since
// scripts search it.
func (r *Report) String() string {
	var text strings.Builder
	rule := strings.Repeat("=", 76) + "\n"
	text.WriteString("  Sent.                        Matched  Bracket   Cross        Correct Tag\n")
	text.WriteString(" ID  Len.  Stat. Recal  Prec.  Bracket gold test Bracket Words  Tags Accracy\n" + rule)
	var all, short [statusSkipped + 1]int
	for _, row := range r.rows {
		s := row.score()
		fmt.Fprintf(&text, "%4d  %3d    %d  %6.2f %6.2f   %3d    %3d  %3d    %3d   %4d  %4d   %6.2f\n",
			row.line, row.Length, row.status, s.Recall, s.Precision, s.Matched, s.Gold, s.Test,
			len(row.Crossing), row.Words, row.CorrectTags, percent(row.CorrectTags, row.Words))
		all[row.status]++
		if row.Length <= r.Cutoff {
			short[row.status]++
		}
	}
	text.WriteString(rule)
	if r.Gold > 0 && r.Test > 0 {
		fmt.Fprintf(&text, "%22.2f %6.2f %6d %5d %5d  %5d", r.Recall, r.Precision, r.Matched, r.Gold, r.Test, r.crossings)
	}
	fmt.Fprintf(&text, "  %5d %5d   %6.2f\n=== Summary ===\n", r.words, r.correctTags, r.TaggingAccuracy)
	writeSection(&text, "All", r.Totals, all[statusError], all[statusSkipped])
	writeSection(&text, fmt.Sprintf("len<=%d", r.Cutoff), r.WithinCutoff, short[statusError], short[statusSkipped])
	return text.String()
}

func writeSection(w io.Writer, title string, t Totals, errors, skipped int) {
	const layout = `
-- %s --
Number of sentence        = %6d
Number of Error sentence  = %6d
Number of Skip  sentence  = %6d
Number of Valid sentence  = %6d
Bracketing Recall         = %6.2f
Bracketing Precision      = %6.2f
Bracketing FMeasure       = %6.2f
Complete match            = %6.2f
Average crossing          = %6.2f
No crossing               = %6.2f
2 or less crossing        = %6.2f
Tagging accuracy          = %6.2f
`
	fmt.Fprintf(w, layout, title, t.Sentences+errors+skipped, errors, skipped, t.Sentences, t.Recall, t.Precision, t.F1,
		t.CompleteMatch, t.AverageCrossing, t.NoCrossing, t.TwoOrLessCrossing, t.TaggingAccuracy)
}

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
