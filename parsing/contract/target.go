package contract

import (
	"slices"

	"github.com/beamscope/beamscope/trees"
)

// A Target is a bracket as PARSEVAL sees it. Punctuation is ignored, so a
// phrase matches if it covers Core and no more than Outer.
type Target struct {
	Labels      []string // labels that count as the same
	Core, Outer trees.Span
}

// A Limit bounds the number of a tree's brackets that match a Target.
type Limit struct {
	Target
	AtLeast, AtMost int
}

// Fits reports whether a phrase over span would match t, given the right label.
func (t Target) Fits(span trees.Span) bool { return span.Contains(t.Core) && t.Outer.Contains(span) }

// Arc returns the arc that t is, if it is one.
func (t Target) Arc() (trees.Arc, bool) { return trees.ArcOf(t.Labels[0], t.Core) }

// Matches reports whether a phrase is a copy of t.
func (t Target) Matches(label string, span trees.Span) bool {
	if arc, ok := trees.ArcOf(label, span); ok {
		wanted, isArc := t.Arc()
		return isArc && wanted.Accepts(arc)
	}
	return t.Fits(span) && slices.Contains(t.Labels, label)
}

// Copies counts the phrases of tree that match t.
func (t Target) Copies(tree *trees.Tree) int {
	copies := 0
	tree.Walk(func(node *trees.Tree) {
		if !node.IsLeaf() && t.Matches(node.Label, node.Span) {
			copies++
		}
	})
	return copies
}

// MetBy reports whether tree is within l.
func (l Limit) MetBy(tree *trees.Tree) bool {
	copies := l.Copies(tree)
	return l.AtLeast <= copies && copies <= l.AtMost
}

// MeetsAll reports whether tree is within every limit.
func MeetsAll(tree *trees.Tree, limits []Limit) bool {
	return !slices.ContainsFunc(limits, func(l Limit) bool { return !l.MetBy(tree) })
}
