package tui

import (
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/teach/practice"
	"github.com/beamscope/beamscope/tui/internal/text"
)

var verdictStyles = map[practice.Verdict]text.Style{
	practice.Right: text.Good, practice.Wrong: text.Bad, practice.Astray: text.Bad, practice.Illegal: text.Bad,
}

func (p *practiser) View() string {
	if p.width < 1 || p.height < 1 {
		return ""
	}
	v, width := p.view, p.width-2
	top := inMargin(banner("Practice", []fact{
		{text.Format(text.Dim, "%s actions", v.Notation), 2},
		{text.Format(text.Plain, "sentence %d/%d", v.Number, v.Count), 1},
		{text.Format(text.Strong, "points %d/%d", v.Total.Points, v.Total.Tried), 0},
	}, width))
	bottom := inMargin(p.prompt.line(width), p.prompt.hint(width), p.keys(width))
	if p.page != "" {
		bottom = slices.Delete(bottom, 1, 2)
		return paintWithin(p.painter, slices.Concat(top, tiled(p.height-3, true, tile{p.width, p.drawPage}), bottom), p.width, p.height)
	}
	const usualRemark = 3 // lines, which the panes leave free so as not to jump
	remark := p.remark(width)
	remark = toHeight(remark, max(len(remark), usualRemark))
	top = append(top, inMargin(readSoFar(v.Tokens, v.Next, width))...)
	return paintWithin(p.painter, slices.Concat(top, p.panes(p.height-len(top)-len(remark)-len(bottom)), inMargin(remark...), bottom), p.width, p.height)
}

func (p *practiser) keys(width int) text.Line {
	switch {
	case p.page != "":
		return keyLine(width, "esc back", "↑↓ scroll", "ctrl-c quit")
	case p.view.Outcome != "":
		return keyLine(width, "enter go on", "← undo", "? help", "ctrl-c quit")
	}
	return keyLine(width, "tab complete", "? help", "h+enter hint", "← undo", "pgdn skip", "↑↓ tree", "ctrl-c quit")
}

func (p *practiser) remark(width int) []text.Line {
	var lines []text.Line
	add := func(style text.Style, remark string) {
		if remark != "" {
			lines = append(lines, text.Wrap(style, remark, width)...)
		}
	}
	if err := p.course.Unsaved(); err != nil {
		add(text.Bad, "The record "+err.Error()+".")
	}
	add(verdictStyles[p.feedback.Verdict], p.feedback.Text)
	add(text.Plain, p.opinion)
	add(text.Gold, p.view.Outcome)
	return lines
}

// panes puts the student's side at the left, and the gold tree at the right.
func (p *practiser) panes(height int) []text.Line {
	const leastForGold, leastForLists = 60, 11
	left, lists := p.width*11/20, min(max(height/3, 5), 9)
	if p.width < leastForGold {
		left = p.width
	}
	if height < leastForLists {
		lists = 0
	}
	stack := func(c canvas) drawing { return c.stack(p.view.Stack) }
	queue := func(c canvas) drawing { return c.queue(p.view.Queue) }
	lines := slices.Concat(
		tiled(height-lists, lists == 0 || p.height >= roomyHeight, tile{left, stack}),
		tiled(lists, true, tile{left - left/2, p.taken}, tile{left / 2, queue}))
	for row, line := range tiled(height, true, tile{p.width - left, p.gold}) {
		lines[row] = text.Concat(lines[row], line)
	}
	return lines
}

func (p *practiser) gold(c canvas) drawing {
	c.scroll = p.scroll
	d := c.tree(p.view.Gold)
	d.footer, p.scroll = text.Concat(text.Of(text.Fresh, "★"), text.Of(text.Dim, " built  "), text.Of(text.Gold, "⊖"), text.Of(text.Dim, " lost")), d.scroll
	return d
}

func (p *practiser) taken(c canvas) drawing {
	d := drawing{title: "Your actions"}
	for step := max(0, len(p.view.Taken)-c.height); step < len(p.view.Taken); step++ {
		mark := text.Of(text.Good, "★")
		if step == p.view.Good {
			mark = text.Of(text.Bad, "×")
		} else if step > p.view.Good {
			mark = text.Space(1)
		}
		d.lines = append(d.lines, text.Concat(text.Format(text.Dim, "%2d ", step+1), mark, text.Of(text.Plain, " "+p.view.Taken[step])))
	}
	return d
}

func (p *practiser) drawPage(c canvas) (d drawing) {
	c.scroll = p.scroll
	switch p.page {
	case practice.TreePage:
		return p.gold(c)
	case practice.HelpPage:
		d = c.scrolled(drawing{title: "Help"}, p.help(c.width), 0)
	case practice.ScorePage:
		d = p.scores(c)
	}
	p.scroll = d.scroll
	return d
}

func (p *practiser) help(width int) []text.Line {
	actions, commands := p.course.Help()
	var rows [][]text.Line
	for i, entry := range slices.Concat(actions, commands) {
		style := text.Accent
		if i < len(actions) {
			style = text.Strong
		}
		rows = append(rows, []text.Line{text.Of(style, entry.Usage), text.Of(text.Plain, entry.Meaning)})
	}
	return slices.Concat(text.Table([]text.Column{{}, {Least: 10}}, rows, width)[1:], text.Wrap(text.Dim, practice.Scoring, width))
}

func (p *practiser) scores(c canvas) drawing {
	var rows [][]text.Line
	for _, line := range p.course.Scores() {
		mark := text.Space(1)
		if line.Exact > 0 {
			mark = text.Of(text.Good, "★")
		} else if line.Finished > 0 {
			mark = text.Of(text.Bad, "×")
		}
		row := []text.Line{text.Format(text.Dim, "%d", line.Number), mark, text.Of(text.Plain, line.Text), text.Format(text.Strong, "%d/%d", line.Points, line.Steps)}
		for _, count := range []int{line.Wrong, line.Illegal, line.Hints} {
			row = append(row, text.Of(text.Plain, fmt.Sprint(count)))
		}
		if line.Tried == 0 {
			row = append(row[:3], text.Format(text.Dim, "-/%d", line.Steps), nil, nil, nil)
		}
		rows = append(rows, row)
	}
	table := text.Table([]text.Column{
		{Title: "#", Right: true}, {}, {Title: "sentence", Least: 12, Fills: true}, {Title: "points", Right: true},
		{Title: "wrong", Right: true, Drop: 1}, {Title: "illegal", Right: true, Drop: 1}, {Title: "hints", Right: true, Drop: 1},
	}, rows, c.width)
	head := text.Wrap(text.Gold, p.view.Total.String(), c.width)
	if p.view.Notation == practice.Textbook {
		head = append(head, text.Wrap(text.Plain, "When you are ready, type headed to go on to the parser's own actions.", c.width)...)
	}
	head = append(head, nil, table[0])
	c.height = max(c.height-len(head), 1)
	d := c.scrolled(drawing{title: "Score"}, table[1:], p.view.Number-c.height/2)
	d.lines = append(head, d.lines...)
	return d
}
