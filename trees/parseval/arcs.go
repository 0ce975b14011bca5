package parseval

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/trees"
)

// Dependencies returns the parameters of a dependency parser. Every word counts, as in the CoNLL 2018 shared task.
func Dependencies() Params { return Params{cutoff: 40, deleted: []string{trees.Top}, arcs: true} }

// Measure names the figure that sums up a score under p. The F1 of arcs is their LAS.
func (p Params) Measure() string { return Worded(p.arcs, "F1") }

// Worded is the function Worded, for the trees that p is for.
func (p Params) Worded(text string) string { return Worded(p.arcs, text) }

// Worded returns a fixed text about brackets as it is, or else as it is said of arcs.
func Worded(arcs bool, text string) string {
	if arcs {
		return arcTerms.Replace(text)
	}
	return text
}

var arcTerms = strings.NewReplacer(
	"F1", "LAS", "wrong bracket", "missing or extra arc", "a bracket", "an arc", "bracket", "arc", "Bracket", "Arc", "by label", "by relation",
	"span length", "arc length", "Span length", "Arc length", "spans", "arcs",
)

// Arc returns the arc that b holds, if it is a bracket of a dependency tree.
func (b Bracket) Arc() (trees.Arc, bool) { return trees.ArcOf(b.Label, b.Span) }

// Name returns a phrase's label, or an arc's relation.
func (b Bracket) Name() string {
	if arc, ok := b.Arc(); ok {
		return cmp.Or(arc.Label, "arc")
	}
	return b.Label
}

// Command writes b as the debugger reads it: LABEL START END, or RELATION HEAD DEPENDENT. Words count from 0.
func (b Bracket) Command() string {
	arc, ok := b.Arc()
	switch {
	case !ok:
		return fmt.Sprintf("%s %d %d", b.Label, b.Start, b.End)
	case arc.Head == trees.Root:
		return strings.TrimSpace(fmt.Sprintf("%s ROOT %d", arc.Label, b.Start))
	}
	return strings.TrimSpace(fmt.Sprintf("%s %d %d", arc.Label, arc.Head-1, b.Start))
}

// Excerpt spells out at most so many words of a phrase, or the two of an arc.
func (b Bracket) Excerpt(tokens []trees.Token, most int) string {
	if arc, ok := b.Arc(); ok {
		return arc.Spell(tokens)
	}
	return trees.Excerpt(tokens, trees.Span{Start: min(b.Start, len(tokens)), End: min(b.End, len(tokens))}, most)
}

// Reach returns the length of a phrase, or the distance from a word to its head. That is 1 for the root.
func (b Bracket) Reach() int {
	if arc, ok := b.Arc(); ok && arc.Head != trees.Root {
		return arc.Right() - arc.Left()
	}
	return b.Len()
}

// Category is Canonical, but leaves out an arc's head.
func (p Params) Category(label string) string {
	if arc, ok := trees.ArcOf(label, trees.Span{}); ok {
		return trees.Universal(arc.Label)
	}
	return p.Canonical(label)
}

// checkArcs returns an error unless a parse has failed, or both trees are dependencies over the same words.
func checkArcs(gold, test *trees.Tree) error {
	isFlat := !slices.ContainsFunc(test.Children, func(child *trees.Tree) bool { return !child.IsLeaf() })
	switch {
	case test.Len() == 0, test.Len() == gold.Len() && isFlat:
		return nil
	case !gold.HasArcs():
		return errors.New("the gold tree has phrases but the parse has dependencies")
	case !test.HasArcs():
		return errors.New("the gold tree has dependencies but the parse has phrases; --model english-ud gives dependencies")
	}
	return Params{}.checkWords(spelt(gold), spelt(test))
}

// spelt returns a tree's words as brackets write them, since a space comes back from those as a no-break space.
func spelt(tree *trees.Tree) []trees.Token {
	tokens := tree.Tokens()
	for i, token := range tokens {
		tokens[i].Word = trees.Unescape(trees.Escape(token.Word))
	}
	return tokens
}

// compareArcs scores as the CoNLL 2018 script does on gold words: it counts every word, and ignores subtypes.
func compareArcs(gold, test *trees.Tree) Comparison {
	parsed := test.Arcs()
	c := Comparison{Arcs: true, Length: gold.Len(), Words: gold.Len(), Failed: parsed == nil}
	for i, arc := range gold.Arcs() {
		wanted := Bracket{gold.Children[i].Label, gold.Children[i].Span}
		if c.Failed {
			c.Missing = append(c.Missing, wanted)
			continue
		}
		if gold.Children[i].Children[0].Label == test.Children[i].Children[0].Label {
			c.CorrectTags++
		}
		if arc.Accepts(parsed[i]) {
			c.Matched = append(c.Matched, wanted)
			continue
		}
		c.Missing, c.Extra = append(c.Missing, wanted), append(c.Extra, Bracket{test.Children[i].Label, wanted.Span})
		if arc.Head == parsed[i].Head {
			c.Mislabelled = append(c.Mislabelled, wanted)
		}
	}
	return c
}
