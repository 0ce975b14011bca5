package panes

import (
	"fmt"

	"github.com/beamscope/beamscope/sessions/gloss"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/tui/internal/keys"
)

// This file lets ↑ and ↓ go through the nodes of a picture, parents first, and say what each is.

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
	switch {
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
