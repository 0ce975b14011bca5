package teaching

import (
	"fmt"
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/tools/teach/watch"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/tui/internal/autoplay"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/panes"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// A Watch is the screen that goes through the updates of a training run.
type Watch struct {
	terminal
	update   updateView
	autoplay autoplay.Timer
	help     helpPage
}

var (
	watchNext = keys.New("right", "l", "enter").WithHint("→", "next").
			WithHelp("→ ←  l h", "go to the next or previous update")
	watchBack  = keys.Left.WithHint("←", "back")
	watchPass  = keys.JumpRight.WithHelp("] [", "go to the next or previous pass").WithHint("]", "pass")
	watchFirst = keys.First.WithHelp("g G", "go to the start or the end").WithHint("g", "start")
	watchLast  = keys.Last.WithHint("G", "end")
	watchDown  = keys.Down.As("weights").WithHelp("↑ ↓  k j", "scroll the weights")

	watchKeys = []keys.Binding{watchNext, keys.Play, watchDown, watchPass, watchFirst, keys.Help, listQuit}
)

// watchTerms pairs what the screen shows with its meaning.
var watchTerms = [][2]string{
	{"★ Gold", "the right actions since the two parted, and the stack that they lead to"},
	{"● Predicted", "the same for the best hypothesis in the beam, which is wrong"},
	{"score 0 → 13", "the score of those actions before the update, and after it"},
	{"Weights that moved", "each of gold's features gains 1, and each of the prediction's loses 1"},
	{"gold rank", "gold's place in the beam after each step, with × where it was cut"},
	{"pass", "one trip through all the sentences"},
	{"s0.cat·q0.tag", templatesLegend},
}

// NewWatch returns the screen for a run, at its start.
func NewWatch(run *watch.Run, painter *text.Painter) *Watch {
	const pause = 700 * time.Millisecond
	entries := append(keys.Entries("Keys", watchKeys...), panes.Definitions("On the screen", watchTerms)...)
	return &Watch{
		terminal: terminal{painter: painter}, update: updateView{run: run},
		autoplay: autoplay.New(pause), help: helpPage{entries: entries},
	}
}

// Update answers a message.
func (w *Watch) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if tick, ok := msg.(autoplay.Tick); ok && w.autoplay.Due(tick) {
		return w, w.playStep()
	}
	return w, w.receive(msg, w.press)
}

func (w *Watch) press(pressed tea.KeyMsg) tea.Cmd {
	w.autoplay.Interrupt()
	v := &w.update
	switch {
	case w.help.press(pressed):
	case listQuit.Matches(pressed):
		return tea.Quit
	case keys.Play.Matches(pressed):
		if w.autoplay.Toggle() {
			return w.playStep()
		}
	case watchNext.Matches(pressed):
		v.goTo(v.number + 1)
	case watchBack.Matches(pressed):
		v.goTo(v.number - 1)
	case watchPass.Matches(pressed):
		v.goTo(v.startOfPass(v.passOf(v.number) + 1))
	case keys.JumpLeft.Matches(pressed):
		v.goTo(v.startOfPass(v.passOf(max(v.number-1, 0))))
	case watchFirst.Matches(pressed):
		v.goTo(0)
	case watchLast.Matches(pressed):
		v.goTo(len(v.run.Updates))
	case watchDown.Matches(pressed):
		v.scroll++
	case keys.Up.Matches(pressed):
		v.scroll--
	}
	return nil
}

func (w *Watch) playStep() tea.Cmd {
	w.update.goTo(w.update.number + 1)
	if w.update.atEnd() {
		w.autoplay.Stop()
		return nil
	}
	return w.autoplay.Wait()
}

// View draws a frame.
func (w *Watch) View() string {
	v, width := &w.update, w.width-2
	if w.help.open {
		return w.help.view(&w.terminal, w.banner(width))
	}
	const invitation = "A fresh perceptron will learn these sentences. Press → for its first mistake."
	sentence := text.Of(text.Plain, invitation).Clip(width)
	if v.number > 0 {
		sentence = v.sentence(width)
	}
	const usualLines = 2 // which the panes leave free, so as not to jump
	description := text.Wrap(text.Plain, v.run.Describe(v.number), width)
	if v.atEnd() {
		description = append(description, text.Wrap(text.Gold, v.run.Outcome(), width)...)
	}
	description = text.ToHeight(description, max(len(description), usualLines))
	play := keys.Play
	if w.autoplay.Playing() {
		play = play.As("pause")
	}
	footer := keys.Footer(width, watchNext, watchBack, play, watchDown, watchPass, watchFirst, watchLast, keys.Help, listQuit)
	return w.paint(
		text.Indent(w.banner(width), sentence),
		v.draw(w.width, w.height-3-len(description)),
		text.Indent(description...),
		text.Indent(footer),
	)
}

func (w *Watch) banner(width int) text.Line {
	v, method := &w.update, "early update"
	if v.run.MaxViolation {
		method = "max-violation"
	}
	return banner("Watch it learn", width,
		text.Of(text.Dim, method).Dropped(2),
		text.Format(text.Dim, "beam %d", v.run.Beam).Dropped(3),
		text.Format(text.Plain, "pass %d", max(v.passOf(v.number), 1)).Dropped(1),
		text.Format(text.Strong, "update %d/%d", v.number, len(v.run.Updates)).Dropped(0),
	)
}

// An updateView is one update of a training run, from 1, or with 0 its start.
type updateView struct {
	run    *watch.Run
	number int
	scroll int // of the weights
}

func (v *updateView) goTo(number int) {
	v.number = min(max(number, 0), len(v.run.Updates))
	v.scroll = 0
}

func (v *updateView) atEnd() bool { return v.number == len(v.run.Updates) }

// passOf returns the pass that made an update, or 0 for the start.
func (v *updateView) passOf(number int) int {
	if number == 0 {
		return 0
	}
	return v.run.Updates[number-1].Pass
}

func (v *updateView) startOfPass(pass int) int {
	number := 0
	for number < len(v.run.Updates) && v.passOf(number) < pass {
		number++
	}
	return number
}

// sentence returns the update's sentence, as far as it was read.
func (v *updateView) sentence(width int) text.Line {
	u := v.run.Updates[v.number-1]
	return readSoFar(v.run.Sentences[u.Sentence], u.Next, width)
}

// draw returns just height lines: gold against predicted, the weights that moved, and gold's rank.
func (v *updateView) draw(width, height int) []text.Line {
	if v.number == 0 {
		return v.drawStart(width, height)
	}
	u := v.run.Updates[v.number-1]
	const leastForStacks = 5
	upper, side := min((height+1)/2, 18), 0
	if upper < leastForStacks {
		upper = 3 // the actions and their scores alone
	}
	if width >= panes.FullWidth {
		side = min(max(width*3/10, width-76), 48)
	}
	tokens := v.run.Sentences[u.Sentence]
	gold := contrast{own: u.GoldStack.Items, other: u.PredictedStack.Items, tokens: tokens, style: text.Gold}
	predicted := contrast{own: gold.other, other: gold.own, tokens: tokens, style: text.Accent}
	lines := slices.Concat(
		tiled(upper, height >= panes.RoomyHeight-6,
			tile{width / 2, prefixDrawing("★ Gold", u.Gold, u.Shared, gold)},
			tile{width - width/2, prefixDrawing("● Predicted", u.Predicted, u.Shared, predicted)}),
		tiled(height-1-upper, false, tile{width - side, v.changes}, tile{side, v.sentences}),
		text.Indent(goldRanks(u, width-2)))
	return lines[:min(len(lines), max(height, 0))]
}

// drawStart has the sentences over a key to the templates, and the templates beside them.
func (v *updateView) drawStart(width, height int) []text.Line {
	const margins, borders = 4, 2
	legend := text.Wrap(text.Dim, templatesLegend, max(width/2-margins, 1))
	lower := min(len(legend)+borders, height*2/3)
	key := func(c panes.Canvas) panes.Drawing {
		return c.Scrolled(panes.Drawing{Title: "How to read a template"}, legend, 0)
	}
	left := append(tiled(height-lower, false, tile{width / 2, v.sentences}), tiled(lower, true, tile{width / 2, key})...)
	return beside(left, tiled(height, true, tile{width - width/2, templatesDrawing}))
}

const templatesLegend = "s0 is the top of the stack, and q0 the front of the queue. " +
	"cat is a phrase's label or a word's tag, and word is its head word. " +
	"A template's value has one weight for each action."

func templatesDrawing(c panes.Canvas) panes.Drawing {
	var lines []text.Line
	for _, template := range watch.Templates() {
		lines = append(lines, text.Of(text.Plain, template))
	}
	return c.Scrolled(panes.Drawing{Title: "Feature templates"}, lines, 0)
}

// prefixDrawing shows the actions of a prefix since it parted from the other, over the stack that they lead to.
func prefixDrawing(title string, prefix contract.Prefix, shared int, stack contrast) func(panes.Canvas) panes.Drawing {
	return func(c panes.Canvas) panes.Drawing {
		d := panes.Drawing{Title: title, Aside: fmt.Sprintf("score %g → %g", prefix.Before, prefix.After)}
		steps := fmt.Sprintf("step %d", shared+1)
		if len(prefix.Actions) > shared+1 {
			steps = fmt.Sprintf("steps %d-%d", shared+1, len(prefix.Actions))
		}
		lines := text.Wrap(stack.style, steps+": "+strings.Join(prefix.Actions[shared:], " "), c.Width)
		return c.Scrolled(d, append(lines, stack.lines(c.Width, c.Height-len(lines))...), 0)
	}
}

func (v *updateView) changes(c panes.Canvas) panes.Drawing {
	changes := v.run.Updates[v.number-1].Changes
	var rows [][]text.Line
	for _, change := range changes {
		style := text.Good
		if change.After < change.Before {
			style = text.Bad
		}
		rows = append(rows, []text.Line{
			text.Of(text.Plain, change.Template),
			text.Of(text.Strong, change.Value),
			text.Of(text.Plain, change.Action),
			text.Format(text.Dim, "%g", change.Before),
			text.Format(style, "%+g", change.After-change.Before),
			text.Format(text.Plain, "%g", change.After),
		})
	}
	columns := []text.Column{
		{Title: "template", Least: 13}, {Title: "value", Least: 9}, {Title: "for action", Least: 12},
		{Title: "was", Right: true, Drop: 1}, {Title: "by", Right: true}, {Title: "now", Right: true, Drop: 1},
	}
	table := text.Table(columns, rows, c.Width)
	c.Height, c.Scroll = max(c.Height-1, 1), v.scroll
	d := c.Scrolled(panes.Drawing{Title: "Weights that moved", Aside: prose.Number(len(changes))}, table[1:], 0)
	d.Lines, v.scroll = append(table[:1:1], d.Lines...), d.Scroll
	return d
}

// sentences says which sentences the perceptron gets right once the update is made.
func (v *updateView) sentences(c panes.Canvas) panes.Drawing {
	d := panes.Drawing{Title: fmt.Sprintf("%d of %d right", v.run.RightAfter(v.number), len(v.run.Sentences))}
	current := -1
	if v.number > 0 {
		current = v.run.Updates[v.number-1].Sentence
	}
	var lines []text.Line
	start := 0
	for i, tokens := range v.run.Sentences {
		marker, mark := text.Space(1), text.Of(text.Bad, "× ")
		if i == current {
			marker, start = text.Of(text.Accent, "▸"), len(lines)-c.Height/2+1
		}
		if v.run.Right[v.number][i] {
			mark = text.Of(text.Good, "★ ")
		}
		lines = append(lines, text.Hanging(text.Concat(marker, mark), text.Of(text.Plain, trees.Text(tokens)), c.Width)...)
	}
	return c.Scrolled(d, lines, start)
}

func goldRanks(u watch.Update, width int) text.Line {
	var ranks text.Line
	for _, rank := range u.Ranks {
		ranks = text.Concat(ranks, text.Format(text.Plain, "%d ", rank))
	}
	outcome := text.Of(text.Dim, " it stayed in the beam, and lost")
	if u.Left > 0 {
		outcome = text.Concat(text.Of(text.Bad, "×"), text.Format(text.Dim, "  it left the beam at step %d", u.Left))
	}
	label := text.Of(text.Gold, "gold rank ")
	room := max(width-label.Width()-outcome.Width(), 2)
	return text.Concat(label, ranks.Around(ranks.Width(), room), outcome).Clip(width)
}
