package content

import (
	"slices"

	"github.com/beamscope/beamscope/sessions/gloss"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

// Alternatives says in words how each of the n best parses differs from the winner.
func (t *Trees) Alternatives() pane.Alternatives {
	alternatives := t.alternatives
	alternatives.Cursor = pane.At(t.Selected.Parse)
	return alternatives
}

// describeParses gives each parse a difference that no better one has been given, so that the rows can be told apart.
func (t *Trees) describeParses(rules *heads.Rules) (all pane.Alternatives) {
	const likely = 4 // parses, beyond which few users look
	winner := t.nbest[0]
	said := map[string]bool{}
	for i, parse := range t.nbest {
		text := "the parser's choice"
		if differences := gloss.Differences(rules, winner.Tree, parse.Tree); len(differences) > 0 {
			fresh := slices.IndexFunc(differences, func(d string) bool { return !said[d] })
			text = differences[max(fresh, 0)]
			said[text] = true
			if fresh != 0 {
				text += ", among other changes"
			}
		} else if i > 0 {
			text = "the same phrases, nested in another order"
		}
		all.Readings = append(all.Readings, pane.Alternative{Text: text, Behind: winner.Score - parse.Score})
		if i < likely {
			all.Depth = max(all.Depth, depth(parse.Tree))
		}
	}
	if gold := t.decoding.Gold; gold != nil {
		all.Depth = max(all.Depth, depth(gold))
	}
	return all
}

// depth counts the labels on the longest way down to a word.
func depth(tree *trees.Tree) (levels int) {
	for _, child := range tree.Children {
		levels = max(levels, depth(child))
	}
	return levels + 1
}
