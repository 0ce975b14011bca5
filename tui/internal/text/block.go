package text

import (
	"slices"
)

// ToHeight cuts lines, or adds empty ones, to make just height of them.
func ToHeight(lines []Line, height int) []Line {
	padding := make([]Line, max(height-len(lines), 0))
	return slices.Concat(lines, padding)[:max(height, 0)]
}

// Indent moves lines one cell to the right.
func Indent(lines ...Line) []Line {
	indented := make([]Line, len(lines))
	for i, line := range lines {
		indented[i] = Concat(Space(1), line)
	}
	return indented
}

// Hanging wraps a line to the right of a lead.
func Hanging(lead, line Line, width int) []Line {
	lines := line.Wrap(width - lead.Width())
	for i := range lines {
		lines[i] = Concat(lead, lines[i])
		lead = Space(lead.Width())
	}
	return lines
}

// Border returns the top or bottom edge of a box, with a label near its left corner.
func Border(style Style, left string, label Line, right string, width int) Line {
	label = label.Clip(width - 4)
	if label.Width() > 0 {
		label = Concat(Space(1), label, Space(1))
	}
	return Concat(Of(style, left), label, Repeat(style, "─", width-2-label.Width()), Of(style, right))
}
