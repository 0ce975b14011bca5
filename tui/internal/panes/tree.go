package panes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees/draw"
	"github.com/beamscope/beamscope/tui/internal/text"
)

var (
	treePane      = Pane{Name: pane.TreePane, Title: "Tree", content: showsTree, hints: fixedHints(pickKey)}
	referencePane = Pane{Name: pane.ReferencePane, Title: "Reference", content: showsTree, scrollsWith: pane.TreePane}
	winnerPane    = Pane{Name: pane.WinnerPane, Title: "Winner", content: showsTree}
	repairPane    = Pane{Name: pane.RepairPane, Title: "Repair", content: showsTree}
	rivalPane     = Pane{Name: pane.RivalPane, Title: "Rival", content: showsTree}
)

var showsTree = shows[pane.Tree]{
	draw: Canvas.tree,
	picks: func(tree pane.Tree, status pane.Status) []string {
		if tree.Excerpt { // most of its nodes are folded away
			return nil
		}
		return explainNodes([]*pane.Node{tree.Root}, status.Tokens)
	},
}

// treeFigure returns what there is to draw of a tree. An excerpt has only the
// smallest phrase that holds every difference, with the rest of it folded, unless there is room for all.
func (c Canvas) treeFigure(tree pane.Tree) *draw.Node {
	const tallEnough, cellsForAWord = 14, 9
	if roomForAll := c.Height >= tallEnough && tree.Root.Len()*cellsForAWord <= c.Width; !tree.Excerpt || c.Whole || roomForAll {
		return unfolded.figure(tree.Root)
	}
	root, differs := tree.Root, func(n *pane.Node) bool { return !n.Same || n.Lit }
	for root.Shared {
		inside := slices.DeleteFunc(slices.Clone(root.Children), func(n *pane.Node) bool {
			return !containsNode(n, differs)
		})
		if len(inside) != 1 {
			break
		}
		root = inside[0]
	}
	return folding{levels: unbounded, words: 4, same: true}.figure(root)
}

// An orientation is a way of drawing a tree. Each needs less room than the one before.
type orientation int

const (
	upright orientation = iota
	sidewaysSpaced
	sidewaysTight
)

// orientationFor returns the roomiest orientation in which a tree fits.
func (c Canvas) orientationFor(tree pane.Tree) orientation {
	figure := c.treeFigure(tree)
	switch picture := draw.Layout(figure); {
	case picture.Width <= c.Width && len(picture.Rows) <= c.Height:
		return upright
	case drawSideways([]*draw.Node{figure}, false).fits(c.Width):
		return sidewaysSpaced
	}
	return sidewaysTight
}

func (c Canvas) tree(tree pane.Tree) Drawing {
	if c.Pick > 0 {
		roots, picked := withPicked([]*pane.Node{tree.Root}, c.Pick)
		tree.Root, tree.Focus = roots[0], picked
		tree.Focus.End = tree.Focus.Start + 1 // a sideways label stands by its first word
	}
	d, figure := Drawing{Title: tree.Title}, c.treeFigure(tree)
	if tree.F1 != nil {
		d.Aside = fmt.Sprintf("F1 %.1f", *tree.F1)
	}
	if containsNode(tree.Root, (*pane.Node).Doubtful) {
		d.Aside = strings.TrimSpace("? doubtful  " + d.Aside)
	}
	chosen := max(c.orientation, c.orientationFor(tree))
	if chosen == upright {
		picture := draw.Layout(figure)
		for _, line := range topDown(picture) {
			if c.Height < unbounded {
				line = text.Concat(text.Space((c.Width-picture.Width)/2), line)
			}
			d.Lines = append(d.Lines, line)
		}
		return d
	}
	drawn := drawSideways([]*draw.Node{figure}, chosen == sidewaysTight)
	start := tree.Focus.Start - max(0, c.Height-tree.Focus.Len())/2 // a row for each word
	if tree.Excerpt && !c.Whole {
		start = drawn.litRow - 1
	}
	return c.sideways(d, drawn, start)
}
