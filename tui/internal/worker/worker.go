// Package worker lends a session to one job at a time, off the goroutine that draws.
package worker

import (
	"cmp"
	"context"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/internal/tools/teach/lessons"
	"github.com/beamscope/beamscope/sessions"
	"github.com/beamscope/beamscope/sessions/pane"
)

// A Snapshot is all that there is to see at one moment.
type Snapshot struct {
	Screen pane.Screen
	Page   lessons.Page // of the lesson, if there is one
}

// A Source opens the session, and takes snapshots of it.
type Source struct {
	Open     func(ctx context.Context, redecode bool) (*sessions.Session, error)
	Snapshot func(context.Context, *sessions.Session) (Snapshot, error)
}

// A Job is work that has the session to itself.
type Job func(context.Context, *sessions.Session) (pane.Output, error)

// The messages that a Worker sends. Each is to be passed to its Update, before anything else is done with it.
type (
	// Loaded says that the session is open, or why it is not.
	Loaded struct {
		session *sessions.Session
		Err     error
	}
	// Finished has the outcome of a job, and the screen after it.
	Finished struct {
		Snapshot Snapshot
		Output   pane.Output
		Err      error
	}
	// Overdue says that a job is taking a while.
	Overdue struct{ job int }
	// Changed says that work in the background has changed the screen.
	Changed struct{}
)

// A Worker owns the session. No job may start while it is Busy.
type Worker struct {
	source  Source
	session *sessions.Session

	busy, slow bool
	stale      bool
	job        int // the number of the last one
	cancel     context.CancelFunc
	loadStart  time.Time
}

// New returns a Worker whose session is still to Load.
func New(source Source) *Worker { return &Worker{source: source} }

// Session returns the session, or nil until it is open. It is not to be used while the Worker is Busy.
func (w *Worker) Session() *sessions.Session { return w.session }

// Ready reports whether the session is open.
func (w *Worker) Ready() bool { return w.session != nil }

// Busy reports whether the session is loading, or a job has it.
func (w *Worker) Busy() bool { return w.busy }

// Slow reports whether the job has taken long enough to tell the user.
func (w *Worker) Slow() bool { return w.slow }

// LongLoading reports whether the session has been loading for so long that a key is meant for the wait itself.
func (w *Worker) LongLoading() bool { return !w.Ready() && time.Since(w.loadStart) > 2*time.Second }

// Stale reports whether work in the background has changed the screen since the last job began.
func (w *Worker) Stale() bool { return w.stale }

// Update takes note of one of the Worker's messages, and ignores any other.
func (w *Worker) Update(msg tea.Msg) {
	switch msg := msg.(type) {
	case Loaded:
		w.busy = false
		if msg.Err == nil {
			w.session = msg.session
		}
	case Finished:
		w.busy, w.slow = false, false
	case Overdue:
		w.slow = w.busy && msg.job == w.job
	case Changed:
		w.stale = true
	}
}

// Load opens the session.
func (w *Worker) Load(ctx context.Context, redecode bool) tea.Cmd {
	w.busy, w.loadStart = true, time.Now()
	return func() tea.Msg {
		session, err := w.source.Open(ctx, redecode)
		return Loaded{session, err}
	}
}

// Snapshot needs the session, so it is for jobs and for the time between them.
func (w *Worker) Snapshot(ctx context.Context) (Snapshot, error) {
	return w.source.Snapshot(ctx, w.session)
}

// Start tells the session the layout, runs a job, and then takes a snapshot, even if the job was stopped.
func (w *Worker) Start(ctx context.Context, layout pane.Layout, job Job) tea.Cmd {
	const patience = 250 * time.Millisecond
	jobCtx, cancel := context.WithCancel(ctx)
	w.busy, w.stale, w.cancel = true, false, cancel
	w.job++
	w.session.SetLayout(layout)
	overdue := w.Overdue()
	run := func() tea.Msg {
		defer cancel()
		output, err := job(jobCtx, w.session)
		snapshot, failure := w.Snapshot(ctx)
		return Finished{snapshot, output, cmp.Or(err, failure)}
	}
	return tea.Batch(tea.Tick(patience, func(time.Time) tea.Msg { return overdue }), run)
}

// Overdue returns the message that is sent if the last job takes a while.
func (w *Worker) Overdue() Overdue { return Overdue{w.job} }

// Stop cancels the job.
func (w *Worker) Stop() { w.cancel() }

// Watch waits for work in the background to change the screen, but not too often.
func (w *Worker) Watch(ctx context.Context) tea.Cmd {
	const pause = 200 * time.Millisecond
	changes := w.session.Changed()
	return func() tea.Msg {
		time.Sleep(pause)
		select {
		case <-changes:
			return Changed{}
		case <-ctx.Done():
			return nil
		}
	}
}

// Close closes the session, unless a job still has it.
func (w *Worker) Close() {
	if w.Ready() && !w.busy {
		w.session.Close()
	}
}

// Commands returns a job that carries out commands, up to the first that fails.
func Commands(lines ...string) Job {
	return func(ctx context.Context, session *sessions.Session) (output pane.Output, err error) {
		for _, line := range lines {
			output, err = session.Run(ctx, line)
			if err != nil || output.Quit {
				break
			}
		}
		return output, err
	}
}
