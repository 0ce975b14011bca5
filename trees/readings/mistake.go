// Package readings finds the mistakes in a parse, each as one choice between two readings,
// and counts how often a treebank has each reading.
//
// Under a bracket that the parse and gold share, a run of overlapping wrong brackets is a mistake.
// Its pieces are the largest shared phrases and words in that run, and its readings are what
// the two trees build over them:
//
//	ate | the soup | with a dumpling     pieces: NP, PP
//	parse   (VP VBD NP PP)
//	gold    (VP VBD (NP NP PP))
package readings

import (
	"cmp"
	"slices"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// A Mistake is one place where a parse reads some words otherwise than gold does.
type Mistake struct {
	trees.Span                        // of its pieces
	Extra, Missing []parseval.Bracket // parents first

	style       Style
	parse, gold reading
}

// A reading is some adjacent children of a shared phrase. Its wrong nodes reach down to the pieces.
type reading struct {
	nodes  []*node
	tree   *trees.Tree
	tokens []trees.Token
}

// Mistakes returns the mistakes of a parse, given how it compares with gold, the costliest first.
// Each wrong bracket is in exactly one. A failed parse has none.
func (s Style) Mistakes(parse, gold *trees.Tree, compared parseval.Comparison) []Mistake {
	if compared.Failed || len(compared.Extra)+len(compared.Missing) == 0 {
		return nil
	}
	if compared.Arcs {
		return s.arcMistakes(parse, gold)
	}
	goldTokens := gold.Tokens()
	ours, theirs := reading{tree: s.scored(parse), tokens: parse.Tokens()}, reading{tree: s.scored(gold), tokens: goldTokens}
	var mistakes []Mistake
	var visit func(a, b *node)
	visit = func(a, b *node) {
		for left, right := a.children, b.children; len(left) > 0; {
			i, j := 1, 1
			for left[i-1].End != right[j-1].End {
				if left[i-1].End < right[j-1].End {
					i++
				} else {
					j++
				}
			}
			ours.nodes, theirs.nodes, left, right = left[:i], right[:j], left[i:], right[j:]
			m := Mistake{Span: ours.span(), Extra: ours.brackets(), Missing: theirs.brackets(), style: s, parse: ours, gold: theirs}
			if m.Cost() > 0 {
				mistakes = append(mistakes, m)
			}
			goldPieces := m.gold.pieces()
			for at, piece := range m.parse.pieces() {
				visit(piece, goldPieces[at])
			}
		}
	}
	// As in scoring, gold's tags say which words are punctuation.
	visit(s.outline(ours.tree, goldTokens).mark(compared.Extra), s.outline(theirs.tree, goldTokens).mark(compared.Missing))
	slices.SortStableFunc(mistakes, func(a, b Mistake) int { return cmp.Or(b.Cost()-a.Cost(), a.Start-b.Start) })
	return mistakes
}

// scored returns a tree without the phrases that scoring ignores, but with their children.
func (s Style) scored(tree *trees.Tree) *trees.Tree {
	return without(tree, func(t *trees.Tree) bool { return !s.Params.Counts(t.Label) }, nil)
}

// without copies a tree, with the children of each unwanted phrase in its place. It passes each
// copy that it keeps, and its original, to copied, unless that is nil.
func without(tree *trees.Tree, unwanted func(*trees.Tree) bool, copied func(original, made *trees.Tree)) *trees.Tree {
	if tree.IsLeaf() {
		return tree
	}
	made := *tree
	made.Children = nil
	for _, child := range tree.Children {
		if inner := without(child, unwanted, copied); !child.IsLeaf() && unwanted(child) {
			made.Children = append(made.Children, inner.Children...)
		} else {
			made.Children = append(made.Children, inner)
		}
	}
	if copied != nil {
		copied(tree, &made)
	}
	return &made
}

// mark marks some brackets as wrong. Of two copies the upper is wrong, and so the lower is a piece.
func (n *node) mark(wrong []parseval.Bracket) *node {
	left := map[parseval.Bracket]int{}
	for _, b := range wrong {
		left[b]++
	}
	n.walk(func(n *node) {
		if b := n.bracket(); !n.isWord() && left[b] > 0 {
			n.wrong = true
			left[b]--
		}
	})
	return n
}

// all returns a reading's wrong nodes and its pieces, parents first.
func (r reading) all() (all []*node) {
	var visit func([]*node)
	visit = func(nodes []*node) {
		for _, n := range nodes {
			if all = append(all, n); n.wrong {
				visit(n.children)
			}
		}
	}
	visit(r.nodes)
	return all
}

func (r reading) pieces() []*node {
	return slices.DeleteFunc(r.all(), func(n *node) bool { return n.wrong })
}

func (r reading) phrases() []*node {
	return slices.DeleteFunc(r.all(), func(n *node) bool { return !n.wrong })
}

func (r reading) brackets() (brackets []parseval.Bracket) {
	for _, n := range r.phrases() {
		brackets = append(brackets, n.bracket())
	}
	return brackets
}

func (r reading) parent() *node { return r.nodes[0].parent }

func (r reading) span() trees.Span {
	return trees.Span{Start: r.nodes[0].Start, End: r.nodes[len(r.nodes)-1].End}
}

// Cost returns the number of wrong brackets.
func (m Mistake) Cost() int { return len(m.Extra) + len(m.Missing) }

// Involves reports whether some words are at stake in a mistake: they overlap it, and are not just inside a piece.
func (m Mistake) Involves(words trees.Span) bool {
	if m.hasArcs() {
		return slices.Contains(m.arcWords(), words.Start)
	}
	within := func(piece *node) bool { return piece.Span != words && piece.Contains(words) }
	return m.Start < words.End && words.Start < m.End && !slices.ContainsFunc(m.gold.pieces(), within)
}

// HeadWords returns the position of the head word of each piece.
func (m Mistake) HeadWords() (positions []int) {
	if m.hasArcs() {
		return m.arcWords()
	}
	for _, piece := range m.gold.pieces() {
		positions = append(positions, piece.head.Start)
	}
	return positions
}

// Repair returns the parse with gold's reading in the place of its own.
func (m Mistake) Repair() *trees.Tree {
	if m.hasArcs() {
		return m.repairArcs()
	}
	extra := map[*trees.Tree]bool{}
	for _, n := range m.parse.phrases() {
		extra[n.source] = true
	}
	return without(m.parse.tree, func(t *trees.Tree) bool { return extra[t] }, func(original, made *trees.Tree) {
		if original != m.parse.parent().source {
			return
		}
		for _, n := range slices.Backward(m.gold.phrases()) {
			// Scoring ignores punctuation, so a phrase takes in only that which stands free at its edges.
			belongs := func(child *trees.Tree) bool {
				return n.source.Contains(child.Span) || child.Start < n.End && n.Start < child.End
			}
			start := slices.IndexFunc(made.Children, belongs)
			end := start
			for end < len(made.Children) && belongs(made.Children[end]) {
				end++
			}
			phrase := trees.Phrase(n.label, slices.Clone(made.Children[start:end])...)
			made.Children = slices.Replace(made.Children, start, end, phrase)
		}
	})
}

// Adoption is Repair with gold's tags for the words that are pieces, since those belong to its reading.
func (m Mistake) Adoption() *trees.Tree {
	tokens := slices.Clone(m.parse.tokens)
	for _, piece := range m.gold.pieces() {
		if piece.isWord() {
			tokens[piece.Start].Tag = piece.label
		}
	}
	return m.Repair().WithTokens(tokens)
}

// Concession is the reverse of Adoption: it returns gold with the parse's reading.
func (m Mistake) Concession() *trees.Tree {
	m.parse, m.gold = m.gold, m.parse
	return m.Adoption()
}

// MendedIn reports whether another parse of as many words has gold's reading. A third reading is no mending.
func (m Mistake) MendedIn(parse *trees.Tree) bool {
	if parse.Len() != len(m.gold.tokens) {
		return false
	}
	if m.hasArcs() {
		return m.arcsMendedIn(parse)
	}
	parse = parse.WithTokens(m.gold.tokens) // a what-if may have replaced a word
	compared, _ := m.style.Params.Compare(m.gold.tree, parse)
	type place struct {
		parseval.Bracket
		height int // tells the copies of a bracket apart
	}
	isPiece := map[place]bool{} // for every node of gold's reading
	for _, n := range m.gold.all() {
		isPiece[place{n.bracket(), n.height}] = !n.wrong
	}
	for _, other := range m.style.Mistakes(parse, m.gold.tree, compared) {
		for _, n := range other.gold.all() {
			if piece, ours := isPiece[place{n.bracket(), n.height}]; ours && (piece || n.wrong) {
				return false
			}
		}
	}
	return true
}

// Pictures returns the two readings as small trees under their parent. A leaf is a piece or a
// neighbour, with all of its words, so its span may be longer than one.
func (m Mistake) Pictures() (parse, gold *trees.Tree) {
	if m.hasArcs() {
		return m.arcPicture(m.parse), m.arcPicture(m.gold)
	}
	return m.parse.picture(), m.gold.picture()
}

func (r reading) picture() *trees.Tree {
	var draw func(n *node, open bool) *trees.Tree
	draw = func(n *node, open bool) *trees.Tree {
		drawn := &trees.Tree{Label: n.label, Span: n.source.Span}
		if !open {
			drawn.Word = trees.Excerpt(r.tokens, n.Span, shownWords)
			return drawn
		}
		for _, child := range n.children {
			beside := n.wrong || r.nodes[0].index-1 <= child.index && child.index <= r.nodes[len(r.nodes)-1].index+1
			if beside || child.head == n.head {
				drawn.Children = append(drawn.Children, draw(child, child.wrong && r.span().Contains(child.Span)))
			}
		}
		return drawn
	}
	return draw(r.parent(), true)
}
