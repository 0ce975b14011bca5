package pattern

import (
	"slices"
	"sync"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

// A test is true or false of a node. Tests may form a cycle, which passes through a chain.
type test struct {
	kind    kind
	parts   []*test
	accepts func(label string) bool // of a labelled test
	move    move                    // of a step or a chain
	slot    int                     // a chain's memory, or a name's node

	binds  bool // it gives a node a name, so it may have to be tried in several ways
	refers bool // its answer depends on the nodes that have names
}

type kind int

const (
	labelled  kind = iota
	all            // every part holds
	some           // a part holds
	negation       // the part does not hold
	step           // the part holds after one move
	chain          // the part holds after any number of moves, or none
	naming         // holds always, and gives the node a name
	sameNode       // the node is the named one
	sameLabel      // the node has the label of the named one
)

func newTest(k kind, parts ...*test) *test {
	t := &test{kind: k, parts: parts}
	for _, part := range parts {
		t.binds, t.refers = t.binds || part.binds, t.refers || part.refers
	}
	return t
}

func allOf(parts ...*test) *test {
	if len(parts) == 1 {
		return parts[0]
	}
	return newTest(all, parts...)
}

func someOf(parts ...*test) *test {
	if len(parts) == 1 {
		return parts[0]
	}
	return newTest(some, parts...)
}

func anything() *test { return allOf() }

func not(part *test) *test {
	t := newTest(negation, part)
	t.binds = false // its names are not seen outside it
	return t
}

func after(m move, part *test) *test {
	t := newTest(step, part)
	t.move = m
	return t
}

// none stands for a neighbour that a node does not have.
const none = -1

// A node is a phrase, a tag or a word, with the places of its neighbours.
type node struct {
	source              *trees.Tree
	label               string
	parent, left, right int
	first, last         int // children
	children            int
	head                int // 0 until it is asked for
}

// A matcher holds one tree's nodes, parents first, and what is known of them.
type matcher struct {
	nodes []node
	rules *heads.Rules
	named []int

	// memory holds each chain's answer at each node: the era in which it was found, negated for "no".
	// Each way of giving names has an era of its own.
	memory    []int
	era, eras int
}

// firstEra is the one in which no node has a name.
const firstEra = 1

var matchers = sync.Pool{New: func() any { return &matcher{} }}

func newMatcher(p *Pattern, tree *trees.Tree, rules *heads.Rules, skip func(tag string) bool) *matcher {
	m := matchers.Get().(*matcher)
	m.nodes, m.rules, m.era, m.eras = m.nodes[:0], rules, firstEra, firstEra
	m.add(tree, none, skip)
	m.memory = append(m.memory[:0], make([]int, p.chains*len(m.nodes))...)
	m.named = slices.Repeat([]int{none}, p.names)
	return m
}

func (m *matcher) release() { matchers.Put(m) }

// add appends tree's nodes, unless all of its words are skipped.
func (m *matcher) add(tree *trees.Tree, parent int, skip func(tag string) bool) {
	at := m.open(tree, tree.Label)
	if tree.IsLeaf() && (skip == nil || !skip(tree.Label)) {
		m.attach(m.open(tree, tree.Word), at)
	}
	for _, child := range tree.Children {
		m.add(child, at, skip)
	}
	if m.nodes[at].children == 0 {
		m.nodes = m.nodes[:at]
	} else if parent != none {
		m.attach(at, parent)
	}
}

func (m *matcher) open(source *trees.Tree, label string) int {
	m.nodes = append(m.nodes, node{source: source, label: label, parent: none, left: none, right: none, first: none, last: none})
	return len(m.nodes) - 1
}

func (m *matcher) attach(at, parent int) {
	child, above := &m.nodes[at], &m.nodes[parent]
	above.children++
	child.parent, child.left = parent, above.last
	if above.last == none {
		above.first = at
	} else {
		m.nodes[above.last].right = at
	}
	above.last = at
}

// holds reports whether t is true of a node.
func (m *matcher) holds(t *test, at int) bool {
	if t.binds {
		return m.search(t, at, func() bool { return true })
	}
	switch t.kind {
	case labelled:
		return t.accepts(m.nodes[at].label)
	case all, some:
		for _, part := range t.parts {
			if m.holds(part, at) == (t.kind == some) {
				return t.kind == some
			}
		}
		return t.kind == all
	case negation:
		return !m.holds(t.parts[0], at)
	case step:
		next := t.move(m, at)
		return next != none && m.holds(t.parts[0], next)
	case chain:
		return m.follow(t, at)
	case sameNode:
		return m.named[t.slot] == at
	default:
		return m.named[t.slot] != none && m.nodes[m.named[t.slot]].label == m.nodes[at].label
	}
}

// follow goes along a chain until it has an answer, and leaves that at every node on the way.
func (m *matcher) follow(t *test, start int) bool {
	memory, era := m.memory[t.slot*len(m.nodes):], firstEra
	if t.refers {
		era = m.era
	}
	answer, end := -era, start
	for ; end != none; end = t.move(m, end) {
		if memory[end] != era && memory[end] != -era && m.holds(t.parts[0], end) {
			memory[end] = era
		}
		if memory[end] == era || memory[end] == -era {
			answer = memory[end]
			break
		}
	}
	for at := start; at != end; at = t.move(m, at) {
		memory[at] = answer
	}
	return answer > 0
}

// search reports whether t can give its names in such a way that the rest of the pattern holds too.
func (m *matcher) search(t *test, at int, rest func() bool) bool {
	if !t.binds {
		return m.holds(t, at) && rest()
	}
	switch t.kind {
	case all:
		return m.searchAll(t.parts, at, rest)
	case some:
		return slices.ContainsFunc(t.parts, func(part *test) bool { return m.search(part, at, rest) })
	case step:
		next := t.move(m, at)
		return next != none && m.search(t.parts[0], next, rest)
	case chain:
		for at != none && !m.search(t.parts[0], at, rest) {
			at = t.move(m, at)
		}
		return at != none
	default:
		named, era := m.named[t.slot], m.era
		m.eras++
		m.named[t.slot], m.era = at, m.eras
		found := rest()
		m.named[t.slot], m.era = named, era
		return found
	}
}

func (m *matcher) searchAll(parts []*test, at int, rest func() bool) bool {
	if len(parts) == 0 {
		return rest()
	}
	return m.search(parts[0], at, func() bool { return m.searchAll(parts[1:], at, rest) })
}
