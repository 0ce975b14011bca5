package heads

import (
	"slices"

	"github.com/beamscope/beamscope/trees"
)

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
