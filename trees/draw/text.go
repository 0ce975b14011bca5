package draw

import (
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/trees"
)

// Text draws t from the top down if that fits in width columns, and otherwise
// as an outline, a line for each node. Width 0 is no limit. The last line has
// no newline.
func Text(t *trees.Tree, width int) string {
	if picture := Layout(nodeOf(t)); width <= 0 || picture.Width <= width {
		return picture.String()
	}
	var text strings.Builder
	outline(&text, t, nil)
	return text.String()
}

func nodeOf(t *trees.Tree) *Node {
	node := &Node{Label: t.Label}
	if t.IsLeaf() {
		node.Children = []*Node{{Label: t.Word}}
	}
	for _, child := range t.Children {
		node.Children = append(node.Children, nodeOf(child))
	}
	return node
}

// outline writes t's label, and then its children on lines that begin with indent.
func outline(text *strings.Builder, t *trees.Tree, indent []byte) {
	text.WriteString(prose.Visible(t.Label))
	if t.IsLeaf() {
		text.WriteString(" " + prose.Visible(t.Word))
	}
	for i, child := range t.Children {
		branch, below := "├─ ", "│  "
		if i == len(t.Children)-1 {
			branch, below = "└─ ", "   "
		}
		text.WriteByte('\n')
		text.Write(indent)
		text.WriteString(branch)
		outline(text, child, append(indent, below...))
	}
}
