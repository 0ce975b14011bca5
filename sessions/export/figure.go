package export

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/draw"
	"github.com/beamscope/beamscope/trees/parseval"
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
		if _, arcs := tree.Root.Arcs(); tree.F1 != nil {
			f.caption += fmt.Sprintf(parseval.Worded(arcs != nil, ", F1 %.1f"), *tree.F1)
		}
		all = append(all, f)
	}
	if len(all) == 1 || sheet.Trees[1].Same {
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
			if err := f.writeText(text, width); err != nil {
				return err
			}
			if gap = "\n\n"; f.legend() != "" {
				_, _ = text.WriteString(gap + f.legend())
			}
		}
	}
	return cmp.Or(text.WriteByte('\n'), text.Flush())
}

func (f figure) writeText(out io.Writer, width int) error {
	if words, arcs := f.root.Arcs(); arcs != nil {
		return arcFigure(words, arcs).Layout().Write(out, width)
	}
	return draw.Write(out, labelled(f.root), width)
}

// labelled returns a tree whose labels hold the marks.
func labelled(n *pane.Node) *trees.Tree {
	tree := &trees.Tree{Label: label(n), Word: n.Word}
	for _, child := range n.Children {
		tree.Children = append(tree.Children, labelled(child))
	}
	return tree
}

// Lengths in a picture, in pixels. The font is 15 high.
const (
	column     = 3 // package draw's unit of width
	level      = 46
	lineHeight = 20
	padding    = 6 // on each side of a label
	margin     = 20
	widestPair = 1400 // two trees that need more stand one above the other
)

// A picture is what templates/trees.svg draws.
type picture struct {
	Title         string
	Width, Height int
	Panels        []panel
}

// A panel is one figure, placed in a picture.
type panel struct {
	X, Y, Width, Height int
	Caption             string
	Edges               []edge
	Labels              []placedLabel
	Legend              []placedLabel
}

type edge struct{ X1, Y1, X2, Y2 int }

// A placedLabel has X at its middle, or in a legend at its start, and Y on its baseline.
type placedLabel struct {
	X, Y       int
	Text, Word string
	Mark       pane.Mark
	Left, Room int // of the box around a marked phrase
}

func newPicture(sheets []pane.Sheet) picture {
	p := picture{Title: prose.Visible(trees.Text(sheets[0].Tokens)), Height: margin}
	for _, sheet := range sheets {
		x, y := margin, p.Height
		for i, f := range figures(sheet) {
			next := newPanel(f)
			if i > 0 && x+next.Width > widestPair {
				x, y = margin, p.Height
			}
			next.X, next.Y = x, y
			p.Width, p.Height = max(p.Width, x+next.Width+margin), max(p.Height, y+next.Height+margin)
			p.Panels, x = append(p.Panels, next), x+next.Width+2*margin
		}
	}
	return p
}

func newPanel(f figure) panel {
	p, top := panel{Caption: prose.Visible(f.caption)}, lineHeight
	if f.caption != "" {
		top += lineHeight + padding
	}
	p.Width = textWidth(p.Caption) + padding
	if words, arcs := f.root.Arcs(); arcs != nil {
		p.drawArcs(arcFigure(words, arcs), top)
	} else {
		p.drawPhrases(f, top)
	}
	if len(f.marks) > 0 {
		p.Height += padding
	}
	for _, mark := range f.marks {
		entry := placedLabel{X: padding, Y: p.Height + lineHeight - padding, Text: pane.Glyphs[mark] + " " + meanings[mark], Mark: mark}
		p.Legend, p.Width, p.Height = append(p.Legend, entry), max(p.Width, textWidth(entry.Text)), p.Height+lineHeight
	}
	return p
}

func (p *panel) drawPhrases(f figure, top int) {
	stands := map[*pane.Node]*draw.Node{}
	layout := draw.Layout(standIn(f.root, stands))
	p.Width = max(p.Width, layout.Width*column)
	var place func(n *pane.Node) placedLabel
	place = func(n *pane.Node) placedLabel {
		at, _ := layout.Place(stands[n])
		l := placedLabel{X: (at.Start + at.End - 1) / 2 * column, Y: top + at.Row/2*cmp.Or(f.level, level), Text: label(n), Word: prose.Visible(n.Word), Mark: n.Mark}
		l.Room = textWidth(l.Text) + 2*padding
		l.Left = l.X - l.Room/2
		p.Labels, p.Height = append(p.Labels, l), max(p.Height, l.Y+lineHeight+padding)
		for _, child := range n.Children {
			below := place(child)
			p.Edges = append(p.Edges, edge{l.X, l.Y + 6, below.X, below.Y - 16})
		}
		return l
	}
	place(f.root)
}

// standIn returns a subtree in which each label takes as many of package draw's columns as its text needs.
func standIn(n *pane.Node, stands map[*pane.Node]*draw.Node) *draw.Node {
	width := max(textWidth(label(n)), textWidth(prose.Visible(n.Word))) + 2*padding
	stands[n] = &draw.Node{Label: strings.Repeat("x", width/column+1)}
	for _, child := range n.Children {
		stands[n].Children = append(stands[n].Children, standIn(child, stands))
	}
	return stands[n]
}

// textWidth is a generous guess, since the viewer chooses the font.
func textWidth(text string) int {
	width := 0
	for _, r := range text {
		switch {
		case r == 'm' || r == 'w' || r == 'M' || r == 'W':
			width += 14
		case r < unicode.MaxASCII && !unicode.IsUpper(r):
			width += 9
		default:
			width += min(11*ansi.StringWidth(string(r)), 17)
		}
	}
	return width
}
