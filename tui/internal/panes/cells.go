package panes

import (
	"math"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// twoDecimals writes a score. What would round to -0.00 loses its sign.
func twoDecimals(value float64) string { return strings.TrimPrefix(prose.Signed(value), "+") }

func score(style text.Style, value float64) text.Line { return text.Of(style, twoDecimals(value)) }

// scoreCell writes a score in a table. A narrow one gives a large score's decimals up first.
func (c Canvas) scoreCell(style text.Style, value float64) text.Line {
	const narrow, wide = 50, 70
	cells := 5
	if c.Width >= narrow {
		cells++
	}
	line := score(style, value)
	for decimals := 1; c.Width < wide && line.Width() > cells && decimals >= 0; decimals-- {
		line = text.Format(style, "%.*f", decimals, value)
	}
	return line
}

func signed(value float64) text.Line {
	switch {
	case value >= 0.005:
		return text.Format(text.Good, "%+.2f", value)
	case value <= -0.005:
		return text.Format(text.Bad, "%+.2f", value)
	}
	return text.Of(text.Dim, "0.00")
}

// signedBar draws a value as a bar to the left or right of an axis, with reach cells for the largest.
// A full block would vanish in a selected row, whose colours are reversed.
func signedBar(value, largest float64, reach int) text.Line {
	if reach < 1 || largest == 0 {
		return nil
	}
	cells := int(math.Round(math.Abs(value) / largest * float64(reach)))
	axis := text.Of(text.Dim, "│")
	if value < 0 {
		return text.Concat(text.Space(reach-cells), text.Repeat(text.Bad, "■", cells), axis, text.Space(reach))
	}
	return text.Concat(text.Space(reach), axis, text.Repeat(text.Good, "■", cells), text.Space(reach-cells))
}

func largest[T any](items []T, value func(T) float64) float64 {
	most := 0.0
	for _, item := range items {
		most = max(most, math.Abs(value(item)))
	}
	return most
}

// partColumns returns a column for each part of a score. They go together when room is short.
func (c Canvas) partColumns(parts []string) []text.Column {
	if len(parts) == 1 || c.Plain {
		return nil
	}
	columns := make([]text.Column, len(parts))
	for i, name := range parts {
		if len(name) > 7 && !c.Whole {
			name = name[:4] + "."
		}
		columns[i] = text.Column{Title: name, Right: true, Drop: 1}
	}
	return columns
}

func (c Canvas) partCells(parts []float64) []text.Line {
	if len(parts) == 1 || c.Plain {
		return nil
	}
	cells := make([]text.Line, len(parts))
	for i, part := range parts {
		cells[i] = c.scoreCell(text.Plain, part)
	}
	return cells
}

func plainScore(value float64) text.Line { return score(text.Plain, value) }

// pathMarks shows whether a row is on the gold path and on the winner's.
func pathMarks(gold, winning bool) text.Line {
	var marks text.Line
	if gold {
		marks = text.Of(text.Gold, "★")
	}
	if winning {
		marks = text.Concat(marks, text.Of(text.Accent, "●"))
	}
	return marks
}

// Percent writes an F1, if there is one.
func Percent(value *float64) text.Line {
	switch {
	case value == nil:
		return nil
	case *value == 100:
		return text.Of(text.Good, "100.0")
	}
	return text.Format(text.Plain, "%.1f", *value)
}
