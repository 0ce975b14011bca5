package panes

import (
	"slices"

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
	Crowded     bool // its panes give up their margins on a narrow terminal

	first  []pane.Name                 // panes that are numbered ahead of the rest
	last   []pane.Name                 // and behind them
	second []pane.Name                 // panes that are on a second page, which Esc leaves
	focus  func(pane.Screen) pane.Name // where the focus starts, if not on the first pane
	// arrange shares out the room. A pane that it leaves out covers the view while it has the focus.
	arrange func(State, Room) []Band

	keys  keyGroup
	hints func(State) []keys.Binding // for the footer, the most useful first

	plain *plainLayout // nil if the view has none
	only  []pane.Name  // the panes that take the focus, if not all do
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
	if v.only != nil {
		return v.only
	}
	rest := slices.DeleteFunc(Focusable(pane.Panes[v.Name]), func(name pane.Name) bool {
		return slices.Contains(v.first, name) || slices.Contains(v.last, name)
	})
	return slices.Concat(v.first, rest, v.last)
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
	if list, ok := screen.Panes[pane.ErrorsPane].(pane.Errors); ok {
		return list.Errors[list.Selected].Span
	}
	return trees.Span{}
}

// HasErrors reports whether the parse is known to be wrong.
func HasErrors(status pane.Status) bool { return status.F1 != nil && *status.F1 < 100 }

// UsualParser reports whether the parser is the default one, whose name needs no notice.
func UsualParser(status pane.Status) bool { return status.Parser == string(parsing.Systems()[0]) }
