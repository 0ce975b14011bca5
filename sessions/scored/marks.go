package scored

import (
	"slices"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// A Marker marks the trees of one sentence where they are wrong, or differ.
type Marker struct {
	Params parseval.Params
	Tokens []trees.Token                            // gold's, if there is a gold tree
	Gold   *trees.Tree                              // may be nil
	Lit    func(label string, span trees.Span) bool // may be nil
}

// Mark draws a tree that stands beside another, which may be nil. Its wrong
// brackets are marked if there is a gold tree, and otherwise those that the other lacks.
func (m Marker) Mark(title string, tree, beside *trees.Tree) pane.Tree {
	shown := pane.Tree{Title: title, Brackets: tree.String()}
	pending := marking{marks: map[parseval.Bracket][]pane.Mark{}, lit: m.Lit}
	compare := func(gold, test *trees.Tree) parseval.Comparison {
		// A branch may have replaced a word. The words are then the same, so Compare cannot fail.
		c, _ := m.Params.Compare(gold.WithTokens(m.Tokens), test.WithTokens(m.Tokens))
		return c
	}
	usable := func(t *trees.Tree) bool { return t != nil && t.Len() == len(m.Tokens) }
	switch {
	case !usable(tree):
	case tree == m.Gold && usable(beside):
		pending.mark(compare(tree, beside).Missing, pane.Missing)
	case m.Gold != nil && tree != m.Gold:
		c := compare(m.Gold, tree)
		pending.mark(c.Crossing, pane.Crossing)
		pending.mark(slices.DeleteFunc(c.Extra, func(b parseval.Bracket) bool { return slices.Contains(c.Crossing, b) }), pane.Extra)
		pending.goldTags, shown.F1 = m.Tokens, new(c.F1())
	case usable(beside):
		pending.mark(compare(beside, tree).Extra, pane.Differs)
	}
	shown.Same = usable(beside) && usable(tree) && beside.WithTokens(tree.Tokens()).String() == shown.Brackets
	if shown.Root = pending.node(tree); len(shown.Root.Children) == 1 {
		shown.Root = shown.Root.Children[0]
	}
	return shown
}

// Against draws a tree, and then the gold tree if there is one.
func (m Marker) Against(title string, tree *trees.Tree) []pane.Tree {
	shown := []pane.Tree{m.Mark(title, tree, m.Gold)}
	if m.Gold != nil {
		shown = append(shown, m.Mark("Gold", m.Gold, tree))
	}
	return shown
}

// A marking is what is still to be put on one tree's nodes.
type marking struct {
	marks    map[parseval.Bracket][]pane.Mark // one for each wrong copy
	goldTags []trees.Token
	lit      func(label string, span trees.Span) bool
}

func (m marking) mark(brackets []parseval.Bracket, mark pane.Mark) {
	for _, b := range brackets {
		m.marks[b] = append(m.marks[b], mark)
	}
}

func (m marking) node(t *trees.Tree) *pane.Node {
	n := &pane.Node{Label: t.Label, Word: t.Word, Span: t.Span}
	if t.IsLeaf() {
		if m.goldTags != nil && m.goldTags[t.Start].Tag != t.Label {
			n.Mark = pane.WrongTag
		}
		return n
	}
	bracket := parseval.Bracket{Label: t.Label, Span: t.Span}
	if marks := m.marks[bracket]; len(marks) > 0 {
		n.Mark, m.marks[bracket] = marks[0], marks[1:]
	}
	n.Lit = m.lit != nil && m.lit(t.Label, t.Span)
	for _, child := range t.Children {
		n.Children = append(n.Children, m.node(child))
	}
	return n
}
