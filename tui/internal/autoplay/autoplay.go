// Package autoplay times the steps of a screen that plays by itself, until a key is pressed.
package autoplay

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// A Timer says when the next step is due. Its owner takes the step.
type Timer struct {
	pause       time.Duration
	playing     bool
	interrupted bool // the last key stopped it
	run         int
}

// A Tick arrives after each pause. It carries the number of its run, so that one from before a stop is ignored.
type Tick struct{ run int }

// New returns a Timer that is stopped.
func New(pause time.Duration) Timer { return Timer{pause: pause} }

// Playing reports whether more steps are to come.
func (t *Timer) Playing() bool { return t.playing }

// Stop ends play.
func (t *Timer) Stop() { t.playing = false }

// Interrupt ends play because of a key. It is to be called for every key, before the key is answered.
func (t *Timer) Interrupt() {
	t.interrupted = t.playing
	t.playing = false
}

// Toggle answers the play key, and reports whether play starts. It does unless that key has just stopped it.
func (t *Timer) Toggle() bool {
	if t.interrupted {
		return false
	}
	t.run++
	t.playing = true
	return true
}

// Tick returns the message that Wait sends.
func (t *Timer) Tick() Tick { return Tick{t.run} }

// Due reports whether a tick calls for a step.
func (t *Timer) Due(tick Tick) bool { return t.playing && tick.run == t.run }

// Wait sends the next tick, after the pause.
func (t *Timer) Wait() tea.Cmd {
	tick := t.Tick()
	return tea.Tick(t.pause, func(time.Time) tea.Msg { return tick })
}
