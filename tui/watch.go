package tui

import (
	"context"
	"os"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"github.com/beamscope/beamscope/internal/teach/watch"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// Watch lets the user go through the updates of a training run. It serves the
// beamscope command, and its types are internal to this module.
func Watch(ctx context.Context, run *watch.Run, options Options) error {
	return runAlone(ctx, &watcher{updateView: updateView{run: run}, painter: text.NewPainter(lipgloss.NewRenderer(os.Stdout), options.ASCII)})
}

type watcher struct {
	updateView
	painter       *text.Painter
	width, height int
	playing       bool
	presses       int
}

// A watchBeat moves on, unless a key has been pressed since the count that it carries.
type watchBeat int

func (w *watcher) Init() tea.Cmd { return nil }

func (w *watcher) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		w.width, w.height = msg.Width, msg.Height
	case watchBeat:
		if int(msg) == w.presses {
			return w, w.play()
		}
	case tea.KeyMsg:
		if msg.Type != tea.KeyRunes {
			return w, w.press(msg.String())
		}
		var cmds []tea.Cmd
		for _, r := range msg.Runes { // fast typing arrives as one message
			cmds = append(cmds, w.press(string(r)))
		}
		return w, tea.Batch(cmds...)
	}
	return w, nil
}

func (w *watcher) press(key string) tea.Cmd {
	wasPlaying := w.playing
	w.playing, w.presses = false, w.presses+1
	switch key {
	case "q", "esc", "ctrl+c":
		return tea.Quit
	case "ctrl+z":
		return tea.Suspend
	case " ":
		if !wasPlaying {
			return w.play()
		}
	case "right", "l", "enter":
		w.goTo(w.n + 1)
	case "left", "h":
		w.goTo(w.n - 1)
	case "]", "shift+right":
		w.goTo(w.startOfPass(w.pass(w.n) + 1))
	case "[", "shift+left":
		w.goTo(w.startOfPass(w.pass(max(w.n-1, 0))))
	case "g", "home":
		w.goTo(0)
	case "G", "end":
		w.goTo(len(w.run.Updates))
	case "down", "j":
		w.scroll++
	case "up", "k":
		w.scroll--
	}
	return nil
}

func (w *watcher) goTo(n int) { w.n, w.scroll = min(max(n, 0), len(w.run.Updates)), 0 }

func (w *watcher) play() tea.Cmd {
	const pause = 700 * time.Millisecond
	w.goTo(w.n + 1)
	if w.playing = w.n < len(w.run.Updates); !w.playing {
		return nil
	}
	beat := watchBeat(w.presses)
	return tea.Tick(pause, func(time.Time) tea.Msg { return beat })
}

// pass returns the pass that made update n, or 0 for the start.
func (w *watcher) pass(n int) int {
	if n == 0 {
		return 0
	}
	return w.run.Updates[n-1].Pass
}

func (w *watcher) startOfPass(pass int) int {
	n := 0
	for n < len(w.run.Updates) && w.pass(n) < pass {
		n++
	}
	return n
}

func (w *watcher) View() string {
	if w.width < 1 || w.height < 1 {
		return ""
	}
	width, method := w.width-2, "early update"
	if w.run.MaxViolation {
		method = "max-violation"
	}
	facts := []fact{
		{text.Of(text.Dim, method), 2}, {text.Format(text.Dim, "beam %d", w.run.Beam), 3}, {text.Format(text.Plain, "pass %d", max(w.pass(w.n), 1)), 1},
		{text.Format(text.Strong, "update %d/%d", w.n, len(w.run.Updates)), 0},
	}
	sentence := text.Of(text.Plain, "A fresh perceptron will learn these sentences. Press → for its first mistake.").Clip(width)
	if w.n > 0 {
		u := w.run.Updates[w.n-1]
		sentence = readSoFar(w.run.Sentences[u.Sentence], u.Next, width)
	}
	const usualRemark = 2 // lines, which the panes leave free so as not to jump
	remark := text.Wrap(text.Plain, w.run.Describe(w.n), width)
	if w.n == len(w.run.Updates) {
		remark = append(remark, text.Wrap(text.Gold, w.run.Outcome(), width)...)
	}
	remark = toHeight(remark, max(len(remark), usualRemark))
	play := "space play"
	if w.playing {
		play = "space pause"
	}
	return paintWithin(w.painter, slices.Concat(
		inMargin(banner("Watch it learn", facts, width), sentence),
		w.draw(w.width, w.height-3-len(remark)),
		inMargin(remark...),
		inMargin(keyLine(width, "→ next", "← back", play, "↑↓ weights", "] pass", "g start", "G end", "q quit")),
	), w.width, w.height)
}
