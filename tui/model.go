// Package tui is the debugger's terminal. It lays out what a session shows, and
// turns keys and clicks into the session's commands. Its own state is the focus,
// zoom and scrolling, and whatever is being typed.
package tui

import (
	"context"
	"errors"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"github.com/beamscope/beamscope/sessions"
	"github.com/beamscope/beamscope/tui/internal/autoplay"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/teaching"
	"github.com/beamscope/beamscope/tui/internal/text"
	"github.com/beamscope/beamscope/tui/internal/worker"
)

// A model passes each message to the part that it concerns, and puts their lines together as a frame.
type model struct {
	ctx     context.Context
	options Options
	painter *text.Painter

	worker    *worker.Worker
	board     board
	status    statusLine
	command   commandLine
	selection selection
	autoplay  autoplay.Timer
	lesson    *teaching.Lesson // nil outside one
	welcome   *welcome         // nil unless it is on screen
	loading   string           // the last line from Options.Loading

	// Input waits here while a job runs, so that each key meets the screen that the last one left.
	waiting []tea.Msg
	frame   []text.Line // the last one, for the mouse

	// Why it quit, unless the user just left.
	fatal        error
	wantsLessons bool
	discarded    bool // the user chose to lose what is not saved
}

func newModel(ctx context.Context, source worker.Source, options Options, renderer *lipgloss.Renderer) *model {
	const pause = 600 * time.Millisecond
	return &model{
		ctx:      ctx,
		options:  options,
		painter:  text.NewPainter(renderer, options.ASCII),
		worker:   worker.New(source),
		board:    newBoard(options.Plain),
		command:  newCommandLine(),
		autoplay: autoplay.New(pause),
	}
}

func (m *model) Init() tea.Cmd {
	if !m.worker.Ready() {
		return tea.Batch(m.worker.Load(m.ctx, false), m.followLoading())
	}
	m.waiting = nil // they were meant for the lessons
	return tea.Batch(m.worker.Watch(m.ctx), m.run())
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	m.worker.Update(msg)
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.board.width, m.board.height = msg.Width, msg.Height
	case tea.KeyMsg:
		cmd = m.receiveKey(msg)
	case tea.MouseMsg:
		m.waiting = append(m.waiting, msg)
	case loadingLine:
		m.loading, cmd = string(msg), m.followLoading()
	case worker.Loaded:
		cmd = m.onLoaded(msg.Err)
	case worker.Finished:
		cmd = m.onFinished(msg)
	case worker.Changed:
		cmd = m.worker.Watch(m.ctx)
	case autoplay.Tick:
		if m.autoplay.Due(msg) {
			cmd = m.playStep()
		}
	case tea.ResumeMsg:
		if !m.options.NoMouse {
			cmd = tea.EnableMouseCellMotion
		}
	}
	return m, tea.Batch(cmd, m.catchUp())
}

// catchUp answers queued input for as long as the session is free.
func (m *model) catchUp() tea.Cmd {
	var cmds []tea.Cmd
	for m.free() && len(m.waiting) > 0 {
		next := m.waiting[0]
		m.waiting = m.waiting[1:]
		switch next := next.(type) {
		case tea.KeyMsg:
			cmds = append(cmds, m.onKey(next))
		case tea.MouseMsg:
			cmds = append(cmds, m.onMouse(next))
		}
	}
	if m.free() && m.worker.Stale() {
		cmds = append(cmds, m.run())
	}
	return tea.Batch(cmds...)
}

// free reports whether a job may start. None may while another screen is about to take over.
func (m *model) free() bool {
	leaving := m.wantsLessons || m.lesson != nil && m.lesson.Ending != teaching.Quit
	return !m.worker.Busy() && !leaving
}

// run carries out commands. With none, it just brings the screen up to date.
func (m *model) run(commands ...string) tea.Cmd {
	return m.worker.Start(m.ctx, m.board.screen.Layout, worker.Commands(commands...))
}

type loadingLine string

// followLoading waits for the next line from Options.Loading.
func (m *model) followLoading() tea.Cmd {
	lines, done := m.options.Loading, m.ctx.Done()
	if lines == nil {
		return nil
	}
	return func() tea.Msg {
		select {
		case line, open := <-lines:
			if open {
				return loadingLine(line)
			}
		case <-done:
		}
		return nil
	}
}

func (m *model) onLoaded(err error) tea.Cmd {
	switch {
	case errors.Is(err, sessions.ErrOtherModel):
		m.waiting = nil
		redecode := func() tea.Cmd { return m.worker.Load(m.ctx, true) }
		const advice = ". Press y to decode it again with this model, or any other key to quit and give --model."
		m.status.ask(err.Error()+advice, answer{keys.New("y"), redecode})
		return nil
	case err != nil:
		m.fatal = err
		return tea.Quit
	}
	snapshot, err := m.worker.Snapshot(m.ctx)
	m.show(snapshot)
	if parse, _ := m.worker.Session().Trees(); m.options.Welcome {
		m.welcome = newWelcome(parse, snapshot.Screen.Status, m.options.Lessons != nil)
	}
	if m.options.Notes != nil {
		m.status.say(strings.Join(m.options.Notes(), "; "))
	}
	if err != nil {
		m.status.fail(err)
	}
	return m.worker.Watch(m.ctx)
}

func (m *model) onFinished(result worker.Finished) tea.Cmd {
	m.show(result.Snapshot)
	switch {
	case result.Err != nil:
		m.status.fail(result.Err)
	case result.Output.Quit:
		return m.quit()
	case result.Output.Advice != "" && !m.board.teaching(): // it would lead away from a lesson's page
		m.status.say(result.Output.Message + " " + result.Output.Advice)
	case result.Output.Command != "":
		m.status.say(result.Output.Message)
	}
	return nil
}

func (m *model) show(snapshot worker.Snapshot) {
	if m.lesson != nil {
		m.lesson.Show(snapshot.Page, snapshot.Screen.Status)
		m.board.page = &snapshot.Page.Layout
	}
	m.board.show(snapshot.Screen)
}

// playStep takes the next step of autoplay. It skips its turn while the last one is still running.
func (m *model) playStep() tea.Cmd {
	status := m.board.screen.Status
	switch {
	case status.Step >= status.Steps:
		m.autoplay.Stop()
		return nil
	case m.worker.Busy():
		return m.autoplay.Wait()
	}
	return tea.Batch(m.run("step"), m.autoplay.Wait())
}

// quit ends the program, after a question if that would lose something.
func (m *model) quit() tea.Cmd {
	if !m.board.screen.Status.Unsaved {
		return tea.Quit
	}
	m.status.ask("Your notes or gold trees are not saved.",
		answer{keys.New("s").WithHint("s", "save them first"), func() tea.Cmd { return m.openPrompt(savePrompt, "") }},
		answer{keys.New("d").WithHint("d", "discard them and quit"), func() tea.Cmd {
			m.discarded = true
			return tea.Quit
		}},
	)
	return nil
}
