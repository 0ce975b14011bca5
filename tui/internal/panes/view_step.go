package panes

import (
	"slices"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/keys"
)

var stepView = View{
	Name: pane.StepView, Title: "Step", Steps: true,
	plain:   &plainStep,
	focus:   func(pane.Screen) pane.Name { return pane.BeamPane },
	arrange: arrangeStep,
	keys:    steppingKeys,
	hints: func(s State) []keys.Binding {
		return steppingHints(s, keys.TypeSentence, keys.Plain, keys.NextPane, keys.NextView, keys.Zoom, keys.NextSentence)
	},
}

var searchView = View{
	Name: pane.SearchView, Title: "Search", Steps: true,
	keys:  steppingKeys,
	hints: func(s State) []keys.Binding { return steppingHints(s, keys.NextView) },
}

var (
	stepKey     = keys.Right.WithHelp("→ ←  l h", "step forward and back").WithHint("→", "step")
	backKey     = keys.Left.WithHint("←", "back")
	nextWordKey = keys.JumpRight.WithHint("]", "word").
			WithHelp("] [", "go to the next or previous word; shifted arrows too")
	continueKey = keys.New("c").WithHint("c", "continue").
			WithHelp("c C", "continue to a breakpoint, forwards or backwards")
	followKey = keys.New("o").WithHelp("o", "follow gold, or the winner again").WithHint("o", "winner")
	forceKey  = keys.New("f").WithHelp("f", "force an action, and decode the rest again").WithHint("f", "force")
	noteKey   = keys.New("m").WithHelp("m", "write a note on this step").WithHint("m", "note")
	versusKey = keys.New("a").WithHelp("a", "show features alone, or against another action").WithHint("a", "alone")
)

var steppingKeys = keyGroup{"Stepping", []Key{
	runs(stepKey, "step"),
	runs(backKey, "back"),
	runs(nextWordKey, "word +1"),
	runs(keys.JumpLeft, "word -1"),
	runs(keys.First.WithHelp("g G", "go to the first or last step"), "goto 0"),
	runs(keys.Last, "goto end"),
	asks(keys.Play, Request{Play: true}),
	runs(continueKey, "continue"),
	runs(keys.New("C"), "reverse"),
	asks(keys.New("b").WithHelp("b", "set a breakpoint"), Request{Prompt: "break "}),
	{forceKey, force},
	{followKey, followOther},
	runs(versusKey, "versus"),
	runs(keys.New("I").WithHelp("I", "show which words favour the selected action"), "influence"),
	runs(keys.New("x").WithHelp("x", "list the candidates that the beam cut"), "pruned"),
	{noteKey, editNote},
}}

// force takes the action that is selected, if the focus is on it. Otherwise it asks which.
func force(s State) Request {
	if s.Focus == pane.ActionsPane {
		return Run("force")
	}
	return Request{Prompt: "force "}
}

func followOther(s State) Request {
	if s.Status.Following == "winner" {
		return Run("follow gold")
	}
	return Run("follow winner")
}

func editNote(s State) Request { return Request{Prompt: "note " + s.Status.Note} }

// steppingHints puts one view's own hints among those of both.
func steppingHints(s State, own ...keys.Binding) []keys.Binding {
	return slices.Concat(
		[]keys.Binding{stepKey, backKey},
		undoHints(s),
		[]keys.Binding{followKey.If(s.Status.Following != "winner")},
		paneHints(s),
		[]keys.Binding{keys.Why.If(HasErrors(s.Status))},
		own,
		[]keys.Binding{parserHint(s), nextWordKey, continueKey, keys.SelectWords},
	)
}

// arrangeStep gives the parts of a score their columns only on a wide terminal. Elsewhere a zoom shows them.
func arrangeStep(s State, room Room) []Band {
	if s.Status.Arcs {
		return arrangeArcStep(s, room)
	}
	const tall = 25
	width, words := room.Width, len(s.Status.Tokens)
	queue, beam, actions, networks := 19, 30, 38, 4
	top := (room.Height - networks + 1) / 2
	if room.Height >= tall {
		networks++ // for the words that they read
		top = (room.Height - networks) * 3 / 5
	}
	switch {
	case width >= largeWidth && room.Height >= tall && words >= longSentence:
		return arrangeLongStep(room, 24, networks)
	case width >= largeWidth:
		queue, beam, actions = 24, width*11/20, 76 // enough for each hypothesis's stack
		top = min(top, max(s.Status.Beam, 16)+1+trim)
	case width >= RoomyWidth:
		queue, beam, actions = 21, 52, max(width/2, 62)
	}
	return []Band{
		band(top, slot(pane.StackPane, width-queue-beam), slot(pane.QueuePane, queue), slot(pane.BeamPane, beam)),
		band(room.Height-networks-top, slot(pane.ActionsPane, actions), slot(pane.FeaturesPane, width-actions)),
		band(networks, slot(pane.LinearizationsPane, width)),
	}
}

// arrangeLongStep gives a long sentence's trees the whole width of a large terminal.
func arrangeLongStep(room Room, queue, networks int) []Band {
	width, rest := room.Width, room.Height-networks
	tables, third := min(rest/2, 19), width/3
	return []Band{
		band(rest-tables, slot(pane.StackPane, width-queue), slot(pane.QueuePane, queue)),
		band(tables, slot(pane.BeamPane, third), slot(pane.ActionsPane, third), slot(pane.FeaturesPane, width-2*third)),
		band(networks, slot(pane.LinearizationsPane, width)),
	}
}

var plainStep = View{
	order:   []pane.Name{pane.StackPane, pane.QueuePane, pane.ActionsPane},
	focus:   func(pane.Screen) pane.Name { return pane.ActionsPane },
	arrange: arrangePlainStep,
	hints: func(s State) []keys.Binding {
		return slices.Concat(
			[]keys.Binding{stepKey, backKey}, undoHints(s),
			[]keys.Binding{followKey.If(s.Status.Following != "winner"), keys.TypeSentence, fullKey},
			[]keys.Binding{keys.NextView.As("tree")}, paneHints(s),
			[]keys.Binding{keys.NextPane, keys.Play, keys.NextSentence},
		)
	},
}

func arrangePlainStep(s State, room Room) []Band {
	queue, actions := min(room.Width*9/20, 46), min(room.Height*2/5, 9)
	if s.Status.Arcs && room.Width < RoomyWidth {
		queue = arcQueueWidth
	}
	return []Band{
		band(room.Height-actions, slot(pane.StackPane, room.Width-queue), slot(pane.QueuePane, queue)),
		band(actions, slot(pane.ActionsPane, room.Width)),
	}
}
