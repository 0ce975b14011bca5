package audit

import (
	"hash/maphash"
	"math"
	"strings"

	"github.com/beamscope/beamscope/trees"
)

// An id is the hash of a label, a word, or a list of those.
type id uint64

var seed = maphash.MakeSeed()

func idOf(text string) id { return id(maphash.String(seed, text)) }

func (h id) with(part id) id {
	h = (h ^ part) * 0x9e3779b97f4a7c15
	return h ^ h>>29
}

// The ids that are neither labels nor words.
const (
	edge id = iota + 1 // of a phrase, or of the sentence
	ofChild
	ofWord
	outcome
)

// A node is a tree as the grammar sees it. An edit makes new nodes over old ones, and changes none.
type node struct {
	label, word id
	before      id // the word before its first
	last        id // its last word
	children    []*node
	source      *trees.Tree // nil if an edit made it
}

func outline(tree *trees.Tree, before id) *node {
	n := &node{label: idOf(tree.Label), before: before, last: before, source: tree}
	if tree.IsLeaf() {
		n.word = idOf(strings.ToLower(tree.Word))
		n.last = n.word
	}
	for _, source := range tree.Children {
		child := outline(source, n.last)
		n.children, n.last = append(n.children, child), child.last
	}
	return n
}

// An event is one decision in the making of a tree, with the facts that it may depend on, the weightiest first.
type event struct {
	outcome id
	facts   [5]id // 0 after the last
}

// events returns what it takes to give a phrase its child at an index, or past the last to end it.
// The second has no outcome unless the child is a word.
func (n *node) events(parent id, at int) (label, word event) {
	next, previous, earlier, before := edge, edge, edge, n.before
	if at > 0 {
		previous, before = n.children[at-1].label, n.children[at-1].last
	}
	if at > 1 {
		earlier = n.children[at-2].label
	}
	if at < len(n.children) {
		next = n.children[at].label
		word = event{n.children[at].word, [5]id{ofWord.with(next), n.label}}
	}
	return event{next, [5]id{ofChild.with(n.label), previous, earlier, parent, before}}, word
}

// isHollow reports whether a phrase doubles its child only because cleaning took a trace from beside that.
func (n *node) isHollow() bool {
	return n.source != nil && n.source.LostChild && len(n.children) == 1 && n.children[0].label == n.label
}

// A grammar counts each event under each start of its list of facts.
type grammar map[id]tally

type tally struct{ cases, kinds int32 }

func (g grammar) learn(n *node, parent id) {
	for at := range len(n.children) + 1 {
		if label, word := n.events(parent, at); !n.isHollow() {
			g.add(label)
			g.add(word)
		}
		if at < len(n.children) && n.children[at].word == 0 {
			g.learn(n.children[at], n.label)
		}
	}
}

func (g grammar) add(e event) {
	if e.outcome == 0 {
		return
	}
	var context id
	for _, fact := range e.facts {
		if fact == 0 {
			break
		}
		context = context.with(fact)
		all, key := g[context], context.with(outcome).with(e.outcome)
		these := g[key]
		if all.cases++; these.cases == 0 {
			all.kinds++
		}
		these.cases++
		g[context], g[key] = all, these
	}
}

// A judge scores one tree, and edits of it, by what all the other trees say.
type judge struct {
	all, own grammar
	known    map[placed]float64
	steps    map[id]float64 // most edits repeat most steps
}

type placed struct {
	*node
	parent id
}

func (g grammar) judgeOf(root *node) *judge {
	j := &judge{all: g, own: grammar{}, known: map[placed]float64{}, steps: map[id]float64{}}
	j.own.learn(root, edge)
	return j
}

// chance smooths an event's frequency as Witten and Bell do. The more doubt, the more cases a fact needs
// to count. It also returns the chance under the first fact alone.
func (j *judge) chance(e event, floor, doubt float64) (chance, plain float64) {
	var context id
	chance, plain = floor, floor
	for i, fact := range e.facts {
		if fact == 0 {
			break
		}
		context = context.with(fact)
		all, key := j.all[context], context.with(outcome).with(e.outcome)
		cases := all.cases - j.own[context].cases
		if cases == 0 {
			break
		}
		these, kinds := j.all[key].cases, all.kinds
		if these > 0 {
			if these -= j.own[key].cases; these == 0 {
				kinds--
			}
		}
		unseen := doubt * float64(kinds)
		if chance = (float64(these) + unseen*chance) / (float64(cases) + unseen); i == 0 {
			plain = chance
		}
	}
	return chance, plain
}

// step returns the log-probability of a phrase's child at an index. A word counts only by how much
// likelier its place makes it than its tag does.
func (j *judge) step(n *node, parent id, at int) float64 {
	const (
		anyLabel, labelDoubt = 1e-2, 40
		anyWord, wordDoubt   = 1e-5, 3
		wordWeight           = 0.8
		oddity               = 1e-4 // real text does anything now and then
	)
	if n.isHollow() {
		return 0
	}
	label, word := n.events(parent, at)
	key := label.outcome.with(word.outcome)
	for _, fact := range label.facts {
		key = key.with(fact)
	}
	if score, known := j.steps[key]; known {
		return score
	}
	chance, _ := j.chance(label, anyLabel, labelDoubt)
	score := math.Log(chance + oddity)
	if word.outcome != 0 {
		here, anywhere := j.chance(word, anyWord, wordDoubt)
		score += wordWeight * math.Log(here/anywhere)
	}
	j.steps[key] = score
	return score
}

// score returns the log-probability of all that is under a node.
func (j *judge) score(n *node, parent id) float64 {
	if n.word != 0 {
		return 0
	}
	score, known := j.known[placed{n, parent}]
	if known {
		return score
	}
	for at := range len(n.children) + 1 {
		score += j.step(n, parent, at)
	}
	for _, child := range n.children {
		score += j.score(child, n.label)
	}
	if n.source != nil {
		j.known[placed{n, parent}] = score
	}
	return score
}

// follows returns roughly how often one label follows another in a phrase. Either may be the edge.
func (g grammar) follows(phrase, previous, next id) float64 {
	context := id(0).with(ofChild.with(phrase)).with(previous)
	return float64(g[context.with(outcome).with(next)].cases) / float64(g[context].cases+1)
}
