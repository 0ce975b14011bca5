package tui

import (
	"slices"

	"github.com/beamscope/beamscope/internal/pane"
)

// The size from which a whole view is on screen. Below it, one pane is.
const fullWidth, fullHeight = 80, 24

// The size from which panes have room for bottom borders and more columns.
const roomyWidth, roomyHeight = 110, 32

// focusOrder lists the panes of each view that take the focus. Their numbers on screen follow it.
var focusOrder = map[pane.View][]pane.Name{
	pane.StepView:   {pane.StackPane, pane.BeamPane, pane.ActionsPane, pane.FeaturesPane, pane.ReadingsPane},
	pane.SearchView: {pane.LatticePane},
	pane.TreesView:  {pane.TreePane, pane.ReferencePane, pane.ErrorsPane, pane.NBestPane},
	pane.WhyView:    {pane.VerdictPane, pane.WinnerPane, pane.RivalPane, pane.WeightsPane, pane.StepsPane, pane.TokensPane},
	pane.CorpusView: {pane.SummaryPane, pane.SentencesPane},
}

// focusOf returns the pane that has the focus.
func focusOf(screen pane.Screen) pane.Name {
	switch order := focusOrder[screen.View]; {
	case screen.Overlay != "":
		return screen.Overlay
	case slices.Contains(order, screen.Layout.Focus):
		return screen.Layout.Focus
	case screen.View == pane.StepView:
		return pane.BeamPane
	case screen.View == pane.TreesView && screen.Status.F1 == nil:
		return pane.NBestPane
	case screen.View == pane.TreesView:
		return pane.ErrorsPane
	default:
		return order[0]
	}
}

// A band is a row of panes. Heights and widths take in the borders.
type band struct {
	height int
	slots  []slot
}

type slot struct {
	name   pane.Name
	width  int
	behind []pane.Name // panes that take its place when they get the focus
}

// arrange shares out a width and a height among the panes of a view. Closed
// says whether every band has a bottom border, or only the last.
func arrange(screen pane.Screen, width, height int, closed bool) []band {
	border := 1
	if closed {
		border = 2
	}
	switch screen.View {
	case pane.StepView:
		return arrangeStep(width, height, closed)
	case pane.TreesView:
		return arrangeTrees(screen, width, height)
	case pane.WhyView:
		return arrangeWhy(screen, width, height, border)
	case pane.CorpusView:
		rows := 11
		if summary, ok := screen.Panes[pane.SummaryPane].(pane.Summary); ok && summary.Name != "classes" {
			rows = max(rows, len(summary.Rows))
		}
		top := min(rows+1+border, height/2+1)
		return []band{{top, []slot{{name: pane.SummaryPane, width: width}}}, {height - top, []slot{{name: pane.SentencesPane, width: width}}}}
	}
	return alone(pane.LatticePane, width, height)
}

func alone(name pane.Name, width, height int) []band {
	return []band{{height, []slot{{name: name, width: width}}}}
}

func halves(left, right pane.Name, width int) []slot {
	return []slot{{name: left, width: width / 2}, {name: right, width: width - width/2}}
}

func arrangeStep(width, height int, closed bool) []band {
	readings := 5
	if closed {
		readings++
	}
	top := (height - readings + 1) / 2
	if closed {
		top = (height - readings) * 3 / 5
	}
	queue, beam := min(width/5, 24), min(width*2/5+6, 72)
	actions := min(width*11/20+4, 76)
	if width >= roomyWidth {
		queue, actions = min(width/6, 24), min(width/2, 76)
	}
	return []band{
		{top, []slot{{name: pane.StackPane, width: width - queue - beam}, {name: pane.QueuePane, width: queue}, {name: pane.BeamPane, width: beam}}},
		{height - readings - top, []slot{{name: pane.ActionsPane, width: actions}, {name: pane.FeaturesPane, width: width - actions}}},
		{readings, []slot{{name: pane.ReadingsPane, width: width}}},
	}
}

// arrangeTrees gives the parse and the n-best list the room that a sentence with no gold tree leaves.
func arrangeTrees(screen pane.Screen, width, height int) []band {
	lists, nbest := min(max(height/4, 4)+2, height/2), max(width/3, 29)
	if screen.Status.F1 == nil {
		nbest = width * 2 / 3
	}
	pictures := halves(pane.TreePane, pane.ReferencePane, width)
	if _, none := screen.Panes[pane.ReferencePane].(pane.Text); none && focusOf(screen) != pane.ReferencePane {
		pictures = []slot{{pane.TreePane, width, []pane.Name{pane.ReferencePane}}}
	}
	return []band{
		{height - lists, pictures},
		{lists, []slot{{name: pane.ErrorsPane, width: width - nbest}, {name: pane.NBestPane, width: nbest}}},
	}
}

// arrangeWhy gives the verdict the lines that it needs, and the three splits of the margin share a place or two.
func arrangeWhy(screen pane.Screen, width, height, border int) []band {
	why, ok := screen.Panes[pane.VerdictPane].(pane.Why)
	if !ok || why.Contest == nil {
		return alone(pane.VerdictPane, width, height)
	}
	const leastBelow = 10
	verdict := min(len(whyLines(why, width-4))+border, height-leastBelow)
	pictures := max((height-verdict)*11/20, 5)
	splits := []pane.Name{pane.WeightsPane, pane.StepsPane, pane.TokensPane}
	if len(why.Features) == 0 {
		splits = []pane.Name{pane.StepsPane, pane.TokensPane, pane.WeightsPane}
	}
	shared := func(names []pane.Name, width int) slot {
		at := max(0, slices.Index(names, focusOf(screen)))
		return slot{names[at], width, slices.Delete(slices.Clone(names), at, at+1)}
	}
	bottom := []slot{shared(splits, width)}
	if width >= roomyWidth {
		bottom = []slot{shared(splits[:1], width*11/20), shared(splits[1:], width-width*11/20)}
	}
	return []band{
		{verdict, []slot{{name: pane.VerdictPane, width: width}}},
		{pictures, halves(pane.WinnerPane, pane.RivalPane, width)},
		{height - verdict - pictures, bottom},
	}
}
