package panes

import (
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/tui/internal/keys"
)

var whyView = View{
	Name: pane.WhyView, Title: "Why",
	arrange: arrangeWhy,
	keys: keyGroup{"In Why", []Key{
		runs(otherErrorKey, "why +1"),
		runs(keys.Left, "why -1"),
		{takeRivalKey, takeRival},
	}},
	hints: whyHints,
}

var (
	otherErrorKey = keys.Right.WithHint("←→", "other errors").
			WithHelp("→ ←", "explain the next or previous wrong bracket")
	takeRivalKey = keys.New("f").WithHelp("f", "make the rival's choice, as a branch").WithHint("f", "take rival")
)

func takeRival(s State) Request {
	why, ok := s.Panes[pane.VerdictPane].(pane.Why)
	if !ok {
		return Request{}
	}
	verb := "forbid"
	if why.Kind == pane.KindMissing || why.Kind == pane.KindAbsent {
		verb = "require"
	}
	return Run("view trees", fmt.Sprintf("%s %s %d %d", verb, why.Label, why.Start, why.End))
}

func whyHints(s State) []keys.Binding {
	wrong := HasErrors(s.Status)
	return slices.Concat(
		[]keys.Binding{otherErrorKey.If(wrong)},
		undoHints(s),
		paneHints(s),
		[]keys.Binding{takeRivalKey.If(wrong), keys.NextPane.If(wrong), keys.Zoom.If(wrong)},
		[]keys.Binding{keys.NextView, parserHint(s), keys.SelectWords},
	)
}

// arrangeWhy gives the verdict the lines that it needs, and the three splits of the margin share a place or two.
func arrangeWhy(s State, room Room) []Band {
	why, ok := s.Panes[pane.VerdictPane].(pane.Why)
	if !ok || why.Contest == nil {
		return Alone(pane.VerdictPane, room)
	}
	const leastBelow = 10
	width, height := room.Width, room.Height
	verdict := min(len(whyLines(why, width-4))+room.borders(), height-leastBelow)
	pictures := max((height-verdict)*11/20, 5)
	splits := []pane.Name{pane.WeightsPane, pane.StepsPane, pane.TokensPane}
	if len(why.Features) == 0 {
		splits = []pane.Name{pane.StepsPane, pane.TokensPane, pane.WeightsPane}
	}
	bottom := []Slot{sharedSlot(splits, s.Focus, width)}
	if width >= RoomyWidth {
		left := width * 11 / 20
		bottom = []Slot{slot(splits[0], left), sharedSlot(splits[1:], s.Focus, width-left)}
	}
	return []Band{
		band(verdict, slot(pane.VerdictPane, width)),
		band(pictures, halves(pane.WinnerPane, pane.RivalPane, width)...),
		band(height-verdict-pictures, bottom...),
	}
}
