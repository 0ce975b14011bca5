package pattern

import (
	"slices"

	"github.com/beamscope/beamscope/trees"
)

// A move goes from a node to one of its neighbours, or to none.
type move func(m *matcher, at int) int

func parent(m *matcher, at int) int      { return m.nodes[at].parent }
func leftSister(m *matcher, at int) int  { return m.nodes[at].left }
func rightSister(m *matcher, at int) int { return m.nodes[at].right }
func firstChild(m *matcher, at int) int  { return m.nodes[at].first }
func lastChild(m *matcher, at int) int   { return m.nodes[at].last }
func root(*matcher, int) int             { return 0 }

func onlyChild(m *matcher, at int) int {
	if m.nodes[at].children != 1 {
		return none
	}
	return m.nodes[at].first
}

// nthChild counts from 1 on the left, or from -1 on the right.
func nthChild(n int) move {
	start, next := firstChild, rightSister
	if n < 0 {
		start, next, n = lastChild, leftSister, -n
	}
	return func(m *matcher, at int) int {
		at = start(m, at)
		for i := 1; i < n && at != none; i++ {
			at = next(m, at)
		}
		return at
	}
}

func headChild(m *matcher, at int) int {
	n := &m.nodes[at]
	if n.children <= 1 {
		return n.first
	}
	if n.head == 0 {
		phrase := n.source
		if n.children < len(phrase.Children) { // the rules must not see the punctuation that was skipped
			phrase = &trees.Tree{Label: n.label}
			for child := n.first; child != none; child = m.nodes[child].right {
				phrase.Children = append(phrase.Children, m.nodes[child].source)
			}
		}
		index, _ := m.rules.Head(phrase)
		n.head = nthChild(index+1)(m, at)
	}
	return n.head
}

// upFrom returns the move that undoes a move to a child.
func upFrom(down move) move {
	return func(m *matcher, at int) int {
		if above := m.nodes[at].parent; above != none && down(m, above) == at {
			return above
		}
		return none
	}
}

// A relation turns a test of B into the test that A stands so to some such B.
type relation func(p *Pattern, b *test) *test

func itself(_ *Pattern, b *test) *test { return b }

func once(m move) relation { return func(_ *Pattern, b *test) *test { return after(m, b) } }

func zeroOrMore(m move) relation {
	return func(p *Pattern, b *test) *test {
		t := newTest(chain, b)
		t.move, t.slot = m, p.chains
		p.chains++
		return t
	}
}

func oneOrMore(m move) relation { return path(once(m), zeroOrMore(m)) }

// path follows one relation after another.
func path(relations ...relation) relation {
	return func(p *Pattern, b *test) *test {
		for _, r := range slices.Backward(relations) {
			b = r(p, b)
		}
		return b
	}
}

func either(r, other relation) relation {
	return func(p *Pattern, b *test) *test { return someOf(r(p, b), other(p, b)) }
}

// through follows r once or more, by way of nodes that pass a test.
func through(r relation, between *test) relation {
	return func(p *Pattern, b *test) *test {
		again := &test{binds: b.binds || between.binds, refers: b.refers || between.refers}
		*again = *r(p, someOf(b, allOf(between, again)))
		return again
	}
}

var (
	child      = path(once(firstChild), zeroOrMore(rightSister))
	descendant = through(child, anything())
	within     = either(itself, descendant)
	sister     = either(oneOrMore(leftSister), oneOrMore(rightSister))
	justBefore = path(zeroOrMore(upFrom(lastChild)), once(rightSister), zeroOrMore(firstChild))
	justAfter  = path(zeroOrMore(upFrom(firstChild)), once(leftSister), zeroOrMore(lastChild))
	anywhere   = path(once(root), within)
)

// relations holds all but those that take a number, a description or a list.
var relations = map[string]relation{
	"<": child, ">": once(parent),
	"<<": descendant, ">>": oneOrMore(parent),
	"<,": once(firstChild), ">,": once(upFrom(firstChild)),
	"<-": once(lastChild), ">-": once(upFrom(lastChild)),
	"<`": once(lastChild), ">`": once(upFrom(lastChild)),
	"<:": once(onlyChild), ">:": once(upFrom(onlyChild)),
	"<#": once(headChild), ">#": once(upFrom(headChild)),
	"<<,": oneOrMore(firstChild), ">>,": oneOrMore(upFrom(firstChild)),
	"<<-": oneOrMore(lastChild), ">>-": oneOrMore(upFrom(lastChild)),
	"<<`": oneOrMore(lastChild), ">>`": oneOrMore(upFrom(lastChild)),
	"<<:": oneOrMore(onlyChild), ">>:": oneOrMore(upFrom(onlyChild)),
	"<<#": oneOrMore(headChild), ">>#": oneOrMore(upFrom(headChild)),
	"$": sister, "$$": sister,
	"$+": once(rightSister), "$-": once(leftSister),
	"$.": once(rightSister), "$,": once(leftSister),
	"$++": oneOrMore(rightSister), "$--": oneOrMore(leftSister),
	"$..": oneOrMore(rightSister), "$,,": oneOrMore(leftSister),
	".": justBefore, ",": justAfter,
	"..": path(zeroOrMore(parent), oneOrMore(rightSister), within),
	",,": path(zeroOrMore(parent), oneOrMore(leftSister), within),
	"==": itself, "<=": either(itself, child),
	"<<<": func(p *Pattern, b *test) *test { return descendant(p, allOf(lacks(firstChild), b)) },
}

func lacks(m move) *test { return not(after(m, anything())) }

// childrenAre tests that a node has one child for each item, in order, and no others.
func childrenAre(items []*test) *test {
	rest := lacks(rightSister)
	for _, item := range slices.Backward(items[1:]) {
		rest = after(rightSister, allOf(item, rest))
	}
	return after(firstChild, allOf(items[0], rest))
}
