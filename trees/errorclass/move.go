package errorclass

import (
	"slices"

	"github.com/beamscope/beamscope/trees"
)

// A move gives adjacent siblings another parent, and leaves the words in their
// order. Below the lowest node that is over both parents, the phrases on the
// way to the old parent shrink, and those on the way to the new one grow.
// Here the PP moves up: nothing grows, and the NP that shrinks is left over
// another NP alone, so it goes.
//
//	(VP saw (NP (NP the man) (PP with …)))  →  (VP saw (NP the man) (PP with …))
type move struct {
	above              *node   // over both parents, and perhaps one of them
	shrinking, growing []*node // from the top down; all of them wrong
	movers             []*node
	mendings           []mending
	added              []*node // missing brackets that then fit under the new parent, the inner one first
}

func (m *move) from() *node { return lastOr(m.shrinking, m.above) }
func (m *move) to() *node   { return lastOr(m.growing, m.above) }

func lastOr(nodes []*node, otherwise *node) *node {
	if len(nodes) == 0 {
		return otherwise
	}
	return nodes[len(nodes)-1]
}

// gain returns the number of brackets that m mends.
func (m *move) gain() int {
	gain := len(m.added)
	for _, mended := range m.mendings {
		gain++
		if mended.gold != nil {
			gain++
		}
	}
	return gain
}

func (m *move) supplies(gold *node) bool {
	return slices.ContainsFunc(m.mendings, func(mended mending) bool { return mended.gold == gold })
}

func shrunk(span, movers trees.Span) trees.Span {
	if span.Start == movers.Start {
		return trees.Span{Start: movers.End, End: span.End}
	}
	return trees.Span{Start: span.Start, End: movers.Start}
}

func grown(span, movers trees.Span) trees.Span {
	return trees.Span{Start: min(span.Start, movers.Start), End: max(span.End, movers.End)}
}

// An edge is the left or right side of a phrase.
type edge bool

const left, right edge = false, true

// outermost returns the count siblings that are nearest to e.
func (e edge) outermost(siblings []*node, count int) []*node {
	if e == left {
		return siblings[:count]
	}
	return siblings[len(siblings)-count:]
}

// spine returns the wrong phrases along edge e of some siblings, from the top
// down to the first that is right: those that a move can grow or shrink.
func (e edge) spine(siblings []*node) []*node {
	var spine []*node
	for len(siblings) > 0 && e.outermost(siblings, 1)[0].wrong {
		n := e.outermost(siblings, 1)[0]
		spine, siblings = append(spine, n), n.children
	}
	return spine
}

// bestMove returns the first of the moves that mend most, which may be nothing.
func (r *repair) bestMove() move {
	var best move
	consider := func(m move) {
		if r.weigh(&m); m.gain() > best.gain() {
			best = m
		}
	}
	// Any move has a wrong phrase just under the node that is over both parents.
	for _, n := range r.extra {
		if r.effort <= 0 {
			break
		}
		siblings, at := n.parent.children, n.index()
		r.movesAcross(n, right, siblings[at+1:], consider)
		r.movesAcross(n, left, siblings[:at], consider)
	}
	return best
}

// movesAcross offers the moves that shift edge e of n, beyond which are the
// siblings outside: from n's spine up or across, and from outside down into it.
func (r *repair) movesAcross(n *node, e edge, outside []*node, offer func(move)) {
	spine, facing := e.spine([]*node{n}), (!e).spine(outside)
	r.effort -= len(spine) + len(facing)
	for depth, phrase := range spine {
		for count := 1; count < len(phrase.children); count++ {
			for reach := 0; reach <= len(facing) && r.effort > 0; reach++ {
				offer(move{above: n.parent, shrinking: spine[:depth+1], growing: facing[:reach], movers: e.outermost(phrase.children, count)})
			}
		}
		for count := 1; count <= len(outside) && r.effort > 0; count++ {
			offer(move{above: n.parent, growing: spine[:depth+1], movers: (!e).outermost(outside, count)})
		}
	}
}

// weigh works out what m would mend.
func (r *repair) weigh(m *move) {
	r.effort -= len(m.shrinking) + len(m.growing)
	movers := spanOf(m.movers)
	for _, n := range m.shrinking {
		if !r.claim(m, n, shrunk(n.Span, movers)) && n == m.from() && m.leavesDouble() {
			m.mendings = append(m.mendings, mending{extra: n})
		}
	}
	for _, n := range m.growing {
		span := grown(n.Span, movers)
		// A phrase that grows to fill its parent is a needless X over X too.
		if !r.claim(m, n, span) && n.parent == m.above && span == m.above.Span && n.canonical == m.above.canonical {
			m.mendings = append(m.mendings, mending{extra: n})
		}
	}
	if len(m.mendings) == 0 {
		return
	}
	r.effort -= len(r.missing)
	for _, gold := range []*node{r.hostFor(m), r.wrapperFor(m)} {
		if gold != nil {
			m.added = append(m.added, gold)
		}
	}
}

// claim reports whether n is right with a new span, and if so credits m.
func (r *repair) claim(m *move, n *node, span trees.Span) bool {
	for _, gold := range r.wanted[span] {
		r.effort -= len(m.mendings)
		if gold.canonical == n.canonical && !m.supplies(gold) {
			m.mendings = append(m.mendings, mending{n, gold})
			return true
		}
	}
	return false
}

// leavesDouble reports whether m leaves the old parent as a needless X over X.
func (m *move) leavesDouble() bool {
	from := m.from()
	if len(from.children) != len(m.movers)+1 {
		return false
	}
	remaining := from.children[0]
	if remaining == m.movers[0] {
		remaining = from.children[len(m.movers)]
	}
	return remaining.canonical == from.canonical
}

// hostFor returns the missing bracket, if any, to which movers that go up would
// be adjoined: one around all that they leave, with their new parent's label.
//
//	(NP nests (PP of (NP owls and bats)))  →  (NP (NP nests (PP of owls)) and bats)
func (r *repair) hostFor(m *move) *node {
	movers := spanOf(m.movers)
	if len(m.growing) > 0 || movers.Start != m.above.Start && movers.End != m.above.End {
		return nil
	}
	for _, gold := range r.wanted[shrunk(m.above.Span, movers)] {
		if gold.canonical == m.above.canonical && gold.Span != shrunk(m.shrinking[0].Span, movers) {
			return gold
		}
	}
	return nil
}

// wrapperFor returns the smallest missing bracket that would join the movers
// to some of their new siblings, or nil.
func (r *repair) wrapperFor(m *move) *node {
	movers, to := spanOf(m.movers), m.to()
	fits := func(gap int) bool { return gap == movers.Start || gap == movers.End || to.hasGap(gap) }
	for _, gold := range slices.Backward(r.missing) {
		if gold.Contains(movers) && gold.Span != movers && gold.Span != grown(to.Span, movers) &&
			fits(gold.Start) && fits(gold.End) && !m.supplies(gold) {
			return gold
		}
	}
	return nil
}

func (r *repair) move(m move) Cause {
	from, to, movers := m.from(), m.to(), spanOf(m.movers)
	before := surroundingsOf(m.movers)
	at := m.movers[0].index()
	from.replace(at, at+len(m.movers))
	for _, n := range m.shrinking {
		n.Span = shrunk(n.Span, movers)
	}
	at = to.childAt(movers.Start)
	for _, n := range m.growing {
		n.Span = grown(n.Span, movers)
	}
	to.replace(at, at, m.movers...)
	for _, gold := range m.added {
		insert(gold, to)
		m.mendings = append(m.mendings, mending{gold: gold})
	}
	cause := r.explainMove(m.movers, before, surroundingsOf(m.movers))
	for _, mended := range m.mendings {
		r.mend(&cause, mended)
	}
	return cause
}
