package panes

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/keys"
)

// A Key is a binding of a pane or a view, and what it asks for.
type Key struct {
	keys.Binding
	Press func(State) Request
}

// A Request is what a key or a click asks of the debugger. At most one field is set.
type Request struct {
	Commands []string  // to run
	Prompt   string    // the start of a command, for the user to finish
	Focus    pane.Name // to give the focus to
	Play     bool      // play, or pause
	Zoom     bool      // zoom the focused pane, or unzoom it
}

// Run returns a Request to run commands.
func Run(commands ...string) Request { return Request{Commands: commands} }

// A keyGroup is keys under one heading of the help. Views may share one.
type keyGroup struct {
	heading string
	keys    []Key
}

// asks binds a key to a request that is always the same.
func asks(binding keys.Binding, request Request) Key {
	return Key{binding, func(State) Request { return request }}
}

func runs(binding keys.Binding, command string) Key { return asks(binding, Run(command)) }

// Press returns what a key asks for, if it is one of the focused pane's or of the view's.
func Press(s State, pressed tea.KeyMsg) (request Request, bound bool) {
	bindings := Named(s.Focus).keys
	if s.Overlay == "" {
		bindings = slices.Concat(bindings, ViewNamed(s.View).keys.keys)
	}
	for _, k := range bindings {
		if k.Matches(pressed) {
			return k.Press(s), true
		}
	}
	return Request{}, false
}

// KeyHelp lists the keys of the views and panes. Those that work everywhere come after the first view's.
func KeyHelp(everywhere []pane.Command) []pane.Command {
	var groups []keyGroup
	for _, v := range views {
		if !slices.ContainsFunc(groups, func(g keyGroup) bool { return g.heading == v.keys.heading }) {
			groups = append(groups, v.keys)
		}
	}
	for _, p := range all {
		groups = append(groups, keyGroup{"In the " + p.Title + " pane", p.keys})
	}
	var entries []pane.Command
	for i, group := range groups {
		for _, k := range group.keys {
			entries = append(entries, keys.Entries(group.heading, k.Binding)...)
		}
		if i == 0 {
			entries = append(entries, everywhere...)
		}
	}
	return entries
}

// Hints returns the footer's keys for the view, or for the pane that covers it.
func Hints(s State) []keys.Binding {
	view := s.view()
	switch {
	case s.Overlay == "" && view.hints != nil:
		return view.hints(s)
	case s.Overlay == "":
		return slices.Concat(undoHints(s), paneHints(s), []keys.Binding{keys.NextPane, keys.NextView})
	case Named(s.Focus).hints != nil:
		return append(paneHints(s), keys.Close)
	}
	return []keys.Binding{keys.Down.As("scroll"), keys.PageDown, keys.Command, keys.Close}
}

// paneHints returns the focused pane's keys.
func paneHints(s State) []keys.Binding {
	if hints := Named(s.Focus).hints; hints != nil {
		return slices.Clone(hints(s))
	}
	return nil
}

// undoHints returns the ways back from a zoom and from a what-if.
func undoHints(s State) []keys.Binding {
	return []keys.Binding{unzoomHint(s), keys.Undo.If(len(s.Status.Branch) > 0)}
}

func unzoomHint(s State) keys.Binding { return keys.Zoom.As("unzoom").If(s.Layout.Zoom) }

func parserHint(s State) keys.Binding { return keys.NextParser.If(s.Status.Parsers > 1) }
