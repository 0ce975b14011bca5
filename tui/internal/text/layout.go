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

// A Fact is part of a line that is left out, the highest Drop first, when room is short.
type Fact struct {
	Line Line
	Drop int
}

// Dropped returns l as a Fact. Of those that do not fit, the one with the highest order goes first.
func (l Line) Dropped(order int) Fact { return Fact{Line: l, Drop: order} }

// FitFacts joins as many facts as fit in a width.
func FitFacts(facts []Fact, separator Line, width int) Line {
	for {
		var parts []Line
		for _, f := range facts {
			parts = append(parts, f.Line)
		}
		line := Join(separator, parts...)
		if line.Width() <= width || len(facts) <= 1 {
			return line.Clip(width)
		}
		worst := 0
		for i, f := range facts {
			if f.Drop >= facts[worst].Drop {
				worst = i
			}
		}
		facts = slices.Delete(slices.Clone(facts), worst, worst+1)
	}
}

// Dotted is FitFacts with dots between the facts.
func Dotted(facts []Fact, width int) Line { return FitFacts(facts, Of(Dim, " · "), width) }

// A Column says how one column of a table gives way when room is short.
type Column struct {
	Title string
	Right bool
	// Least is how far the column can be clipped. If it is 0, it is never clipped.
	Least int
	// Drop orders the columns that can be left out, the highest first and equals together. If it is 0, it stays.
	Drop int
	// Fills marks the column that takes any spare room.
	Fills bool
}

// Table lays out rows in a width, under a line of titles.
func Table(columns []Column, rows [][]Line, width int) []Line {
	titles := make([]Line, len(columns))
	for i, column := range columns {
		titles[i] = Of(Dim, column.Title)
	}
	rows = slices.Concat([][]Line{titles}, rows)
	widths := make([]int, len(columns))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], cell.Width())
		}
	}
	gap := fit(columns, widths, width)
	lines := make([]Line, len(rows))
	for r, row := range rows {
		var cells []Line
		for i, cell := range row {
			if columns[i].Right {
				cell = Concat(Space(widths[i]-cell.Width()), cell)
			}
			cells = append(cells, cell.Fit(widths[i]))
		}
		lines[r] = Join(Space(gap), cells...).Clip(width)
	}
	return lines
}

// fit changes widths until they fit, and returns the gap between columns. It
// narrows the gap first, drops columns only if clipping is not enough, and then clips.
func fit(columns []Column, widths []int, room int) int {
	total := func(gap int, clipped bool) int {
		sum := -gap
		for i, width := range widths {
			if clipped && columns[i].Least > 0 {
				width = min(width, columns[i].Least)
			}
			if width > 0 {
				sum += width + gap
			}
		}
		return sum
	}
	// most returns the column with the highest positive measure, or -1.
	most := func(measure func(i int) int) int {
		best := -1
		for i := range columns {
			if widths[i] > 0 && measure(i) > 0 && (best < 0 || measure(i) >= measure(best)) {
				best = i
			}
		}
		return best
	}
	wanted := slices.Clone(widths)
	for total(1, true) > room {
		i := most(func(i int) int { return columns[i].Drop })
		if i < 0 {
			break
		}
		for j, column := range columns {
			if column.Drop == columns[i].Drop {
				widths[j] = 0
			}
		}
	}
	// A large group that went may have made room for a column that went before it.
	for i, column := range columns {
		alone := !slices.ContainsFunc(slices.Delete(slices.Clone(columns), i, i+1), func(c Column) bool { return c.Drop == column.Drop })
		if widths[i] == 0 && alone && total(1, false)+1+wanted[i] <= room {
			widths[i] = wanted[i]
		}
	}
	const roomy = 16 // spare cells, after which wide gaps matter more than a long column's tail
	gap := 1
	if total(2, false) <= room || total(2, true)+roomy <= room {
		gap = 2
	}
	for total(gap, false) > room {
		i := most(func(i int) int { return min(columns[i].Least, 1) * (widths[i] - columns[i].Least) })
		if i < 0 {
			break
		}
		widths[i] -= max(1, (total(gap, false)-room)/len(columns)/2)
	}
	if i := slices.IndexFunc(columns, func(c Column) bool { return c.Fills }); i >= 0 && widths[i] > 0 {
		widths[i] += max(0, room-total(gap, false))
	}
	return gap
}

// Widest returns the width of the widest of some lines.
func Widest(lines []Line) (width int) {
	for _, line := range lines {
		width = max(width, line.Width())
	}
	return width
}

// Centred moves a block of lines to the middle of a width.
func Centred(width int, lines ...Line) []Line {
	margin, centred := Space((width-Widest(lines))/2), make([]Line, len(lines))
	for i, line := range lines {
		centred[i] = Concat(margin, line)
	}
	return centred
}
