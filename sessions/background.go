package sessions

import (
	"context"
	"errors"
	"sync"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/parsing"
)

// The tasks that can go on in the background, one of each at a time.
const (
	corpusTask = iota
	remediesTask
	tasks
)

// background runs long work beside an interactive session, or in its turn in a script.
type background struct {
	interactive bool
	onProgress  func(parsing.Progress)
	changed     chan struct{}
	stops       [tasks]func() // cancels a task and waits for it

	mutex    sync.Mutex
	progress [tasks]pane.Progress
	failure  error
}

func newBackground(config Config) *background {
	return &background{interactive: config.Interactive, onProgress: config.Progress, changed: make(chan struct{}, 1)}
}

// start stops a task's earlier work, and does this in its place. Work must touch
// nothing of the session that is not safe for many goroutines.
func (b *background) start(ctx context.Context, task int, work func(ctx context.Context, report func(pane.Progress)) error) error {
	b.stop(task)
	report := func(progress pane.Progress) { b.report(task, progress) }
	if !b.interactive {
		defer report(pane.Progress{})
		return work(ctx, report)
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	done := make(chan struct{})
	b.stops[task] = func() { cancel(); <-done }
	go func() {
		defer close(done)
		defer report(pane.Progress{})
		if err := work(ctx, report); err != nil && !errors.Is(err, context.Canceled) {
			b.mutex.Lock()
			defer b.mutex.Unlock()
			b.failure = err
		}
	}()
	return nil
}

func (b *background) report(task int, progress pane.Progress) {
	b.mutex.Lock()
	b.progress[task] = progress
	b.mutex.Unlock()
	if b.onProgress != nil && progress.Total > 0 {
		b.onProgress(parsing.Progress{Task: progress.Task, Done: progress.Done, Total: progress.Total})
	}
	select {
	case b.changed <- struct{}{}:
	default:
	}
}

func (b *background) stop(task int) {
	if stop := b.stops[task]; stop != nil {
		stop()
		b.stops[task] = nil
	}
}

func (b *background) close() {
	for task := range tasks {
		b.stop(task)
	}
}

// status returns the progress to show, and any failure that is yet to be told.
func (b *background) status() (pane.Progress, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	failure := b.failure
	b.failure = nil
	if b.progress[remediesTask].Task != "" {
		return b.progress[remediesTask], failure
	}
	return b.progress[corpusTask], failure
}
