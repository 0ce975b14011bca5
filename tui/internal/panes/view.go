package panes

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/tui/internal/keys"
)

// views lists every view, in the order in which help lists their keys.
var views = []View{stepView, searchView, treesView, whyView, corpusView}

// A View is all that the terminal knows about one view. Its panes are those that pane.Panes lists for it.
type View struct {
	Name  pane.View
	Title string

	Steps       bool // it shows one step of a derivation
	WholeCorpus bool // it is about no one sentence

	order  []pane.Name                 // the panes that take the focus, if not all do as pane.Panes lists them
	second []pane.Name                 // panes that are on a second page, which Esc leaves
	focus  func(pane.Screen) pane.Name // where the focus starts, if not on the first pane
	// arrange shares out the room. A pane that it leaves out covers the view while it has the focus.
	arrange func(State, Room) []Band

	keys  keyGroup
	hints func(State) []keys.Binding // for the footer, the most useful first

	// plain, if not nil, lays the view out as a newcomer first sees it, with few panes, and no scorer, λ or template.
	plain *View
}

// A State is a screen, and the pane of it that has the focus.
type State struct {
	pane.Screen
	Focus pane.Name
	Plain bool // the plain layout is on
}

func (s State) view() View { return ViewOn(s.Screen, s.Plain) }

// ViewNamed returns a view's record.
func ViewNamed(name pane.View) View {
	for _, v := range views {
		if v.Name == name {
			return v
		}
	}
	return View{Name: name, Title: string(name)}
}

// FocusOrder returns the view's panes that take the focus. Their numbers on screen follow it.
func (v View) FocusOrder() []pane.Name {
	if v.order != nil {
		return v.order
	}
	return lists.Without(pane.Panes[v.Name], []pane.Name{pane.TimelinePane})
}

// MostNumbered returns the highest number that any pane has.
func MostNumbered() int {
	most := 0
	for _, v := range views {
		most = max(most, len(v.FocusOrder()))
	}
	return most
}

// Focus returns the pane that has the focus.
func (v View) Focus(screen pane.Screen) pane.Name {
	order := v.FocusOrder()
	switch {
	case screen.Overlay != "" || len(order) == 0:
		return screen.Overlay
	case slices.Contains(order, screen.Layout.Focus):
		return screen.Layout.Focus
	case v.focus != nil && slices.Contains(order, v.focus(screen)):
		return v.focus(screen)
	}
	return order[0]
}

// OnSecondPage reports whether a pane is one that the view shows in the place of its main ones.
func (v View) OnSecondPage(name pane.Name) bool { return slices.Contains(v.second, name) }

// Arrange shares out the room among the view's panes.
func (v View) Arrange(s State, room Room) []Band {
	if v.arrange == nil {
		return Alone(s.Focus, room)
	}
	bands := v.arrange(s, room)
	if len(bands) == 1 && len(bands[0].Slots) == 1 {
		return bands // the others have nothing to show
	}
	for _, band := range bands {
		if slices.ContainsFunc(band.Slots, func(slot Slot) bool { return slot.Name == s.Focus }) {
			return bands
		}
	}
	return Alone(s.Focus, room)
}

// Bracket returns the span of the bracket that a screen is about, if any.
func Bracket(screen pane.Screen) trees.Span {
	if answer, ok := screen.Panes[pane.WhyPane].(pane.Why); ok {
		return answer.Pieces
	}
	if suspect := screen.Status.Suspect; suspect.Len() > 0 && screen.View == pane.TreesView {
		return suspect
	}
	if list, ok := screen.Panes[pane.ErrorsPane].(pane.Errors); ok {
		return list.Errors[list.Selected].Span
	}
	return trees.Span{}
}

// HasErrors reports whether the parse is known to be wrong.
func HasErrors(status pane.Status) bool { return status.F1 != nil && *status.F1 < 100 }

// UsualParser reports whether the parser is the default one, whose name needs no notice.
func UsualParser(status pane.Status) bool { return status.Parser == string(parsing.Systems()[0]) }

// ViewOn returns a screen's view as it is laid out: plain, if that is wanted and it has such a layout,
// and without the panes that the parser cannot fill.
func ViewOn(screen pane.Screen, plain bool) View {
	v := ViewNamed(screen.View)
	if p := v.plain; plain && p != nil {
		v.order, v.focus, v.arrange, v.hints = p.order, p.focus, p.arrange, p.hints
	}
	if v.Name == pane.TreesView && screen.Status.F1 == nil && !plain && !screen.Status.TreesOnly {
		v.order = withoutGold
	}
	if screen.Status.TreesOnly {
		v.order = slices.DeleteFunc(slices.Clone(v.FocusOrder()), pane.Name.NeedsSteps)
	}
	return v
}

// HasPlain reports whether the view has a plain layout.
func (v View) HasPlain() bool { return v.plain != nil }

// Tabs returns the views that the user can go through. In the plain layout, they are those that have one.
func Tabs(s State) []pane.View {
	return slices.DeleteFunc(slices.Clone(pane.Views), func(name pane.View) bool {
		return s.Plain && name != s.View && !ViewNamed(name).HasPlain() || s.Status.TreesOnly && name.NeedsSteps()
	})
}

var fullKey = keys.Plain.As("full layout")

// A Key is a binding of a view, and what it asks for.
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

// Press returns what a key asks for, if it is one of the view's.
func Press(s State, pressed tea.KeyMsg) (request Request, bound bool) {
	for _, k := range ViewNamed(s.View).keys.keys {
		if k.Matches(pressed) && s.Overlay == "" {
			return k.Press(s), true
		}
	}
	return Request{}, false
}

// KeyHelp lists the keys of the views. Those that work everywhere come after the first view's.
func KeyHelp(everywhere []pane.Command) []pane.Command {
	var groups []keyGroup
	for _, v := range views {
		if !slices.ContainsFunc(groups, func(g keyGroup) bool { return g.heading == v.keys.heading }) {
			groups = append(groups, v.keys)
		}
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
	return append(slices.Clone(Named(s.Focus).hints), rerankerKey.If(s.Focus == pane.NBestPane && reranked(s.Screen)))
}

// undoHints returns the ways back from a zoom and from a what-if.
func undoHints(s State) []keys.Binding {
	return []keys.Binding{unzoomHint(s), keys.Undo.If(len(s.Status.Branch) > 0)}
}

func unzoomHint(s State) keys.Binding { return keys.Zoom.As("unzoom").If(s.Layout.Zoom) }

func parserHint(s State) keys.Binding { return keys.NextParser.If(s.Status.Parsers > 1) }
