package trees

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/limit"
	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/trees/treeformat"
)

// The columns of CoNLL-U that hold a dependency tree. CoNLL-X has the same.
const (
	idColumn       = 0
	formColumn     = 1
	uposColumn     = 3
	headColumn     = 6
	relationColumn = 7
	conlluColumns  = 10
)

// A Link is a word's place in a dependency tree: the columns HEAD and DEPREL of a line, as they are written.
type Link struct {
	Head, Relation string
	Line           int
}

// FromLinks returns the dependency tree that has a link for each token, or else says why there is none, and on which line.
func FromLinks(tokens []Token, links []Link) (tree *Tree, line int, err error) {
	arcs := make([]Arc, len(links))
	for i, link := range links {
		head, err := strconv.Atoi(link.Head)
		if err != nil {
			return nil, link.Line, fmt.Errorf("the seventh column has %.20q, where the number of the word's head should be", link.Head)
		}
		arcs[i] = Arc{head, i + 1, cmp.Or(strings.Join(strings.Fields(link.Relation), "_"), "_")} // an action holds it as one word
	}
	if word, err := CheckArcs(arcs, func(word int) string { return QuoteWord(tokens, word) }); err != nil {
		return nil, links[word-1].Line, err
	}
	return FromArcs(tokens, arcs), 0, nil
}

// A conlluSource reads the dependency trees of CoNLL-U, with their UPOS tags.
type conlluSource struct {
	lines   *lineReader
	started bool
}

func (s *conlluSource) next() (entry, error) {
	var tokens []Token
	var links []Link
	var problem *fault
	for {
		row, err := s.lines.next()
		if err != nil && (!errors.Is(err, io.EOF) || len(links) == 0) {
			return entry{}, err
		}
		fields := strings.Split(row.text, "\t")
		for i, field := range fields {
			fields[i] = cmp.Or(strings.TrimFunc(field, textfile.Invisible), strings.TrimSpace(field)) // an invisible mark may be a word
		}
		switch id := fields[idColumn]; {
		case row.trimmed() == "" && len(links) > 0:
			return entryOf(tokens, links, problem), nil
		case row.trimmed() == "" || strings.HasPrefix(id, "#") || treeformat.IsNoWord(id) || problem != nil:
		case s.started || isNumber(id): // titles may come first
			s.started, problem = true, checkRow(row, fields, len(links)+1)
			fields = append(fields, make([]string, conlluColumns)...)
			tokens = append(tokens, Token{fields[formColumn], fields[uposColumn]})
			links = append(links, Link{fields[headColumn], fields[relationColumn], row.number})
		}
	}
}

func checkRow(row textLine, fields []string, word int) *fault {
	switch at := row.start(); {
	case row.cut:
		return at.faultf(limit.TooWide)
	case word > limit.Words:
		return at.faultf(limit.TooMany)
	case len(fields) < conlluColumns:
		return at.faultf("CoNLL-U has %d columns with tabs between them, and this line has %d; a comment begins with \"#\"", conlluColumns, len(fields))
	case fields[idColumn] != strconv.Itoa(word):
		return at.faultf("the word's ID is %.20q where %d should be; IDs count from 1, and an empty line ends a sentence", fields[idColumn], word)
	case fields[formColumn] == "":
		return at.faultf("the word is missing from the second column")
	case max(len(fields[formColumn]), len(fields[uposColumn]), len(fields[relationColumn])) > limit.TokenSize:
		return at.faultf(limit.TooLong)
	}
	return nil
}

func entryOf(tokens []Token, links []Link, problem *fault) entry {
	e := entry{line: links[0].Line, problem: problem}
	if e.unparsed = !slices.ContainsFunc(links, func(l Link) bool { return l.Head != "_" }); e.unparsed || problem != nil {
		return e
	}
	tree, line, err := FromLinks(tokens, links)
	if e.tree = tree; err != nil {
		e.problem = position{line, 1}.faultf("%v", err)
	}
	return e
}

// CoNLLU returns a dependency tree as a sentence of CoNLL-U, with the empty line that ends it.
// If there are lines that its words were read from, it keeps all of them, and sets only UPOS, HEAD and DEPREL.
func (t *Tree) CoNLLU(lines []string) string {
	tokens, arcs := t.Tokens(), t.Arcs()
	if lines == nil {
		for i, token := range tokens {
			lines = append(lines, strconv.Itoa(i+1)+"\t"+strings.Join(strings.Fields(token.Word), " ")+strings.Repeat("\t_", conlluColumns-2))
		}
	}
	var text strings.Builder
	word := 0
	for _, line := range lines {
		if fields := strings.Split(line, "\t"); len(fields) >= conlluColumns && word < len(arcs) && strings.TrimFunc(fields[idColumn], textfile.Invisible) == strconv.Itoa(word+1) {
			fields[uposColumn] = cmp.Or(tokens[word].Tag, fields[uposColumn])
			fields[headColumn], fields[relationColumn] = strconv.Itoa(arcs[word].Head), arcs[word].Label
			line, word = strings.Join(fields, "\t"), word+1
		}
		text.WriteString(line + "\n")
	}
	return text.String() + "\n"
}
