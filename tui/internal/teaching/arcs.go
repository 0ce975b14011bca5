package teaching

import (
	"slices"

	"github.com/beamscope/beamscope/internal/tools/teach/dependency"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees/draw"
	"github.com/beamscope/beamscope/tui/internal/panes"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// An arcFigure is arcs over the words of a state.
type arcFigure struct {
	draw.ArcFigure
	wanted []int // the words that the last action and the next are about
}

func newArcFigure(path *dependency.Path, step int, strokes []draw.Stroke) arcFigure {
	state := path.States[step]
	stack := state.Stack()
	words := make([]draw.Word, path.Gold.Len()+1)
	for word := range words {
		words[word].Text = path.Gold.Word(word)
		if _, stacked := slices.BinarySearch(stack, word); stacked {
			words[word].Style = int(text.Strong)
		} else if word < state.Front() {
			words[word].Style = int(text.Dim)
		}
	}
	wanted := []int{state.Front()}
	if arc, made := path.Made(step); made {
		wanted = append(wanted, arc.Dependent, arc.Head)
	}
	return arcFigure{draw.ArcFigure{Words: words, Strokes: strokes}, append(wanted, stack[len(stack)-1], stack[max(len(stack)-2, 0)])}
}

// builtArcs draws the arcs of a step. Those that were made after an earlier step stand out.
func builtArcs(path *dependency.Path, since, step int) arcFigure {
	var strokes []draw.Stroke
	older := len(path.States[since].Arcs())
	for i, arc := range path.Built(step) {
		style := text.Plain
		if path.Gold.Heads != nil && !path.Gold.Has(arc) {
			arc.Label, style = pane.Glyphs[pane.Extra]+arc.Label, text.Bad
		} else if i >= older {
			style = text.Fresh
		}
		strokes = append(strokes, draw.Stroke{Arc: arc, Style: int(style)})
	}
	return newArcFigure(path, step, strokes)
}

// goldArcs draws the gold tree, with a mark on each arc that is built or lost at a step.
func goldArcs(path *dependency.Path, step int) arcFigure {
	built, lost := path.Built(step), path.States[step].Lost(path.Gold)
	var strokes []draw.Stroke
	for _, arc := range path.Gold.Arcs() {
		mark, style := "─", text.Plain // as wide as the other marks, so that the words hold still
		if slices.Contains(built, arc) {
			mark, style = "★", text.Fresh
		} else if slices.Contains(lost, arc) {
			mark, style = pane.Glyphs[pane.Missing], text.Gold
		}
		arc.Label = mark + arc.Label
		strokes = append(strokes, draw.Stroke{Arc: arc, Style: int(style)})
	}
	return newArcFigure(path, step, strokes)
}

// linesOf gives each segment the text.Style that its number stands for.
func linesOf(rows [][]draw.Segment) []text.Line {
	lines := make([]text.Line, len(rows))
	for i, row := range rows {
		for _, segment := range row {
			lines[i] = append(lines[i], text.Of(text.Style(segment.Style), segment.Text)...)
		}
	}
	return lines
}

// drawing shows the part of the figure that the next action is about.
func (f arcFigure) drawing(c panes.Canvas, title string) panes.Drawing {
	d := c.Arcs(panes.Drawing{Title: title}, f.ArcFigure, f.wanted...)
	d.Lines = text.Centred(c.Width, d.Lines...)
	return panes.Grounded(d, c.Height)
}

// wordTiles returns the stack and the queue as a line each, which meet where the next action works.
func wordTiles(path *dependency.Path, step, width int) []tile {
	state := path.States[step]
	left, right, paired := state.Pair()
	spell := func(words []int) (line text.Line) {
		for _, word := range words {
			style := text.Plain
			if paired && (word == left || word == right) {
				style = text.Accent
			}
			line = text.Join(text.Space(2), line, text.Of(style, path.Gold.Word(word)))
		}
		return line
	}
	var queue []int
	for word := state.Front(); word <= path.Gold.Len(); word++ {
		queue = append(queue, word)
	}
	return []tile{
		{width / 2, func(c panes.Canvas) panes.Drawing {
			line := spell(state.Stack())
			line = text.Concat(text.Space(c.Width-line.Width()), line.Around(line.Width(), c.Width))
			return panes.Drawing{Title: "Stack", Aside: "top at the right", Lines: []text.Line{line}}
		}},
		{width - width/2, func(c panes.Canvas) panes.Drawing {
			return panes.Drawing{Title: "Queue", Lines: []text.Line{spell(queue).Clip(c.Width)}}
		}},
	}
}
