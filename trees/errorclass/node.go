package errorclass

import (
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// A node is a phrase or a word of a tree as scoring sees it: without its
// punctuation, and without the brackets that do not count.
type node struct {
	label      string // a phrase's label, or a word's gold tag
	canonical  string // the label as scoring compares it
	trees.Span        // in scored words
	parent     *node
	children   []*node

	wrong    bool             // in the parse, extra; in the gold tree, missing
	original parseval.Bracket // before any edit
}

func (n *node) isWord() bool { return len(n.children) == 0 }

func (n *node) index() int { return n.parent.childAt(n.Start) }

// replace puts nodes in place of n's children from start up to end.
func (n *node) replace(start, end int, nodes ...*node) {
	n.children = slices.Concat(n.children[:start], nodes, n.children[end:])
	for _, child := range nodes {
		child.parent = n
	}
}

// spliceOut puts n's children in its place.
func (n *node) spliceOut() {
	at := n.index()
	n.parent.replace(at, at+1, n.children...)
}

// childAt returns the index of the child that holds a word of n.
func (n *node) childAt(word int) int {
	index, _ := slices.BinarySearchFunc(n.children, word, func(child *node, word int) int { return child.End - 1 - word })
	return index
}

// hasGap reports whether one of n's children starts or ends at gap.
func (n *node) hasGap(gap int) bool {
	return gap == n.End || n.Start <= gap && gap < n.End && n.children[n.childAt(gap)].Start == gap
}

func spanOf(siblings []*node) trees.Span {
	return trees.Span{Start: siblings[0].Start, End: siblings[len(siblings)-1].End}
}

// A sentence holds the words of both trees.
type sentence struct {
	tokens []trees.Token
	scored []int // the position in tokens of each scored word
	params parseval.Params
	// These have, for each node's span, the lowest larger phrase round it, before any edit.
	goldParents, parsedParents map[trees.Span]parseval.Bracket
}

func newSentence(gold *trees.Tree, params parseval.Params) sentence {
	s := sentence{tokens: gold.Tokens(), params: params}
	for i, token := range s.tokens {
		if !params.Deletes(token.Tag) {
			s.scored = append(s.scored, i)
		}
	}
	return s
}

// convert returns tree as nodes, and the nodes of the wrong brackets, which
// must be listed in tree order.
func (s sentence) convert(tree *trees.Tree, wrong []parseval.Bracket) (root *node, marked []*node) {
	var visit func(t *trees.Tree, parent *node)
	visit = func(t *trees.Tree, parent *node) {
		n := &node{label: t.Label, parent: parent, original: parseval.Bracket{Label: t.Label, Span: t.Span}}
		n.Start, _ = slices.BinarySearch(s.scored, t.Start)
		n.End, _ = slices.BinarySearch(s.scored, t.End)
		switch {
		case n.Len() == 0:
			return
		case t.IsLeaf():
			n.label = s.tokens[t.Start].Tag
			parent.children = append(parent.children, n)
		case s.params.Counts(t.Label):
			n.canonical = s.params.Canonical(t.Label)
			if len(marked) < len(wrong) && wrong[len(marked)] == n.original {
				n.wrong, marked = true, append(marked, n)
			}
			parent.children = append(parent.children, n)
			parent = n
		}
		for _, child := range t.Children {
			visit(child, parent)
		}
	}
	root = &node{label: trees.Top, Span: trees.Span{End: len(s.scored)}}
	visit(tree, root)
	return root, marked
}

func parentsUnder(root *node) map[trees.Span]parseval.Bracket {
	parents := map[trees.Span]parseval.Bracket{}
	var visit func(n *node)
	visit = func(n *node) {
		for _, child := range n.children {
			if child.Span != n.Span {
				parents[child.Span] = parseval.Bracket{Label: n.label, Span: n.Span}
			}
			visit(child)
		}
	}
	visit(root)
	return parents
}

// quote returns the words of a span in quotes, less the middle of a long one.
func (s sentence) quote(span trees.Span) string {
	tokens := s.tokens[s.scored[span.Start] : s.scored[span.End-1]+1]
	if len(tokens) > 6 {
		tokens = slices.Concat(tokens[:3], []trees.Token{{Word: "…"}}, tokens[len(tokens)-2:])
	}
	return strconv.QuoteToGraphic(strings.Join(trees.Words(tokens), " "))
}

// name returns a run of siblings as a reader would know it: PP "in May".
func (s sentence) name(siblings ...*node) string {
	if len(siblings) == 1 && !siblings[0].isWord() {
		return siblings[0].label + " " + s.quote(siblings[0].Span)
	}
	return s.quote(spanOf(siblings))
}
