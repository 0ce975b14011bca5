package export

import (
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
)

// This file lays one step out as shapes, which SVG and beamer then draw alike.

// A slide's lengths, in pixels. The stack and the queue stand over the next actions.
const (
	slideWidth, slideHeight = 920, 440
	stackWidth, stackHeight = 690, 304
	boxGap, boxInset        = 10, 14
	rowHeight, rowSize      = 23, 17
	titleSize               = 14
	barLength               = 130
)

// The colours of a slide.
const (
	ink, faint, edgeGrey, boxGrey, trackGrey = "1F2328", "59636E", "8C959F", "F4F5F7", "DDE1E6"
	blue, green, purple, amber               = "0B63CE", "087F6F", "8250DF", "9A6700"
)

type slide struct {
	Title, Description string
	Boxes              []shadedBox
	Lines              []edge
	Texts              []slideText
}

type shadedBox struct {
	X, Y, Width, Height int
	Colour              string
}

// A slideText has Y on its baseline, and X at its start unless it is centred.
type slideText struct {
	X, Y                  int
	Size                  float64
	Text, Colour          string
	Centred, Bold, Italic bool
}

func (s *slide) write(x, y int, size float64, colour, text string) *slideText {
	s.Texts = append(s.Texts, slideText{X: x, Y: y, Size: size, Text: prose.Visible(text), Colour: colour})
	return &s.Texts[len(s.Texts)-1]
}

func (s *slide) box(x, y, width, height int, title string) {
	s.Boxes = append(s.Boxes, shadedBox{x, y, width, height, boxGrey})
	s.write(x+boxInset, y+20, titleSize, faint, title).Bold = true
}

// newSlide lays out one of a sheet's steps, with its trees at a scale.
func newSlide(sheet pane.Sheet, index int, scale float64) slide {
	steps := sheet.Derivation.Steps
	step := steps[index]
	s := slide{Title: fmt.Sprint("Step ", sheet.Derivation.First+index), Description: step.Description}
	if step.Action != "" {
		s.Title += ": " + step.Action
	}
	if step.Arc != "" {
		s.Description = "This step made the arc " + step.Arc + "."
	}
	if index+1 < len(steps) {
		step.Takes = steps[index+1].Action
	}
	if len(step.Choices) == 0 && step.Takes != "" { // no model scored them
		step.Choices = []pane.Candidate{{Action: step.Takes, Share: -1}}
	}
	if step.Arcs != nil {
		s.drawArcStack(sheet, step)
	} else {
		s.drawStack(step.Stack, sheet.Tokens, scale)
		s.drawQueue(sheet.Tokens[step.Next:])
	}
	s.drawChoices(step)
	return s
}

func (s *slide) drawQueue(queue []trees.Token) {
	const left, rows, forTag = stackWidth + boxGap, (stackHeight - 36) / rowHeight, 62
	s.box(left, 0, slideWidth-left, stackHeight, "Queue")
	if len(queue) == 0 {
		s.write(left+boxInset, 48, rowSize, faint, "empty")
	}
	for i, token := range queue {
		y := 48 + i*rowHeight
		if i == rows-1 && len(queue) > rows {
			s.write(left+boxInset, y, titleSize, faint, fmt.Sprintf("and %s more", prose.Number(len(queue)-i)))
			break
		}
		s.write(left+boxInset, y, rowSize, ink, clipped(token.Word, slideWidth-left-boxInset-forTag)).Italic = true
		s.write(slideWidth-forTag, y, titleSize, faint, clipped(token.Tag, forTag))
	}
}

func (s *slide) drawChoices(step pane.DerivationStep) {
	const top = stackHeight + boxGap
	barLeft := 190
	if step.Arcs != nil { // whose actions have longer names
		barLeft = 250
	}
	wordsLeft := barLeft + barLength + 52
	s.box(0, top, slideWidth, slideHeight-top, "Next action")
	if len(step.Choices) == 0 {
		s.write(boxInset, top+44, rowSize, faint, "None: the derivation ends here.")
	}
	for i, choice := range step.Choices {
		y, colour, bar := top+44+i*rowHeight, faint, edgeGrey
		if choice.Action == step.Takes {
			colour, bar = blue, blue
		}
		s.write(boxInset, y, rowSize, colour, clipped(choice.Action, barLeft-2*boxInset)).Bold = colour == blue
		if choice.Share < 0 {
			continue
		}
		s.Boxes = append(s.Boxes, shadedBox{barLeft, y - 12, barLength, 13, trackGrey})
		if length := int(choice.Share*barLength + 0.5); length > 0 {
			s.Boxes = append(s.Boxes, shadedBox{barLeft, y - 12, length, 13, bar})
		}
		if choice.Gold {
			s.write(barLeft+barLength+8, y, titleSize, amber, "gold").Bold = true
		}
		room := (slideWidth - wordsLeft) * 6 / 5 // prose is narrower than textWidth guesses
		does := choice.Does
		if textWidth(does) > room {
			does, _, _ = strings.Cut(does, ", headed by")
		}
		s.write(wordsLeft, y, titleSize, colour, clipped(does, room))
	}
}

// clipped cuts text that would be wider than some pixels.
func clipped(text string, width int) string {
	var kept strings.Builder
	for _, r := range prose.Visible(text) {
		if width -= textWidth(string(r)); width < 0 {
			return kept.String() + "…"
		}
		kept.WriteRune(r)
	}
	return kept.String()
}

// The trees of a stack are drawn at one of these scales, and folded if they do not fit at the last.
var treeScales = []float64{1.5, 1.3, 1.2, 1.1, 1}

// deckScale returns the largest scale at which every step's stack fits unfolded. One for all keeps slides from jumping.
func deckScale(sheet pane.Sheet) float64 {
	for _, scale := range treeScales {
		if !slices.ContainsFunc(sheet.Derivation.Steps, func(step pane.DerivationStep) bool {
			return !fits(itemPanels(step.Stack), scale)
		}) {
			return scale
		}
	}
	return treeScales[len(treeScales)-1]
}

const itemGap, stackTop = 8, 22

// itemPanel draws a tree flatter than a picture does, since a slide is wide and low.
func itemPanel(item *pane.Node) panel { return newPanel(figure{root: item, level: 36}) }

func itemPanels(items []*pane.Node) []panel {
	panels := make([]panel, len(items))
	for i, item := range items {
		panels[i] = itemPanel(item)
	}
	return panels
}

func fits(panels []panel, scale float64) bool {
	width, height := 0, 0
	for _, p := range panels {
		width, height = width+p.Width+itemGap, max(height, p.Height)
	}
	return float64(width)*scale <= stackWidth-2*boxInset && float64(height)*scale <= stackHeight-stackTop
}

// fitStack returns as many of the top items as fit when all but the first is folded over its
// words. It then unfolds each, from the top down, as far as the room allows.
func fitStack(stack []*pane.Node, tokens []trees.Token, scale float64) (panels []panel) {
	const topLevels, mostLevels = 4, 7
	draw := func(item *pane.Node, levels int) panel { return itemPanel(folded(item, levels, tokens)) }
	for _, item := range slices.Backward(stack) {
		next := draw(item, 1)
		for levels := 2; len(panels) == 0 && levels <= topLevels; levels++ {
			if p := draw(item, levels); fits([]panel{p}, scale*1.5) { // which leaves room for its neighbours
				next = p
			}
		}
		more := slices.Insert(slices.Clone(panels), 0, next)
		if len(panels) > 0 && !fits(more, scale) {
			break
		}
		panels = more
	}
	for i, item := range slices.Backward(stack[len(stack)-len(panels):]) {
		for levels := mostLevels; levels > 1; levels-- {
			tried := slices.Clone(panels)
			if tried[i] = draw(item, levels); fits(tried, scale) {
				panels = tried
				break
			}
		}
	}
	return panels
}

// folded returns a subtree with at most some levels of labels. A phrase at the last one stands over its words.
func folded(n *pane.Node, levels int, tokens []trees.Token) *pane.Node {
	const words, longest = 3, 240
	shown := *n
	shown.Children, shown.Word = nil, clipped(n.Word, longest)
	if levels <= 1 && len(n.Children) > 0 {
		shown.Word = clipped("["+trees.Excerpt(tokens, n.Span, words)+"]", longest)
		return &shown
	}
	for _, child := range n.Children {
		shown.Children = append(shown.Children, folded(child, levels-1, tokens))
	}
	return &shown
}

// drawStack starts at the left, so that an item stays in its place from one slide to the next.
func (s *slide) drawStack(stack []*pane.Node, tokens []trees.Token, scale float64) {
	panels := fitStack(stack, tokens, scale)
	title := "Stack, with its top at the right"
	if hidden := len(stack) - len(panels); hidden > 0 {
		title += fmt.Sprintf(", and %s not shown", prose.Count(hidden, "deeper item"))
	}
	s.box(0, 0, stackWidth, stackHeight, title)
	if len(stack) == 0 {
		s.write(boxInset, 48, rowSize, faint, "empty")
	}
	left := boxInset
	for i, p := range panels {
		x := func(x int) int { return left + int(float64(x)*scale) }
		y := func(y int) int { return stackTop + int(float64(y)*scale) + padding }
		for _, e := range p.Edges {
			s.Lines = append(s.Lines, edge{x(e.X1), y(e.Y1), x(e.X2), y(e.Y2)})
		}
		item := stack[len(stack)-len(panels)+i]
		for j, l := range p.Labels { // the first is the item's own
			colour, isTag := ink, l.Word != "" && !strings.HasPrefix(l.Word, "[")
			switch {
			case j == 0 && item.Fresh:
				colour = green
			case j == 0 && item.Partial:
				colour = purple
			case isTag:
				colour = faint
			}
			label := s.write(x(l.X), y(l.Y), 15*scale, colour, l.Text)
			label.Centred, label.Bold = true, !isTag || colour == green
			if l.Word != "" {
				word := s.write(x(l.X), y(l.Y+18), 15*scale, ink, l.Word)
				word.Centred, word.Italic = true, true
			}
		}
		left = x(p.Width + itemGap)
	}
}
