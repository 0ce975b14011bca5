package teaching

import (
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/internal/tools/teach/systems"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/panes"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// A Systems is the screen that takes sentences through every transition system, a word at a time.
type Systems struct {
	terminal
	sentences []systems.Entry
	index     int
	view      systemsView
	fault     error // why the sentence has no view
	help      helpPage
}

var (
	systemsNext = keys.New("right", "l", "enter", " ").WithHint("←→", "word").
			WithHelp("→ ←  l h", "read the next word, or go back one")
	systemsFirst    = keys.First.WithHelp("g G", "go to the start or the end").WithHint("g G", "start, end")
	systemsScroll   = keys.Down.As("scroll").WithHelp("↑ ↓  k j", "scroll, if the systems do not all fit")
	systemsPrevious = keys.New(",")

	systemsKeys = []keys.Binding{systemsNext, systemsFirst, keys.NextSentence, systemsScroll, keys.Help, listQuit}
)

// NewSystems returns the screen for one or more sentences.
func NewSystems(sentences []systems.Entry, painter *text.Painter) *Systems {
	entries := keys.Entries("Keys", systemsKeys...)
	for _, kind := range systems.Kinds {
		entries = append(entries, pane.Command{Group: "The systems", Usage: kind.Name, Help: kind.About})
	}
	s := &Systems{terminal: terminal{painter: painter}, sentences: sentences, help: helpPage{entries: entries}}
	s.open(0)
	return s
}

func (s *Systems) open(index int) {
	s.index = min(max(index, 0), len(s.sentences)-1)
	s.view = systemsView{}
	s.view.Comparison, s.fault = s.sentences[s.index].Compare()
}

// Update answers a message.
func (s *Systems) Update(msg tea.Msg) (tea.Model, tea.Cmd) { return s, s.receive(msg, s.press) }

func (s *Systems) press(pressed tea.KeyMsg) tea.Cmd {
	switch {
	case s.help.press(pressed), s.fault == nil && s.view.press(pressed):
	case listQuit.Matches(pressed):
		return tea.Quit
	case s.fault == nil && systemsNext.Matches(pressed):
		s.view.goTo(s.view.at + 1)
	case keys.NextSentence.Matches(pressed):
		s.open(s.index + 1)
	case systemsPrevious.Matches(pressed):
		s.open(s.index - 1)
	}
	return nil
}

// View draws a frame.
func (s *Systems) View() string {
	width := s.width - 2
	number, last := s.sentences[s.index].Number, s.sentences[len(s.sentences)-1].Number
	facts := []text.Fact{text.Format(text.Plain, "sentence %d/%d", number, last).Dropped(1)}
	var body []text.Line
	if s.fault == nil {
		facts, body = append(facts, s.view.place().Dropped(0)), s.view.draw(s.width, s.height-2)
	} else {
		body = text.ToHeight(text.Indent(text.Wrap(text.Bad, s.fault.Error(), width)...), max(s.height-2, 0))
	}
	top := banner("Side by side", width, facts...)
	if s.help.open {
		return s.help.view(&s.terminal, top)
	}
	footer := keys.Footer(width, systemsNext, systemsFirst, keys.NextSentence.If(len(s.sentences) > 1), keys.Help, listQuit)
	return s.paint(text.Indent(top), body, text.Indent(footer))
}

// The room that a system needs to be drawn, and not just listed.
const leastPictureWidth, leastPictureHeight = 38, 8

// A systemsView is a point in a comparison. Several systems move a word at a time, and a single one an action.
type systemsView struct {
	*systems.Comparison
	at     int // words read, or actions taken
	scroll int
}

func (v *systemsView) single() bool { return len(v.Runs) == 1 }

func (v *systemsView) end() int {
	if v.single() {
		return len(v.Runs[0].Actions)
	}
	return len(v.Tokens)
}

func (v *systemsView) unit() string {
	if v.single() {
		return "step"
	}
	return "word"
}

func (v *systemsView) place() text.Line {
	return text.Format(text.Strong, "%s %d/%d", v.unit(), v.at, v.end())
}

func (v *systemsView) goTo(at int) { v.at = min(max(at, 0), v.end()) }

// press reports whether a key was one that moves the view.
func (v *systemsView) press(pressed tea.KeyMsg) bool {
	switch {
	case keys.Right.Matches(pressed):
		v.goTo(v.at + 1)
	case keys.Left.Matches(pressed):
		v.goTo(v.at - 1)
	case keys.First.Matches(pressed):
		v.goTo(0)
	case keys.Last.Matches(pressed):
		v.goTo(v.end())
	case keys.Down.Matches(pressed):
		v.scroll++
	case keys.Up.Matches(pressed):
		v.scroll--
	default:
		return false
	}
	return true
}

// steps returns a run's step before the last move, and its step now.
func (v *systemsView) steps(r systems.Run) (before, now int) {
	if v.single() {
		return max(v.at-1, 0), v.at
	}
	return r.Through(v.at - 1), r.Through(v.at)
}

// draw returns just height lines: the sentence, and then a picture for each system if there is room, or else a table.
func (v *systemsView) draw(width, height int) []text.Line {
	_, step := v.steps(v.Runs[0])
	lines := text.Indent(readSoFar(v.Tokens, v.Runs[0].State(step).Next, width-2))
	room := height - 1
	across := min(len(v.Runs), 3, max(width/leastPictureWidth, 1))
	down := (len(v.Runs) + across - 1) / across
	switch {
	case v.single():
		lines = append(lines, v.drawSingle(width, room)...)
	case room/down < leastPictureHeight:
		lines = append(lines, tiled(room, true, tile{width, v.table})...)
	default:
		for row := range down {
			var tiles []tile
			runs := v.Runs[row*across : min((row+1)*across, len(v.Runs))]
			for i, r := range runs {
				tiles = append(tiles, tile{share(width, i, len(runs)), v.picture(r)})
			}
			lines = append(lines, tiled(share(room, row, down), row == down-1, tiles...)...)
		}
	}
	return text.ToHeight(lines, max(height, 0))
}

// share returns one of some equal parts of a length.
func share(length, part, parts int) int { return length*(part+1)/parts - length*part/parts }

// drawSingle ends with what the step did.
func (v *systemsView) drawSingle(width, height int) []text.Line {
	r := v.Runs[0]
	caption := text.Wrap(text.Plain, fmt.Sprintf("Step %d %s", v.at, r.Describe(v.at)), width-2)
	height -= len(caption)
	if r.Arcs == nil {
		return append(tiled(height, true, tile{width, v.picture(r)}), text.Indent(caption...)...)
	}
	const wordRows = 3
	arcs := func(c panes.Canvas) panes.Drawing {
		before, now := v.steps(r)
		c.Scroll = v.scroll
		d := builtArcs(r.Arcs, before, now).drawing(c, r.Name)
		v.scroll, d.Aside = d.Scroll, panes.JoinAsides(strings.Join(r.Actions[before:now], ""), d.Aside)
		return d
	}
	return slices.Concat(
		tiled(height-wordRows, false, tile{width, arcs}),
		tiled(wordRows, true, wordTiles(r.Arcs, v.at, width)...),
		text.Indent(caption...),
	)
}

// withRunsCounted joins actions, and writes three or more alike in a row as "reduce×3".
func withRunsCounted(actions []string) string {
	var parts []string
	for len(actions) > 0 {
		run := 1
		for run < len(actions) && actions[run] == actions[0] {
			run++
		}
		if run < 3 {
			parts = append(parts, actions[:run]...)
		} else {
			parts = append(parts, fmt.Sprintf("%s×%d", actions[0], run))
		}
		actions = actions[run:]
	}
	return strings.Join(parts, " ")
}

// actions returns what a run did in the last move.
func (v *systemsView) actions(r systems.Run) text.Line {
	if before, now := v.steps(r); before < now {
		return text.Of(text.Accent, withRunsCounted(r.Spell(before, now)))
	}
	return text.Of(text.Dim, "nothing yet")
}

// picture draws a run's last actions, over the stack or the arcs that they lead to.
func (v *systemsView) picture(r systems.Run) func(panes.Canvas) panes.Drawing {
	return func(c panes.Canvas) (d panes.Drawing) {
		before, now := v.steps(r)
		head := v.actions(r).Wrap(c.Width)
		if r.Arcs != nil {
			head = append(head, text.Hanging(text.Of(text.Dim, "stack "), text.Of(text.Plain, r.Stack(now)), c.Width)...)
		}
		least := 2 // lines, so that the picture holds still
		if r.Arcs != nil && c.Height > leastPictureHeight+4 {
			least = 4
		}
		head = text.ToHeight(head, max(len(head), least))
		c.Height = max(c.Height-len(head), 1)
		switch stack := pane.StackOf(r.State(now)); {
		case r.Arcs != nil:
			c.Height = min(c.Height, goldArcs(r.Arcs, now).Layout().Height())
			d = builtArcs(r.Arcs, before, now).drawing(c, "")
		case len(stack.Items) > 0:
			for _, item := range stack.Items {
				if systems.IsOpen(item.Label, item.Partial) {
					item.Label = "(" + item.Label
				}
			}
			d = c.Draw(stack)
		}
		d.Title, d.Aside = r.Name, panes.JoinAsides(fmt.Sprintf("step %d/%d", now, len(r.Actions)), d.Aside)
		d.Lines = append(head, d.Lines...)
		return d
	}
}

// table has a row for each system, which wraps, with its actions and its stack.
func (v *systemsView) table(c panes.Canvas) panes.Drawing {
	const nameWidth = 14
	actionWidth := max((c.Width-nameWidth)*11/20, 1)
	stackWidth := max(c.Width-nameWidth-actionWidth-2, 1)
	row := func(name, actions, stack text.Line) (lines []text.Line) {
		left, right := actions.Wrap(actionWidth), stack.Wrap(stackWidth)
		height := max(len(left), len(right))
		left, right = text.ToHeight(left, height), text.ToHeight(right, height)
		for i := range height {
			lines, name = append(lines, text.Concat(name.Fit(nameWidth), left[i].Fit(actionWidth+2), right[i])), nil
		}
		return lines
	}
	lines := row(nil, text.Of(text.Dim, "actions"), text.Of(text.Dim, "stack after them"))
	for _, r := range v.Runs {
		_, now := v.steps(r)
		cells := row(text.Of(text.Strong, r.Name), v.actions(r), text.Of(text.Plain, r.Stack(now)))
		lines = append(lines, text.ToHeight(cells, max(len(cells), min((c.Height-2)/len(v.Runs), 3)))...)
	}
	for len(lines) > c.Height && len(lines[len(lines)-1]) == 0 {
		lines = lines[:len(lines)-1]
	}
	c.Scroll = v.scroll
	d := c.Scrolled(panes.Drawing{Title: v.Heading(v.at), Footer: text.Of(text.Dim, systems.Legend)}, lines, 0)
	v.scroll = d.Scroll
	return d
}
