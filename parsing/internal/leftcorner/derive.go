package leftcorner

import (
	"errors"
	"slices"

	"github.com/beamscope/beamscope/trees"
)

// A transformed tree is the form that derivations build. The two transforms are
//
//	(X (X a) Y)  →  (X a), with Y as its modifier
//	(S (VP a))   →  (S+VP a), for the chains that have a label
//
// A modifier of a collapsed chain belongs to the chain's lowest phrase.
type transformed struct {
	label               label
	children, modifiers []*transformed
}

func (g *grammar) transform(tree *trees.Tree) *transformed {
	if tree.IsLeaf() {
		return &transformed{label: wordLabel}
	}
	own, children := g.plain(tree.Label), tree.Children
	var modifiers []*transformed
	for len(children) == 2 && !children[0].IsLeaf() && g.plain(children[0].Label) == own {
		modifiers = append(modifiers, g.transform(children[1]))
		children = children[0].Children
	}
	slices.Reverse(modifiers)
	node := &transformed{own, g.transformAll(children), modifiers}
	if only := node.children[0]; len(children) == 1 && modifiers == nil {
		if chain, ok := g.collapsed[[2]label{own, only.label}]; ok {
			only.label = chain
			return only
		}
	}
	return node
}

func (g *grammar) transformAll(siblings []*trees.Tree) []*transformed {
	nodes := make([]*transformed, len(siblings))
	for i, sibling := range siblings {
		nodes[i] = g.transform(sibling)
	}
	return nodes
}

// derive returns the one derivation of a tree that passes checkTree.
func (g *grammar) derive(tree *trees.Tree) []decision {
	root := &transformed{label: g.top(), children: g.transformAll(tree.Children)}
	if len(root.children) == 1 {
		root = root.children[0]
	}
	return append(root.appendDecisions(nil), decision{kind: attach})
}

// appendDecisions adds the decisions that leave t whole on top of the stack.
func (t *transformed) appendDecisions(decisions []decision) []decision {
	if t.label == wordLabel {
		return append(decisions, decision{kind: shift})
	}
	decisions = append(t.children[0].appendDecisions(decisions), decision{project, t.label})
	for _, child := range t.children[1:] {
		decisions = append(child.appendDecisions(decisions), decision{kind: attach})
	}
	for _, modifier := range t.modifiers {
		decisions = append(modifier.appendDecisions(decisions), decision{kind: modify})
	}
	return decisions
}

// checkTree says why a tree has no derivation.
func checkTree(tree *trees.Tree) error {
	if tree == nil || tree.IsLeaf() || tree.Label != trees.Top {
		return errors.New("the tree's root is not " + trees.Top)
	}
	var err error
	tree.Walk(func(node *trees.Tree) {
		if !node.IsLeaf() && len(node.Children) == 0 {
			err = errors.New("the phrase " + node.Label + " has no words")
		}
	})
	return err
}

// build is the inverse of derive: it returns the tree of a finished derivation,
// with both transforms undone.
func (g *grammar) build(decisions []decision, tokens []trees.Token) *trees.Tree {
	// An open node's children and modifiers go to its lowest phrase, and the rest
	// of its chain is put on when it is closed.
	type open struct {
		lowest *trees.Tree
		above  []string
	}
	stack := []open{{lowest: &trees.Tree{Label: trees.Top}}}
	pop := func() *trees.Tree {
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, name := range slices.Backward(top.above) {
			top.lowest = trees.Phrase(name, top.lowest)
		}
		return top.lowest
	}
	next := 0
	for _, d := range decisions {
		switch d.kind {
		case shift:
			stack = append(stack, open{lowest: trees.Leaf(tokens[next], next)})
			next++
		case project:
			chain, child := g.chains[d.label], pop()
			stack = append(stack, open{trees.Phrase(chain[len(chain)-1], child), chain[:len(chain)-1]})
		case attach:
			child := pop()
			parent := stack[len(stack)-1].lowest
			parent.Children, parent.End = append(parent.Children, child), child.End
		case modify:
			modifier := pop()
			parent := &stack[len(stack)-1]
			parent.lowest = trees.Phrase(parent.lowest.Label, parent.lowest, modifier)
		}
	}
	root := stack[0].lowest
	if only := root.Children[0]; !only.IsLeaf() && only.Label == trees.Top {
		return only
	}
	return root
}
