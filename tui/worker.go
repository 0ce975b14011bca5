package tui

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/teach/lessons"
	"github.com/beamscope/beamscope/sessions"
)

// A worker lends the session to one job at a time, off the goroutine that draws.
// Input waits for the job, so that each key meets the screen that the last one left.
type worker struct {
	ctx     context.Context
	open    Opener
	session *sessions.Session
	fatal   error

	busy, slow bool
	jobs       int
	cancel     context.CancelFunc
	waiting    []tea.Msg
	stale      bool // work in the background has changed the screen
}

type (
	loaded struct {
		session *sessions.Session
		err     error
	}
	finished struct {
		sight
		output pane.Output
		err    error
	}
	lingering int // the job with this number is taking a while
	changed   struct{}
)

// A sight is all that there is to see at one moment.
type sight struct {
	screen pane.Screen
	page   lessons.Page // of the lesson, if there is one
}

// look fetches it. It needs the session, so it is for jobs and for the time between them.
func (m *model) look(ctx context.Context) (seen sight, err error) {
	if m.lesson == nil {
		seen.screen, err = m.session.Screen()
		return seen, err
	}
	seen.screen, err = m.lesson.player.Screen(ctx)
	seen.page = m.lesson.player.Page()
	return seen, err
}

func (m *model) load(redecode bool) tea.Cmd {
	m.busy = true
	return func() tea.Msg {
		session, err := m.open(m.ctx, redecode)
		return loaded{session, err}
	}
}

func (m *model) onLoaded(result loaded) tea.Cmd {
	m.busy = false
	switch {
	case errors.Is(result.err, sessions.ErrOtherModel):
		m.waiting = nil
		m.question = &question{
			text:    result.err.Error() + ". Press y to decode it again with this model, or any other key to quit and give --model.",
			answers: map[string]func() tea.Cmd{"y": func() tea.Cmd { return m.load(true) }},
		}
		return nil
	case result.err != nil:
		m.fatal = result.err
		return tea.Quit
	}
	m.session = result.session
	seen, err := m.look(m.ctx)
	m.show(seen)
	if m.options.Notes != nil {
		m.say(strings.Join(m.options.Notes(), "; "))
	}
	if err != nil {
		m.fail(err)
	}
	return m.watch()
}

// watch waits for work in the background to change the screen, but not too often.
func (m *model) watch() tea.Cmd {
	const pause = 200 * time.Millisecond
	changes, done := m.session.Changed(), m.ctx.Done()
	return func() tea.Msg {
		time.Sleep(pause)
		select {
		case <-changes:
			return changed{}
		case <-done:
			return nil
		}
	}
}

// run carries out commands, up to the first that fails.
func (m *model) run(lines ...string) tea.Cmd {
	return m.lend(func(ctx context.Context) (output pane.Output, err error) {
		for _, line := range lines {
			if output, err = m.session.Run(ctx, line); err != nil || output.Quit {
				break
			}
		}
		return output, err
	})
}

// lend lends the session to a job, and then fetches the screen.
func (m *model) lend(work func(context.Context) (pane.Output, error)) tea.Cmd {
	const patience = 250 * time.Millisecond
	lasting := m.ctx
	ctx, cancel := context.WithCancel(lasting)
	m.busy, m.stale, m.cancel = true, false, cancel
	m.jobs++
	job := m.jobs
	m.session.SetLayout(m.screen.Layout)
	return tea.Batch(tea.Tick(patience, func(time.Time) tea.Msg { return lingering(job) }), func() tea.Msg {
		defer cancel()
		output, err := work(ctx)
		seen, failure := m.look(lasting)
		return finished{seen, output, cmp.Or(err, failure)}
	})
}

func (m *model) onFinished(result finished) tea.Cmd {
	m.busy, m.slow = false, false
	m.show(result.sight)
	switch {
	case result.err != nil:
		m.fail(result.err)
	case result.output.Quit:
		return m.quit()
	case result.output.Command != "":
		m.say(result.output.Message)
	}
	return nil
}

// show puts a new screen in place. Panes that show something else now start from their own place.
func (m *model) show(seen sight) {
	screen := seen.screen
	if m.lesson != nil {
		m.lesson.show(seen.page, screen.Status)
	}
	was, now := m.screen.Status, screen.Status
	if screen.View != m.screen.View {
		m.cameFrom, screen.Layout.Zoom = m.screen.View, screen.Layout.Zoom && m.screen.View == ""
	}
	if was.Sentence != now.Sentence || was.Step != now.Step || screen.View != m.screen.View || screen.Overlay != m.screen.Overlay || bracketOf(m.screen) != bracketOf(screen) {
		maps.DeleteFunc(m.scrolls, func(name pane.Name, _ int) bool { return name != helpPane })
	}
	m.screen = screen
}
