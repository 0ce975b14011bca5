package trees

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/limit"
)

// An exportSource reads NEGRA's export format. A sentence has a row for each word,
// and then one for each phrase. Version 4 has a lemma after the first column.
//
//	#BOS 1
//	Eulen  NN     --  SB  500
//	rufen  VVFIN  --  HD  500
//	#500   S      --  --  0
//	#EOS 1
type exportSource struct {
	lines  *lineReader
	counts *tally
}

// An exportRow is a word or a phrase. Its morphology and secondary edges are left out.
type exportRow struct {
	position
	name, label, function, parent string
}

var phraseName = regexp.MustCompile(`^#(?:[5-9]\d\d|\d{4,})$`)

func (s *exportSource) next() (entry, error) {
	start, problem, err := s.skipToSentence()
	if err != nil || problem != nil {
		return entry{problem: problem}, err
	}
	var rows []exportRow
	for {
		line, err := s.lines.next()
		if err != nil && !errors.Is(err, io.EOF) {
			return entry{}, err
		}
		switch fields := exportFields(line); {
		case err != nil || line.isKeyword("#BOS"):
			s.lines.unread(line)
			return entry{problem: start.faultf("this sentence has no #EOS line")}, nil
		case line.isKeyword("#EOS") && problem != nil:
			return entry{problem: problem}, nil
		case line.isKeyword("#EOS"):
			return exportEntry(rows, start, s.counts), nil
		case problem == nil && line.cut:
			problem = line.start().faultf(limit.TooWide)
		case len(fields) > 0 && problem == nil && len(rows) <= limit.Words+limit.Nesting:
			var row exportRow
			row, problem = readExportRow(fields, line.start())
			rows = append(rows, row)
		}
	}
}

// skipToSentence reads past the next #BOS line, and any tables of tags before it.
func (s *exportSource) skipToSentence() (start position, problem *fault, err error) {
	for {
		line, err := s.lines.next()
		switch {
		case err != nil:
			return start, nil, err
		case line.isKeyword("#BOS"):
			return line.start(), nil, nil
		case line.isKeyword("#EOS"):
			return start, line.start().faultf("this sentence has no #BOS line"), nil
		case line.trimmed() != "":
			s.counts.add(commentLines, 1)
		}
	}
}

func (l textLine) isKeyword(keyword string) bool {
	rest, ok := strings.CutPrefix(l.trimmed(), keyword)
	return ok && (rest == "" || rest[0] == ' ' || rest[0] == '\t')
}

const exportColumns = 5 // in version 3

// exportFields cuts a line at its tabs or, if that gives too few fields, at spaces too. It drops a comment.
func exportFields(line textLine) []string {
	var fields []string
	for _, separators := range []string{"\t", "\t "} {
		fields = fields[:0]
		text, _, _ := strings.Cut(line.trimmed(), "%%")
		for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
			if field = strings.TrimSpace(field); field != "" {
				fields = append(fields, field)
			}
		}
		if len(fields) >= exportColumns {
			break
		}
	}
	return fields
}

func readExportRow(fields []string, at position) (exportRow, *fault) {
	// Secondary edges come in pairs, so only a lemma makes the count even.
	if len(fields) > exportColumns && len(fields)%2 == 0 {
		fields = slices.Delete(fields, 1, 2)
	}
	if len(fields) < exportColumns || !isNumber(fields[4]) {
		return exportRow{}, at.faultf("a row of NEGRA export has a word, perhaps a lemma, " +
			"a tag, morphology, an edge label and its parent's number")
	}
	return exportRow{at, fields[0], fields[1], strings.ToUpper(fields[3]), fields[4]}, nil
}

func exportEntry(rows []exportRow, start position, counts *tally) entry {
	if len(rows) > limit.Words+limit.Nesting {
		return entry{problem: start.faultf(limit.TooMany)}
	}
	var sentence graph
	ids, phrases := make([]string, len(rows)), map[string]int{}
	isParent := map[string]bool{}
	for _, row := range rows {
		isParent["#"+row.parent] = true
	}
	for i, row := range rows {
		// The words come first, and one may be a hashtag such as #2017.
		if phraseName.MatchString(row.name) && (isParent[row.name] || row.name == "#500" || len(phrases) > 0) {
			ids[i], phrases[row.name[1:]] = row.name, len(sentence.Phrases)
			sentence.Phrases = append(sentence.Phrases, graphPhrase{ID: ids[i], Label: row.label})
		} else {
			ids[i] = strconv.Itoa(i + 1)
			sentence.Words = append(sentence.Words, graphWord{ID: ids[i], Word: row.name, Tag: row.label})
		}
	}
	for i, row := range rows {
		if parent, ok := phrases[row.parent]; ok {
			sentence.Phrases[parent].Edges = append(sentence.Phrases[parent].Edges, graphEdge{row.function, ids[i]})
		} else if row.parent != "0" {
			return entry{problem: row.faultf("the parent is %.20s, but this sentence has no such phrase", row.parent)}
		}
	}
	return sentence.entry(start, counts)
}
