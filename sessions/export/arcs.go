package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/draw"
)

// This file draws dependency trees, in the forms that phrase trees have.

// These marks are for slides. An unbuilt arc takes its room in a picture, and is not drawn.
const unbuilt, fresh, stacked, done pane.Mark = "unbuilt", "fresh", "stacked", "done"

// arcMarks has the mark that each style of a figure stands for.
var arcMarks = []pane.Mark{"", pane.Missing, pane.Extra, pane.Crossing, pane.WrongTag, pane.Differs, unbuilt, fresh, stacked, done}

func styleOf(mark pane.Mark) int { return slices.Index(arcMarks, mark) }

// arcFigure returns a tree whose labels have the signs of their marks.
func arcFigure(words []*pane.Node, arcs []pane.Arc) draw.ArcFigure {
	f := draw.ArcFigure{Words: []draw.Word{{Text: "ROOT"}}}
	for _, word := range words {
		f.Words = append(f.Words, draw.Word{Text: word.Word, Tag: label(word), TagStyle: styleOf(word.Mark)})
	}
	for _, arc := range arcs {
		arc.Label = arc.Text()
		f.Strokes = append(f.Strokes, draw.Stroke{Arc: arc.Arc, Style: styleOf(arc.Mark)})
	}
	return f
}

// drawArcs puts words in a panel, from some height down, with each arc as a flat arch over them.
func (p *panel) drawArcs(f draw.ArcFigure, top int) {
	const rise, slant, apart, barb = 28, 7, 7, 4
	standIn := func(width int) string { return strings.Repeat("x", (width+2*padding)/column) } // in package draw's columns
	stands := draw.ArcFigure{Words: make([]draw.Word, len(f.Words)), Strokes: slices.Clone(f.Strokes)}
	for i, word := range f.Words {
		stands.Words[i].Text = standIn(max(textWidth(word.Tag), textWidth(word.Text)))
	}
	for i, arc := range f.Strokes {
		stands.Strokes[i].Label = standIn(textWidth(arc.Label + "x"))
	}
	layout, heights := stands.Layout(), draw.Heights(f.Strokes, len(f.Words))
	ground := top + slices.Max(append(heights, 0))*rise
	for i, arc := range f.Strokes {
		if arcMarks[arc.Style] == unbuilt {
			continue
		}
		toward := cmp.Compare(arc.Dependent, arc.Head)
		from, to, y := layout.Middles[arc.Head]*column+toward*apart, layout.Middles[arc.Dependent]*column, ground-heights[i]*rise+padding
		p.Edges = append(p.Edges,
			edge{from, ground, from + toward*slant, y}, edge{from + toward*slant, y, to, y}, edge{to, y, to, ground},
			edge{to - barb, ground - 2*barb, to, ground}, edge{to + barb, ground - 2*barb, to, ground})
		l := placedLabel{X: (from + toward*slant + to) / 2, Y: y - padding, Text: prose.Visible(arc.Label), Mark: arcMarks[arc.Style]}
		l.Room = textWidth(l.Text) + 2*padding
		l.Left = l.X - l.Room/2
		p.Labels = append(p.Labels, l)
	}
	for i, word := range f.Words {
		p.Labels = append(p.Labels, placedLabel{
			X: layout.Middles[i] * column, Y: ground + 15, Text: word.Tag, Word: prose.Visible(word.Text), Mark: arcMarks[word.TagStyle],
		})
	}
	p.Width, p.Height = max(p.Width, layout.Width*column), ground+2*lineHeight+padding
}

// writeDependency writes a tree for tikz-dependency, in whose text \& parts the words.
func writeDependency(body *strings.Builder, words []*pane.Node, arcs []pane.Arc) {
	escape := func(text string) string { return strings.ReplaceAll(escapeLaTeX(text), `\&`, `\symbol{38}`) }
	var forms, tags []string
	for _, word := range words {
		look := latexMarks[word.Mark]
		forms = append(forms, `\textit{`+escape(word.Word)+`}`)
		tags = append(tags, fmt.Sprintf(`\textcolor{%s}{\scriptsize %s%s}`, cmp.Or(look.colour, "gray"), look.sign, escape(word.Label)))
	}
	fmt.Fprintf(body, "\\begin{deptext}[column sep=1.6em]\n%s \\\\\n%s \\\\\n\\end{deptext}", strings.Join(forms, ` \& `), strings.Join(tags, ` \& `))
	// Its own heights grow with an arc's length, and soon leave the page.
	heights := draw.Heights(arcFigure(words, arcs).Strokes, len(words)+1)
	for i, arc := range arcs {
		look, marked := latexMarks[arc.Mark]
		style, text := "", look.sign+escape(arc.Label)
		if marked {
			style = fmt.Sprintf(", edge style={%s, %s}, label style={text=%[1]s}", look.colour, look.line)
		}
		if arc.Head == trees.Root {
			fmt.Fprintf(body, "\n\\deproot[edge height=%dex%s]{%d}{%s}", 3*slices.Max(heights)+3, style, arc.Dependent, text)
		} else {
			fmt.Fprintf(body, "\n\\depedge[edge height=%dex%s]{%d}{%d}{%s}", 3*heights[i], style, arc.Head, arc.Dependent, text)
		}
	}
}

// The room for a slide's arcs, between their title and the stack.
const arcsTop, arcsWidth, arcsHeight = 28, slideWidth - 2*boxInset, 208

// arcScale returns the scale at which some arcs fill their room, and their panel.
func arcScale(f draw.ArcFigure) (scale float64, p panel) {
	p.drawArcs(f, lineHeight/2)
	return min(treeScales[0], arcsWidth/float64(p.Width), arcsHeight/float64(p.Height-lineHeight)), p
}

// stepFigure returns the arcs of a step. The words stand where they will in the deck's last step, so that
// they hold still from slide to slide. If that would make them too small, only those near the action are shown.
func stepFigure(sheet pane.Sheet, step pane.DerivationStep) draw.ArcFigure {
	const leastScale = 0.9
	f := draw.ArcFigure{Words: []draw.Word{{Text: "ROOT"}}}
	for i, token := range sheet.Tokens {
		if f.Words = append(f.Words, draw.Word{Text: token.Word}); i < step.Next {
			f.Words[i+1].TagStyle = styleOf(done)
		}
	}
	wanted := []int{min(step.Next+1, len(sheet.Tokens))}
	for i, arc := range sheet.Derivation.Steps[len(sheet.Derivation.Steps)-1].Arcs {
		stroke := draw.Stroke{Arc: arc}
		if i >= len(step.Arcs) {
			stroke.Style = styleOf(unbuilt)
		} else if i == len(step.Arcs)-1 && step.Arc != "" {
			stroke.Style, wanted = styleOf(fresh), append(wanted, arc.Dependent)
		}
		f.Strokes = append(f.Strokes, stroke)
	}
	for i, item := range slices.Backward(step.Stack) {
		if f.Words[item.End].TagStyle = styleOf(stacked); i >= len(step.Stack)-2 {
			wanted = append(wanted, item.End)
		}
	}
	legible := func(f draw.ArcFigure) bool {
		scale, _ := arcScale(f)
		return scale >= leastScale
	}
	if legible(f) {
		return f
	}
	f.Strokes = f.Strokes[:len(step.Arcs)]
	return f.Fold(legible, wanted...)
}

// drawArcStack draws a step's arcs over the sentence, and under that the stack and the queue.
func (s *slide) drawArcStack(sheet pane.Sheet, step pane.DerivationStep) {
	s.box(0, 0, slideWidth, arcsTop+arcsHeight, "Arcs so far")
	scale, p := arcScale(stepFigure(sheet, step))
	x := func(x int) int { return slideWidth/2 + int(float64(x-p.Width/2)*scale) }
	y := func(y int) int { return arcsTop + arcsHeight + int(float64(y-p.Height+lineHeight)*scale) }
	for _, e := range p.Edges {
		s.Lines = append(s.Lines, edge{x(e.X1), y(e.Y1), x(e.X2), y(e.Y2)})
	}
	colours := map[pane.Mark]string{fresh: green, stacked: blue, done: faint}
	for _, l := range p.Labels {
		text := s.write(x(l.X), y(l.Y), 15*scale, cmp.Or(colours[l.Mark], ink), l.Text+l.Word)
		text.Centred, text.Italic, text.Bold = true, l.Word != "", l.Mark == fresh
	}
	var stack []trees.Token
	for _, item := range step.Stack {
		stack = append(stack, trees.Token{Word: item.Word})
	}
	const top, half, shown = arcsTop + arcsHeight + boxGap, (slideWidth - boxGap) / 2, 6
	s.box(0, top, half, stackHeight-top, "Stack, with its top at the right")
	s.box(half+boxGap, top, half, stackHeight-top, "Queue")
	s.write(boxInset, top+46, rowSize, blue, clipped(trees.Excerpt(stack, trees.Span{End: len(stack)}, shown), half)).Italic = true
	if queue := sheet.Tokens[step.Next:]; len(queue) > 0 {
		s.write(half+boxGap+boxInset, top+46, rowSize, ink, clipped(front(queue), half)).Italic = true
	} else {
		s.write(half+boxGap+boxInset, top+46, rowSize, faint, "empty")
	}
}
