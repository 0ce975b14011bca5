package tui

import (
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/trees/draw"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// treeFigure returns what there is to draw of a tree. An excerpt has only the
// smallest phrase that holds every difference, with the rest of it folded.
func (c canvas) treeFigure(tree pane.Tree) *draw.Node {
	if !tree.Excerpt || c.whole {
		return unfolded.figure(tree.Root)
	}
	root, differs := tree.Root, func(n *pane.Node) bool { return !n.Same || n.Lit }
	for root.Shared {
		inside := slices.DeleteFunc(slices.Clone(root.Children), func(n *pane.Node) bool { return !holds(n, differs) })
		if len(inside) != 1 {
			break
		}
		root = inside[0]
	}
	return folding{levels: unbounded, words: 4, same: true}.figure(root)
}

// A pose is a way of drawing a tree. Each needs less room than the one before.
type pose int

const (
	upright pose = iota
	lying
	lyingTight
)

// poseFor returns the roomiest pose in which a tree fits.
func (c canvas) poseFor(tree pane.Tree) pose {
	figure := c.treeFigure(tree)
	switch picture := draw.Layout(figure); {
	case picture.Width <= c.width && len(picture.Rows) <= c.height:
		return upright
	case drawSideways([]*draw.Node{figure}, false).fits(c.width):
		return lying
	}
	return lyingTight
}

func (c canvas) tree(tree pane.Tree) drawing {
	d, figure := drawing{title: tree.Title}, c.treeFigure(tree)
	if tree.F1 != nil {
		d.aside = fmt.Sprintf("F1 %.1f", *tree.F1)
	}
	chosen := max(c.pose, c.poseFor(tree))
	if chosen == upright {
		picture := draw.Layout(figure)
		for _, line := range topDown(picture) {
			if c.height < unbounded {
				line = text.Concat(text.Space((c.width-picture.Width)/2), line)
			}
			d.lines = append(d.lines, line)
		}
		return d
	}
	drawn := drawSideways([]*draw.Node{figure}, chosen == lyingTight)
	start := tree.Focus.Start - max(0, c.height-tree.Focus.Len())/2 // a row for each word
	if tree.Excerpt && !c.whole {
		start = drawn.litRow - 1
	}
	return c.sideways(d, drawn, start)
}

func errorMark(e pane.Error) pane.Mark {
	switch {
	case e.Kind == pane.KindMissing:
		return pane.Missing
	case e.Crossing:
		return pane.Crossing
	}
	return pane.Extra
}

func bracketLine(e pane.Error) text.Line {
	mark := errorMark(e)
	return text.Of(markStyles[mark], markGlyphs[mark]+e.Label)
}

func (c canvas) errors(errors pane.Errors) drawing {
	l := listing{
		columns: []text.Column{{Least: 17}, {Drop: 1}, {}, {Drop: 2}, {Least: 12, Fills: true}},
		count:   len(errors.Errors), selected: errors.Selected, untitled: true,
	}
	top, _ := l.page(c.height)
	l.row = func(i int) []text.Line {
		e := errors.Errors[i]
		class := text.Of(text.Strong, string(e.Class))
		if i > top && errors.Errors[i-1].CauseID == e.CauseID {
			class = text.Of(text.Dim, " └ same cause")
		}
		mark := errorMark(e)
		return []text.Line{class, text.Of(markStyles[mark], string(mark)), bracketLine(e), text.Format(text.Dim, "%d-%d", e.Start, e.End), text.Of(text.Plain, e.Words)}
	}
	causes := errors.Errors[len(errors.Errors)-1].CauseID + 1
	return c.listed("Errors", prose.Count(len(errors.Errors), "bracket")+", "+prose.Count(causes, "cause"), l)
}

func (c canvas) nbest(nbest pane.NBest) drawing {
	columns, aside := []text.Column{{Title: "#", Right: true}, {Title: "score", Right: true}, {Right: true}}, ""
	if c.status.F1 != nil {
		columns[2].Title = "F1"
	}
	for _, r := range nbest.Parses[0].Reranked {
		columns, aside = append(columns, text.Column{Title: "+" + r.Name, Right: true}, text.Column{Title: "→#", Right: true}), "r: what "+r.Name+" read"
	}
	l := listing{columns: slices.Concat(columns, c.partColumns(nbest.Parts), []text.Column{{Least: 30, Drop: 100}}), count: len(nbest.Parses), selected: nbest.Selected}
	l.row = func(i int) []text.Line {
		parse := nbest.Parses[i]
		cells := []text.Line{text.Format(text.Dim, "%d", i+1), score(text.Strong, parse.Score), percent(parse.F1)}
		for _, r := range parse.Reranked {
			style := text.Dim
			if r.Rank == 1 {
				style = text.Accent
			}
			cells = append(cells, c.figure(text.Plain, r.Adds), text.Format(style, "%d", r.Rank))
		}
		return slices.Concat(cells, c.partCells(parse.Parts), []text.Line{text.Of(text.Dim, parse.Tree)})
	}
	return c.listed("N-best", aside, l)
}
