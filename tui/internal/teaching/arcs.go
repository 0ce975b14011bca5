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
	dependency.Picture
	state dependency.State
}

func newArcFigure(path *dependency.Path, step int, strokes []dependency.Stroke) arcFigure {
	state := path.States[step]
	stack := state.Stack()
	return arcFigure{path.Gold.Draw(strokes, func(word int) int {
		switch _, stacked := slices.BinarySearch(stack, word); {
		case stacked:
			return int(text.Strong)
		case word < state.Front:
			return int(text.Dim)
		}
		return int(text.Plain)
	}), state}
}

// builtArcs draws the arcs of a step. Those that were made after an earlier step stand out.
func builtArcs(path *dependency.Path, since, step int) arcFigure {
	var strokes []dependency.Stroke
	older := len(path.States[since].Arcs())
	for i, arc := range path.Built(step) {
		style := text.Plain
		if path.Gold.Heads != nil && !path.Gold.Has(arc) {
			arc.Label, style = pane.Glyphs[pane.Extra]+arc.Label, text.Bad
		} else if i >= older {
			style = text.Fresh
		}
		strokes = append(strokes, dependency.Stroke{Arc: arc, Style: int(style)})
	}
	return newArcFigure(path, step, strokes)
}

// goldArcs draws the gold tree, with a mark on each arc that is built or lost at a step.
func goldArcs(path *dependency.Path, step int) arcFigure {
	built, lost := path.Built(step), path.States[step].Lost(path.Gold)
	var strokes []dependency.Stroke
	for _, arc := range path.Gold.Arcs() {
		mark, style := "─", text.Plain // as wide as the other marks, so that the words hold still
		if slices.Contains(built, arc) {
			mark, style = "★", text.Fresh
		} else if slices.Contains(lost, arc) {
			mark, style = pane.Glyphs[pane.Missing], text.Gold
		}
		arc.Label = mark + arc.Label
		strokes = append(strokes, dependency.Stroke{Arc: arc, Style: int(style)})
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

// row returns one row of the figure, from one column up to another.
func (f arcFigure) row(row, from, to int) (line text.Line) {
	for piece, style := range f.Cells(row, from, to) {
		line = append(line, text.Of(text.Style(style), piece)...)
	}
	return line
}

// drawing shows the part of the figure that the next action is about, with the words in the last row.
func (f arcFigure) drawing(c panes.Canvas, title string) panes.Drawing {
	front := f.Middles[min(f.state.Front, len(f.Middles)-1)]
	strip := f.Window(front-c.Width*2/3, c.Width)
	if f.Width > c.Width { // the margins say what is cut off
		strip = f.Window(front-c.Width*2/3, c.Width-3)
	}
	margin := func(row int, isCut bool) text.Line {
		if isCut && row == f.Height()-1 {
			return text.Of(text.Dim, "…")
		}
		return text.Space(1)
	}
	lines := make([]text.Line, max(f.Height()-strip.Top, c.Height))
	for row := max(strip.Top, f.Height()-c.Height+min(c.Scroll, 0)); row < f.Height(); row++ {
		line := f.row(row, strip.From, strip.To)
		if f.Width > c.Width {
			line = text.Concat(margin(row, strip.From > 0), line, text.Space(1), margin(row, strip.To < f.Width))
		} else {
			line = text.Concat(text.Space((c.Width-f.Width)/2), line)
		}
		lines[len(lines)-f.Height()+row] = line
	}
	return c.Scrolled(panes.Drawing{Title: title}, lines, len(lines))
}

// strips returns the whole figure, cut into parts that fit a width, one under another.
func (f arcFigure) strips(width int) (lines []text.Line) {
	for _, strip := range f.Strips(width) {
		for row := strip.Top; row < f.Height(); row++ {
			lines = append(lines, f.row(row, strip.From, strip.To))
		}
		lines = append(lines, nil)
	}
	return lines[:len(lines)-1]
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
	for word := state.Front; word <= path.Gold.Len(); word++ {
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
