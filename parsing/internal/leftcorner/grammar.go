package leftcorner

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/trees"
)

// A label is what a node of the stack is called: an index into grammar.chains,
// or one of the two constants below zero.
type label int32

const (
	rootLabel    label = -2 // the node at the bottom of the stack
	wordLabel    label = -1 // a bare word
	unknownLabel label = 0  // stands for any label that training never saw
)

// A chain of unary phrases gets a label of its own if it heads at least one
// phrase in chainRarity, and occurs chainMinimum times.
const (
	chainRarity  = 500
	chainMinimum = 20
)

// A grammar is the transition system for one treebank: its labels, and the
// limit on unary projections.
type grammar struct {
	// chains spells out each label from the top down: {"NP"}, or {"S", "VP"}
	// for a collapsed chain. The unknown label comes first, and TOP last.
	chains [][]string
	maxRun int // of projections in a row

	names        []string // "NP", "S+VP"
	projections  []string // "project-NP"
	byName       map[string]label
	upper, lower []label            // the plain labels at the two ends of each chain
	collapsed    map[[2]label]label // a plain label over another label, as one
}

func chainName(chain []string) string { return strings.Join(chain, "+") }

// newGrammar indexes the given labels and chains, which leave out the unknown
// label and TOP. A chain comes after its labels and after its own tail.
func newGrammar(chains [][]string, maxRun int) *grammar {
	g := &grammar{
		chains:    slices.Concat([][]string{{"?"}}, chains, [][]string{{trees.Top}}),
		maxRun:    maxRun,
		byName:    map[string]label{},
		collapsed: map[[2]label]label{},
	}
	for i, chain := range g.chains {
		name := chainName(chain)
		g.names = append(g.names, name)
		g.projections = append(g.projections, "project-"+name)
		if label(i) != unknownLabel {
			g.byName[name] = label(i)
		}
		upper, lower := label(i), label(i)
		if len(chain) > 1 {
			upper, lower = g.byName[chain[0]], g.byName[chain[len(chain)-1]]
			g.collapsed[[2]label{upper, g.byName[chainName(chain[1:])]}] = label(i)
		}
		g.upper, g.lower = append(g.upper, upper), append(g.lower, lower)
	}
	return g
}

// top is the label of a root with several children.
func (g *grammar) top() label { return label(len(g.chains) - 1) }

// plain returns the label of a phrase below the root.
func (g *grammar) plain(name string) label {
	if l := g.byName[name]; l != g.top() && len(g.chains[l]) == 1 {
		return l
	}
	return unknownLabel
}

// learnGrammar collects the labels and frequent unary chains of a treebank.
func learnGrammar(treebank []*trees.Tree) *grammar {
	const separator = "\x00"
	labels, chainCounts, phrases := map[string]bool{}, map[string]int{}, 0
	for _, tree := range treebank {
		tree.Walk(func(node *trees.Tree) {
			if node.IsLeaf() || node.Label == trees.Top {
				return
			}
			labels[node.Label] = true
			phrases++
			// A wrapper such as TITLE is best chosen last, not at the first word.
			if node.Span == tree.Span {
				return
			}
			for chain := node.Label; len(node.Children) == 1 && !node.Children[0].IsLeaf(); {
				node = node.Children[0]
				chain += separator + node.Label
				chainCounts[chain]++
			}
		})
	}

	var chains [][]string
	for _, name := range slices.Sorted(maps.Keys(labels)) {
		chains = append(chains, []string{name})
	}
	for _, key := range slices.Sorted(maps.Keys(chainCounts)) {
		chain := strings.Split(key, separator)
		frequent := chainCounts[key] >= max(chainMinimum, phrases/chainRarity)
		if frequent && !labels[chainName(chain)] && !slices.Contains(chain, trees.Top) {
			chains = append(chains, chain)
		}
	}
	// A chain's tail is at least as frequent as the chain, so it is there too.
	slices.SortStableFunc(chains, func(a, b []string) int { return len(a) - len(b) })

	return newGrammar(chains, 1).allowing(treebank)
}

// allowing raises g's limit on projections to what some trees need, and returns g.
func (g *grammar) allowing(treebank []*trees.Tree) *grammar {
	for _, tree := range treebank {
		run := 0
		for _, d := range g.derive(tree) {
			if run++; d.kind != project {
				run = 0
			}
			g.maxRun = max(g.maxRun, run)
		}
	}
	return g
}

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
	node := &transformed{own, lists.Map(children, g.transform), modifiers}
	if only := node.children[0]; len(children) == 1 && modifiers == nil {
		if chain, ok := g.collapsed[[2]label{own, only.label}]; ok {
			only.label = chain
			return only
		}
	}
	return node
}

// derive returns the one derivation of a tree that passes checkTree.
func (g *grammar) derive(tree *trees.Tree) []decision {
	root := &transformed{label: g.top(), children: lists.Map(tree.Children, g.transform)}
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
