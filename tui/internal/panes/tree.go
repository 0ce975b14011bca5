package panes

import (
	"fmt"
	"strings"

	"github.com/beamscope/beamscope/sessions/gloss"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/draw"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// An orientation is a way of drawing a tree. Each needs less room than the one before.
type orientation int

const (
	upright orientation = iota
	sidewaysSpaced
	sidewaysTight
)

// orientationFor returns the roomiest orientation in which a tree fits.
func (c Canvas) orientationFor(tree pane.Tree) orientation {
	figure := unfolded.figure(tree.Root)
	switch picture := draw.Layout(figure); {
	case picture.Width <= c.Width && len(picture.Rows) <= c.Height:
		return upright
	case drawSideways([]*draw.Node{figure}, false).fits(c.Width):
		return sidewaysSpaced
	}
	return sidewaysTight
}

func (c Canvas) tree(tree pane.Tree) Drawing {
	if c.Pick > 0 {
		roots, picked := withPicked([]*pane.Node{tree.Root}, c.Pick)
		tree.Root, tree.Focus = roots[0], picked
		tree.Focus.End = tree.Focus.Start + 1 // a sideways label stands by its first word
	}
	d, figure := Drawing{Title: tree.Title}, unfolded.figure(tree.Root)
	if tree.F1 != nil {
		d.Aside = fmt.Sprintf(c.status.Worded("F1 %.1f"), *tree.F1)
	}
	if containsNode(tree.Root, (*pane.Node).Doubtful) {
		d.Aside = strings.TrimSpace("? doubtful  " + d.Aside)
	}
	if hasArcs(tree) {
		return c.arcTree(d, tree)
	}
	chosen := max(c.orientation, c.orientationFor(tree))
	if chosen == upright {
		if d.Lines = topDown(draw.Layout(figure)); c.Height < unbounded {
			d.Lines = text.Centred(c.Width, d.Lines...)
		}
		return d
	}
	drawn := drawSideways([]*draw.Node{figure}, chosen == sidewaysTight)
	start := tree.Focus.Start - max(0, c.Height-tree.Focus.Len())/2 // a row for each word
	return c.sideways(d, drawn, start)
}

// pickKey goes through the nodes of a picture, parents first, and says what each is.
var pickKey = keys.Down.As("explain")

func explainNodes(roots []*pane.Node, tokens []trees.Token) (meanings []string) {
	for _, root := range roots {
		root.Walk(func(n *pane.Node) { meanings = append(meanings, explainNode(n, tokens)) })
	}
	return meanings
}

var markMeanings = map[pane.Mark]string{
	pane.Missing:  " The parse lacks it.",
	pane.Extra:    " The gold tree lacks it.",
	pane.Crossing: " It crosses a phrase of the gold tree.",
	pane.WrongTag: " The gold tree has another tag.",
	pane.Differs:  " The other tree differs here.",
}

func explainNode(n *pane.Node, tokens []trees.Token) string {
	const words = 6
	var meaning string
	switch arc, isArc := trees.ArcOf(n.Label, n.Span); {
	case n.Word != "" && n.Label == "":
		meaning = n.Word + " lies under the stack"
	case isArc && n.Word == "":
		meaning = fmt.Sprintf("%s: %s is %s", arc.Spell(tokens), trees.QuoteWord(tokens, arc.Dependent), gloss.Relation(arc.Label))
	case n.Word != "":
		meaning = fmt.Sprintf("%s: “%s” is %s", n.Label, n.Word, gloss.Tag(n.Label))
	case n.Len() == 0:
		meaning = fmt.Sprintf("%s is %s, with no words yet", n.Label, gloss.Label(n.Label))
	default:
		meaning = fmt.Sprintf("%s: %s is %s", n.Label, trees.Quote(tokens, n.Span, words), gloss.Label(n.Label))
		if n.Partial {
			meaning += ", with more to come"
		}
	}
	if n.Head {
		meaning += ", and the head of the phrase above"
	}
	if n.Confidence != nil && n.Mark == "" {
		return fmt.Sprintf("%s, %s likely to be right.", meaning, pane.Percent(*n.Confidence))
	}
	return meaning + "." + markMeanings[n.Mark]
}

// withPicked returns copies of trees in which only one node, counted from 1, is lit, and that node's words.
func withPicked(roots []*pane.Node, pick int) (lit []*pane.Node, picked trees.Span) {
	var copyAll func([]*pane.Node) []*pane.Node
	copyAll = func(nodes []*pane.Node) (copies []*pane.Node) {
		for _, n := range nodes {
			pick--
			twin := *n
			if twin.Lit = pick == 0; twin.Lit {
				picked = n.Span
			}
			twin.WordLit, twin.Children = false, copyAll(n.Children)
			copies = append(copies, &twin)
		}
		return copies
	}
	lit = copyAll(roots)
	return lit, picked
}
