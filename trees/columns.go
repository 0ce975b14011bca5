package trees

import (
	"cmp"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/limit"
)

// A columnSource reads the columns of CoNLL-2012, in which OntoNotes comes. Each
// word has a row, with the piece of the tree around it. A star stands for its leaf.
//
//	doc  0  0  Owls  NNS  (TOP(S(NP*)  …
//	doc  0  1  hoot  VBP  (VP*)))      …
type columnSource struct {
	lines   *lineReader
	started bool
	counts  *tally
}

const (
	numberColumn = 2 + iota
	wordColumn
	tagColumn
	pieceColumn
)

// treePiece matches the brackets that open before a word, and those that close after it.
var treePiece = regexp.MustCompile(`^((?:\([^()*]*)*)\*(\)*)$`)

// arabicWord matches a word of the Arabic files, which goes on with its lemma and two spellings in Latin letters.
var arabicWord = regexp.MustCompile(`^([^#]+)(?:#[^#]+){3}$`)

func (s *columnSource) next() (entry, error) {
	rows, err := s.rows()
	if err != nil {
		return entry{}, err
	}
	start := rows[0].start()
	symbols := line{{text: "(", position: start}}
	firstNumber := 0
	for i, row := range rows {
		fields := row.columns()
		if row.cut {
			return entry{problem: row.start().faultf(limit.TooWide)}, nil
		}
		if len(fields) <= pieceColumn || !treePiece.MatchString(fields[pieceColumn]) {
			const layout = "a document, a part, a number, a word, a tag, and a piece of tree such as (NP*"
			return entry{problem: row.start().faultf("a row of CoNLL-2012 has %s", layout)}, nil
		}
		if i == 0 && fields[numberColumn] == "1" {
			firstNumber = 1
		}
		if want := strconv.Itoa(firstNumber + i); fields[numberColumn] != want {
			return entry{problem: row.start().faultf("the word's number is %.20q where %s should be", fields[numberColumn], want)}, nil
		}
		if word := arabicWord.FindStringSubmatch(fields[wordColumn]); word != nil {
			fields[wordColumn] = word[1]
			s.counts.add(lemmas, 1)
		}
		symbols = appendRow(symbols, fields, row.start())
	}
	symbols = append(symbols, symbol{text: ")", position: rows[len(rows)-1].start()})
	if problem := cmp.Or(checkLimits(symbols), checkPassage(passage{symbols: symbols[1 : len(symbols)-1]})); problem != nil {
		return entry{problem: problem}, nil
	}
	b := builder{symbols: symbols, counts: s.counts}
	tree := b.node()
	if isUnparsed(tree) {
		return entry{unparsed: true, line: start.line}, nil
	}
	return entry{tree: tree, line: start.line}, nil
}

// isUnparsed reports whether a sentence has neither phrases nor tags, as OntoNotes marks one that it has no parse for.
func isUnparsed(tree *Tree) bool {
	parsed := false
	tree.Walk(func(node *Tree) {
		parsed = parsed || node.IsLeaf() && node.Label != noTag && node.Label != "-" || !node.IsLeaf() && !isWrapper(node.Label)
	})
	return !parsed || isFailure(tree)
}

// rows returns the lines of the next sentence, which an empty line, a comment or another word 0 ends.
func (s *columnSource) rows() ([]textLine, error) {
	var rows []textLine
	for {
		row, err := s.lines.next()
		if errors.Is(err, io.EOF) && len(rows) > 0 {
			return rows, nil
		} else if err != nil {
			return nil, err
		}
		fields := row.columns()
		isRow := len(fields) > pieceColumn && isNumber(fields[numberColumn]) && strings.Contains(fields[pieceColumn], "*")
		isText := !isRow && (len(fields) == 0 || fields[0][0] == '#' || !s.started)
		switch {
		case len(rows) > 0 && (isText || isRow && fields[numberColumn] == "0"):
			s.lines.unread(row)
			return rows, nil
		case !isText && len(rows) > limit.Words:
		case !isText:
			rows, s.started = append(rows, row), true
		case len(fields) > 0:
			s.counts.add(commentLines, 1)
		}
	}
}

func (l textLine) columns() []string {
	return strings.FieldsFunc(l.trimmed(), func(r rune) bool { return r == ' ' || r == '\t' })
}

// appendRow spells out a row's piece of the tree, with its leaf in place of the star.
func appendRow(symbols line, fields []string, at position) line {
	start := len(symbols)
	piece := treePiece.FindStringSubmatch(fields[pieceColumn])
	for _, label := range strings.Split(piece[1], "(")[1:] {
		symbols = symbols.with("(", label)
	}
	symbols = symbols.with("(", Escape(fields[tagColumn]), Escape(fields[wordColumn]), ")")
	return symbols.with(strings.Split(piece[2], "")...).placed(start, at)
}
