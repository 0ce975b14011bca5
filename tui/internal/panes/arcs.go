package panes

import (
	"cmp"
	"slices"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/draw"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// This file draws dependency trees, whole or as far as a parser has built them.

// ArcRow returns one row of a strip of a picture whose styles are text's.
func ArcRow(picture draw.ArcPicture, row int, strip draw.Strip) (line text.Line) {
	for piece, style := range picture.Cells(row, strip.From, strip.To) {
		line = append(line, text.Of(text.Style(style), piece)...)
	}
	return line
}

// ArcStrips returns a whole picture, cut into parts that fit a width, one under another.
func ArcStrips(picture draw.ArcPicture, width int) (lines []text.Line) {
	for _, strip := range picture.Strips(width) {
		for row := strip.Top; row < picture.Height(); row++ {
			lines = append(lines, ArcRow(picture, row, strip))
		}
		lines = append(lines, nil)
	}
	return lines[:len(lines)-1]
}

// ArcWindow shows the part of a picture that leads up to a word, with the words at the bottom.
func (c Canvas) ArcWindow(d Drawing, picture draw.ArcPicture, word int) Drawing {
	from, rows := picture.Middles[min(word, len(picture.Middles)-1)]-c.Width*2/3, picture.Height()
	strip := picture.Window(from, c.Width)
	if picture.Width > c.Width { // the margins say what is cut off
		strip = picture.Window(from, c.Width-3)
	}
	margin := func(row int, isCut bool) text.Line {
		if isCut && row == picture.WordRow() {
			return text.Of(text.Dim, "…")
		}
		return text.Space(1)
	}
	lines := make([]text.Line, max(rows-strip.Top, c.Height))
	for row := max(strip.Top, rows-c.Height+min(c.Scroll, 0)); row < rows; row++ {
		line := ArcRow(picture, row, strip)
		if picture.Width > c.Width {
			line = text.Concat(margin(row, strip.From > 0), line, text.Space(1), margin(row, strip.To < picture.Width))
		} else {
			line = text.Concat(text.Space((c.Width-picture.Width)/2), line)
		}
		lines[len(lines)-rows+row] = line
	}
	return c.Scrolled(d, lines, len(lines))
}

func strokes(arcs []pane.Arc) []draw.Stroke {
	all := make([]draw.Stroke, len(arcs))
	for i, arc := range arcs {
		style := markStyles[arc.Mark]
		switch arc.Label = arc.Text(); {
		case arc.Lit && arc.Mark != "":
			style = text.Lit
		case arc.Lit:
			arc.Label, style = "‹"+arc.Label+"›", text.Lit
		case arc.Mark != "":
		case arc.Doubtful:
			style = text.Partial
		case arc.Fresh:
			style = text.Fresh
		}
		all[i] = draw.Stroke{Arc: arc.Arc, Style: int(style)}
	}
	return all
}

// arcPicture lays out a dependency tree. One reading of a mistake has only the words that its arcs join.
func arcPicture(tree pane.Tree) draw.ArcPicture {
	nodes, arcs := tree.Root.Arcs()
	joined := map[int]bool{}
	for _, arc := range arcs {
		joined[arc.Head], joined[arc.Dependent] = true, true
	}
	var words []draw.Word
	numbers := make([]int, len(nodes)+1) // in the picture
	if joined[trees.Root] {
		words = append(words, draw.Word{Text: "ROOT", Style: int(text.Dim)})
	}
	for i, n := range nodes {
		if numbers[i+1] = len(words); joined[i+1] {
			tag, style := nodeLabel(n)
			words = append(words, draw.Word{Text: n.Word, Tag: tag, Style: int(text.Strong), TagStyle: int(cmp.Or(style, text.Dim))})
		} else if i > 0 && joined[i] && slices.ContainsFunc(arcs, func(arc pane.Arc) bool { return arc.Right() > i }) {
			words = append(words, draw.Word{Text: "…", Style: int(text.Dim)})
		}
	}
	for i, arc := range arcs {
		arcs[i].Head, arcs[i].Dependent = numbers[arc.Head], numbers[arc.Dependent]
	}
	return draw.Arcs(words, strokes(arcs))
}

func hasArcs(tree pane.Tree) bool {
	_, arcs := tree.Root.Arcs()
	return arcs != nil
}

// arcTree draws all of a dependency tree if it has the room, and otherwise the part round its focus.
func (c Canvas) arcTree(d Drawing, tree pane.Tree) Drawing {
	picture := arcPicture(tree)
	if lines := ArcStrips(picture, c.Width); picture.Width > c.Width && (len(lines) <= c.Height || c.Whole) || c.Height == unbounded {
		return c.Scrolled(d, lines, 0)
	}
	return c.ArcWindow(d, picture, tree.Focus.End)
}

// arcStack draws the arcs so far over the sentence, and under that the words on the stack.
func (c Canvas) arcStack(stack pane.Stack) Drawing {
	d, words := Drawing{Title: "Arcs and stack"}, []draw.Word{{Text: "ROOT"}}
	for i, token := range c.status.Tokens {
		if words = append(words, draw.Word{Text: token.Word}); i < c.status.Next {
			words[i+1].Style = int(text.Dim)
		}
	}
	var line text.Line
	for i, item := range stack.Items {
		style, slot := text.Strong, text.Format(text.Dim, "s%d ", len(stack.Items)-1-i)
		if item.Lit {
			style = text.Lit
		} else if item.Len() == 0 {
			slot = nil
		}
		words[item.End].Style = int(style)
		line = text.Join(text.Space(2), line, text.Concat(slot, text.Of(style, item.Word)))
	}
	picture := draw.Arcs(words, strokes(stack.Arcs))
	if c.Height == unbounded {
		d.Lines = ArcStrips(picture, c.Width)
	} else {
		c.Height = max(c.Height-1, 0)
		d = c.ArcWindow(d, picture, c.status.Next+1)
	}
	d.Lines = append(d.Lines, text.Concat(text.Space(c.Width-line.Width()), line.Around(line.Width(), c.Width)))
	return d
}

// arrangeArcStep gives the arcs all the width that the queue leaves.
func arrangeArcStep(s State, room Room) []Band {
	width, queue := room.Width, min(room.Width/5, 24)
	if width >= largeWidth {
		return arrangeLongStep(room, queue, 4)
	}
	top, beam := room.Height/2, min(width*2/5+6, 72)
	return []Band{
		band(top, slot(pane.StackPane, width-queue), slot(pane.QueuePane, queue)),
		band(room.Height-top, slot(pane.BeamPane, beam), sharedSlot([]pane.Name{pane.ActionsPane, pane.FeaturesPane}, s.Focus, width-beam)),
	}
}

// arrangeArcTrees puts the parse over the tree beside it, or else lets the two take turns, since each needs the whole width.
func arrangeArcTrees(s State, room Room) []Band {
	const leastForLists, leastForTree = 6, 11
	width, lists := room.Width, max(room.Height/4, leastForLists)
	rest, pictures := room.Height-lists, []pane.Name{pane.TreePane, pane.ReferencePane}
	below := band(lists, treeLists(s, width)...)
	switch _, noReference := s.Panes[pane.ReferencePane].(pane.Text); {
	case noReference && s.Focus != pane.ReferencePane:
		return []Band{band(rest, slot(pane.TreePane, width)), below}
	case rest < 2*leastForTree:
		return []Band{band(rest, sharedSlot(pictures, s.Focus, width)), below}
	}
	return []Band{band(rest-rest/2, slot(pictures[0], width)), band(rest/2, slot(pictures[1], width)), below}
}
