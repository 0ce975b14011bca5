package trees

import (
	"fmt"
	"strconv"
	"strings"
)

// A dependency tree is held as a Tree with one bracket for each word. The bracket's label is the
// word's head and relation, written as in the DEPS column of CoNLL-U:
//
//	(TOP (2:nsubj (PROPN John)) (0:root (VERB has)) (4:det (DET a)) (2:obj (NOUN dog)))
//
// So arcs may cross, and whatever scores, constrains or stores brackets does the same for arcs.

// Root is the number of the word that stands before every sentence.
const Root = 0

// LiftMark joins the relation of a lifted arc to that of its true head, as in nmod^obj.
// That is the Head scheme of Nivre and Nilsson's (2005) pseudo-projective parsing.
const LiftMark = "^"

// An Arc leads from a head to a word that depends on it. Words are numbered from 1, as in CoNLL-U.
type Arc struct {
	Head      int    `json:"head"`
	Dependent int    `json:"dependent"`
	Label     string `json:"relation"`
}

// Left returns the number of the arc's earlier word.
func (a Arc) Left() int { return min(a.Head, a.Dependent) }

// Right returns the number of the arc's later word.
func (a Arc) Right() int { return max(a.Head, a.Dependent) }

// Bracket returns the label and the span of the bracket that holds the arc.
func (a Arc) Bracket() (string, Span) {
	return strconv.Itoa(a.Head) + ":" + a.Label, Span{a.Dependent - 1, a.Dependent}
}

// ArcOf is the inverse of Arc.Bracket. It reports whether the bracket holds an arc.
func ArcOf(label string, span Span) (Arc, bool) {
	if label == "" || label[0] < '0' || label[0] > '9' {
		return Arc{}, false
	}
	number, relation, found := strings.Cut(label, ":")
	head, err := strconv.Atoi(number)
	return Arc{head, span.End, relation}, found && err == nil
}

// Universal cuts the subtype from a relation, so that nmod:poss is nmod.
func Universal(relation string) string {
	universal, _, _ := strings.Cut(relation, ":")
	return universal
}

// Accepts reports whether another arc is the same, but for a subtype. An arc with no label accepts any.
func (a Arc) Accepts(other Arc) bool {
	return a.Head == other.Head && a.Dependent == other.Dependent && (a.Label == "" || Universal(a.Label) == Universal(other.Label))
}

// FromArcs returns the dependency tree that has an arc to each token. For a picture, some may have none.
func FromArcs(tokens []Token, arcs []Arc) *Tree {
	tree := Flat(tokens)
	for _, arc := range arcs {
		label, span := arc.Bracket()
		tree.Children[span.Start] = Phrase(label, tree.Children[span.Start])
	}
	return tree
}

// QuoteWord returns the word with a number for a message, in quotation marks, which ROOT does not need.
func QuoteWord(tokens []Token, number int) string {
	if number == Root {
		return "ROOT"
	}
	return "“" + tokens[number-1].Word + "”"
}

// Spell writes the arc's two words, as in "has → John".
func (a Arc) Spell(tokens []Token) string {
	words := append([]string{"ROOT"}, Words(tokens)...)
	if a.Right() >= len(words) {
		return fmt.Sprint(a.Head, " → ", a.Dependent)
	}
	return words[a.Head] + " → " + words[a.Dependent]
}

// HasArcs reports whether t is a dependency tree. It may be nil.
func (t *Tree) HasArcs() bool {
	if t == nil {
		return false
	}
	for _, child := range t.Children {
		if arc, ok := ArcOf(child.Label, child.Span); !ok || arc.Head > t.Len() || len(child.Children) != 1 || !child.Children[0].IsLeaf() {
			return false
		}
	}
	return len(t.Children) > 0
}

// Arcs returns the arc to each word, or nil unless t is a dependency tree.
func (t *Tree) Arcs() []Arc {
	if !t.HasArcs() {
		return nil
	}
	arcs := make([]Arc, len(t.Children))
	for i, child := range t.Children {
		arcs[i], _ = ArcOf(child.Label, child.Span)
	}
	return arcs
}

// CheckArcs says why an arc to each word makes no tree, and at which word. Quote names a word by its number.
func CheckArcs(arcs []Arc, quote func(word int) string) (word int, err error) {
	for _, arc := range arcs {
		if arc.Head < Root || arc.Head > len(arcs) {
			return arc.Dependent, fmt.Errorf("the head of %s is %d, and heads run from 0 to %d here", quote(arc.Dependent), arc.Head, len(arcs))
		}
	}
	visitor := make([]int, len(arcs)+1) // the first word whose way to Root went through each
	for start := 1; start <= len(arcs); start++ {
		for word = start; word != Root && visitor[word] == 0; word = arcs[word-1].Head {
			visitor[word] = start
		}
		if visitor[word] == start {
			return word, fmt.Errorf("the heads from %s go round in a circle, and never reach 0", quote(word))
		}
	}
	return 0, nil
}

// Dependents lists the words that depend on each word, from left to right. Those of Root come first.
func Dependents(arcs []Arc) [][]int {
	dependents := make([][]int, len(arcs)+1)
	for _, arc := range arcs {
		dependents[arc.Head] = append(dependents[arc.Head], arc.Dependent)
	}
	return dependents
}
