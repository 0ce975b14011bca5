package teaching

import (
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/draw"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// A contrast draws a stack that stands beside another. To fit, it shortens only what the two share.
type contrast struct {
	own, other []*pane.Node
	tokens     []trees.Token
	style      text.Style // of what the other lacks
	excerpt    bool       // own and other are parts of the stacks
}

// A brevity is a way of drawing what two stacks share. Each takes less room than the one before.
type brevity int

const (
	inFull    brevity = iota
	overWords         // a phrase stands directly over its words
	oneLine           // a phrase is [NP the soup], and a word has no tag
)

func sameTree(a, b *pane.Node) bool {
	sameChild := func(a, b *pane.Node) bool { return a.Head == b.Head && sameTree(a, b) }
	return a.Label == b.Label && a.Span == b.Span && slices.EqualFunc(a.Children, b.Children, sameChild)
}

func (c contrast) shares(node *pane.Node) (found bool) {
	for _, item := range c.other {
		item.Walk(func(other *pane.Node) { found = found || sameTree(node, other) })
	}
	return found
}

// lines returns the fullest picture that fits, of the stack or else of the part that differs. The last resort is brackets.
func (c contrast) lines(width, height int) []text.Line {
	alike := 0 // items at the bottom, of which one is always drawn
	for alike < min(len(c.own)-1, len(c.other)) && sameTree(c.own[alike], c.other[alike]) {
		alike++
	}
	for b := inFull; b <= oneLine; b++ {
		for hidden := 0; hidden <= alike && (b > inFull || hidden == 0); hidden++ {
			if picture := draw.Forest(c.figures(hidden, b), 2); picture.Width <= width && len(picture.Rows) <= height {
				return text.Centred(width, linesOf(picture.Rows)...)
			}
		}
	}
	if inner, ok := c.within(); ok {
		return inner.lines(width, height)
	}
	var line text.Line
	for _, figure := range c.figures(alike, oneLine) {
		line = text.Join(text.Space(1), line, bracketed(figure))
	}
	return line.Wrap(width)
}

// within returns the contrast one level down, if a single phrase holds all that differs.
func (c contrast) within() (inner contrast, ok bool) {
	own, other, ok := soleDifference(c.own, c.other)
	if ok && own.Label == other.Label {
		own, other, ok = soleDifference(own.Children, other.Children)
		c.own, c.other, c.excerpt = []*pane.Node{own}, []*pane.Node{other}, true
		return c, ok
	}
	return c, false
}

// soleDifference returns the one pair of nodes that differ in two rows, if they have the same place.
func soleDifference(a, b []*pane.Node) (inA, inB *pane.Node, ok bool) {
	samePlace := func(a, b *pane.Node) bool { return a.Span == b.Span && a.Head == b.Head }
	if !slices.EqualFunc(a, b, samePlace) {
		return nil, nil, false
	}
	differences := 0
	for i := range a {
		if !sameTree(a[i], b[i]) {
			inA, inB, differences = a[i], b[i], differences+1
		}
	}
	return inA, inB, differences == 1
}

func (c contrast) figures(hidden int, b brevity) (figures []*draw.Node) {
	if hidden > 0 || c.excerpt {
		figures = append(figures, &draw.Node{Label: "…", Style: int(text.Dim)})
	}
	for _, item := range c.own[hidden:] {
		figures = append(figures, c.figure(item, b))
	}
	return figures
}

func (c contrast) figure(node *pane.Node, b brevity) *draw.Node {
	const mostWords = 2
	figure, head := &draw.Node{Label: prose.Visible(node.Label)}, ""
	if node.Head {
		head = "°"
	}
	words, shared := prose.Visible(trees.Excerpt(c.tokens, node.Span, mostWords)), c.shares(node)
	switch {
	case b == oneLine && node.Word != "":
		figure.Label = words
	case b == oneLine && shared:
		figure.Label = "[" + figure.Label + " " + words + "]"
	case node.Word != "" || b == overWords && shared:
		figure.Children = []*draw.Node{{Label: words}}
	default:
		for _, child := range node.Children {
			figure.Children = append(figure.Children, c.figure(child, b))
		}
	}
	if figure.Label += head; !shared {
		figure.Style = int(c.style)
	}
	return figure
}

func bracketed(figure *draw.Node) text.Line {
	style := text.Style(figure.Style)
	if len(figure.Children) == 0 {
		return text.Of(style, figure.Label)
	}
	line := text.Of(style, "["+figure.Label)
	for _, child := range figure.Children {
		line = text.Concat(line, text.Space(1), bracketed(child))
	}
	return text.Concat(line, text.Of(style, "]"))
}
