package feature

import (
	"slices"

	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// An Extractor makes the keys for the states of one sentence at a time.
type Extractor struct {
	set    *Set
	words  [][attributeLabel]uint32
	leaves []transition.Node
	marks  []markCounts
	nodes  []*transition.Node
	values []uint64
	state  *transition.State // the last that was read
	copies []transition.Node // of its dependents
}

// NewExtractor returns an Extractor for one goroutine.
func (s *Set) NewExtractor() *Extractor {
	return &Extractor{set: s, nodes: make([]*transition.Node, len(s.slots)), values: make([]uint64, max(1, len(s.reads)))}
}

// Begin starts a sentence.
func (e *Extractor) Begin(tokens []trees.Token) {
	e.words, e.leaves, e.marks = e.words[:0], e.leaves[:0], append(e.marks[:0], markCounts{})
	for i, token := range tokens {
		var ids [attributeLabel]uint32
		for a, spelling := range spellings(token) {
			ids[a] = 1 + uint32(e.set.Lexicon[a].ID(spelling))
		}
		e.words = append(e.words, ids)
		e.leaves = append(e.leaves, transition.Node{Start: int32(i), End: int32(i + 1), Head: int32(i), Label: transition.Leaf})
		e.marks = append(e.marks, e.marks[i].after(token))
	}
}

// Read takes from a state every value that the templates need.
func (e *Extractor) Read(state *transition.State) {
	p := &e.set.program
	nodes, values := e.nodes, e.values
	e.state, e.copies = state, e.copies[:0]
	for i := range p.slots {
		if s := &p.slots[i]; s.from < 0 {
			nodes[i] = e.root(state, s.queue, s.depth)
		} else {
			nodes[i] = e.follow(nodes[s.from], s.step)
		}
	}
	for i, r := range p.reads {
		switch node := nodes[r.slot]; {
		case node == nil:
			values[i] = 0
		case r.attribute < attributeLabel:
			values[i] = uint64(e.words[node.Head][r.attribute])
		default:
			values[i] = e.value(r.attribute, node)
		}
	}
}

// Fingerprint is equal for states in which a group has the same keys, and
// otherwise differs but for a chance of about 2⁻⁶⁴. It is of the state last read.
func (e *Extractor) Fingerprint(group Group) uint64 {
	sum, values := uint64(group), e.values
	for _, f := range e.set.groups[group].fingerprint {
		sum += values[f.read] * f.scale
	}
	return sum
}

// AppendGroup appends a key for each of a group's templates, in the state last
// read. Those that do not fire get one too, which never has a weight.
func (e *Extractor) AppendGroup(keys []Key, group Group) []Key {
	packs, values, from := e.set.groups[group].packs, e.values, len(keys)
	keys = slices.Grow(keys, len(packs))[:from+len(packs)]
	for i := range packs {
		pack := &packs[i]
		f := &pack.fields
		packed := values[f[0].read]*f[0].scale + values[f[1].read]*f[1].scale + values[f[2].read]*f[2].scale + values[f[3].read]*f[3].scale
		for _, f := range pack.more {
			packed += values[f.read] * f.scale
		}
		keys[from+i] = pack.base | Key(packed)
	}
	return keys
}

// Append appends the keys of every template that fires in a state.
// A template fires unless all of its slots are absent.
func (e *Extractor) Append(keys []Key, state *transition.State) []Key {
	e.Read(state)
	from := len(keys)
	for group := range Groups {
		keys = e.AppendGroup(keys, group)
	}
	fired := slices.DeleteFunc(keys[from:], func(key Key) bool {
		return key<<templateBits == 0 && len(e.set.Templates[key.Template()].atoms) > 0
	})
	return keys[:from+len(fired)]
}

// Reads returns the nodes that a template reads in a state.
func (e *Extractor) Reads(template int, state *transition.State) []*transition.Node {
	var nodes []*transition.Node
	for _, a := range e.set.Templates[template].atoms {
		node := e.root(state, a.queue, a.depth)
		for _, step := range a.path {
			node = e.follow(node, step)
		}
		if node == nil {
			continue
		}
		if _, arcs := e.set.system.(transition.ArcSystem); arcs {
			nodes = append(nodes, e.leaf(node.Head))
			continue
		}
		nodes = append(nodes, node)
		if a.attribute < attributeLabel {
			nodes = append(nodes, e.leaf(node.Head))
		}
	}
	return nodes
}

func (e *Extractor) root(state *transition.State, queue bool, depth int) *transition.Node {
	if queue && depth == 0 && state.Front != nil {
		return state.Front
	}
	if queue {
		return e.leaf(state.Next() + int32(depth))
	}
	node := state.S0
	for ; node != nil && depth > 0; depth-- {
		node = node.Below
	}
	return node
}

func (e *Extractor) leaf(position int32) *transition.Node {
	if position < 0 || int(position) >= len(e.leaves) {
		return nil
	}
	return &e.leaves[position]
}

func (e *Extractor) follow(node *transition.Node, s step) *transition.Node {
	if node == nil {
		return nil
	}
	binary := node.Right != nil
	switch s {
	case stepLeft, stepLeftDependent:
		if binary && (s == stepLeft || !node.HeadLeft) {
			return node.Left
		}
	case stepRight, stepRightDependent:
		if s == stepRight || node.HeadLeft {
			return node.Right
		}
	case stepUnary:
		if !binary {
			return node.Left
		}
	case stepFirst:
		return e.leaf(node.Start)
	case stepLast:
		return e.leaf(node.End - 1)
	case stepBefore:
		return e.leaf(node.Start - 1)
	case stepAfter:
		return e.leaf(node.End)
	case stepHead:
		if node.Relation != 0 {
			return node.Below
		}
	case stepLeftmost, stepSecondLeftmost:
		return e.dependent(node, false, int(s-stepLeftmost))
	case stepRightmost, stepSecondRightmost:
		return e.dependent(node, true, int(s-stepRightmost))
	}
	return nil
}
