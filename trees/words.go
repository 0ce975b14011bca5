package trees

import (
	"slices"
	"strings"
)

// Words returns the words without their tags.
func Words(tokens []Token) []string {
	words := make([]string, len(tokens))
	for i, token := range tokens {
		words[i] = token.Word
	}
	return words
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
