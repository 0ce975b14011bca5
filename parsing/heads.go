package parsing

import (
	"fmt"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

// describeHeads says how well rules cover the phrases of a bank.
func describeHeads(rules *heads.Rules, name string, bank []*trees.Tree) string {
	unmatched, phrases := 0, 0
	for _, tree := range bank {
		tree.Walk(func(node *trees.Tree) {
			if len(node.Children) > 1 && node.Label != trees.Top {
				phrases++
				if _, matched := rules.Head(node); !matched {
					unmatched++
				}
			}
		})
	}
	return fmt.Sprintf("%s rules; none matched %s of %s", name, prose.Number(unmatched), prose.Count(phrases, "branching phrase"))
}
