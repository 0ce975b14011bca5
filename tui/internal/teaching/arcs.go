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
	return arcFigure{path.Gold.Draw(strokes, func(word int) int {
		switch {
		case slices.Contains(state.Stack, word):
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
	for i, arc := range path.Built(step) {
		style := text.Plain
		if !path.Gold.Has(arc) {
			arc.Label, style = pane.Glyphs[pane.Extra]+arc.Label, text.Bad
		} else if i >= len(path.States[since].Arcs) {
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

func isBlank(line text.Line) bool {
	return !slices.ContainsFunc(line, func(span text.Span) bool { return span.Text != " " })
}

// drawing shows the part of the figure that the next action is about, with the words in the last row.
func (f arcFigure) drawing(c panes.Canvas, title string) panes.Drawing {
	d, lines := panes.Drawing{Title: title}, linesOf(f.Rows)
	middle := f.Middles[min(f.state.Front, len(f.Middles)-1)] - c.Width/6
	for i, line := range lines {
		if f.Width <= c.Width {
			lines[i] = text.Concat(text.Space((c.Width-f.Width)/2), line)
		} else {
			lines[i] = window(line, middle, c.Width, i == len(lines)-1)
		}
	}
	lines = append(make([]text.Line, max(0, c.Height-len(lines))), lines...)
	return c.Scrolled(d, lines, len(lines))
}

// window returns width cells of a wider line, round a column. If it is marked, each cut end is an ellipsis.
func window(line text.Line, middle, width int, marked bool) text.Line {
	from := min(max(middle-width/2, 0), line.Width()-width)
	ends := [2]text.Line{line.Cut(from, from+1), line.Cut(from+width-1, from+width)}
	for i, isCut := range []bool{from > 0, from+width < line.Width()} {
		if marked && isCut {
			ends[i] = text.Of(text.Dim, "…")
		}
	}
	return text.Concat(ends[0], line.Cut(from+1, max(from+1, from+width-1)), ends[1])
}

// strips returns the whole figure, cut into parts that fit a width, one under another.
func (f arcFigure) strips(width int) (lines []text.Line) {
	cuts, whole := f.Strips(width), linesOf(f.Rows)
	for i := range len(cuts) - 1 {
		for _, line := range whole {
			if part := line.Cut(cuts[i], cuts[i+1]); !isBlank(part) {
				lines = append(lines, part)
			}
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
			line := spell(state.Stack)
			line = text.Concat(text.Space(c.Width-line.Width()), line.Around(line.Width(), c.Width))
			return panes.Drawing{Title: "Stack", Aside: "top at the right", Lines: []text.Line{line}}
		}},
		{width - width/2, func(c panes.Canvas) panes.Drawing {
			return panes.Drawing{Title: "Queue", Lines: []text.Line{spell(queue).Clip(c.Width)}}
		}},
	}
}
