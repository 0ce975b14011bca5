package teaching

import (
	"context"
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/internal/tools/teach/practice"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/panes"
	"github.com/beamscope/beamscope/tui/internal/prompt"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// A Practice is the screen on which a student takes a parser's actions by hand.
type Practice struct {
	terminal
	ctx    context.Context
	course *practice.Course
	prompt *prompt.Prompt

	view     practice.View
	feedback practice.Feedback
	opinion  string
	entries  int           // lines entered so far
	page     practice.Page // that covers the panes, if any
	scroll   int
}

// A modelOpinion arrives some time after the entry that it is about.
type modelOpinion struct {
	entry int
	text  string
}

var (
	practiceEnter    = keys.New("enter", "ctrl+j").WithHelp("enter", "enter what is typed").WithHint("enter", "go on")
	practiceComplete = prompt.Complete.WithHelp("tab", "complete an action or a command")
	practiceClear    = keys.Close.As("back").WithHelp("esc", "clear what is typed, or close a page")
	practiceScroll   = downArrow.WithHelp("↑ ↓", "scroll the gold tree, or a page")
	practiceQuit     = keys.Interrupt.WithHelp("ctrl-c", "quit")

	// These work while nothing is typed.
	practiceUndo = keys.New("left").WithHint("←", "undo").
			WithHelp("←", "undo the last action, or move the cursor in what is typed")
	practiceNext     = keys.PageDown.As("skip").WithHelp("pgdn  pgup", "go to the next or previous sentence")
	practiceHelp     = keys.Help.WithHelp("?", "list the actions and the commands")
	practiceEndInput = keys.New("ctrl+d")

	practiceKeys = []keys.Binding{
		practiceEnter, practiceComplete, practiceClear, practiceUndo,
		practiceNext, practiceScroll, practiceHelp, practiceQuit,
	}
)

// NewPractice returns the screen for a course.
func NewPractice(ctx context.Context, course *practice.Course, painter *text.Painter) *Practice {
	return &Practice{
		terminal: terminal{painter: painter},
		ctx:      ctx,
		course:   course,
		prompt:   prompt.New(prompt.Config{Label: "Action: ", Complete: course.Complete, OffersAtOnce: true}, ""),
		view:     course.View(),
		feedback: practice.Feedback{Text: course.Welcome()},
	}
}

// Update answers a message.
func (p *Practice) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		p.resize(msg)
	case modelOpinion:
		if msg.entry == p.entries {
			p.opinion = msg.text
		}
	case tea.KeyMsg:
		if msg.Paste {
			return p, p.paste(string(msg.Runes))
		}
		return p, p.press(msg)
	}
	return p, nil
}

func (p *Practice) press(pressed tea.KeyMsg) tea.Cmd {
	empty := p.prompt.Value() == ""
	switch {
	case len(pressed.Runes) > 1: // fast typing, which may spell a key's name
		p.prompt.Update(pressed)
	case practiceQuit.Matches(pressed), empty && practiceEndInput.Matches(pressed):
		return tea.Quit
	case keys.Suspend.Matches(pressed):
		return tea.Suspend
	case upArrow.Matches(pressed):
		p.scroll--
	case practiceScroll.Matches(pressed):
		p.scroll++
	case empty && p.page != "" && helpClose.Matches(pressed):
		p.page, p.scroll = "", 0
	case practiceClear.Matches(pressed):
		p.prompt.SetValue("")
	case practiceEnter.Matches(pressed):
		return p.enter(p.prompt.Value())
	case empty && practiceUndo.Matches(pressed):
		return p.enter("undo")
	case empty && practiceHelp.Matches(pressed):
		return p.enter("help")
	case empty && practiceNext.Matches(pressed):
		return p.enter("next")
	case empty && keys.PageUp.Matches(pressed):
		return p.enter("previous")
	default:
		p.prompt.Update(pressed)
	}
	return nil
}

func (p *Practice) hints() []keys.Binding {
	switch {
	case p.page != "":
		return []keys.Binding{practiceClear, practiceScroll, practiceQuit}
	case p.view.Outcome != "":
		return []keys.Binding{practiceEnter, practiceUndo.If(!p.view.Final), practiceHelp, practiceQuit}
	}
	empty := p.prompt.Value() == ""
	return []keys.Binding{
		practiceComplete, practiceHelp.If(empty), practiceEnter.WithHint("h+enter", "hint").If(empty && !p.view.Concealed),
		practiceUndo.If(empty), practiceUndo.WithHint("←→", "move the cursor").If(!empty), practiceNext.If(empty),
		practiceScroll.As("tree").If(!p.view.Concealed), practiceQuit,
	}
}

// paste enters each whole line, and leaves the rest at the prompt.
func (p *Practice) paste(pasted string) (cmd tea.Cmd) {
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(pasted)) {
		line, whole := strings.CutSuffix(line, "\n")
		p.prompt.Update(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(line), Paste: true})
		if whole && !p.feedback.Quit {
			cmd = p.enter(p.prompt.Value())
		}
	}
	return cmd
}

func (p *Practice) enter(typed string) tea.Cmd {
	feedback := p.course.Do(typed)
	p.view, p.page, p.scroll = p.course.View(), feedback.Page, 0
	p.prompt.SetValue("")
	if feedback.Page != "" {
		return nil // the last feedback is still there when the page closes
	}
	p.feedback, p.opinion = feedback, ""
	p.entries++
	entry := p.entries
	switch {
	case feedback.Quit:
		return tea.Quit
	case feedback.Opinion != nil:
		return func() tea.Msg { return modelOpinion{entry, feedback.Opinion(p.ctx)} }
	}
	return nil
}

var verdictStyles = map[practice.Verdict]text.Style{
	practice.Right: text.Good, practice.Wrong: text.Bad, practice.Astray: text.Bad, practice.Illegal: text.Bad,
}

var goldLegend = text.Concat(
	text.Of(text.Fresh, "★"), text.Of(text.Dim, " built  "), text.Of(text.Gold, "⊖"), text.Of(text.Dim, " lost"))

// View draws a frame.
func (p *Practice) View() string {
	v, width := p.view, p.width-2
	points := text.Format(text.Strong, "points %d/%d", v.Total.Points, v.Total.Tried-v.Total.Pending)
	if v.Total.Pending > 0 {
		points = text.Concat(points, text.Format(text.Dim, " (%d to come)", v.Total.Pending))
	}
	top := text.Indent(banner("Practice", width,
		text.Of(text.Dim, string(v.Notation)).Dropped(2),
		text.Format(text.Plain, "sentence %d/%d", v.Number, v.Count).Dropped(1),
		points.Dropped(0),
	))
	typed, footer := p.prompt.Line(width), keys.Footer(width, p.hints()...)
	if p.page != "" {
		return p.paint(top, tiled(p.height-3, true, tile{p.width, p.drawPage}), text.Indent(typed, footer))
	}
	const usualLines = 3 // which the panes leave free, so as not to jump
	feedback := p.feedbackLines(width)
	feedback = text.ToHeight(feedback, max(len(feedback), usualLines))
	top = append(top, text.Indent(readSoFar(v.Tokens, v.Next, width))...)
	bottom := text.Indent(append(feedback, typed, p.prompt.Offers(width), footer)...)
	return p.paint(top, p.drawPanes(p.height-len(top)-len(bottom)), bottom)
}

func (p *Practice) feedbackLines(width int) []text.Line {
	var lines []text.Line
	add := func(style text.Style, words string) {
		if words != "" {
			lines = append(lines, text.Wrap(style, words, width)...)
		}
	}
	if err := p.course.Unsaved(); err != nil {
		add(text.Bad, "The record "+err.Error()+".")
	}
	add(verdictStyles[p.feedback.Verdict], p.feedback.Text)
	add(text.Plain, p.opinion)
	add(text.Gold, p.view.WayOut)
	add(text.Gold, p.view.Outcome)
	return lines
}

// drawPanes puts the student's side at the left, and the gold tree at the right.
func (p *Practice) drawPanes(height int) []text.Line {
	if p.view.Arcs != nil {
		return p.drawArcPanes(height)
	}
	const leastForGold, leastForLists = 60, 11
	left, lists := p.width*11/20, min(max(height/3, 5), 9)
	if p.width < leastForGold || p.view.Concealed {
		left = p.width
	}
	if height < leastForLists {
		lists = 0
	}
	lines := slices.Concat(
		tiled(height-lists, lists == 0 || p.height >= panes.RoomyHeight, tile{left, showing(p.view.Stack)}),
		tiled(lists, true, tile{left - left/2, p.taken}, tile{left / 2, showing(p.view.Queue)}))
	return beside(lines, tiled(height, true, tile{p.width - left, p.gold}))
}

func (p *Practice) gold(c panes.Canvas) panes.Drawing {
	c.Scroll = p.scroll
	d := c.Draw(p.view.Gold)
	p.scroll = d.Scroll
	d.Footer = goldLegend
	return d
}

func (p *Practice) taken(c panes.Canvas) panes.Drawing {
	d := panes.Drawing{Title: "Your actions"}
	for step := max(0, len(p.view.Taken)-c.Height); step < len(p.view.Taken); step++ {
		mark := text.Of(text.Good, "★")
		if step > p.view.Good || p.view.Concealed {
			mark = text.Space(1)
		} else if step == p.view.Good {
			mark = text.Of(text.Bad, "×")
		}
		number := text.Format(text.Dim, "%2d ", step+1)
		d.Lines = append(d.Lines, text.Concat(number, mark, text.Of(text.Plain, " "+p.view.Taken[step])))
	}
	return d
}

func (p *Practice) drawPage(c panes.Canvas) (d panes.Drawing) {
	c.Scroll = p.scroll
	switch p.page {
	case practice.TreePage:
		if p.view.Arcs == nil {
			return p.gold(c)
		}
		d = p.wholeArcs(c)
	case practice.HelpPage:
		d = c.Scrolled(panes.Drawing{Title: "Help"}, p.help(c.Width), 0)
	case practice.ScorePage:
		d = p.scores(c)
	}
	p.scroll = d.Scroll
	return d
}

func (p *Practice) help(width int) []text.Line {
	actions, commands := p.course.Help()
	var rows [][]text.Line
	for i, entry := range slices.Concat(actions, commands) {
		style := text.Accent
		if i < len(actions) {
			style = text.Strong
		}
		rows = append(rows, []text.Line{text.Of(style, entry.Usage), text.Of(text.Plain, entry.Meaning)})
	}
	table := text.Table([]text.Column{{}, {Least: 10}}, rows, width)
	return slices.Concat(table[1:], text.Wrap(text.Dim, p.course.Scoring(), width))
}

func (p *Practice) scores(c panes.Canvas) panes.Drawing {
	var rows [][]text.Line
	for _, line := range p.course.Scores() {
		mark := text.Space(1)
		if line.Exact > 0 {
			mark = text.Of(text.Good, "★")
		} else if line.Finished > 0 {
			mark = text.Of(text.Bad, "×")
		}
		row := []text.Line{
			text.Format(text.Dim, "%d", line.Number),
			mark,
			text.Of(text.Plain, line.Text),
			text.Format(text.Strong, "%d/%d", line.Points, line.Steps),
		}
		for _, count := range []int{line.Wrong, line.Illegal, line.Hints} {
			row = append(row, text.Of(text.Plain, fmt.Sprint(count)))
		}
		if line.Tried == 0 {
			row = append(row[:3], text.Format(text.Dim, "-/%d", line.Steps), nil, nil, nil)
		}
		rows = append(rows, row)
	}
	table := text.Table([]text.Column{
		{Title: "#", Right: true},
		{},
		{Title: "sentence", Least: 12, Fills: true},
		{Title: "points", Right: true},
		{Title: "wrong", Right: true, Drop: 1},
		{Title: "illegal", Right: true, Drop: 1},
		{Title: "hints", Right: true, Drop: 1},
	}, rows, c.Width)
	head := text.Wrap(text.Gold, p.course.Score(), c.Width)
	if p.view.Notation == practice.Textbook {
		const advice = "When you are ready, type headed to go on to the parser's own actions."
		head = append(head, text.Wrap(text.Plain, advice, c.Width)...)
	}
	head = append(head, nil, table[0])
	c.Height = max(c.Height-len(head), 1)
	d := c.Scrolled(panes.Drawing{Title: "Score"}, table[1:], p.view.Number-c.Height/2)
	d.Lines = append(head, d.Lines...)
	return d
}

// drawArcPanes puts the gold arcs and the student's over the stack and the queue.
func (p *Practice) drawArcPanes(height int) []text.Line {
	const wordRows, listWidth = 3, 26
	path, step, width := p.view.Arcs, len(p.view.Taken), p.width
	if width >= panes.RoomyWidth {
		width -= listWidth
	}
	room := max(height-wordRows, 0)
	lines := slices.Concat(p.drawArcs(width, room), tiled(height-room, true, wordTiles(path, step, width)...))
	return beside(lines, tiled(height, true, tile{p.width - width, p.taken}))
}

// drawArcs puts the two pictures side by side if both fit whole. Otherwise gold's goes above, and gets the rows that it needs first.
func (p *Practice) drawArcs(width, height int) []text.Line {
	const margins, leastRows = 4, 4
	path, step := p.view.Arcs, len(p.view.Taken)
	own := builtArcs(path, max(step-1, 0), step)
	drawOwn := func(c panes.Canvas) panes.Drawing { return own.drawing(c, "Your arcs") }
	if p.view.Concealed {
		return tiled(height, false, tile{width, drawOwn})
	}
	gold := goldArcs(path, step)
	whole := gold.Layout()
	drawGold := func(c panes.Canvas) panes.Drawing {
		c.Scroll = p.scroll
		d := gold.drawing(c, "Gold arcs")
		p.scroll, d.Aside = d.Scroll, panes.JoinAsides("★ built  ⊖ lost", d.Aside)
		if whole.Width > c.Width || whole.Height() > c.Height {
			d.Aside = panes.JoinAsides(d.Aside, "tree shows all")
		}
		return d
	}
	needed := whole.Height() + 1
	switch upper := min(max(needed, height/2), height-min(own.Layout().Height()+1, height/2), height-leastRows); {
	case 2*needed > height && whole.Width+margins <= width/2:
		return tiled(height, false, tile{width / 2, drawOwn}, tile{width - width/2, drawGold})
	case upper < leastRows:
		return tiled(height, false, tile{width, drawGold})
	default:
		return slices.Concat(tiled(upper, false, tile{width, drawGold}), tiled(height-upper, false, tile{width, drawOwn}))
	}
}

// wholeArcs is the page that shows all of the gold tree.
func (p *Practice) wholeArcs(c panes.Canvas) panes.Drawing {
	lines, _ := panes.ArcStrips(goldArcs(p.view.Arcs, len(p.view.Taken)).ArcFigure, c.Width, 0)
	return c.Scrolled(panes.Drawing{Title: "Gold arcs", Footer: goldLegend}, lines, 0)
}
