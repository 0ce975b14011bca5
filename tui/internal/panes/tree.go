package panes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/beamscope/beamscope/sessions/gloss"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/draw"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// An orientation is a way of drawing a tree. Each needs less room than the one before.
type orientation int

const (
	upright orientation = iota
	sidewaysSpaced
	sidewaysTight
)

// orientationFor returns the roomiest orientation in which a tree fits.
func (c Canvas) orientationFor(tree pane.Tree) orientation {
	figure := unfolded.figure(tree.Root)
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
	d, figure := Drawing{Title: tree.Title}, unfolded.figure(tree.Root)
	if tree.F1 != nil {
		d.Aside = fmt.Sprintf(c.status.Worded("F1 %.1f"), *tree.F1)
	}
	if containsNode(tree.Root, (*pane.Node).Doubtful) {
		d.Aside = strings.TrimSpace("? doubtful  " + d.Aside)
	}
	if hasArcs(tree) {
		return c.arcTree(d, tree)
	}
	chosen := max(c.orientation, c.orientationFor(tree))
	if chosen == upright {
		if d.Lines = topDown(draw.Layout(figure)); c.Height < unbounded {
			d.Lines = text.Centred(c.Width, d.Lines...)
		}
		return d
	}
	drawn := drawSideways([]*draw.Node{figure}, chosen == sidewaysTight)
	start := tree.Focus.Start - max(0, c.Height-tree.Focus.Len())/2 // a row for each word
	return c.sideways(d, drawn, start)
}

// pickKey goes through the nodes of a picture, parents first, and says what each is.
var pickKey = keys.Down.As("explain")

func explainNodes(roots []*pane.Node, tokens []trees.Token) (meanings []string) {
	for _, root := range roots {
		root.Walk(func(n *pane.Node) { meanings = append(meanings, explainNode(n, tokens)) })
	}
	return meanings
}

var markMeanings = map[pane.Mark]string{
	pane.Missing:  " The parse lacks it.",
	pane.Extra:    " The gold tree lacks it.",
	pane.Crossing: " It crosses a phrase of the gold tree.",
	pane.WrongTag: " The gold tree has another tag.",
	pane.Differs:  " The other tree differs here.",
}

func explainNode(n *pane.Node, tokens []trees.Token) string {
	const words = 6
	var meaning string
	switch arc, isArc := trees.ArcOf(n.Label, n.Span); {
	case n.Word != "" && n.Label == "":
		meaning = n.Word + " lies under the stack"
	case isArc && n.Word == "":
		meaning = fmt.Sprintf("%s: %s is %s", arc.Spell(tokens), trees.QuoteWord(tokens, arc.Dependent), gloss.Relation(arc.Label))
	case n.Word != "":
		meaning = fmt.Sprintf("%s: “%s” is %s", n.Label, n.Word, gloss.Tag(n.Label))
	case n.Len() == 0:
		meaning = fmt.Sprintf("%s is %s, with no words yet", n.Label, gloss.Label(n.Label))
	default:
		meaning = fmt.Sprintf("%s: %s is %s", n.Label, trees.Quote(tokens, n.Span, words), gloss.Label(n.Label))
		if n.Partial {
			meaning += ", with more to come"
		}
	}
	if n.Head {
		meaning += ", and the head of the phrase above"
	}
	if n.Confidence != nil && n.Mark == "" {
		return fmt.Sprintf("%s, %s likely to be right.", meaning, pane.Percent(*n.Confidence))
	}
	return meaning + "." + markMeanings[n.Mark]
}

// withPicked returns copies of trees in which only one node, counted from 1, is lit, and that node's words.
func withPicked(roots []*pane.Node, pick int) (lit []*pane.Node, picked trees.Span) {
	var copyAll func([]*pane.Node) []*pane.Node
	copyAll = func(nodes []*pane.Node) (copies []*pane.Node) {
		for _, n := range nodes {
			pick--
			twin := *n
			if twin.Lit = pick == 0; twin.Lit {
				picked = n.Span
			}
			twin.WordLit, twin.Children = false, copyAll(n.Children)
			copies = append(copies, &twin)
		}
		return copies
	}
	lit = copyAll(roots)
	return lit, picked
}

// A folding says how much of a subtree to draw.
type folding struct {
	levels int // rows of labels, the words included
	words  int // the most to spell out under a folded phrase
}

var unfolded = folding{levels: unbounded}

// foldedStyle is added to the style of a node that stands over its words alone.
const foldedStyle = 1 << 8

var markStyles = map[pane.Mark]text.Style{
	pane.Missing:  text.Gold,
	pane.Extra:    text.Bad,
	pane.Crossing: text.Bad,
	pane.WrongTag: text.Bad,
	pane.Differs:  text.Gold,
}

// nodeLabel returns a node's label with its marks, and the style for it.
func nodeLabel(n *pane.Node) (string, text.Style) {
	label, style := pane.Glyphs[n.Mark]+n.Label, markStyles[n.Mark]
	if n.Doubtful() {
		label += "?"
	}
	if n.Head {
		label += "°"
	}
	switch {
	case n.Lit && n.Mark != "":
		style = text.Lit
	case n.Lit:
		label, style = "‹"+label+"›", text.Lit
	case n.Mark != "":
	case n.Doubtful():
		style = text.Partial
	case n.Fresh:
		style = text.Fresh
	case n.Partial:
		style = text.Partial
	case n.Word == "":
		style = text.Strong
	}
	return label, style
}

// figure returns a subtree as package draw takes it.
func (f folding) figure(n *pane.Node) *draw.Node {
	label, style := nodeLabel(n)
	figure := &draw.Node{Label: label, Style: int(style)}
	if awaitsWords(n) && (len(n.Children) == 0 || f.levels <= 2) {
		figure.Children = []*draw.Node{{Label: noWordsYet, Style: int(text.Dim)}}
		return figure
	}
	if n.Word == "" && len(n.Children) == 0 {
		return figure
	}
	if n.Word != "" || f.levels <= 2 {
		const longest = 24
		words := &draw.Node{Label: ansi.Truncate(text.Of(text.Plain, wordsUnder(n, f.words))[0].Text, longest, "…")}
		if n.WordLit || slices.ContainsFunc(n.Children, containsLit) {
			words.Style = int(text.Lit)
		}
		figure.Children = []*draw.Node{words}
		if n.Word == "" || n.Len() > 1 {
			figure.Style |= foldedStyle
		}
		return figure
	}
	f.levels--
	for _, child := range n.Children {
		figure.Children = append(figure.Children, f.figure(child))
	}
	return figure
}

// noWordsYet stands under a phrase that is open and still empty, so that it is not taken for a word.
const noWordsYet = "…"

// awaitsWords reports whether a node is a phrase that was opened before any of its words was read.
func awaitsWords(n *pane.Node) bool {
	const bottom = "ROOT" // only marks the bottom of a stack, and never gets words
	isWord := func(n *pane.Node) bool { return n.Word != "" }
	return n.Partial && n.Label != bottom && !containsNode(n, isWord)
}

func containsLit(n *pane.Node) bool { return containsNode(n, func(n *pane.Node) bool { return n.Lit }) }

// wordsUnder returns a subtree's words, with an ellipsis if there are more than most.
func wordsUnder(n *pane.Node, most int) string {
	var tokens []trees.Token
	n.Walk(func(n *pane.Node) {
		if n.Word != "" {
			tokens = append(tokens, trees.Token{Word: n.Word})
		}
	})
	return trees.Excerpt(tokens, trees.Span{End: len(tokens)}, most)
}

func containsNode(n *pane.Node, wanted func(*pane.Node) bool) bool {
	return wanted(n) || slices.ContainsFunc(n.Children, func(child *pane.Node) bool {
		return containsNode(child, wanted)
	})
}

// topDown returns a picture's lines. A triangle stands for what is folded away, as in textbooks.
func topDown(picture draw.Picture) []text.Line {
	lines := make([]text.Line, len(picture.Rows))
	for i, row := range picture.Rows {
		for _, segment := range row {
			glyphs, style := segment.Text, text.Style(segment.Style&^foldedStyle)
			if segment.Line && segment.Style&foldedStyle != 0 {
				glyphs = strings.ReplaceAll(glyphs, "│", "△")
			}
			if segment.Line && style != text.Fresh {
				style = text.Dim
			}
			lines[i] = append(lines[i], text.Of(style, glyphs)...)
		}
	}
	return lines
}

// A sideways tree has a row for each word, so that two stand in step:
//
//	S ┬ NP ─ PRP I
//	  └ VP ┬ VBD saw
//	       └ NP ─ PRP it
type sideways struct {
	gap       string
	rows      []sidewaysRow
	litRow    int
	litColumn int // -1 if nothing is lit
}

type sidewaysRow struct{ branches, word text.Line }

// drawSideways lays figures out, with or without spaces around their joints.
func drawSideways(figures []*draw.Node, tight bool) sideways {
	s := sideways{gap: " ", litColumn: -1}
	if tight {
		s.gap = ""
	}
	for _, figure := range figures {
		s.add(figure, nil, nil)
	}
	return s
}

func (s sideways) fits(width int) bool { return widest(s.rows) <= width }

// add draws a node after what leads to it on its first row, and under on its others.
func (s *sideways) add(n *draw.Node, lead, under text.Line) {
	style := text.Style(n.Style &^ foldedStyle)
	label := text.Of(style, n.Label)
	if style == text.Lit && s.litColumn < 0 {
		s.litRow, s.litColumn = len(s.rows), lead.Width()
	}
	if len(n.Children) == 0 || len(n.Children) == 1 && len(n.Children[0].Children) == 0 {
		for _, words := range n.Children {
			if n.Style&foldedStyle != 0 {
				label = text.Concat(label, text.Of(text.Dim, " △"))
			}
			label = text.Concat(label, text.Space(1), text.Of(text.Style(words.Style), words.Label))
		}
		s.rows = append(s.rows, sidewaysRow{lead, label})
		return
	}
	joint := func(glyph string) text.Line { return text.Of(text.Dim, s.gap+glyph+s.gap) }
	indent := text.Concat(under, text.Space(label.Width()))
	for i, child := range n.Children {
		first, last := i == 0, i == len(n.Children)-1
		switch {
		case first && last:
			s.add(child, text.Concat(lead, label, joint("─")), text.Concat(indent, joint(" ")))
		case first:
			s.add(child, text.Concat(lead, label, joint("┬")), text.Concat(indent, joint("│")))
		case last:
			s.add(child, text.Concat(indent, joint("└")), text.Concat(indent, joint(" ")))
		default:
			s.add(child, text.Concat(indent, joint("├")), text.Concat(indent, joint("│")))
		}
	}
}

func widest(rows []sidewaysRow) int {
	width := 0
	for _, row := range rows {
		width = max(width, row.branches.Width()+row.word.Width())
	}
	return width
}

// sideways gives a drawing the rows of a tree that are in view. If they are too
// wide, it crops them from the root's side, but not past what is lit, and each keeps its word.
func (c Canvas) sideways(d Drawing, s sideways, start int) Drawing {
	start = min(max(start, 0), max(0, len(s.rows)-c.Height))
	d = c.Scrolled(d, make([]text.Line, len(s.rows)), start)
	rows := s.rows[start+d.Scroll:][:len(d.Lines)]
	crop := max(0, widest(rows)-c.Width)
	if s.litColumn >= 0 && s.litRow >= start+d.Scroll && s.litRow < start+d.Scroll+len(rows) {
		crop = min(crop, max(0, s.litColumn-1))
	}
	for i, row := range rows {
		branches := row.branches.Cut(crop, unbounded)
		if branches.Width() == 0 && crop > 0 {
			branches = text.Of(text.Dim, "‹")
		}
		d.Lines[i] = text.Concat(branches.Clip(c.Width-row.word.Width()), row.word).Clip(c.Width)
	}
	return d
}
