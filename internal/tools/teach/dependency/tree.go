// Package dependency has what practice needs of dependency trees: their form in a record, and feedback on each action.
//
// Words are numbered from 1, as in CoNLL-U, and 0 is ROOT.
package dependency

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/draw"
	"github.com/beamscope/beamscope/trees/heads"
)

// Root is the number of the word that stands before every sentence.
const Root = trees.Root

// A Tree gives each word of a sentence a head. Records of practice hold it as JSON.
type Tree struct {
	ID     string   `json:"id,omitempty"` // what its treebank calls it
	Words  []string `json:"words"`
	Heads  []int    `json:"heads"`            // nil while they are hidden from a student
	Labels []string `json:"labels,omitempty"` // empty if the arcs have none

	ordinals []string // by word, once which has needed them
}

// An Arc leads from a head to a word that depends on it.
type Arc = trees.Arc

// FromPhrases reads dependencies off a constituency tree. In each phrase, the
// head words of the other children depend on that of the head child. A dependency tree keeps its own.
func FromPhrases(tree *trees.Tree, rules *heads.Rules) *Tree {
	t := &Tree{Words: trees.Words(tree.Tokens()), Heads: make([]int, tree.Len())}
	if tree.HasArcs() {
		for i, arc := range tree.Arcs() {
			t.Heads[i], t.Labels = arc.Head, append(t.Labels, arc.Label)
		}
		return t
	}
	t.attachChildren(tree, rules)
	return t
}

// attachChildren makes the arcs within a node, and returns its head word.
func (t *Tree) attachChildren(node *trees.Tree, rules *heads.Rules) int {
	if node.IsLeaf() {
		return node.Start + 1
	}
	words := make([]int, len(node.Children))
	for i, child := range node.Children {
		words[i] = t.attachChildren(child, rules)
	}
	headChild, _ := rules.Head(node)
	for i, word := range words {
		if i != headChild {
			t.Heads[word-1] = words[headChild]
		}
	}
	return words[headChild]
}

// Len returns the number of words, without ROOT.
func (t *Tree) Len() int { return len(t.Words) }

// Word returns a word by its number.
func (t *Tree) Word(number int) string {
	if number == Root {
		return "ROOT"
	}
	return t.Words[number-1]
}

// Tokens returns the words, with no tags.
func (t *Tree) Tokens() []trees.Token {
	tokens := make([]trees.Token, t.Len())
	for i, word := range t.Words {
		tokens[i].Word = word
	}
	return tokens
}

// ArcTo returns the arc from a word's head.
func (t *Tree) ArcTo(word int) Arc {
	arc := Arc{Head: t.Heads[word-1], Dependent: word}
	if len(t.Labels) > 0 {
		arc.Label = t.Labels[word-1]
	}
	return arc
}

// Arcs returns the arc to each word.
func (t *Tree) Arcs() []Arc {
	arcs := make([]Arc, t.Len())
	for i := range arcs {
		arcs[i] = t.ArcTo(i + 1)
	}
	return arcs
}

// links reports whether the tree has an arc from one word to another.
func (t *Tree) links(head, dependent int) bool {
	return dependent != Root && t.Heads[dependent-1] == head
}

// Has reports whether the tree has an arc. One with no label matches any, and nmod matches nmod:poss.
func (t *Tree) Has(arc Arc) bool {
	if t.Heads == nil {
		return false
	}
	own := t.ArcTo(arc.Dependent)
	return own.Head == arc.Head && slices.Contains(spellings(own.Label), arc.Label)
}

// spellings returns the labels that count as a gold label, the shortest first.
func spellings(label string) []string {
	return slices.Compact([]string{"", trees.Universal(label), label})
}

// which tells a word from any others that are spelt the same, as in "(2nd)".
func (t *Tree) which(number int) string {
	if t.ordinals == nil {
		t.ordinals = make([]string, t.Len()+1)
		copies := map[string][]int{}
		for i, word := range t.Words {
			copies[word] = append(copies[word], i+1)
		}
		for _, numbers := range copies {
			for i := 0; i < len(numbers) && len(numbers) > 1; i++ {
				t.ordinals[numbers[i]] = "(" + ordinal(i+1) + ")"
			}
		}
	}
	return t.ordinals[number]
}

func ordinal(n int) string {
	if n%10 < 1 || n%10 > 3 || n%100/10 == 1 {
		return fmt.Sprintf("%dth", n)
	}
	return fmt.Sprintf("%d%s", n, []string{"st", "nd", "rd"}[n%10-1])
}

// Quote returns a word for a message, in quotation marks, which ROOT does not need.
func (t *Tree) Quote(number int) string {
	if number == Root {
		return t.Word(Root)
	}
	return strings.TrimSpace("“" + t.Word(number) + "” " + t.which(number))
}

// Spell writes an arc as in "has → John (nsubj)".
func (t *Tree) Spell(arc Arc) string {
	text := t.Word(arc.Head) + t.which(arc.Head) + " → " + t.Word(arc.Dependent) + t.which(arc.Dependent)
	if arc.Label != "" {
		text += " (" + arc.Label + ")"
	}
	return text
}

// QuoteArc writes an arc for the middle of a sentence, where a bare comma or stop would be misread.
func (t *Tree) QuoteArc(arc Arc) string { return t.Quote(arc.Head) + " → " + t.Quote(arc.Dependent) }

// String writes the whole tree on a line. Trees are equal if their strings are.
func (t *Tree) String() string {
	var words []string
	for _, arc := range t.Arcs() {
		words = append(words, fmt.Sprintf("%s/%d/%s", t.Word(arc.Dependent), arc.Head, arc.Label))
	}
	return strings.Join(words, " ")
}

// Check says why the heads make no tree.
func (t *Tree) Check() error {
	if t == nil || t.Len() == 0 || len(t.Heads) != t.Len() || len(t.Labels) > 0 && len(t.Labels) != t.Len() {
		return errors.New("it needs words, and a head for each of them")
	}
	_, err := trees.CheckArcs(t.Arcs(), t.Quote)
	return err
}

// Projective returns nil if no two arcs cross. Neither system can build any other tree.
func (t *Tree) Projective() error {
	arcs := t.Arcs()
	slices.SortFunc(arcs, func(a, b Arc) int { return cmp.Or(a.Left()-b.Left(), b.Right()-a.Right()) })
	var open []Arc // each within the one before
	for _, arc := range arcs {
		for len(open) > 0 && open[len(open)-1].Right() <= arc.Left() {
			open = open[:len(open)-1]
		}
		if last := len(open) - 1; last >= 0 && open[last].Right() < arc.Right() {
			return fmt.Errorf("it is non-projective, since the arc %s crosses %s", t.QuoteArc(open[last]), t.QuoteArc(arc))
		}
		open = append(open, arc)
	}
	return nil
}

// Mention names a sentence by its ID, if it has one, and its words.
func (t *Tree) Mention() string {
	const mostWords = 7
	words := trees.Quote(t.Tokens(), trees.Span{End: t.Len()}, mostWords)
	if t.ID == "" {
		return words
	}
	return t.ID + ", " + words
}

// FromCoNLLU returns the tree of a sentence that was read as CoNLL-U. An error starts with its line.
func FromCoNLLU(sentence input.Sentence) (*Tree, error) {
	tree, line, err := trees.FromLinks(sentence.Tokens, sentence.Links)
	if err != nil {
		return nil, fmt.Errorf("%d: %w", line, err)
	}
	t := &Tree{ID: sentence.ID, Words: trees.Words(sentence.Tokens)}
	for _, arc := range tree.Arcs() {
		if arc.Label == "_" {
			arc.Label = ""
		}
		t.Heads, t.Labels = append(t.Heads, arc.Head), append(t.Labels, arc.Label)
	}
	if !slices.ContainsFunc(t.Labels, func(label string) bool { return label != "" }) {
		t.Labels = nil
	}
	return t, nil
}

// Lines yields the lines of a picture of arcs over a tree's words, as plain text in strips of a width.
func (t *Tree) Lines(arcs []Arc, width int) iter.Seq[string] {
	return draw.Plain(t.Tokens(), arcs).Lines(width)
}

// Text joins what Lines yields. The last line has no newline.
func (t *Tree) Text(arcs []Arc, width int) string {
	return strings.Join(slices.Collect(t.Lines(arcs, width)), "\n")
}
