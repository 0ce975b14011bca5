package trees

import (
	"cmp"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/limit"
)

// A bracketSource reads trees in brackets, in any of their dialects.
type bracketSource struct {
	options ReadOptions
	counts  *tally
	scanner scanner
	pending line // balanced trees that are not yet built
	remark  line // that follows the last of them
	psd     psdFile
}

func newBracketSource(lines *lineReader, options ReadOptions, counts *tally) *bracketSource {
	name := strings.TrimSuffix(strings.ToLower(lines.name), ".gz")
	return &bracketSource{
		options: options, counts: counts,
		scanner: scanner{lines: lines, counts: counts},
		psd:     psdFile{found: strings.HasSuffix(name, ".psd"), counts: counts},
	}
}

func (s *bracketSource) next() (entry, error) { return s.psd.next(s.nextAsWritten) }

// nextAsWritten returns the next entry, with any traces and lemmas still among its words.
func (s *bracketSource) nextAsWritten() (entry, error) {
	if len(s.pending) == 0 {
		p, err := s.scanner.nextUnquoted()
		if err != nil {
			return entry{}, err
		}
		if p.cut {
			return entry{problem: cmp.Or(checkLimits(p.symbols), &fault{p.symbols[0].position, limit.TooWide, leavesOf(p.symbols)})}, nil
		}
		p.symbols, s.remark = cutRemark(p.symbols.withEscapedEnds())
		if problem := checkPassage(p); problem != nil {
			return entry{problem: cmp.Or(checkLimits(p.symbols), problem)}, nil
		}
		s.pending = p.symbols
	}
	size := treeSize(s.pending)
	symbols, remark := s.pending[:size], line(nil)
	if s.pending = s.pending[size:]; len(s.pending) == 0 {
		remark = s.remark
	}
	e := entry{problem: checkLimits(symbols)}
	if e.problem == nil {
		e = s.build(symbols, remark)
	}
	e.line = symbols[0].line
	return e, nil
}

func (s *bracketSource) build(symbols, remark line) entry {
	b := builder{symbols: withoutNodeScores(withoutNodeNumbers(symbols, s.counts), s.counts), counts: s.counts, brackets: s.options.Brackets}
	tree := b.node()
	// A tree under TOP may be one that was cleaned already, and must read back the same.
	underTop, wrapped := tree.Label == Top, tree.Label == ""
	if !underTop {
		tree = &Tree{Children: []*Tree{tree}}
		s.psd.dropAnnotations(tree)
	}
	if isFailure(tree) && (!underTop || !s.options.exact) {
		return entry{unparsed: true}
	}
	// Tree.String gives each word a tag, and no word a space.
	isWritten := underTop && s.options.exact && b.places == nil && !slices.ContainsFunc(tree.leaves(), holdsSpace)
	if !isWritten {
		useLayers(tree, s.counts)
		if underTop || !isSejong(tree) || !useSlashTags(tree, s.counts) {
			tagBareWords(tree, underTop || wrapped || s.psd.found, s.counts)
		}
	}
	if problem := b.firstFault(tree); problem != nil {
		return entry{problem: problem}
	}
	if e, ok := readDiscbracket(tree, remark, symbols[0].position, s.counts); ok {
		return e
	}
	if len(remark) > 0 {
		s.counts.add(remarks, 1)
	}
	return entry{tree: tree}
}

// isFailure reports whether a tree only stands in for a parse, as (Failure Owls hoot) does.
func isFailure(tree *Tree) bool {
	for isWrapper(tree.Label) && len(tree.Children) == 1 {
		tree = tree.Children[0]
	}
	return failure.MatchString(tree.Label)
}

// checkPassage makes sure that a passage is whole trees.
func checkPassage(p passage) *fault {
	start, depth, open, closed := p.symbols[0].position, 0, "(", ")"
	advice := "a bracket that is a word is written -LRB- or -RRB-"
	if p.square {
		open, closed, advice = "[", "]", "a bracket that is a word is written -LSB- or -RSB-"
	}
	for _, s := range p.symbols {
		depth += s.nesting()
		switch {
		case depth < 0:
			return start.faultf(`this tree has a %q too many, or a %q too few: nothing is open at line %d, column %d`, closed, open, s.line, s.column)
		case depth == 0 && s.nesting() == 0:
			return s.faultf(`%.40q is outside any tree; a tree begins with %q, and a comment with "#"`, s.text, open)
		}
	}
	if depth > 0 {
		return start.faultf(`this tree lacks %d %q; %s`, depth, closed, advice)
	}
	return nil
}

// treeSize returns the number of symbols in the first of some balanced trees.
func treeSize(symbols []symbol) int {
	size := 1
	for depth := 1; depth > 0; size++ {
		depth += symbols[size].nesting()
	}
	return size
}

// A builder makes the tree that balanced symbols spell, not yet cleaned. A word
// that stands beside brackets becomes a leaf with no tag.
type builder struct {
	symbols  []symbol
	places   map[*Tree]position // of such words, and of empty brackets
	brackets func(node *Tree, at Extent)
	counts   *tally
}

func (b *builder) take() symbol {
	next := b.symbols[0]
	b.symbols = b.symbols[1:]
	return next
}

func (b *builder) doubt(node *Tree, at position) *Tree {
	if b.places == nil {
		b.places = map[*Tree]position{}
	}
	b.places[node] = at
	return node
}

func (b *builder) node() *Tree {
	open, node := b.take(), &Tree{}
	if !b.symbols[0].isBracket() {
		node.Label = b.take().text
	}
	for b.symbols[0].text != ")" {
		if b.symbols[0].text == "(" {
			node.Children = append(node.Children, b.node())
			continue
		}
		at := b.symbols[0].position
		words := b.words()
		if len(node.Children) == 0 && b.symbols[0].text == ")" {
			node.Word = words
		} else {
			node.Children = append(node.Children, b.doubt(&Tree{Word: words}, at))
		}
	}
	if end := b.take(); b.brackets != nil {
		b.brackets(node, Extent{open.line, open.column, end.line, end.column})
	}
	if !node.IsLeaf() && len(node.Children) == 0 && !isWrapper(node.Label) {
		b.doubt(node, open.position)
	}
	return node
}

// words takes all the words up to the next bracket.
func (b *builder) words() string {
	size := 0
	for ; !b.symbols[size].isBracket(); size++ {
		if b.symbols[size].unescaped {
			b.counts.add(bareBrackets, 1)
		}
	}
	words := b.symbols[:size]
	b.symbols = b.symbols[size:]
	return joinWords(words)
}

// firstFault reports an untagged word or an empty bracket that no dialect has accounted for.
func (b *builder) firstFault(tree *Tree) (problem *fault) {
	if b.places == nil {
		return nil
	}
	tree.Walk(func(node *Tree) {
		switch at, doubtful := b.places[node]; {
		case !doubtful || problem != nil:
		case !node.IsLeaf():
			problem = at.faultf("the bracket %.40q holds nothing; "+
				"a word is written (TAG word), and a bracket in it -LRB- or -RRB-", node.Label)
		case node.Label == "":
			problem = at.faultf("the word %.40q has no tag; write it as (TAG word)", node.Word)
		}
	})
	return problem
}

// joinWords returns the word of a leaf, which may have several parts.
func joinWords(words []symbol) string {
	if len(words) == 1 {
		return Unescape(words[0].text)
	}
	parts := make([]string, len(words))
	for i, word := range words {
		parts[i] = Unescape(word.text)
	}
	return strings.Join(parts, " ")
}
