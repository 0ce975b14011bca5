package export

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/draw"
)

// A figure is a tree, with what is said above and below it.
type figure struct {
	caption string
	root    *pane.Node
	level   int         // the pixels from a label down to its children's, if not the usual
	marks   []pane.Mark // those that it has, for a legend
}

var meanings = map[pane.Mark]string{
	pane.Extra: "not in gold", pane.Crossing: "crosses a gold bracket", pane.Missing: "missing from the parse",
	pane.WrongTag: "wrong tag", pane.Differs: "not in the other tree",
}

// figures returns a sheet's first tree and, if they differ in more than tags, the one that it is compared with.
func figures(sheet pane.Sheet) []figure {
	var all []figure
	for _, tree := range sheet.Trees {
		f := figure{caption: strings.TrimPrefix(sheet.Name+": "+tree.Title, ": "), root: tree.Root, marks: marksIn(tree.Root)}
		if tree.F1 != nil {
			f.caption += fmt.Sprintf(", F1 %.1f", *tree.F1)
		}
		all = append(all, f)
	}
	if len(all) == 1 || sheet.Trees[1].Root.Same {
		all, all[0].caption = all[:1], sheet.Name
	}
	return all
}

func marksIn(root *pane.Node) (marks []pane.Mark) {
	root.Walk(func(n *pane.Node) {
		if n.Mark != "" {
			marks = append(marks, n.Mark)
		}
	})
	slices.Sort(marks)
	return slices.Compact(marks)
}

// label returns a node's label, with the signs of its mark and of a head.
func label(n *pane.Node) string {
	text := pane.Glyphs[n.Mark] + prose.Visible(n.Label)
	if n.Head {
		text += "°"
	}
	return text
}

func (f figure) legend() string {
	var entries []string
	for _, mark := range f.marks {
		entries = append(entries, pane.Glyphs[mark]+" "+meanings[mark])
	}
	return strings.Join(entries, "   ")
}

func brackets(sheets []pane.Sheet) string {
	var text strings.Builder
	for _, sheet := range sheets {
		fmt.Fprintln(&text, prose.Visible(sheet.Trees[0].Brackets))
	}
	return text.String()
}

func writePlainText(out io.Writer, sheets []pane.Sheet, width int) error {
	text, gap := bufio.NewWriter(out), "" // Flush reports any error
	for _, sheet := range sheets {
		for _, f := range figures(sheet) {
			if _, _ = text.WriteString(gap); f.caption != "" {
				_, _ = text.WriteString(prose.Visible(f.caption) + "\n\n")
			}
			if err := draw.Write(text, labelled(f.root), width); err != nil {
				return err
			}
			if gap = "\n\n"; f.legend() != "" {
				_, _ = text.WriteString(gap + f.legend())
			}
		}
	}
	return cmp.Or(text.WriteByte('\n'), text.Flush())
}

// labelled returns a tree whose labels hold the marks.
func labelled(n *pane.Node) *trees.Tree {
	tree := &trees.Tree{Label: label(n), Word: n.Word}
	for _, child := range n.Children {
		tree.Children = append(tree.Children, labelled(child))
	}
	return tree
}
