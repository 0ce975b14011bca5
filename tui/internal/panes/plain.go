package panes

import (
	"math"
	"slices"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// A plainLayout is a view as a newcomer first sees it, with few panes, and no scorer, λ or template.
type plainLayout struct {
	panes   []pane.Name // in the order of their numbers
	focus   func(pane.Screen) pane.Name
	arrange func(State, Room) []Band
	hints   func(State) []keys.Binding
}

// ViewOn returns a screen's view as it is laid out: plain, if that is wanted and it has such a layout,
// and without the panes that the parser cannot fill.
func ViewOn(screen pane.Screen, plain bool) View {
	v := ViewNamed(screen.View)
	if p := v.plain; plain && p != nil {
		v.only, v.focus, v.arrange, v.hints, v.Crowded = p.panes, p.focus, p.arrange, p.hints, false
	}
	if screen.Status.TreesOnly {
		v.only = slices.DeleteFunc(slices.Clone(v.FocusOrder()), pane.Name.NeedsSteps)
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

var plainStep = plainLayout{
	panes:   []pane.Name{pane.StackPane, pane.QueuePane, pane.ActionsPane},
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

var plainTrees = plainLayout{
	panes:   []pane.Name{pane.TreePane, pane.ReferencePane, pane.ErrorsPane, pane.AlternativesPane},
	focus:   treesFocus,
	arrange: arrangeTrees,
	hints: func(s State) []keys.Binding {
		return slices.Concat(undoHints(s), paneHints(s), []keys.Binding{
			fullKey, keys.NextView.As("steps").If(!s.Status.TreesOnly), keys.NextPane, otherSentenceKey,
		})
	},
}

func arrangePlainStep(_ State, room Room) []Band {
	queue, actions := min(room.Width*3/8, 46), min(max(room.Height/4, 4), 8)+2
	return []Band{
		band(room.Height-actions, slot(pane.StackPane, room.Width-queue), slot(pane.QueuePane, queue)),
		band(actions, slot(pane.ActionsPane, room.Width)),
	}
}

// actionBars draws the legal actions as bars, each with what it would do.
func (c Canvas) actionBars(actions pane.Actions) Drawing {
	reach := min(max(c.Width/6, 6), 30)
	l := Listing{
		Columns: []text.Column{{}, {}, {}, {Least: 20, Fills: true, Drop: 1}},
		Count:   len(actions.Candidates), Selected: actions.Selected, Untitled: true, Unlit: true,
		Row: func(i int) []text.Line {
			candidate := actions.Candidates[i]
			return []text.Line{
				pathMarks(candidate.Gold, candidate.Winning),
				text.Of(text.Strong, candidate.Action),
				shareBar(candidate.Share, reach),
				text.Of(text.Plain, candidate.Does),
			}
		},
	}
	key := "● the parser's choice"
	if c.status.F1 != nil {
		key += "  ★ right"
	}
	return Drawing{Aside: JoinAsides("a longer bar is preferred", key), Lines: c.List(l, c.Height)}
}

// shareBar draws a share from 0 to 1 in reach cells.
func shareBar(share float64, reach int) text.Line {
	cells := int(math.Round(share * float64(reach)))
	return text.Concat(text.Repeat(text.Good, "█", cells), text.Repeat(text.Dim, "∙", reach-cells))
}
