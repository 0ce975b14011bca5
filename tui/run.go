package tui

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/internal/tools/teach/practice"
	"github.com/beamscope/beamscope/internal/tools/teach/systems"
	"github.com/beamscope/beamscope/internal/tools/teach/watch"
	"github.com/beamscope/beamscope/sessions"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/teaching"
	"github.com/beamscope/beamscope/tui/internal/text"
	"github.com/beamscope/beamscope/tui/internal/worker"
)

// Options adapt the debugger to a terminal.
type Options struct {
	ASCII   bool // for plain fonts, and terminals that draw box lines two cells wide
	NoMouse bool
	Welcome bool // open on the first sentence's tree, with a few things to try
	Plain   bool // start in the plain layout, which names no scorer or feature
	// Loading, if not nil, brings lines to show while the session opens, such as a download's progress.
	Loading <-chan string
	// Notes, if not nil, returns warnings to show once the session is open.
	Notes func() []string
	// Lessons, if not nil, is what the key L runs. The debugger gives it the terminal, and then goes on.
	Lessons func() error
	// Recovered, if not nil, asks for a recovery file when the debugger ends with work that
	// the user has neither saved nor discarded. It is told the file's path, from any goroutine.
	Recovered func(path string)
}

// An Opener opens the session to debug, behind the first frame. If it fails with
// sessions.ErrOtherModel and the user wants to go on, it is called again with redecode.
type Opener func(ctx context.Context, redecode bool) (*sessions.Session, error)

// Run runs the debugger until the user quits or ctx ends, and restores the terminal.
func Run(ctx context.Context, open Opener, options Options) error {
	rescue := &recovery{tell: options.Recovered}
	defer context.AfterFunc(ctx, rescue.write)()
	m := newModel(ctx, sourceOf(rescue.watch(open)), options, text.TerminalRenderer())
	defer m.worker.Close()
	for {
		if err := runDebugger(ctx, m); err != nil || !m.wantsLessons {
			if !m.discarded {
				rescue.write()
				err = cmp.Or(rescue.err, err)
			}
			return err
		}
		if err := options.Lessons(); err != nil {
			m.status.fail(err)
		}
		m.wantsLessons = false
	}
}

// Practice lets a student work through a course. It serves the beamscope
// command, and its types are internal to this module.
func Practice(ctx context.Context, course *practice.Course, options Options) error {
	return runScreen(ctx, teaching.NewPractice(ctx, course, terminalPainter(options)))
}

// Systems shows sentences in every transition system, side by side. It serves the
// beamscope command, and its types are internal to this module.
func Systems(ctx context.Context, sentences []systems.Entry, options Options) error {
	return runScreen(ctx, teaching.NewSystems(sentences, terminalPainter(options)))
}

// Watch lets the user go through the updates of a training run. It serves the
// beamscope command, and its types are internal to this module.
func Watch(ctx context.Context, run *watch.Run, options Options) error {
	return runScreen(ctx, teaching.NewWatch(run, terminalPainter(options)))
}

func sourceOf(open Opener) worker.Source {
	return worker.Source{
		Open: open,
		Snapshot: func(_ context.Context, session *sessions.Session) (worker.Snapshot, error) {
			screen, err := session.Screen()
			return worker.Snapshot{Screen: screen}, err
		},
	}
}

func terminalPainter(options Options) *text.Painter {
	return text.NewPainter(text.TerminalRenderer(), options.ASCII)
}

// runDebugger gives the model the terminal, until it quits.
func runDebugger(ctx context.Context, m *model) error {
	var cancel context.CancelFunc
	m.ctx, cancel = context.WithCancel(ctx)
	defer cancel()
	settings := []tea.ProgramOption{tea.WithFPS(120)}
	if !m.options.NoMouse {
		settings = append(settings, tea.WithMouseCellMotion())
	}
	if err := runScreen(ctx, m, settings...); err != nil {
		return err
	}
	return m.fatal
}

// runScreen runs a screen until the user quits or ctx ends, and restores the terminal.
func runScreen(ctx context.Context, screen tea.Model, settings ...tea.ProgramOption) error {
	settings = append(settings, tea.WithAltScreen(), tea.WithContext(ctx), tea.WithoutSignalHandler())
	if runtime.GOOS == "windows" {
		screen = keys.FromWindows(screen)
	}
	if _, err := tea.NewProgram(screen, settings...).Run(); err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	return nil
}

// A recovery writes a session's recovery file, at most once. It does not wait for the
// screen or for a job, since a terminal that is stalled or gone can hold up either for ever.
type recovery struct {
	session atomic.Pointer[sessions.Session]
	tell    func(path string) // nil if no file is wanted
	once    sync.Once
	err     error
}

// watch returns an Opener that also lets r know the session.
func (r *recovery) watch(open Opener) Opener {
	return func(ctx context.Context, redecode bool) (*sessions.Session, error) {
		session, err := open(ctx, redecode)
		if err == nil {
			r.session.Store(session)
		}
		return session, err
	}
}

func (r *recovery) write() {
	r.once.Do(func() {
		session := r.session.Load()
		if session == nil || r.tell == nil {
			return
		}
		if path, err := session.Recover(); err != nil {
			r.err = fmt.Errorf("your notes and gold trees could not be saved: %w", err)
		} else if path != "" {
			r.tell(path)
		}
	})
}
