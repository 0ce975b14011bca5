package transition

import (
	"maps"
	"math"
	"slices"

	"github.com/beamscope/beamscope/trees"
)

// Unlimited is a limit of a Spec that no tree reaches.
const Unlimited = math.MaxInt16

// Learn returns the smallest system of a kind that can build the trees: it has
// their labels, and the limits that their derivations reach.
func Learn[S System](bank []*trees.Tree, newSystem func(Spec) (S, error)) (S, error) {
	labels := labelsOf(bank)
	free, err := newSystem(Spec{Labels: labels, MaxUnaries: Unlimited, MaxOpen: Unlimited})
	if err != nil {
		return free, err
	}
	spec := Spec{Labels: labels}
	for _, tree := range bank {
		actions, err := free.Oracle(tree)
		if err != nil {
			continue // no limit would help, and training reports such a tree
		}
		for _, state := range Path(free, tree.Len(), actions)[1:] {
			spec.MaxUnaries = max(spec.MaxUnaries, int(state.S0.Unaries))
			spec.MaxOpen = max(spec.MaxOpen, state.OpenCount())
		}
	}
	return newSystem(spec)
}

func labelsOf(bank []*trees.Tree) []string {
	seen := map[string]bool{}
	for _, tree := range bank {
		tree.Walk(func(node *trees.Tree) {
			if !node.IsLeaf() && node.Label != trees.Top {
				seen[node.Label] = true
			}
		})
	}
	return append([]string{trees.Top}, slices.Sorted(maps.Keys(seen))...)
}
