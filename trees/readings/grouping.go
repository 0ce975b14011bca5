package readings

import (
	"cmp"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/trees/pattern"
)

// A grouping is some adjacent children of a phrase, each of them either a piece or opened down to pieces.
// Its anchor is the first.
type grouping struct {
	parent      string
	parts       []part
	first, last bool // it starts its parent, and it ends it
}

// A part is a piece, or a phrase with all of its children.
type part struct {
	label string
	word  string // if not empty, the part is this word under any tag
	parts []part
}

// The largest groupings that a Table has. A larger one seldom has ten cases.
const mostPieces, mostPhrases = 5, 3

// group returns the grouping of some sisters, with those nodes opened that open accepts.
func group(nodes []*node, open func(*node) bool) grouping {
	return grouping{
		parent: nodes[0].parent.label, parts: partsOf(nodes, open),
		first: nodes[0].sister(left) == nil, last: nodes[len(nodes)-1].sister(right) == nil,
	}
}

func partsOf(nodes []*node, open func(*node) bool) []part {
	parts := make([]part, len(nodes))
	for i, n := range nodes {
		if parts[i].label = n.label; open(n) && n.isWord() {
			parts[i].word = n.word
		} else if open(n) {
			parts[i].parts = partsOf(n.children, open)
		}
	}
	return parts
}

func isWrong(n *node) bool { return n.wrong }
func anyNode(*node) bool   { return true }
func noNode(*node) bool    { return false }

// size counts the pieces and the phrases of some parts.
func size(parts []part) (pieces, phrases int) {
	for _, p := range parts {
		if p.parts == nil {
			pieces++
			continue
		}
		innerPieces, innerPhrases := size(p.parts)
		pieces, phrases = pieces+innerPieces, phrases+innerPhrases+1
	}
	return pieces, phrases
}

func (g grouping) fitsTable() bool {
	pieces, phrases := size(g.parts)
	return pieces <= mostPieces && phrases <= mostPhrases
}

func (g grouping) anchor() anchor { return anchor{g.parent, g.parts[0].label} }

func (g grouping) sieve() (s sieve) {
	if g.first {
		s.before = nothing
	}
	if len(g.parts) > 1 && g.parts[1].word == "" {
		s.after = idOf(g.parts[1].label)
	} else if len(g.parts) == 1 && g.last {
		s.after = nothing
	}
	if first := g.parts[0]; first.parts != nil && first.parts[0].word == "" {
		s.inside = idOf(first.parts[0].label)
	} else if first.word != "" {
		s.inside = idOf(first.word)
	}
	return s
}

func (g grouping) key() hash {
	return hashParts(startingWith(idOf(g.parent)), g.parts).withIf(g.first, isFirst).withIf(g.last, isLast)
}

func hashParts(h hash, parts []part) hash {
	for _, p := range parts {
		if h = h.with(idOf(p.label + p.word)); p.parts != nil {
			h = hashParts(h.with(opens), p.parts).with(closes)
		}
	}
	return h
}

func (g grouping) at(n *node) (context, bool) {
	sisters, end := n.parent.children, n.index+len(g.parts)
	if end > len(sisters) || g.first != (n.index == 0) || g.last != (end == len(sisters)) {
		return context{}, false
	}
	firstPiece, lastPiece := match(g.parts, sisters[n.index:end])
	if firstPiece == nil {
		return context{}, false
	}
	return groupingContext(n, sisters[end-1], firstPiece, lastPiece), true
}

// match returns the first piece and the last, or nil if the nodes are not the parts.
func match(parts []part, nodes []*node) (first, last *node) {
	if len(parts) != len(nodes) {
		return nil, nil
	}
	for i, p := range parts {
		n := nodes[i]
		if p.word == "" && p.label != n.label || p.word != "" && (p.word != n.word || !n.isWord()) {
			return nil, nil
		}
		if last = n; p.parts != nil {
			if n, last = match(p.parts, n.children); n == nil {
				return nil, nil
			}
		}
		first = cmp.Or(first, n)
	}
	return first, last
}

func groupingContext(first, last, firstPiece, lastPiece *node) context {
	c := context{leftLabel: first.sister(left), rightLabel: last.sister(right), firstWord: firstPiece}
	if lastPiece != firstPiece {
		c[lastWord] = lastPiece
	} else if firstPiece == first && !first.isWord() {
		c[lastWord] = first.edgeWord(left)
	}
	if head := first.parent.head; head.Start < first.Start || head.Start >= last.End {
		c[parentWord] = first.parent
	}
	return c
}

// groupingsAt passes on the key and the context of each grouping that fits a Table, and has a node as its anchor.
func groupingsAt(first *node, found func(hash, context)) {
	var grow func(n *node, h hash, firstPiece *node, pieces, phrases int)
	grow = func(n *node, h hash, firstPiece *node, pieces, phrases int) {
		if h = h.with(n.labelID); !n.isWord() && phrases < mostPhrases {
			grow(n.children[0], h.with(opens), firstPiece, pieces, phrases+1)
		}
		piece := n // which it is, if it is not opened
		firstPiece = cmp.Or(firstPiece, piece)
		for n.parent != first.parent && n.sister(right) == nil {
			n, h = n.parent, h.with(closes)
		}
		next := n.sister(right)
		if n.parent == first.parent {
			found(h.withIf(first.index == 0, isFirst).withIf(next == nil, isLast), groupingContext(first, n, firstPiece, piece))
		}
		if next != nil && pieces+1 < mostPieces {
			grow(next, h, firstPiece, pieces+1, phrases)
		}
	}
	grow(first, startingWith(first.parent.labelID), nil, 0, 0)
}

// pattern writes, for NNP NNP as an NML that starts an NP: NML <... {NNP; NNP} >, NP $+ __
func (g grouping) pattern(within context) string {
	pieces, _ := size(g.parts)
	piece := 0
	var write func(part) string
	write = func(p part) string {
		if p.parts != nil {
			children := lists.Map(p.parts, write)
			return pattern.Quote(p.label) + " <... {" + strings.Join(children, "; ") + "}"
		}
		switch piece++; {
		case p.word != "":
			return "__ < " + wordPattern(p.word)
		case pieces == 1 && within[lastWord] != nil:
			return pattern.Quote(p.label) + headedBy(within[firstWord]) + " <<, " + wordPattern(within[lastWord].word)
		case piece == 1:
			return pattern.Quote(p.label) + headedBy(within[firstWord])
		case piece == pieces:
			return pattern.Quote(p.label) + headedBy(within[lastWord])
		}
		return pattern.Quote(p.label)
	}
	sister := func(relation string, atEdge bool, wanted *node) string {
		if atEdge {
			return " !" + relation + " __"
		} else if wanted == nil {
			return " " + relation + " __"
		}
		return " " + relation + " " + pattern.Quote(wanted.label)
	}
	notHead := choose(within[parentWord] == nil, "", " !># __") // the parent's word is a fact only if it is outside the grouping
	text := write(g.parts[0]) + notHead + " > " + related(pattern.Quote(g.parent), headedBy(within[parentWord])) +
		sister("$-", g.first, within[leftLabel])
	for _, p := range g.parts[1:] {
		text += " $+ (" + write(p) + notHead
	}
	return text + sister("$+", g.last, within[rightLabel]) + strings.Repeat(")", len(g.parts)-1)
}

func choose(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
