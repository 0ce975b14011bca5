package draw

import (
	"bufio"
	"io"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/trees"
)

// Text draws t from the top down if that fits in width columns, and otherwise
// as an outline, a line for each node. Width 0 is no limit. The last line has
// no newline.
func Text(t *trees.Tree, width int) string {
	var text strings.Builder
	_ = Write(&text, t, width) // a Builder takes everything
	return text.String()
}

// Write writes what Text returns. The picture of a deep tree is mostly blanks, and is never held whole.
func Write(w io.Writer, t *trees.Tree, width int) error {
	text := bufio.NewWriter(w)
	if picture := Layout(nodeOf(t)); width <= 0 || picture.Width <= width {
		picture.write(text)
	} else {
		outline(text, t, nil)
	}
	return text.Flush()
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
func outline(text *bufio.Writer, t *trees.Tree, indent []byte) {
	put(text, prose.Visible(t.Label))
	if t.IsLeaf() {
		put(text, " "+prose.Visible(t.Word))
	}
	for i, child := range t.Children {
		branch, below := "├─ ", "│  "
		if i == len(t.Children)-1 {
			branch, below = "└─ ", "   "
		}
		put(text, "\n"+string(indent)+branch)
		outline(text, child, append(indent, below...))
	}
}

// put leaves any error to the writer's Flush.
func put(w io.StringWriter, text string) { _, _ = w.WriteString(text) }
