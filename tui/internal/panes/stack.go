package panes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/sessions/gloss"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees/draw"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// topFirst returns the stack's items in the order in which they are picked.
func topFirst(items []*pane.Node) []*pane.Node {
	items = slices.Clone(items)
	slices.Reverse(items)
	return items
}

const stackGap = 2

// A stackPlan says how much of each item to draw. It holds those nearest the top.
type stackPlan struct {
	items    []*pane.Node
	foldings []folding
}

func (p stackPlan) figures() []*draw.Node {
	figures := make([]*draw.Node, len(p.items))
	for i, item := range p.items {
		figures[i] = p.foldings[i].figure(item)
	}
	return figures
}

// shrink gives up what matters least, and reports whether anything was left to give up.
// The top item, which the next action works on, keeps its shape longest.
func (p *stackPlan) shrink() bool {
	top := &p.foldings[len(p.foldings)-1]
	for i := range len(p.items) - 1 {
		if f := &p.foldings[i]; f.levels > 2 {
			f.levels--
			return true
		}
	}
	switch items := len(p.items); {
	case top.levels > 3 && items <= 4:
		top.levels--
	case top.words > 2 && items <= 4:
		for i := range p.foldings {
			p.foldings[i].words--
		}
	case items > 2 || items > 1 && top.levels <= 2:
		p.items, p.foldings = p.items[1:], p.foldings[1:]
	case top.levels > 2:
		top.levels--
	default:
		return false
	}
	return true
}

func (c Canvas) stack(stack pane.Stack) Drawing {
	var d Drawing
	if c.Plain {
		d.Title = "Stack: the trees so far"
	}
	if c.Pick > 0 {
		lit, _ := withPicked(topFirst(stack.Items), c.Pick)
		stack.Items = topFirst(lit)
	}
	if stack.Arcs != nil {
		return c.arcStack(stack)
	}
	stack.Items = c.withOpenMarked(stack.Items)
	if len(stack.Items) == 0 {
		const empty = "Empty. The parser builds its phrases here, one action at a time."
		d.Lines = text.Wrap(text.Dim, empty, c.Width)
		return d
	}
	if !c.Plain {
		d.Aside = strings.ReplaceAll(c.status.Legend, "  ", " · ")
	}
	plan := stackPlan{items: stack.Items}
	if c.Whole {
		plan.foldings = slices.Repeat([]folding{unfolded}, len(plan.items))
		figures := plan.figures()
		if picture := draw.Forest(figures, stackGap); picture.Width <= c.Width {
			return c.Scrolled(d, stackLines(figures, picture, c.Width), 0)
		}
		for i, figure := range figures {
			name := fmt.Sprintf("s%d", len(figures)-1-i)
			figures[i] = &draw.Node{Label: name, Style: int(text.Dim), Children: []*draw.Node{figure}}
		}
		return c.sideways(d, drawSideways(figures, !drawSideways(figures, false).fits(c.Width)), unbounded)
	}
	const narrowestItem = 4
	plan.items = plan.items[max(0, len(plan.items)-1-c.Width/narrowestItem):]
	plan.foldings = slices.Repeat([]folding{{levels: c.Height / 2, words: 4}}, len(plan.items))
	for {
		figures := plan.figures()
		picture := draw.Forest(figures, stackGap)
		if picture.Width > c.Width && plan.shrink() {
			continue
		}
		d.Lines = stackLines(figures, picture, c.Width)
		if hidden := len(stack.Items) - len(plan.items); hidden > 0 {
			d.Aside = fmt.Sprintf("%d deeper", hidden) // which matters more than the legend
			d.Lines = append(d.Lines, c.deeperItems(stack.Items, len(plan.items), c.Height-len(d.Lines))...)
		}
		return d
	}
}

// withOpenMarked puts … after the label of each open phrase that has none under it, if the parser's legend promises so.
func (c Canvas) withOpenMarked(items []*pane.Node) []*pane.Node {
	if !strings.Contains(c.status.Legend, noWordsYet) {
		return items
	}
	items = slices.Clone(items)
	for i, item := range items {
		if item.Partial && !awaitsWords(item) {
			marked := *item
			marked.Label, items[i] = item.Label+noWordsYet, &marked
		}
	}
	return items
}

// deeperItems lists, in the rows that are spare, the items under those that are drawn.
func (c Canvas) deeperItems(items []*pane.Node, drawn, spare int) []text.Line {
	const leastForGap, perWord = 4, 7
	words := max(c.Width/perWord, 6)
	gap := min(max(spare, 0)/leastForGap, 1)
	var rows [][]text.Line
	for slot := drawn; slot < min(len(items), drawn+spare-gap); slot++ {
		item := items[len(items)-1-slot]
		label, style := nodeLabel(item)
		under := text.Of(text.Plain, wordsUnder(item, words))
		if awaitsWords(item) {
			under = text.Of(text.Dim, noWordsYet)
		}
		rows = append(rows, []text.Line{text.Format(text.Dim, "s%d", slot), text.Of(style, label), under})
	}
	return text.Table([]text.Column{{}, {}, {Least: 4}}, rows, c.Width)[1-gap:] // the line of titles is blank
}

// stackLines puts each item's slot over it, and the top of the stack at the right, next to the queue.
func stackLines(figures []*draw.Node, picture draw.Picture, width int) []text.Line {
	var slots text.Line
	for i, figure := range figures {
		place, _ := picture.Place(figure)
		centre := (place.Start + place.End - 1) / 2
		slots = text.Concat(slots, text.Space(centre-slots.Width()), text.Format(text.Dim, "s%d", len(figures)-1-i))
	}
	lines := append([]text.Line{slots}, topDown(picture)...)
	for i, line := range lines {
		lines[i] = text.Concat(text.Space(min(width-picture.Width-1, (width-picture.Width)/2+width/8)), line)
	}
	return lines
}

func (c Canvas) queue(queue pane.Queue) Drawing {
	var d Drawing
	if c.Plain {
		d.Aside = "words to read"
	}
	if len(queue.Words) == 0 {
		d.Lines = []text.Line{text.Of(text.Dim, "Empty.")}
		return d
	}
	from, to := 0, len(queue.Words)
	if room := max(c.Height-1, 0); to > c.Height && !c.Whole {
		from = max(0, c.Pick-room)
		to = from + room
	}
	var rows [][]text.Line
	for i := from; i < to; i++ {
		word := queue.Words[i]
		style, tagStyle := text.Plain, markStyles[word.Mark]
		slot := text.Format(text.Dim, "q%d", i)
		if word.Lit || i+1 == c.Pick {
			style, tagStyle, slot = text.Lit, text.Lit, text.Format(text.Lit, "›%d", i)
		}
		row := []text.Line{slot, text.Of(style, word.Word), text.Of(tagStyle, pane.Glyphs[word.Mark]+word.Label), nil}
		if c.Plain {
			row[3] = text.Of(text.Dim, gloss.Bare(gloss.Tag(word.Label)))
			if i+1 != c.Pick {
				row[0] = nil
			}
		}
		rows = append(rows, row)
	}
	lines := text.Table([]text.Column{{}, {Least: max(3, c.Width/3-2)}, {}, {Least: 10, Drop: 1}}, rows, c.Width)[1:]
	if more := len(queue.Words) - to; more > 0 {
		lines = append(lines, text.Format(text.Dim, "… %d more", more))
	}
	return c.Scrolled(d, lines, 0)
}
