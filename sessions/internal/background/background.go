// Package background runs long work beside an interactive session, or in its turn in a script.
package background

import (
	"context"
	"errors"
	"sync"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/sessions/pane"
)

// A Runner gathers the progress and the failures of its tasks. Only their work runs on other goroutines.
type Runner struct {
	// Interactive makes Start return at once, where a script would wait.
	Interactive bool

	onProgress func(parsing.Progress)
	changed    chan struct{}
	tasks      []*Task

	mutex   sync.Mutex // guards failure, and each task's progress
	failure error
}

// New returns a Runner that tells onProgress, unless that is nil, how far work has come.
func New(interactive bool, onProgress func(parsing.Progress)) *Runner {
	return &Runner{Interactive: interactive, onProgress: onProgress, changed: make(chan struct{}, 1)}
}

// NewTask adds a task. Its progress is shown only while those added before it have none.
func (r *Runner) NewTask() *Task {
	task := &Task{runner: r}
	r.tasks = append(r.tasks, task)
	return task
}

// Changed gets a value when a task has reported.
func (r *Runner) Changed() <-chan struct{} { return r.changed }

// Close stops every task.
func (r *Runner) Close() {
	for _, task := range r.tasks {
		task.Stop()
	}
}

// Status returns the progress to show, and any failure that is yet to be told.
func (r *Runner) Status() (pane.Progress, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	failure := r.failure
	r.failure = nil
	for _, task := range r.tasks {
		if task.progress.Task != "" {
			return task.progress, failure
		}
	}
	return pane.Progress{}, failure
}

func (r *Runner) fail(err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.failure = err
}

// A Task does one piece of work at a time.
type Task struct {
	runner   *Runner
	stop     func() // cancels the work and waits for it
	progress pane.Progress
}

// Work must touch nothing that is not safe for many goroutines.
type Work func(ctx context.Context, report func(pane.Progress)) error

// Start stops the task's earlier work, and does this in its place.
func (t *Task) Start(ctx context.Context, work Work) error {
	t.Stop()
	if !t.runner.Interactive {
		defer t.report(pane.Progress{})
		return work(ctx, t.report)
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	done := make(chan struct{})
	t.stop = func() {
		cancel()
		<-done
	}
	go func() {
		defer close(done)
		defer t.report(pane.Progress{})
		if err := work(ctx, t.report); err != nil && !errors.Is(err, context.Canceled) {
			t.runner.fail(err)
		}
	}()
	return nil
}

// Stop cancels the task's work, if it has any, and waits for it to end.
func (t *Task) Stop() {
	if t.stop != nil {
		t.stop()
		t.stop = nil
	}
}

func (t *Task) report(progress pane.Progress) {
	r := t.runner
	r.mutex.Lock()
	t.progress = progress
	r.mutex.Unlock()
	if r.onProgress != nil && progress.Total > 0 {
		r.onProgress(parsing.Progress{Task: progress.Task, Done: progress.Done, Total: progress.Total})
	}
	select {
	case r.changed <- struct{}{}:
	default:
	}
}
