package panes

import (
	"github.com/beamscope/beamscope/trees/draw"
	"github.com/beamscope/beamscope/tui/internal/text"
)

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
