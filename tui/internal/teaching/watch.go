package teaching

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/internal/tools/teach/watch"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/autoplay"
	"github.com/beamscope/beamscope/tui/internal/keys"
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
	entries := keys.Entries("Keys", watchKeys...)
	for _, term := range watchTerms {
		entries = append(entries, pane.Command{Group: "On the screen", Usage: term[0], Help: term[1]})
	}
	return &Watch{
		terminal: terminal{painter: painter}, update: updateView{run: run},
		autoplay: autoplay.New(pause), help: helpPage{entries: entries},
	}
}

// Init has nothing to start.
func (w *Watch) Init() tea.Cmd { return nil }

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
	if w.unsized() {
		return ""
	}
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
