package panes

import (
	"slices"
	"strings"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/keys"
)

var whyView = View{
	Name: pane.WhyView, Title: "Why",
	arrange: arrangeWhy,
	keys: keyGroup{"In Why", []Key{
		runs(otherMistakeKey, "mistake +1"),
		runs(keys.Left, "mistake -1"),
		{showEvidenceKey, showEvidence},
		{tryKey, tryRemedy},
		{takeRivalKey, takeRival},
		runs(keys.New("I"), "influence"),
	}},
	hints: whyHints,
}

var (
	otherMistakeKey = keys.Right.WithHint("←→", "mistakes").WithHelp("→ ←", "explain the next or previous mistake")
	showEvidenceKey = keys.New("o").WithHelp("o", "open the evidence for the reason").WithHint("o", "evidence")
	tryKey          = keys.New("t").WithHelp("t", "try what the explanation suggests, as a branch").WithHint("t", "try it")
	takeRivalKey    = keys.New("f").WithHelp("f", "make the rival's choice, as a branch").WithHint("f", "take rival")
)

func answerOn(s State) pane.Why {
	why, _ := s.Panes[pane.VerdictPane].(pane.Why)
	return why
}

// evidenceFor returns the pane that shows best what a reason rests on.
func evidenceFor(reason pane.Reason) pane.Name {
	switch reason {
	case pane.AnnotationReason:
		return pane.UsagePane
	case pane.PrecedentReason:
		return pane.PrecedentsPane
	case pane.SearchReason, pane.CloseReason:
		return pane.StepsPane
	default:
		return pane.InfluencePane
	}
}

func showEvidence(s State) Request { return Run("show " + string(evidenceFor(answerOn(s).Reason))) }

func remedyOf(why pane.Why) string {
	if len(why.Findings) == 0 {
		return ""
	}
	return why.Findings[0].Try
}

func tryRemedy(s State) Request {
	remedy := remedyOf(answerOn(s))
	if remedy == "" {
		return Request{}
	}
	return Run(append([]string{"view trees"}, strings.Split(remedy, "; ")...)...)
}

func takeRival(s State) Request {
	why := answerOn(s)
	if why.Kind == "" {
		return Request{}
	}
	return Run("view trees", pane.WhatIf(why.Error))
}

func whyHints(s State) []keys.Binding {
	why := answerOn(s)
	compared := why.Contest != nil
	return slices.Concat(
		[]keys.Binding{otherMistakeKey.If(why.Mistakes > 1 || why.Mistake == 0 && HasErrors(s.Status))},
		[]keys.Binding{showEvidenceKey.If(compared), tryKey.If(remedyOf(why) != "")},
		undoHints(s),
		paneHints(s),
		[]keys.Binding{keys.NextPane.If(compared), keys.Zoom.If(compared), takeRivalKey.If(compared)},
		[]keys.Binding{keys.NextView, parserHint(s), keys.SelectWords},
	)
}

// arrangeWhy gives the explanation the lines that it needs, and puts the two trees under it. The
// panes of evidence share a place or two at the foot, where that of the reason is in front.
func arrangeWhy(s State, room Room) []Band {
	why := answerOn(s)
	if why.Contest == nil {
		return Alone(pane.VerdictPane, room)
	}
	const leastBelow = 12
	width, height := room.Width, room.Height
	verdict := min(len(whyLines(why, width-4))+room.borders(), height-leastBelow)
	pictures := max((height-verdict)*9/20, 5)
	evidence := evidenceFor(why.Reason)
	causes := inFront(evidence, pane.InfluencePane, pane.PrecedentsPane, pane.UsagePane)
	splits := []pane.Name{pane.StepsPane, pane.WeightsPane, pane.TokensPane}
	var bottom []Slot
	switch left := width * 3 / 5; {
	case width >= RoomyWidth:
		bottom = []Slot{sharedSlot(causes, s.Focus, left), sharedSlot(splits, s.Focus, width-left)}
	case slices.Contains(splits, s.Focus) || evidence == splits[0] && !slices.Contains(causes, s.Focus):
		bottom = []Slot{sharedSlot(append(splits, causes[0]), s.Focus, width)} // all six titles would not fit
	default:
		bottom = []Slot{sharedSlot(append(causes, splits[0]), s.Focus, width)}
	}
	others := []pane.Name{pane.RepairPane, pane.RivalPane}
	if why.Mistake == 0 && s.Focus != pane.RivalPane {
		others = others[:1] // the rival is the repair
	}
	return []Band{
		band(verdict, slot(pane.VerdictPane, width)),
		band(pictures, slot(pane.WinnerPane, width/2), sharedSlot(others, s.Focus, width-width/2)),
		band(height-verdict-pictures, bottom...),
	}
}

// inFront moves a pane to the front of some others, if it is among them.
func inFront(first pane.Name, names ...pane.Name) []pane.Name {
	if at := slices.Index(names, first); at > 0 {
		return slices.Concat(names[at:at+1], names[:at], names[at+1:])
	}
	return names
}
