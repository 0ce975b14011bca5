// Package tui is the debugger's terminal. It lays out what a session shows, and
// turns keys and clicks into the session's commands. Its own state is the focus,
// zoom and scrolling, and whatever is being typed.
package tui

import (
	"cmp"
	"context"
	"errors"
	"image"
	"os"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/sessions"
	_ "github.com/beamscope/beamscope/tui/internal/noquery" // must run before Bubble Tea's own init
	"github.com/beamscope/beamscope/tui/internal/text"
)

// Options adapt the debugger to a terminal.
type Options struct {
	ASCII   bool // for plain fonts, and terminals that draw box lines two cells wide
	NoMouse bool
	// Notes, if not nil, returns warnings to show once the session is open.
	Notes func() []string
	// Lessons, if not nil, is what the key L runs. The debugger gives it the terminal, and then goes on.
	Lessons func() error
}

// An Opener opens the session to debug, behind the first frame. If it fails with
// sessions.ErrOtherModel and the user wants to go on, it is called again with redecode.
type Opener func(ctx context.Context, redecode bool) (*sessions.Session, error)

// Run runs the debugger until the user quits or ctx ends, and restores the terminal.
func Run(ctx context.Context, open Opener, options Options) error {
	m := newModel(ctx, open, options, lipgloss.NewRenderer(os.Stdout))
	defer m.close()
	for {
		if err := m.play(ctx); err != nil || !m.wantsLessons {
			return err
		}
		if err := options.Lessons(); err != nil {
			m.fail(err)
		}
		m.wantsLessons = false
	}
}

// play gives the model the terminal, until it quits.
func (m *model) play(ctx context.Context) error {
	var cancel context.CancelFunc
	m.ctx, cancel = context.WithCancel(ctx)
	defer cancel()
	settings := []tea.ProgramOption{tea.WithAltScreen(), tea.WithContext(ctx), tea.WithoutSignalHandler(), tea.WithFPS(120)}
	if !m.options.NoMouse {
		settings = append(settings, tea.WithMouseCellMotion())
	}
	if _, err := tea.NewProgram(m, settings...).Run(); err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	return m.fatal
}

func (m *model) close() {
	if m.session != nil && !m.busy {
		m.session.Close()
	}
}

type model struct {
	options       Options
	painter       *text.Painter
	width, height int
	worker

	screen   pane.Screen
	cameFrom pane.View // where Esc goes back to
	scrolls  map[pane.Name]int
	helping  bool
	message  string
	failed   bool // the message is an error

	prompt    *prompt
	history   map[string][]string // by prompt
	selecting *selection
	question  *question

	lesson       *lesson // nil outside one
	wantsLessons bool

	playing, wasPlaying bool
	plays               int

	// The last frame, for the mouse.
	frame  []text.Line
	places map[pane.Name]image.Rectangle
}

func newModel(ctx context.Context, open Opener, options Options, renderer *lipgloss.Renderer) *model {
	return &model{
		options: options, painter: text.NewPainter(renderer, options.ASCII), worker: worker{ctx: ctx, open: open},
		scrolls: map[pane.Name]int{}, history: map[string][]string{}, places: map[pane.Name]image.Rectangle{},
	}
}

func (m *model) Init() tea.Cmd {
	if m.session == nil {
		return m.load(false)
	}
	m.waiting = nil // they were meant for the lessons
	return tea.Batch(m.watch(), m.run())
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.KeyMsg:
		cmd = m.receiveKey(msg)
	case tea.MouseMsg:
		m.waiting = append(m.waiting, msg)
	case loaded:
		cmd = m.onLoaded(msg)
	case finished:
		cmd = m.onFinished(msg)
	case lingering:
		m.slow = m.busy && int(msg) == m.jobs
	case changed:
		m.stale, cmd = true, m.watch()
	case beat:
		cmd = m.onBeat(msg)
	case tea.ResumeMsg:
		if !m.options.NoMouse {
			cmd = tea.EnableMouseCellMotion
		}
	}
	return m, tea.Batch(cmd, m.catchUp())
}

// receiveKey answers the keys that cannot wait for the session, and queues the rest.
func (m *model) receiveKey(key tea.KeyMsg) tea.Cmd {
	switch name := key.String(); {
	case name == "ctrl+z":
		return tea.Suspend
	case name == "ctrl+c" && m.question != nil:
		return tea.Quit
	case m.busy && (name == "ctrl+c" || name == "q") && len(m.waiting) == 0 && (m.session == nil || m.slow && !m.screen.Status.Unsaved):
		return tea.Quit
	case name == "ctrl+c" && m.session == nil:
		return tea.Quit
	case m.slow && (name == "esc" || name == "ctrl+c"):
		m.cancel()
		if m.waiting = nil; name == "esc" {
			return nil
		}
	}
	if key.Type != tea.KeyRunes || key.Paste {
		m.waiting = append(m.waiting, key)
		return nil
	}
	// Fast typing arrives as one message.
	for _, r := range key.Runes {
		m.waiting = append(m.waiting, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}, Alt: key.Alt})
	}
	return nil
}

// catchUp answers queued input for as long as the session is free.
func (m *model) catchUp() tea.Cmd {
	var cmds []tea.Cmd
	for !m.busy && !m.leaving() && len(m.waiting) > 0 {
		next := m.waiting[0]
		m.waiting = m.waiting[1:]
		switch next := next.(type) {
		case tea.KeyMsg:
			cmds = append(cmds, m.onKey(next))
		case tea.MouseMsg:
			if m.session != nil {
				cmds = append(cmds, m.onMouse(next))
			}
		}
	}
	if !m.busy && !m.leaving() && m.stale {
		cmds = append(cmds, m.run())
	}
	return tea.Batch(cmds...)
}

// leaving reports whether another screen is about to take over, so that no job may start.
func (m *model) leaving() bool {
	return m.wantsLessons || m.lesson != nil && m.lesson.ending != quitted
}

func (m *model) onKey(key tea.KeyMsg) tea.Cmd {
	name := key.String()
	m.message, m.failed = "", false
	m.wasPlaying, m.playing = m.playing, false
	switch asked := m.question; {
	case asked != nil:
		m.question = nil
		if answer := asked.answers[name]; answer != nil {
			return answer()
		}
		if m.session == nil {
			return tea.Quit
		}
	case m.session == nil:
	case name == "ctrl+c" && m.prompt != nil:
		m.prompt = nil
	case name == "ctrl+c":
		return m.quit()
	case m.prompt != nil:
		return m.promptKey(key)
	case m.selecting != nil && !key.Paste:
		return m.selectKey(name)
	default:
		if cmd, answered := m.lessonKey(key); answered {
			return cmd
		}
		if key.Paste {
			return m.openPrompt(sentencePrompt, string(key.Runes))
		}
		return m.press(name)
	}
	return nil
}

func (m *model) say(message string) { m.message, m.failed = message, false }

func (m *model) fail(err error) {
	if m.message, m.failed = err.Error(), true; errors.Is(err, context.Canceled) {
		m.say("Stopped.")
	}
}
