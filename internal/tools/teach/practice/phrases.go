package practice

import (
	"fmt"
	"slices"
	"strings"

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
