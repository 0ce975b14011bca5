package practice

import (
	"strings"

	"github.com/beamscope/beamscope/trees"
)

// headedRights returns the headed actions that keep a tree within reach after
// those taken, whichever child each phrase takes as its head.
//
// A head takes its right siblings first, and then its left ones. So a phrase
// has one derivation for each child, and its first reduce-L says which it is.
func headedRights(gold *trees.Tree, taken []string) []string {
	w := walk{taken: taken}
	w.build(belowTop(gold))
	w.must(finish)
	return w.rights
}

// A walk goes through a tree's derivations beside the actions taken. Where
// those run out, it collects the actions that could come next.
type walk struct {
	taken  []string
	rights []string
	over   bool
}

// may reports whether the next action taken is one that could also be left out.
func (w *walk) may(action string) bool {
	switch {
	case w.over:
	case len(w.taken) == 0:
		w.rights = append(w.rights, action)
	case w.taken[0] == action:
		w.taken = w.taken[1:]
		return true
	}
	return false
}

func (w *walk) must(action string) { w.over = !w.may(action) }

func (w *walk) build(node *trees.Tree) {
	if node.IsLeaf() {
		w.must(shift)
		return
	}
	label := node.Label
	if stem, starred := strings.CutSuffix(label, "*"); starred {
		label = stem + `\*` // as actions spell it
	}
	w.build(node.Children[0])
	if len(node.Children) == 1 {
		w.must("unary-" + label)
		return
	}
	joinsLeft := len(node.Children) - 1
	join := func(side string) string {
		if joinsLeft > 1 {
			return "reduce-" + side + "-" + label + "*"
		}
		return "reduce-" + side + "-" + label
	}
	hasHead := node.Label == trees.Top // whose head is always its first child
	for _, child := range node.Children[1:] {
		w.build(child)
		if hasHead {
			w.must(join("L"))
		} else if hasHead = w.may(join("L")); !hasHead {
			continue
		}
		joinsLeft--
	}
	for ; joinsLeft > 0; joinsLeft-- {
		w.must(join("R"))
	}
}
