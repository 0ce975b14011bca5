package panes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees/draw"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// This file draws dependency trees, whole or as far as a parser has built them.

const arcGlyphs = "─│┌┐└┘├┤┬┴┼↓↑"

// ArcStrips returns a whole figure, whose styles are text's, cut into parts that fit a width.
// It also returns the line at which the part with some word starts.
func ArcStrips(figure draw.ArcFigure, width, word int) (lines []text.Line, start int) {
	picture := figure.Layout()
	for _, strip := range picture.Strips(width) {
		if strip.From <= picture.Middles[word] {
			start = len(lines)
		}
		for row := strip.Top; row < strip.Bottom; row++ {
			var line text.Line
			for piece, style := range picture.Cells(row, strip.From, strip.To) {
				if style == int(text.Lit) && strings.Contains(arcGlyphs, piece) {
					style = int(text.Accent) // only the label is reversed, since a line would become a row of blocks
				}
				line = append(line, text.Of(text.Style(style), piece)...)
			}
			lines = append(lines, line)
		}
		lines = append(lines, nil)
	}
	return lines[:len(lines)-1], start
}

// Arcs draws as much of a figure as fits, round the words that are wanted. Scrolling moves along the sentence.
// A pane that has the screen to itself has all of the figure, in strips, unless those would be too narrow to follow.
func (c Canvas) Arcs(d Drawing, figure draw.ArcFigure, wanted ...int) Drawing {
	last := len(figure.Words) - 1
	centre := min(wanted[0], last)
	if c.Whole {
		if lines, start := ArcStrips(figure, c.Width, centre); len(lines) <= c.Height || c.Width >= FullWidth-2*margin {
			return c.Scrolled(d, lines, start)
		}
	}
	fits := func(part draw.ArcFigure) bool {
		picture := part.Layout()
		return picture.Width <= c.Width && picture.Height() <= c.Height
	}
	if !fits(figure) {
		d.Scroll = min(max(centre+c.Scroll, 0), last) - centre
		if d.Scroll != 0 {
			wanted = wanted[:1]
		}
		figure.GapStyle = int(text.Dim)
		figure, d.Aside = figure.Fold(fits, append([]int{centre + d.Scroll}, wanted[1:]...)...), JoinAsides(d.Aside, "… hides words")
	}
	d.Lines, _ = ArcStrips(figure, 0, 0)
	d.Lines = d.Lines[max(len(d.Lines)-c.Height, 0):]
	return d
}

// Grounded puts a drawing at the bottom of some rows, so that its words hold still while arcs grow over them.
func Grounded(d Drawing, rows int) Drawing {
	d.Lines = append(make([]text.Line, max(rows-len(d.Lines), 0)), d.Lines...)
	return d
}

func stroke(arc pane.Arc) draw.Stroke {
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
	return draw.Stroke{Arc: arc.Arc, Style: int(style)}
}

// arcFigure returns a dependency tree. One reading of a mistake has only the words that its arcs join.
func arcFigure(tree pane.Tree) draw.ArcFigure {
	nodes, arcs := tree.Root.Arcs()
	figure := draw.ArcFigure{Words: []draw.Word{{Text: "ROOT", Style: int(text.Dim)}}, GapStyle: int(text.Dim)}
	for _, n := range nodes {
		tag, style := nodeLabel(n)
		figure.Words = append(figure.Words, draw.Word{Text: n.Word, Tag: tag, Style: int(text.Strong), TagStyle: int(cmp.Or(style, text.Dim))})
	}
	joined := make([]bool, len(figure.Words))
	for _, arc := range arcs {
		figure.Strokes, joined[arc.Head], joined[arc.Dependent] = append(figure.Strokes, stroke(arc)), true, true
	}
	first := slices.Index(joined, true)
	for !joined[len(joined)-1] {
		joined = joined[:len(joined)-1]
	}
	for i := range figure.Strokes {
		figure.Strokes[i].Head -= first
		figure.Strokes[i].Dependent -= first
	}
	figure.Words = figure.Words[first:len(joined)]
	return figure.Only(joined[first:])
}

func hasArcs(tree pane.Tree) bool {
	_, arcs := tree.Root.Arcs()
	return arcs != nil
}

// otherArcs returns those of another tree's arcs that a tree lacks, to go under its words.
func otherArcs(tree, other pane.Tree) (under []draw.Stroke) {
	words, own := tree.Root.Arcs()
	otherWords, others := other.Root.Arcs()
	if len(otherWords) != len(words) || len(own) != len(words) || len(others) != len(words) {
		return nil
	}
	for i, arc := range others {
		if !arc.Accepts(own[i].Arc) {
			s := stroke(arc)
			s.Under, s.Style = true, cmp.Or(s.Style, int(text.Gold))
			under = append(under, s)
		}
	}
	return under
}

// wordInQuestion returns the word that is lit or whose arc is, or else the first whose arc is marked.
func wordInQuestion(figure draw.ArcFigure) int {
	if word := slices.IndexFunc(figure.Words, func(w draw.Word) bool { return w.TagStyle == int(text.Lit) }); word >= 0 {
		return word
	}
	for _, style := range []text.Style{text.Lit, text.Bad, text.Gold} {
		if at := slices.IndexFunc(figure.Strokes, func(s draw.Stroke) bool { return s.Style == int(style) }); at >= 0 {
			return figure.Strokes[at].Dependent
		}
	}
	return 0
}

// arcTree draws a dependency tree. Under its words are the arcs that only the other tree has.
func (c Canvas) arcTree(d Drawing, tree pane.Tree) Drawing {
	figure := arcFigure(tree)
	if c.other != nil {
		if under := otherArcs(tree, *c.other); under != nil {
			figure.Strokes, d.Aside = append(figure.Strokes, under...), JoinAsides(d.Aside, c.other.Title+" below")
		}
	}
	if lines, _ := ArcStrips(figure, c.Width, 0); len(lines) <= c.Height {
		c.Whole = true
	}
	if d = c.Arcs(d, figure, wordInQuestion(figure)); c.Height == unbounded {
		return d
	}
	d.Lines = text.Centred(c.Width, d.Lines...)
	return Grounded(d, min(max(c.arcRows, len(d.Lines))+1, c.Height))
}

// arcStack draws the arcs so far over the sentence, and under that the words on the stack.
func (c Canvas) arcStack(stack pane.Stack) Drawing {
	figure := draw.ArcFigure{Words: []draw.Word{{Text: "ROOT"}}}
	for i, token := range c.status.Tokens {
		if figure.Words = append(figure.Words, draw.Word{Text: token.Word}); i < c.status.Next {
			figure.Words[i+1].Style = int(text.Dim)
		}
	}
	wanted := []int{min(c.status.Next+1, len(c.status.Tokens))}
	for _, arc := range stack.Arcs {
		if figure.Strokes = append(figure.Strokes, stroke(arc)); arc.Fresh {
			wanted = append(wanted, arc.Dependent)
		}
	}
	const inPlay = 2 // the items that the next action may work on
	var items []text.Fact
	for i, item := range topFirst(stack.Items) {
		style, slot := text.Strong, text.Format(text.Dim, "s%d ", i)
		if item.Lit {
			style = text.Lit
		} else if item.Len() == 0 || c.Plain {
			slot = nil
		}
		if figure.Words[item.End].Style = int(style); item.Lit || i < inPlay {
			wanted = append(wanted, item.End)
		}
		items = append(items, text.Concat(slot, text.Of(style, item.Word)).Dropped(i))
	}
	slices.Reverse(items)
	label := text.Of(text.Dim, "stack  ")
	line := text.FitFacts(items, text.Space(2), unbounded)
	if room := c.Width - label.Width(); line.Width() > room {
		line = text.Concat(text.Of(text.Dim, "… "), text.FitFacts(items, text.Space(2), room-2))
	}
	d := Drawing{Title: "Arcs and stack"}
	if c.Height == unbounded {
		d = c.Arcs(d, figure, wanted...)
	} else {
		c.Height = max(c.Height-1, 0)
		d = Grounded(c.Arcs(d, figure, wanted...), c.Height)
	}
	d.Lines = append(d.Lines, text.Concat(label, line))
	return d
}

// arcQueueWidth has room for a word of usual length, and a universal tag.
const arcQueueWidth = 23

// arrangeArcStep gives the arcs all the width that the queue leaves. The names of their actions are
// long, so on a narrow terminal the beam and the actions take turns.
func arrangeArcStep(s State, room Room) []Band {
	width, networks := room.Width, 0
	if shown, _ := s.Panes[pane.LinearizationsPane].(pane.Linearizations); len(shown.Linearizations) > 0 {
		networks = len(shown.Linearizations) + 1
	}
	rest := room.Height - networks
	tables := min(rest*3/7, 19)
	beam, actions := width*3/10, width*7/20
	slots := []Slot{slot(pane.BeamPane, beam), slot(pane.ActionsPane, actions), slot(pane.FeaturesPane, width-beam-actions)}
	if width < RoomyWidth {
		slots = []Slot{sharedSlot([]pane.Name{pane.BeamPane, pane.ActionsPane}, s.Focus, width/2), slot(pane.FeaturesPane, width-width/2)}
	}
	bands := []Band{
		band(rest-tables, slot(pane.StackPane, width-arcQueueWidth), slot(pane.QueuePane, arcQueueWidth)),
		band(tables, slots...),
	}
	if networks > 0 {
		bands = append(bands, band(networks, slot(pane.LinearizationsPane, width)))
	}
	return bands
}

// arrangeArcTrees lets the parse and the tree beside it take turns, since each needs the whole width.
func arrangeArcTrees(s State, room Room) []Band {
	const leastForLists = 6
	lists := max(room.Height/4, leastForLists)
	picture := sharedSlot([]pane.Name{pane.TreePane, pane.ReferencePane}, s.Focus, room.Width)
	if _, noReference := s.Panes[pane.ReferencePane].(pane.Text); noReference && s.Focus != pane.ReferencePane {
		picture.Behind = nil
	}
	return []Band{band(room.Height-lists, picture), band(lists, treeLists(s, room.Width)...)}
}
