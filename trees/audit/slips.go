package audit

import (
	"fmt"
	"math"
	"slices"

	"github.com/beamscope/beamscope/trees"
)

// An edit undoes what may be a slip, by putting other nodes in the place of some adjacent children of a phrase.
type edit struct {
	parent     *node
	start, end int // among its children
	nodes      []*node
	trees.Span // of the phrase that it is about
	commands   []string
	odds       float64 // that the edit undoes a slip, as a log
}

// A slip turns the log of how much likelier an edit makes a tree into the odds that the edit is right.
type slip func(gain float64) float64

// There are many wrong labels for a phrase and one way to drop it, so each label needs more evidence.
// The numbers here were set on planted slips, as docs/reference/results.md says.
func dropped(gain float64) float64     { return gain }
func mislabelled(gain float64) float64 { return gain - 2.7 }
func misplaced(gain float64) float64   { return gain - 4 }

// doubled is steep. Doubled nodes are all alike and so vouch for each other, which keeps their gain
// small. Whether they are slips or a convention turns on how rare they are.
func doubled(gain float64) float64 { return 3*gain - 9.3 }

const (
	surprising = -3 // a child with a higher log-probability gives no cause to try edits
	leastOdds  = 3
	longestRun = 12
)

// An editor tries the small edits of one tree.
type editor struct {
	*judge
	labels []id // of phrases
	names  map[id]string
	size   int // of the tree, in nodes
	found  []edit
}

// search tries the edits round each child that is surprising, or that has a surprising child itself.
func (e *editor) search(n *node, parent id) (worst float64) {
	steps := make([]float64, len(n.children)+1)
	for at := range steps {
		steps[at] = e.step(n, parent, at)
	}
	for at, child := range n.children {
		inside := 0.0
		if child.word == 0 {
			inside = e.search(child, n.label)
		}
		if n.isHollow() || child.isHollow() {
			continue
		}
		if child.word == 0 && min(inside, slices.Min(steps[at:min(at+3, len(steps))])) < surprising {
			e.change(n, parent, at)
		}
		for end := at + 1; end <= min(len(n.children), at+longestRun); end++ {
			if slices.Min(steps[at:end+1]) < surprising || end == at+1 && inside < surprising {
				e.group(n, parent, at, end)
			}
		}
	}
	return slices.Min(steps)
}

// change tries to remove a phrase, to relabel it, and to move its last child up or its next sister down.
func (e *editor) change(n *node, parent id, at int) {
	child := n.children[at]
	span, count := child.source.Span, len(child.children)
	remove := command("remove", child.source.Label, span)
	undone := misplaced
	if child.label == n.label && len(n.children) == 1 || count == 1 && child.children[0].label == child.label {
		undone = doubled
	}
	e.try(parent, undone, edit{parent: n, start: at, end: at + 1, nodes: child.children, Span: span}, func() []string { return []string{remove} })
	for _, label := range e.labels {
		if label != child.label && e.fits(label, n, at, at+1, child.children) {
			relabelled := edit{parent: n, start: at, end: at + 1, nodes: []*node{phrase(label, child.children)}, Span: span}
			e.try(parent, mislabelled, relabelled, func() []string {
				return []string{command("label", child.source.Label, span) + " " + e.names[label]}
			})
		}
	}
	move := func(end int, moving *node, children []*node, outside ...*node) {
		resized := edit{parent: n, start: at, end: end, nodes: append([]*node{phrase(child.label, children)}, outside...), Span: moving.source.Span}
		e.try(parent, misplaced, resized, func() []string { return []string{remove, command("add", child.source.Label, spanOf(children))} })
	}
	if last := child.children[count-1]; count > 1 && last.word == 0 && (count > 2 || child.children[0].label != child.label) {
		move(at+1, last, child.children[:count-1], last)
	}
	if at+1 < len(n.children) && len(n.children) > 2 && n.children[at+1].word == 0 {
		move(at+2, n.children[at+1], append(slices.Clone(child.children), n.children[at+1]))
	}
}

// group tries to add a phrase over some children.
func (e *editor) group(n *node, parent id, start, end int) {
	run := n.children[start:end]
	span, whole := spanOf(run), len(run) == len(n.children)
	for _, label := range e.labels {
		if whole && label == n.label || len(run) == 1 && label == run[0].label || !e.fits(label, n, start, end, run) {
			continue
		}
		e.try(parent, dropped, edit{parent: n, start: start, end: end, nodes: []*node{phrase(label, run)}, Span: span}, func() []string {
			if whole && parent != edge { // a new bracket goes above the others over its words
				return []string{command("label", n.source.Label, span) + " " + e.names[label], command("add", n.source.Label, span)}
			}
			return []string{command("add", e.names[label], span)}
		})
	}
}

// fits spares most new phrases a full score. Such a phrase must often enough start and end so, and stand there.
func (e *editor) fits(label id, n *node, start, end int, children []*node) bool {
	previous, next := edge, edge
	if start > 0 {
		previous = n.children[start-1].label
	}
	if end < len(n.children) {
		next = n.children[end].label
	}
	const least = 5e-5
	chance := e.all.follows(label, edge, children[0].label)
	if chance < least {
		return false
	}
	chance *= e.all.follows(label, children[len(children)-1].label, edge)
	return chance*e.all.follows(n.label, previous, label)*e.all.follows(n.label, label, next) >= least
}

// try keeps an edit if the odds are good. They are worse if it leaves something odd,
// and in a large tree, which has more places that can look wrong by chance.
func (e *editor) try(parent id, undone slip, change edit, commands func() []string) {
	const usualSize, usualWorst, oddWeight = 20, -2, 0.3
	n := change.parent
	edited := phrase(n.label, slices.Concat(n.children[:change.start], change.nodes, n.children[change.end:]))
	gain := e.score(edited, parent) - e.score(n, parent)
	if gain <= 0 {
		return
	}
	worst := e.worstStep(edited, parent, change.start, change.start+len(change.nodes))
	for _, made := range change.nodes {
		if made.word == 0 {
			worst = min(worst, e.worstStep(made, n.label, 0, len(made.children)))
		}
	}
	change.odds = undone(gain) + oddWeight*(worst-usualWorst) - math.Log(float64(e.size)/usualSize)
	if change.odds >= leastOdds {
		change.commands = commands()
		e.found = append(e.found, change)
	}
}

func (e *editor) worstStep(n *node, parent id, first, last int) (worst float64) {
	for at := first; at <= last; at++ {
		worst = min(worst, e.step(n, parent, at))
	}
	return worst
}

func phrase(label id, children []*node) *node {
	return &node{label: label, before: children[0].before, last: children[len(children)-1].last, children: children}
}

func spanOf(nodes []*node) trees.Span {
	return trees.Span{Start: nodes[0].source.Start, End: nodes[len(nodes)-1].source.End}
}

func command(verb, label string, span trees.Span) string {
	return fmt.Sprintf("edit %s %s %d %d", verb, label, span.Start, span.End)
}

// apply returns the tree under a node, with an edit made.
func (e *editor) apply(n *node, change edit) *trees.Tree {
	if n.word != 0 {
		return n.source
	}
	children := n.children
	if n == change.parent {
		children = slices.Concat(children[:change.start], change.nodes, children[change.end:])
	}
	made := make([]*trees.Tree, len(children))
	for i, child := range children {
		made[i] = e.apply(child, change)
	}
	return trees.Phrase(e.names[n.label], made...)
}
