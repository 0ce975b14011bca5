package practice

import (
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

// A bracket is a label over words. Punctuation counts, since the aim is the very tree.
type bracket struct {
	label string
	trees.Span
}

func (b bracket) target() contract.Target {
	return contract.Target{Labels: []string{b.label}, Core: b.Span, Outer: b.Span}
}

// bracketsOf lists a tree's phrases, parents first, without TOP.
func bracketsOf(tree *trees.Tree) []bracket {
	var brackets []bracket
	tree.Walk(func(node *trees.Tree) {
		if node != tree && !node.IsLeaf() {
			brackets = append(brackets, bracket{node.Label, node.Span})
		}
	})
	return brackets
}

// Damage is what stands between a state and the gold tree. A bracket is listed once for each copy.
type damage struct {
	lost  []bracket // gold's, and no longer possible
	extra []bracket // not gold's, and built or sure to be
	// promised are open nodes, with their words so far, that can grow into no gold phrase.
	promised []bracket
}

// damageAt is exact for what is lost in a shift-reduce derivation. For the
// others it lists only what is certain from one bracket at a time.
func (p phrasePath) damageAt(step int) damage {
	var d damage
	gold, copies := bracketsOf(p.tree), map[bracket]int{}
	for _, b := range gold {
		if copies[b]++; copies[b] > p.Reach(step, b.target()).Most {
			d.lost = append(d.lost, b)
		}
	}
	seen := map[bracket]bool{}
	var visit func(node *contract.Node, onStack bool)
	visit = func(node *contract.Node, onStack bool) {
		for _, label := range p.labelsOf(node) {
			b := bracket{label, node.Span}
			surplus := 0
			if b.Len() > 0 { // a phrase that was opened top-down may have no word yet
				surplus = p.Reach(step, b.target()).Least - copies[b]
			}
			if surplus > 0 && !seen[b] {
				seen[b], d.extra = true, append(d.extra, slices.Repeat([]bracket{b}, surplus)...)
			}
			if surplus <= 0 && onStack && node.Partial && !slices.ContainsFunc(gold, func(g bracket) bool { return p.canGrow(b, g) }) {
				d.promised = append(d.promised, b)
			}
		}
		for _, child := range node.Children {
			visit(child, false)
		}
	}
	for _, item := range p.State(step).Stack {
		visit(item, true)
	}
	return d
}

// labelsOf returns the labels of the phrases that a node stands for, or is part of.
func (p phrasePath) labelsOf(node *contract.Node) []string {
	if node.Word != "" {
		return nil
	}
	labels := []string{node.Label}
	if labelsOf := p.guide.labels; labelsOf != nil {
		labels = labelsOf(node, p.tree)
	}
	return slices.DeleteFunc(labels, func(label string) bool { return label == trees.Top })
}

// canGrow reports whether an open node could end as a gold phrase. A temporary
// node must take more words, and an open phrase keeps its first.
func (p phrasePath) canGrow(open, gold bracket) bool {
	if open.label != gold.label || !gold.Contains(open.Span) {
		return false
	}
	if p.guide.opensPhrases {
		return gold.Start == open.Start
	}
	return gold.Span != open.Span
}

// since returns the damage that is new.
func (d damage) since(before damage) damage {
	grown := func(b bracket) bool {
		return slices.ContainsFunc(before.promised, func(old bracket) bool { return old.label == b.label && b.Contains(old.Span) })
	}
	return damage{lists.Without(d.lost, before.lost), lists.Without(d.extra, before.extra), slices.DeleteFunc(slices.Clone(d.promised), grown)}
}
