package parseval

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/textfile"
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
