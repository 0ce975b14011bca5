package readings

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
	"github.com/beamscope/beamscope/trees/parseval"
)

// A Style says how a treebank's trees are read: which words are punctuation, and which child is a head.
type Style struct {
	Params parseval.Params
	Heads  *heads.Rules // may be nil, if nothing is to be counted
}

// A node is a phrase or a word of a tree that has no punctuation.
type node struct {
	label      string
	word       string // its head word, folded
	trees.Span        // without punctuation at its edges
	source     *trees.Tree

	labelID, wordID id

	parent   *node
	children []*node
	head     *node // a word, which is its own head
	index    int   // among its sisters
	height   int   // 0 for a word
	wrong    bool  // the other tree lacks it

	arc *arcNode // nil in a phrase tree
}

// outline returns a tree's nodes without the punctuation, which goes by the tags of some tokens.
func (s Style) outline(tree *trees.Tree, tokens []trees.Token) *node {
	if tree.Label == trees.Top && tree.HasArcs() {
		return outlineArcs(tree, tokens)
	}
	n := &node{label: tree.Label, labelID: idOf(tree.Label), source: tree, Span: tree.Span}
	if tree.IsLeaf() {
		if s.Params.Deletes(tokens[tree.Start].Tag) {
			return nil
		}
		n.word, n.head = fold(tree.Word), n
		n.wordID = idOf(n.word)
		return n
	}
	bare := trees.Tree{Label: tree.Label}
	for _, source := range tree.Children {
		if child := s.outline(source, tokens); child != nil {
			child.parent, child.index, n.height = n, len(n.children), max(n.height, child.height+1)
			n.children, bare.Children = append(n.children, child), append(bare.Children, source)
		}
	}
	if len(n.children) == 0 {
		return nil
	}
	head := 0
	if s.Heads != nil {
		head, _ = s.Heads.Head(&bare)
	}
	n.head = n.children[head].head
	n.word, n.wordID = n.head.word, n.head.wordID
	n.Span = trees.Span{Start: n.children[0].Start, End: n.edge(right).End}
	return n
}

// fold takes the capital from a word that may have it only because it opens a sentence.
func fold(word string) string {
	if lower := strings.ToLower(word); capitalized(lower) == word {
		return lower
	}
	return word
}

func capitalized(word string) string {
	first, size := utf8.DecodeRuneInString(word)
	if !unicode.IsLower(first) {
		return word
	}
	return string(unicode.ToUpper(first)) + word[size:]
}

// A side is a direction along the sentence.
type side int

const (
	left  side = -1
	right side = 1
)

func (n *node) isWord() bool { return len(n.children) == 0 }

func (n *node) bracket() parseval.Bracket {
	return parseval.Bracket{Label: n.label, Span: n.source.Span}
}

func (n *node) walk(visit func(*node)) {
	visit(n)
	for _, child := range n.children {
		child.walk(visit)
	}
}

// sister returns the next node under the same parent, or nil.
func (n *node) sister(on side) *node {
	if at := n.index + int(on); n.parent != nil && at >= 0 && at < len(n.parent.children) {
		return n.parent.children[at]
	}
	return nil
}

// edge returns the first or the last child, or nil for a word.
func (n *node) edge(on side) *node {
	switch {
	case n.isWord():
		return nil
	case on == left:
		return n.children[0]
	}
	return n.children[len(n.children)-1]
}

// edgeWord returns the first or the last word.
func (n *node) edgeWord(on side) *node {
	for !n.isWord() {
		n = n.edge(on)
	}
	return n
}

// bound returns the gap at one end of a node.
func (n *node) bound(on side) int {
	if on == left {
		return n.Start
	}
	return n.End
}
