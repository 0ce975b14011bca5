package tui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/internal/teach/watch"
	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// An updateView is one update of a training run, from 1, or with 0 its start.
type updateView struct {
	run    *watch.Run
	n      int
	scroll int // of the weights
}

// draw returns just height lines: gold against predicted, the weights that moved, and gold's rank.
func (v *updateView) draw(width, height int) []text.Line {
	if v.n == 0 {
		return tiled(height, true, tile{width / 2, v.sentences}, tile{width - width/2, templatesDrawing})
	}
	u := v.run.Updates[v.n-1]
	const leastForStacks = 7
	upper, side := min((height-1)*11/20, 14), 0
	if upper < leastForStacks {
		upper = 3 // the actions and their scores alone
	}
	if width >= fullWidth {
		side = min(max(width*3/10, width-76), 48)
	}
	lines := slices.Concat(
		tiled(upper, height >= roomyHeight-6,
			tile{width / 2, prefixDrawing("★ Gold", text.Gold, u.Gold, u.Shared, u.GoldStack)},
			tile{width - width/2, prefixDrawing("● Predicted", text.Accent, u.Predicted, u.Shared, u.PredictedStack)}),
		tiled(height-1-upper, true, tile{width - side, v.changes}, tile{side, v.sentences}),
		[]text.Line{text.Concat(text.Space(1), goldRanks(u, width-2))})
	return lines[:min(len(lines), max(height, 0))]
}

func templatesDrawing(c canvas) drawing {
	d := drawing{title: "Feature templates"}
	for _, template := range watch.Templates() {
		d.lines = append(d.lines, text.Of(text.Plain, template))
	}
	d.lines = slices.Concat(d.lines, []text.Line{nil}, text.Wrap(text.Dim,
		"s0 is the top of the stack, and q0 the front of the queue. cat is a phrase's label or a word's tag, and word is its head word. "+
			"A template's value has one weight for each action.", c.width))
	return d
}

// prefixDrawing shows the actions of a prefix since it parted from the other, over the stack that they lead to.
func prefixDrawing(title string, style text.Style, prefix trace.Prefix, shared int, stack pane.Stack) func(canvas) drawing {
	return func(c canvas) drawing {
		d := drawing{title: title, aside: fmt.Sprintf("score %g → %g", prefix.Before, prefix.After)}
		steps := fmt.Sprintf("step %d", shared+1)
		if len(prefix.Actions) > shared+1 {
			steps = fmt.Sprintf("steps %d-%d", shared+1, len(prefix.Actions))
		}
		d.lines = text.Wrap(style, steps+": "+strings.Join(prefix.Actions[shared:], " "), c.width)
		const leastForStack = 4
		room := min(max(c.height/4, 1), 3)
		if c.height <= leastForStack {
			room = c.height
		}
		if len(d.lines) > room {
			d.lines = append(d.lines[:room-1], text.Join(text.Space(1), d.lines[room-1:]...))
		}
		if c.height -= len(d.lines); c.height >= leastForStack {
			picture := c.stack(stack)
			d.lines, d.aside = append(d.lines, picture.lines...), joinAsides(d.aside, picture.aside)
		}
		return d
	}
}

func (v *updateView) changes(c canvas) drawing {
	changes := v.run.Updates[v.n-1].Changes
	var rows [][]text.Line
	for _, change := range changes {
		style := text.Good
		if change.After < change.Before {
			style = text.Bad
		}
		rows = append(rows, []text.Line{
			text.Of(text.Plain, change.Template), text.Of(text.Strong, change.Value), text.Of(text.Plain, change.Action),
			text.Format(text.Dim, "%g", change.Before), text.Format(style, "%+g", change.After-change.Before), text.Format(text.Plain, "%g", change.After),
		})
	}
	columns := []text.Column{
		{Title: "template", Least: 13}, {Title: "value", Least: 9}, {Title: "for action", Least: 12},
		{Title: "was", Right: true, Drop: 1}, {Title: "by", Right: true}, {Title: "now", Right: true, Drop: 1},
	}
	table := text.Table(columns, rows, c.width)
	c.height, c.scroll = max(c.height-1, 1), v.scroll
	d := c.scrolled(drawing{title: "Weights that moved", aside: prose.Number(len(changes))}, table[1:], 0)
	d.lines, v.scroll = append(table[:1:1], d.lines...), d.scroll
	return d
}

// sentences says which sentences the perceptron gets right once the update is made.
func (v *updateView) sentences(c canvas) drawing {
	d := drawing{title: fmt.Sprintf("%d of %d right", v.run.RightAfter(v.n), len(v.run.Sentences))}
	current := -1
	if v.n > 0 {
		current = v.run.Updates[v.n-1].Sentence
	}
	var lines []text.Line
	start := 0
	for i, tokens := range v.run.Sentences {
		marker, mark := text.Space(1), text.Of(text.Bad, "× ")
		if i == current {
			marker, start = text.Of(text.Accent, "▸"), len(lines)-c.height/2+1
		}
		if v.run.Right[v.n][i] {
			mark = text.Of(text.Good, "★ ")
		}
		lead := text.Concat(marker, mark)
		for _, line := range text.Wrap(text.Plain, wholeSentence(tokens), c.width-lead.Width()) {
			lines, lead = append(lines, text.Concat(lead, line)), text.Space(lead.Width())
		}
	}
	return c.scrolled(d, lines, start)
}

func goldRanks(u watch.Update, width int) text.Line {
	var ranks text.Line
	for _, rank := range u.Ranks {
		ranks = text.Concat(ranks, text.Format(text.Plain, "%d ", rank))
	}
	fate := text.Of(text.Dim, " it stayed in the beam, and lost")
	if u.Left > 0 {
		fate = text.Concat(text.Of(text.Bad, "×"), text.Format(text.Dim, "  it left the beam at step %d", u.Left))
	}
	label := text.Of(text.Gold, "gold rank ")
	return text.Concat(label, ranks.Around(ranks.Width(), max(width-label.Width()-fate.Width(), 2)), fate).Clip(width)
}
