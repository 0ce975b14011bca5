// Package heads finds the head child of a phrase, and binarizes trees around
// their heads for the shift-reduce parser.
//
// The head takes its right siblings first, and then its left ones. The nodes
// that this adds are temporary, and are marked with a star:
//
//	     S                    S
//	┌────┼────┐           ┌───┴───┐
//	NP   VP   .           NP      S*
//	                            ┌─┴─┐
//	                            VP  .
package heads

import (
	"iter"
	"slices"

	"github.com/beamscope/beamscope/trees"
)

// Rules is a table that picks the head of each kind of phrase. It is read-only.
type Rules struct {
	text         string            // the file that the table was read from
	steps        map[string][]step // by the phrase's label
	punctuation  []string
	conjunctions []string
}

// anyLabel stands for every phrase label that has no rule of its own.
const anyLabel = "*"

// A step is one search among a phrase's children.
type step struct {
	fromLeft bool
	anyOf    bool // the nearest child with any of the labels wins, not the first label found
	labels   []string
}

// Head returns the index of the head among a phrase's children, of which there
// must be at least one. matched is false if there was a choice, and neither
// the treebank nor a rule made it.
func (r *Rules) Head(phrase *trees.Tree) (child int, matched bool) {
	children := phrase.Children
	if len(children) == 1 || phrase.Label == trees.Top {
		return 0, true
	}
	if marked := slices.IndexFunc(children, func(c *trees.Tree) bool { return c.MarkedHead }); marked >= 0 {
		return marked, true
	}
	steps, known := r.steps[phrase.Label]
	if !known {
		steps = r.steps[anyLabel]
	}
	var last step // with no rule at all, the search is from the right
	for _, last = range steps {
		if found := last.find(children); found >= 0 {
			return r.firstConjunct(children, found), true
		}
	}
	// A step that lists no labels asks for just this child.
	return r.firstConjunct(children, r.outermostWord(children, last)), len(steps) > 0 && len(last.labels) == 0
}

// order yields children from the side that s searches from.
func (s step) order(children []*trees.Tree) iter.Seq2[int, *trees.Tree] {
	if s.fromLeft {
		return slices.All(children)
	}
	return slices.Backward(children)
}

// find returns the index of the child that s picks, or -1.
func (s step) find(children []*trees.Tree) int {
	best, bestRank := -1, len(s.labels)
	for i, child := range s.order(children) {
		rank := slices.Index(s.labels, child.Label)
		if rank >= 0 && s.anyOf {
			return i
		}
		if rank >= 0 && rank < bestRank {
			best, bestRank = i, rank
		}
	}
	return best
}

// outermostWord returns the first child from s's side that is not punctuation,
// or the very first if all are.
func (r *Rules) outermostWord(children []*trees.Tree, s step) int {
	for i, child := range s.order(children) {
		if !slices.Contains(r.punctuation, child.Label) {
			return i
		}
	}
	if s.fromLeft {
		return 0
	}
	return len(children) - 1
}

// firstConjunct moves a head that directly follows a conjunction to the
// conjunct before it.
func (r *Rules) firstConjunct(children []*trees.Tree, head int) int {
	if head == 0 || !slices.Contains(r.conjunctions, children[head-1].Label) {
		return head
	}
	for i, child := range slices.Backward(children[:head-1]) {
		if !slices.Contains(r.punctuation, child.Label) {
			return i
		}
	}
	return head
}

// A Binary is a node of a binarized tree. A leaf has no children, and a unary
// node has only Left, which is its head.
type Binary struct {
	Label       string // a phrase's label, with no star, or a leaf's tag
	Temporary   bool   // only part of a phrase with this label
	HeadLeft    bool
	Left, Right *Binary
	Word        string // empty in a phrase
	trees.Span
}

// Binarize returns the binary form of a sentence's tree, or nil if it has no
// words. A TOP over one child is left out; a TOP over several is left-headed.
func (r *Rules) Binarize(root *trees.Tree) *Binary {
	switch {
	case !root.IsLeaf() && len(root.Children) == 0:
		return nil
	case root.Label == trees.Top && len(root.Children) == 1:
		return r.binarize(root.Children[0])
	}
	return r.binarize(root)
}

func (r *Rules) binarize(node *trees.Tree) *Binary {
	if node.IsLeaf() {
		return &Binary{Label: node.Label, Word: node.Word, Span: node.Span}
	}
	head, _ := r.Head(node)
	built := r.binarize(node.Children[head])
	if len(node.Children) == 1 {
		return &Binary{Label: node.Label, HeadLeft: true, Left: built, Span: built.Span}
	}
	join := func(left, right *Binary, headLeft bool) *Binary {
		return &Binary{
			Label: node.Label, Temporary: true, HeadLeft: headLeft,
			Left: left, Right: right, Span: trees.Span{Start: left.Start, End: right.End},
		}
	}
	for _, sibling := range node.Children[head+1:] {
		built = join(built, r.binarize(sibling), true)
	}
	for _, sibling := range slices.Backward(node.Children[:head]) {
		built = join(r.binarize(sibling), built, false)
	}
	built.Temporary = false
	return built
}

// Tree undoes Binarize: it splices out the temporary nodes under b, and puts
// TOP above the result unless that is TOP already.
func (b *Binary) Tree() *trees.Tree {
	tree := b.unbinarize()
	if tree.Label == trees.Top && !tree.IsLeaf() {
		return tree
	}
	return trees.Phrase(trees.Top, tree)
}

func (b *Binary) unbinarize() *trees.Tree {
	return &trees.Tree{Label: b.Label, Word: b.Word, Children: b.appendChildren(nil), Span: b.Span}
}

func (b *Binary) appendChildren(children []*trees.Tree) []*trees.Tree {
	for _, child := range [...]*Binary{b.Left, b.Right} {
		switch {
		case child == nil:
		case child.Temporary:
			children = child.appendChildren(children)
		default:
			children = append(children, child.unbinarize())
		}
	}
	return children
}
