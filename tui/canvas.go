package tui

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// A canvas is the room inside one pane's border.
type canvas struct {
	name          pane.Name
	width, height int
	focused       bool
	whole         bool // the pane has the screen to itself, or is being printed
	scroll        int  // from where the pane would start by itself
	pose          pose // that the tree beside it needs
	status        pane.Status
}

// A drawing is a pane's content, laid out.
type drawing struct {
	title  string
	aside  string // more of the title, if there is room
	lines  []text.Line
	footer text.Line // for the bottom border, if the pane has one
	scroll int       // the canvas's, less what went past either end
}

// unbounded is the height of a canvas that is printed.
const unbounded = 1 << 20

func (c canvas) draw(content pane.Content) drawing {
	switch content := content.(type) {
	case pane.Stack:
		return c.stack(content)
	case pane.Queue:
		return c.queue(content)
	case pane.Beam:
		return c.beam(content)
	case pane.Actions:
		return c.actions(content)
	case pane.Features:
		return c.features(content)
	case pane.Readings:
		return c.readings(content)
	case pane.Timeline:
		return c.wholeTimeline(content)
	case pane.Lattice:
		return c.lattice(content)
	case pane.Tree:
		return c.tree(content)
	case pane.Errors:
		return c.errors(content)
	case pane.NBest:
		return c.nbest(content)
	case pane.Why:
		return c.why(content)
	case pane.Weights:
		return c.weights(content)
	case pane.Steps:
		return c.steps(content)
	case pane.Tokens:
		return c.tokens(content)
	case pane.Summary:
		return c.summary(content)
	case pane.Sentences:
		return c.sentences(content)
	case pane.Evidence:
		return c.evidence(content)
	case pane.Breakpoints:
		return c.breakpoints(content)
	case pane.Commands:
		return c.scrolled(drawing{title: "Commands"}, c.commands(content), 0)
	case pane.Text:
		return c.scrolled(drawing{title: paneTitle(c.name)}, text.Wrap(text.Dim, content.Text, c.width), 0)
	}
	return drawing{}
}

var paneTitles = map[pane.Name]string{pane.WeightsPane: "By feature", pane.StepsPane: "By step", pane.TokensPane: "By token"}

func paneTitle(name pane.Name) string {
	return cmp.Or(paneTitles[name], strings.ToUpper(string(name[:1]))+string(name[1:]))
}

// scrolled gives a drawing the lines that are in view, from start unless the user has scrolled.
func (c canvas) scrolled(d drawing, lines []text.Line, start int) drawing {
	last := max(0, len(lines)-c.height)
	start = min(max(start, 0), last)
	from := min(max(start+c.scroll, 0), last)
	d.lines, d.scroll = lines[from:min(len(lines), from+c.height)], from-start
	switch above, below := from, last-from; {
	case above > 0 && below > 0:
		d.aside = joinAsides(d.aside, "↑↓ more")
	case above > 0:
		d.aside = joinAsides(d.aside, "↑ more")
	case below > 0:
		d.aside = joinAsides(d.aside, "↓ more")
	}
	return d
}

func joinAsides(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// A listing is a table with a selected row.
type listing struct {
	columns         []text.Column
	count, selected int
	row             func(i int) []text.Line
	untitled        bool
}

// page returns the rows in view. It depends on the selection alone, and so not on the way there.
func (l listing) page(height int) (from, to int) {
	if !l.untitled {
		height--
	}
	height = max(height, 1)
	from = min(max(l.selected, 0)/height*height, max(0, l.count-height))
	return from, min(l.count, from+height)
}

// list lays out a listing's page in a height. A click selects a row, or opens the selected one.
func (c canvas) list(l listing, height int) []text.Line {
	from, to := l.page(height)
	var rows [][]text.Line
	for i := from; i < to; i++ {
		rows = append(rows, l.row(i))
	}
	lines := text.Table(l.columns, rows, c.width-1)
	for r, line := range lines {
		marker, click := text.Space(1), fmt.Sprintf("select %s %d", c.name, from+r)
		if r > 0 && from+r-1 == l.selected {
			marker, click = text.Of(text.Accent, "▸"), "open "+string(c.name)
			if c.focused {
				line = line.Fit(c.width - 1).Styled(text.Cursor)
			}
		}
		if lines[r] = text.Concat(marker, line); r > 0 {
			lines[r] = lines[r].Fit(c.width).OnClick(click)
		}
	}
	if l.untitled {
		return lines[1:]
	}
	return lines
}

// position says where the selection is in a listing that does not all fit.
func (l listing) position(height int) string {
	if from, to := l.page(height); to-from == l.count {
		return ""
	}
	return fmt.Sprintf("%d/%s", l.selected+1, prose.Number(l.count))
}

// listed returns a drawing that is all one listing.
func (c canvas) listed(title, aside string, l listing) drawing {
	return drawing{title: title, aside: joinAsides(aside, l.position(c.height)), lines: c.list(l, c.height)}
}

// score writes a score. What would round to -0.00 loses its sign.
func score(style text.Style, value float64) text.Line {
	if math.Abs(value) < 0.005 {
		value = 0
	}
	return text.Format(style, "%.2f", value)
}

// figure writes a score in a table. A narrow one gives a large score's decimals up first.
func (c canvas) figure(style text.Style, value float64) text.Line {
	const narrow, wide = 50, 70
	cells := 5
	if c.width >= narrow {
		cells++
	}
	line := score(style, value)
	for decimals := 1; c.width < wide && line.Width() > cells && decimals >= 0; decimals-- {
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

// balance draws a value as a bar to the left or right of an axis, with reach cells for the largest.
func balance(value, largest float64, reach int) text.Line {
	if reach < 1 || largest == 0 {
		return nil
	}
	cells := int(math.Round(math.Abs(value) / largest * float64(reach)))
	if value < 0 {
		return text.Concat(text.Space(reach-cells), text.Repeat(text.Bad, "█", cells), text.Of(text.Dim, "│"), text.Space(reach))
	}
	return text.Concat(text.Space(reach), text.Of(text.Dim, "│"), text.Repeat(text.Good, "█", cells), text.Space(reach-cells))
}

func largest[T any](items []T, value func(T) float64) float64 {
	most := 0.0
	for _, item := range items {
		most = max(most, math.Abs(value(item)))
	}
	return most
}

// partColumns returns a column for each part of a score. They go together when room is short.
func (c canvas) partColumns(parts []string) []text.Column {
	if len(parts) == 1 {
		return nil // it is the whole score
	}
	columns := make([]text.Column, len(parts))
	for i, name := range parts {
		if len(name) > 7 && !c.whole {
			name = name[:4] + "."
		}
		columns[i] = text.Column{Title: name, Right: true, Drop: 1}
	}
	return columns
}

func (c canvas) partCells(parts []float64) []text.Line {
	if len(parts) == 1 {
		return nil
	}
	cells := make([]text.Line, len(parts))
	for i, part := range parts {
		cells[i] = c.figure(text.Plain, part)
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

func percent(value *float64) text.Line {
	switch {
	case value == nil:
		return nil
	case *value == 100:
		return text.Of(text.Good, "100.0")
	}
	return text.Format(text.Plain, "%.1f", *value)
}
