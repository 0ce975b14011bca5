package trees

import "slices"

// A graphNode is a word, or a phrase whose words need not be adjacent.
type graphNode struct {
	*Tree           // a phrase has no Children or Span until it is made continuous
	function string // the label of the edge from its parent
	parent   *graphNode
	children []*graphNode
}

func (n *graphNode) size() int {
	size := 1
	for _, child := range n.children {
		size += child.size()
	}
	return size
}

// anchor returns the child that stays when n is split: its head (HD), or else
// its last noun kernel (NK), or else nil.
func (n *graphNode) anchor() *Tree {
	var kernel *Tree
	for _, child := range n.children {
		switch child.function {
		case "HD":
			return child.Tree
		case "NK":
			kernel = child.Tree
		}
	}
	return kernel
}

// makeContinuous returns a tree with no crossing branches over a sentence's
// top nodes. Loose words are set aside at first, so that they split no phrase.
func makeContinuous(tops []*graphNode, counts *tally) *Tree {
	r := raiser{raised: map[*Tree]bool{}}
	for _, top := range tops {
		if top.IsLeaf() {
			r.loose = append(r.loose, top.Tree)
		}
	}
	slices.SortFunc(r.loose, byStart)
	root := &Tree{Label: Top}
	for _, top := range tops {
		if !top.IsLeaf() {
			root.Children = append(root.Children, r.pieces(top)...)
		}
	}
	slices.SortFunc(root.Children, byStart)
	for _, word := range r.loose {
		attach(root, word)
	}
	counts.add(raisedNodes, len(r.raised))
	counts.add(looseWords, len(r.loose))
	return root
}

func byStart(a, b *Tree) int { return a.Start - b.Start }

type raiser struct {
	loose  []*Tree // in order
	raised map[*Tree]bool
}

// pieces returns n cut down to the unbroken run of children around its anchor,
// and the children outside that run, which rise to become its siblings.
func (r *raiser) pieces(n *graphNode) []*Tree {
	if n.IsLeaf() {
		return []*Tree{n.Tree}
	}
	var parts []*Tree
	for _, child := range n.children {
		parts = append(parts, r.pieces(child)...)
	}
	if len(parts) == 0 {
		return nil
	}
	slices.SortFunc(parts, byStart)
	start := max(slices.Index(parts, n.anchor()), 0)
	end := start + 1
	for start > 0 && r.adjacent(parts[start-1], parts[start]) {
		start--
	}
	for end < len(parts) && r.adjacent(parts[end-1], parts[end]) {
		end++
	}
	n.Children, n.Span = slices.Clone(parts[start:end]), Span{parts[start].Start, parts[end-1].End}
	risen := slices.Delete(parts, start, end)
	for _, part := range risen {
		r.raised[part], part.MarkedHead = true, false
	}
	return append(risen, n.Tree)
}

// adjacent reports whether only loose words come between left and right.
func (r *raiser) adjacent(left, right *Tree) bool {
	return countBefore(r.loose, right.Start)-countBefore(r.loose, left.End) == right.Start-left.End
}

// countBefore returns how many of some ordered nodes start before a word.
func countBefore(nodes []*Tree, word int) int {
	count, _ := slices.BinarySearchFunc(nodes, word, func(node *Tree, word int) int { return node.Start - word })
	return count
}

// attach puts a loose word under the lowest node that has words on both sides.
func attach(parent, word *Tree) {
	at := countBefore(parent.Children, word.Start)
	if at > 0 && parent.Children[at-1].End > word.Start {
		attach(parent.Children[at-1], word)
		return
	}
	word.MarkedHead = false
	parent.Children = slices.Insert(parent.Children, at, word)
}
