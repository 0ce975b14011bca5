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

func arcText(words []*pane.Node, arcs []pane.Arc) draw.ArcPicture {
	shown, strokes := []draw.Word{{Text: "ROOT"}}, make([]draw.Stroke, len(arcs))
	for _, word := range words {
		shown = append(shown, draw.Word{Text: word.Word, Tag: label(word)})
	}
	for i, arc := range arcs {
		arc.Label = arc.Text()
		strokes[i].Arc = arc.Arc
	}
	return draw.Arcs(shown, strokes)
}

// drawArcs puts words in a panel, from some height down, with each arc as a flat arch over them.
func (p *panel) drawArcs(words []*pane.Node, arcs []pane.Arc, top int) {
	const rise, slant, apart, barb = 28, 7, 7, 4
	arcs = slices.Clone(arcs)
	slices.SortStableFunc(arcs, func(a, b pane.Arc) int { return (a.Right() - a.Left()) - (b.Right() - b.Left()) })
	standIn := func(texts ...string) string { // as many of package draw's columns as the widest needs
		widest := slices.MaxFunc(texts, func(a, b string) int { return textWidth(a) - textWidth(b) })
		return strings.Repeat("x", (textWidth(widest)+2*padding)/column)
	}
	words = slices.Concat([]*pane.Node{{Word: "ROOT"}}, words)
	stands, strokes := make([]draw.Word, len(words)), make([]draw.Stroke, len(arcs))
	for i, word := range words {
		stands[i].Text = standIn(label(word), word.Word)
	}
	for i, arc := range arcs {
		arc.Label = standIn(arc.Text() + "x")
		strokes[i].Arc = arc.Arc
	}
	layout, heights := draw.Arcs(stands, strokes), draw.Heights(strokes, len(words))
	ground := top + slices.Max(append(heights, 0))*rise
	for i, arc := range arcs {
		if arc.Mark == unbuilt {
			continue
		}
		toward := cmp.Compare(arc.Dependent, arc.Head)
		from, to, y := layout.Middles[arc.Head]*column+toward*apart, layout.Middles[arc.Dependent]*column, ground-heights[i]*rise+padding
		p.Edges = append(p.Edges,
			edge{from, ground, from + toward*slant, y}, edge{from + toward*slant, y, to, y}, edge{to, y, to, ground},
			edge{to - barb, ground - 2*barb, to, ground}, edge{to + barb, ground - 2*barb, to, ground})
		l := placedLabel{X: (from + toward*slant + to) / 2, Y: y - padding, Text: prose.Visible(arc.Text()), Mark: arc.Mark, fresh: arc.Fresh}
		l.Room = textWidth(l.Text) + 2*padding
		l.Left = l.X - l.Room/2
		p.Labels = append(p.Labels, l)
	}
	for i, word := range words {
		p.Labels = append(p.Labels, placedLabel{X: layout.Middles[i] * column, Y: ground + 15, Text: label(word), Word: prose.Visible(word.Word), Mark: word.Mark})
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
	fmt.Fprintf(body, "\\begin{deptext}[column sep=1.2em]\n%s \\\\\n%s \\\\\n\\end{deptext}", strings.Join(forms, ` \& `), strings.Join(tags, ` \& `))
	// Its own heights grow with an arc's length, and soon leave the page.
	slices.SortStableFunc(arcs, func(a, b pane.Arc) int { return (a.Right() - a.Left()) - (b.Right() - b.Left()) })
	strokes := make([]draw.Stroke, len(arcs))
	for i, arc := range arcs {
		strokes[i].Arc = arc.Arc
	}
	heights := draw.Heights(strokes, len(words)+1)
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

// drawArcStack draws a step's arcs over the sentence, and under that the words on the stack. The
// words stand where they will in the deck's last step, so that they hold still from slide to slide.
func (s *slide) drawArcStack(sheet pane.Sheet, step pane.DerivationStep) {
	const forStack, forTitle = 58, 28
	s.box(0, 0, slideWidth, stackHeight-forStack-boxGap, "Arcs so far")
	words := make([]*pane.Node, len(sheet.Tokens))
	for i, token := range sheet.Tokens {
		words[i] = &pane.Node{Word: token.Word}
	}
	var arcs []pane.Arc
	for i, arc := range sheet.Derivation.Steps[len(sheet.Derivation.Steps)-1].Arcs {
		if arcs = append(arcs, pane.Arc{Arc: arc, Fresh: i == len(step.Arcs)-1 && step.Arc != ""}); i >= len(step.Arcs) {
			arcs[i].Mark = unbuilt
		}
	}
	var p panel
	p.drawArcs(words, arcs, lineHeight/2)
	scale := min(treeScales[0], float64(slideWidth-2*boxInset)/float64(p.Width), float64(stackHeight-forStack-boxGap-forTitle)/float64(p.Height))
	x := func(x int) int { return slideWidth/2 + int(float64(x-p.Width/2)*scale) }
	y := func(y int) int { return forTitle + int(float64(y)*scale) }
	for _, e := range p.Edges {
		s.Lines = append(s.Lines, edge{x(e.X1), y(e.Y1), x(e.X2), y(e.Y2)})
	}
	for _, l := range p.Labels {
		text := s.write(x(l.X), y(l.Y), 15*scale, ink, l.Text+l.Word)
		if text.Centred, text.Italic = true, l.Word != ""; l.fresh {
			text.Colour, text.Bold = green, true
		}
	}
	var stack []trees.Token
	for _, item := range step.Stack {
		stack = append(stack, trees.Token{Word: item.Word})
	}
	const top, half, shown = stackHeight - forStack, (slideWidth - boxGap) / 2, 6
	s.box(0, top, half, forStack, "Stack, with its top at the right")
	s.box(half+boxGap, top, half, forStack, "Queue")
	s.write(boxInset, top+46, rowSize, ink, clipped(trees.Excerpt(stack, trees.Span{End: len(stack)}, shown), half)).Italic = true
	s.write(half+boxGap+boxInset, top+46, rowSize, ink, clipped(front(sheet.Tokens[step.Next:]), half)).Italic = true
}

// unbuilt marks an arc that takes its room in a picture, and is not drawn.
const unbuilt pane.Mark = "unbuilt"
