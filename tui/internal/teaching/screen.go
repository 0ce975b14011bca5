// Package teaching has the screens for students: the list of lessons, a lesson's page, practice,
// the systems side by side, and watching a perceptron learn.
package teaching

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/panes"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// widestProse keeps lines short enough to read on a wide screen.
const widestProse = 88

// A terminal is what a screen that runs by itself draws on.
type terminal struct {
	painter       *text.Painter
	width, height int
}

func (t *terminal) resize(size tea.WindowSizeMsg) { t.width, t.height = size.Width, size.Height }

// Init has nothing to start.
func (t *terminal) Init() tea.Cmd { return nil }

// letterKeys are the characters that are keys on any screen that has no prompt.
const letterKeys = "0123456789ghjklqG[].,?"

// receive resizes a screen that has no prompt, or passes it keys one by one, even those that arrive together.
// It leaves out pasted text, whether or not the terminal marks it as such.
func (t *terminal) receive(msg tea.Msg, press func(tea.KeyMsg) tea.Cmd) tea.Cmd {
	var cmds []tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		t.resize(msg)
	case tea.KeyMsg:
		if msg.Paste || msg.Type == tea.KeyRunes && strings.Trim(string(msg.Runes), letterKeys) != "" {
			return nil
		}
		if keys.Suspend.Matches(msg) {
			return tea.Suspend
		}
		for _, pressed := range keys.Split(msg) {
			cmds = append(cmds, press(pressed))
		}
	}
	return tea.Batch(cmds...)
}

// beside puts some lines to the right of as many others, which are all of one width.
func beside(left, right []text.Line) []text.Line {
	for row := range min(len(left), len(right)) {
		left[row] = text.Concat(left[row], right[row])
	}
	return left
}

// paint paints a frame no larger than the terminal. In one that is too low, the last lines stay.
func (t *terminal) paint(parts ...[]text.Line) string {
	lines := slices.Concat(parts...)
	lines = lines[max(0, len(lines)-t.height):]
	for i, line := range lines {
		lines[i] = line.Cut(0, t.width)
	}
	return t.painter.Paint(lines...)
}

// KeyHelp lists the keys of the screens that run by themselves.
func KeyHelp() []pane.Command {
	return slices.Concat(
		keys.Entries("In the list of lessons", listKeys...),
		keys.Entries("In practice", practiceKeys...),
		keys.Entries("With the systems side by side", systemsKeys...),
		keys.Entries("Watching a perceptron learn", watchKeys...),
	)
}

// digitKeys picks one of several things by its number.
var digitKeys = keys.New("1", "2", "3", "4", "5", "6", "7", "8", "9")

// banner returns a screen's first line: its name, and as many facts as fit.
func banner(name string, width int, facts ...text.Fact) text.Line {
	left := text.Concat(text.Of(text.Strong, "beamscope "), text.Of(text.Accent, "["+name+"]"))
	return text.Spread(left, text.Dotted(facts, width-left.Width()-2), width)
}

// readSoFar returns a sentence with a bar before the front of the queue.
func readSoFar(tokens []trees.Token, next, width int) text.Line {
	read := text.Of(text.Strong, trees.Text(tokens[:next]))
	rest := text.Concat(text.Of(text.Accent, "▏"), text.Of(text.Plain, trees.Text(tokens[next:])))
	return text.Join(text.Space(1), read, rest).Around(read.Width(), width)
}

// A tile is a pane in a row, which takes no focus. Its width takes in its margins, and is 0 to leave it out.
type tile struct {
	width int
	draw  func(panes.Canvas) panes.Drawing
}

// showing draws content as the debugger does.
func showing(content pane.Content) func(panes.Canvas) panes.Drawing {
	return func(c panes.Canvas) panes.Drawing { return c.Draw(content) }
}

// tiled returns just height lines of tiles side by side, with or without a blank line under them.
func tiled(height int, spaced bool, tiles ...tile) []text.Line {
	rows := make([]text.Line, max(height, 0))
	for _, t := range tiles {
		if t.width <= 0 {
			continue
		}
		box := panes.Box{Width: t.width, Height: height, Spaced: spaced, Style: text.Dim}
		canvas := box.Canvas()
		d := t.draw(canvas)
		title := []text.Fact{{Line: text.Of(text.Strong, d.Title)}}
		for i, part := range strings.Split(d.Aside, " · ") {
			title = append(title, text.Of(text.Dim, part).Dropped(1+i))
		}
		for row, line := range box.Around(text.Dotted(title, canvas.Width), d) {
			rows[row] = append(rows[row], line.Cut(0, t.width)...)
		}
	}
	return rows
}

// A helpPage covers a screen that runs by itself, and lists its keys and its terms.
type helpPage struct {
	entries []pane.Command
	open    bool
	scroll  int
}

var helpClose = keys.New("esc", "q", "?", "enter").WithHint("esc", "close")

// press reports whether a key was for the help.
func (h *helpPage) press(pressed tea.KeyMsg) bool {
	switch {
	case !h.open:
		h.open, h.scroll = keys.Help.Matches(pressed), 0
		return h.open
	case helpClose.Matches(pressed):
		h.open = false
	case keys.Down.Matches(pressed):
		h.scroll++
	case keys.Up.Matches(pressed):
		h.scroll--
	}
	return !keys.Interrupt.Matches(pressed) && !keys.Suspend.Matches(pressed)
}

// view returns a frame with the help under a banner.
func (h *helpPage) view(t *terminal, banner text.Line) string {
	body := tiled(t.height-2, true, tile{t.width, func(c panes.Canvas) panes.Drawing {
		c.Scroll = h.scroll
		d := c.Draw(pane.Commands{Commands: h.entries})
		d.Title, h.scroll = "Help", d.Scroll
		return d
	}})
	footer := keys.Footer(t.width-2, helpClose, keys.Down.As("scroll"))
	return t.paint(slices.Concat(text.Indent(banner), body, text.Indent(footer)))
}
