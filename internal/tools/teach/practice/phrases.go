package practice

import (
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// phrases is the part that the exercises on constituency trees share.
type phrases struct {
	tree   *trees.Tree
	guide  guide
	params parseval.Params
	hidden bool
}

func (p phrases) tokens() []trees.Token { return p.tree.Tokens() }
func (p phrases) goal() string          { return p.tree.String() }
func (p phrases) picture(int) string    { return " " + belowTop(p.tree).String() }

// A phrasePath measures a student's actions against the gold brackets.
type phrasePath struct {
	contract.Outline
	phrases
}

// harm names the brackets that the action before a step lost or committed to.
func (p phrasePath) harm(step int) string {
	d := p.damageAt(step).since(p.damageAt(step - 1))
	var sentences []string
	if len(d.extra) > 0 {
		sentences = append(sentences, fmt.Sprintf("It commits you to %s, which gold lacks.", p.named(d.extra, prose.Article)))
	}
	if len(d.promised) > 0 {
		b, place := d.promised[0], "takes in more than"
		if p.guide.opensPhrases {
			b.End, place = max(b.End, b.Start+1), "starts with"
		}
		const format = "It commits you to %s that %s %s, which gold lacks."
		sentences = append(sentences, fmt.Sprintf(format, prose.Article(b.label), place, p.quote(b)))
	}
	if len(d.lost) > 0 {
		slices.SortStableFunc(d.lost, func(a, b bracket) int { return a.Len() - b.Len() })
		the := func(label string) string { return "the " + label }
		sentences = append(sentences, fmt.Sprintf("It makes %s impossible.", p.named(d.lost, the)))
	}
	return strings.Join(sentences, " ")
}

func (p phrasePath) quote(b bracket) string { return trees.Quote(p.tree.Tokens(), b.Span, quoted) }

func (p phrasePath) named(brackets []bracket, withArticle func(label string) string) string {
	const most = 3
	var names []string
	for _, b := range brackets {
		names = append(names, withArticle(b.label)+" "+p.quote(b))
	}
	return prose.Some(names, most)
}

// subtleFault explains a wrong action that no single bracket shows to be wrong.
func (p phrasePath) subtleFault(step int, action, right string) string {
	guide, stack := p.guide, p.State(step).Stack
	if guide.subtleFault != nil {
		if fault := guide.subtleFault(action, right); fault != "" {
			return fault
		}
	}
	switch top := stack[len(stack)-1]; {
	case guide.opensPhrases:
		return fmt.Sprintf("A tree has one %s derivation, and the gold tree's goes another way here.", guide.notation)
	case !top.Partial && len(top.Children) > 0:
		return fmt.Sprintf("Gold has %s over these words, but with other children.", prose.Article(top.Label))
	}
	return "No one bracket is lost yet, but they can no longer all be built with nothing extra."
}

func (p phrasePath) nearness() (float64, string) {
	comparison, err := p.params.Compare(p.tree, p.Tree())
	if err != nil {
		return 0, "F1 0.0"
	}
	return comparison.F1(), fmt.Sprintf("F1 %.1f", comparison.F1())
}

func (p phrasePath) show(v *View, onCourse bool) {
	step := len(v.Taken)
	var d damage
	if !onCourse {
		d = p.damageAt(step)
	}
	wrong := slices.Concat(d.extra, d.promised)
	upwards(v.Stack.Items, func(n *pane.Node) {
		for _, label := range p.labelsOf(&contract.Node{Label: n.Label, Word: n.Word, Partial: n.Partial}) {
			if slices.Contains(wrong, bracket{label, n.Span}) {
				n.Mark = pane.Extra
			}
		}
	})
	gold, copies := pane.StackOf(contract.State{Stack: []*contract.Node{nodeOf(belowTop(p.tree))}}).Items, map[bracket]int{}
	upwards(gold, func(n *pane.Node) {
		b := bracket{n.Label, n.Span}
		switch copies[b]++; {
		case n.Word != "" || n.Label == trees.Top:
		case copies[b] <= p.Reach(step, b.target()).Built:
			n.Label, n.Fresh = "★"+n.Label, true
		case slices.Contains(d.lost, b):
			n.Mark = pane.Missing
		}
	})
	v.Gold = pane.Tree{Title: "Gold tree", Root: gold[0], Focus: trees.Span{Start: v.Next, End: v.Next}}
}

func nodeOf(tree *trees.Tree) *contract.Node {
	node := &contract.Node{Label: tree.Label, Word: tree.Word, Span: tree.Span}
	for _, child := range tree.Children {
		node.Children = append(node.Children, nodeOf(child))
	}
	return node
}

// upwards visits children before their parents.
func upwards(nodes []*pane.Node, visit func(*pane.Node)) {
	for _, node := range nodes {
		upwards(node.Children, visit)
		visit(node)
	}
}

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
