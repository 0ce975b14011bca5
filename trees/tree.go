// Package trees holds constituency trees, and reads and writes treebanks.
//
// A sentence's tree always has the label TOP at its root:
//
//	(TOP (S (NP (NNP John)) (VP (VBZ has) (NP (DT a) (NN dog))) (. .)))
package trees

import (
	"cmp"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
)

// Top is the label of every sentence's root.
const Top = "TOP"

// A Span is a run of words, counted from 0, with End left out.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Len returns the number of words in s.
func (s Span) Len() int { return s.End - s.Start }

// Contains reports whether every word of inner is in s.
func (s Span) Contains(inner Span) bool { return s.Start <= inner.Start && inner.End <= s.End }

// Crosses reports whether s and other overlap with neither inside the other.
func (s Span) Crosses(other Span) bool {
	return s.Start < other.End && other.Start < s.End && !s.Contains(other) && !other.Contains(s)
}

// A Token is a word and its part-of-speech tag, which is empty until the word
// is tagged. Words are plain text: "(" becomes -LRB- only in bracket files.
type Token struct {
	Word string `json:"word"`
	Tag  string `json:"tag,omitempty"`
}

// A Tree is a phrase, or a leaf that holds one word under its tag.
type Tree struct {
	Label    string // a phrase's label, or a leaf's tag
	Word     string // empty in a phrase
	Children []*Tree
	Span
	MarkedHead bool // the treebank marks this node as its parent's head
	LostChild  bool // cleaning took a child with no words, such as a trace
}

// Leaf returns the leaf for the token at the given position in its sentence.
func Leaf(token Token, position int) *Tree {
	return &Tree{Label: token.Tag, Word: token.Word, Span: Span{position, position + 1}}
}

// Phrase returns a phrase over one or more adjacent children.
func Phrase(label string, children ...*Tree) *Tree {
	return &Tree{Label: label, Children: children, Span: Span{children[0].Start, children[len(children)-1].End}}
}

// IsLeaf reports whether t is a tagged word.
func (t *Tree) IsLeaf() bool { return t.Word != "" }

// Walk visits t and the nodes under it, parents first, from left to right.
func (t *Tree) Walk(visit func(*Tree)) {
	visit(t)
	for _, child := range t.Children {
		child.Walk(visit)
	}
}

// Tokens returns t's words and their tags.
func (t *Tree) Tokens() []Token {
	tokens := make([]Token, 0, t.Len())
	t.Walk(func(node *Tree) {
		if node.IsLeaf() {
			tokens = append(tokens, Token{node.Word, node.Label})
		}
	})
	return tokens
}

// WithTokens returns a copy of t with other words and tags, taken by position.
func (t *Tree) WithTokens(tokens []Token) *Tree {
	copied := *t
	if t.IsLeaf() {
		copied.Word, copied.Label = tokens[t.Start].Word, tokens[t.Start].Tag
		return &copied
	}
	copied.Children = make([]*Tree, len(t.Children))
	for i, child := range t.Children {
		copied.Children[i] = child.WithTokens(tokens)
	}
	return &copied
}

// Words returns the words without their tags.
func Words(tokens []Token) []string {
	return lists.Map(tokens, func(token Token) string { return token.Word })
}

// Flat returns the tree that stands in for a missing parse: all the words, directly under TOP.
func Flat(tokens []Token) *Tree {
	children := make([]*Tree, len(tokens))
	for i, token := range tokens {
		children[i] = Leaf(token, i)
	}
	return Phrase(Top, children...)
}

// Excerpt joins the words of a span, with an ellipsis in the middle if there are more than most.
func Excerpt(tokens []Token, span Span, most int) string {
	shown := tokens[span.Start:span.End]
	if len(shown) > max(2, most) {
		kept := max(2, most-1)
		shown = slices.Concat(shown[:(kept+1)/2], []Token{{Word: "…"}}, shown[len(shown)-kept/2:])
	}
	return strings.Join(Words(shown), " ")
}

// Text joins all of some words.
func Text(tokens []Token) string {
	return Excerpt(tokens, Span{End: len(tokens)}, len(tokens))
}

// Quote is Excerpt in quotation marks.
func Quote(tokens []Token, span Span, most int) string {
	return "“" + Excerpt(tokens, span, most) + "”"
}

// noBreakSpace joins the parts of a word that holds a space, such as "7 3/8".
const noBreakSpace = "\u00a0"

var (
	escaper = strings.NewReplacer("(", "-LRB-", ")", "-RRB-",
		" ", noBreakSpace, "\t", noBreakSpace, "\n", noBreakSpace, "\r", noBreakSpace, "\v", noBreakSpace, "\f", noBreakSpace)
	unescaper = strings.NewReplacer("-LRB-", "(", "-RRB-", ")")
)

// Escape returns word as bracket files spell it: "f(x)" is "f-LRB-x-RRB-", and
// a space is a no-break space.
func Escape(word string) string { return escaper.Replace(word) }

// Unescape returns the plain text of a word from a bracket file.
func Unescape(word string) string {
	if !strings.Contains(word, "RB-") {
		return word
	}
	return unescaper.Replace(word)
}

// String returns t in brackets, on one line. A word with no tag is tagged XX.
func (t *Tree) String() string {
	var text strings.Builder
	t.write(&text)
	return text.String()
}

func (t *Tree) write(text *strings.Builder) {
	text.WriteByte('(')
	text.WriteString(Escape(cmp.Or(t.Label, noTag)))
	if t.IsLeaf() {
		text.WriteByte(' ')
		text.WriteString(Escape(t.Word))
	}
	for _, child := range t.Children {
		text.WriteByte(' ')
		child.write(text)
	}
	text.WriteByte(')')
}
