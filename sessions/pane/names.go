package pane

import "slices"

// A View is a set of panes that are on screen together.
type View string

// The views.
const (
	StepView   View = "step"
	SearchView View = "search"
	TreesView  View = "trees"
	WhyView    View = "why"
	CorpusView View = "corpus"
)

// Views lists the views in the order of their tabs.
var Views = []View{StepView, SearchView, TreesView, WhyView, CorpusView}

// NeedsSteps reports whether the view is left out for a parser that gives only trees.
func (v View) NeedsSteps() bool { return v == StepView || v == SearchView }

// A Name names a pane, on screen and in commands such as show.
type Name string

// The panes.
const (
	StackPane           Name = "stack"
	QueuePane           Name = "queue"
	BeamPane            Name = "beam"
	ActionsPane         Name = "actions"
	FeaturesPane        Name = "features"
	ReadingsPane        Name = "linearizations"
	TimelinePane        Name = "timeline"
	LatticePane         Name = "search"
	TreePane            Name = "tree"
	ReferencePane       Name = "reference"
	ErrorsPane          Name = "errors"
	NBestPane           Name = "nbest"
	AlternativesPane    Name = "readings"
	AgainstPane         Name = "against"
	RerankerPane        Name = "reranker"
	WhyPane             Name = "why"
	WinnerPane          Name = "winner"
	InsidePane          Name = "inside"
	RepairPane          Name = "repair"
	InfluencePane       Name = "influence"
	PrecedentsPane      Name = "precedents"
	ActionInfluencePane Name = "action-influence"
	ChangesPane         Name = "changes"
	WeightsPane         Name = "weights"
	StepsPane           Name = "steps"
	TokensPane          Name = "tokens"
	SummaryPane         Name = "summary"
	SentencesPane       Name = "sentences"
	EvidencePane        Name = "evidence"
	BreakpointsPane     Name = "breakpoints"
	CommandsPane        Name = "commands"
)

// Panes lists each view's panes.
var Panes = map[View][]Name{
	StepView:   {StackPane, QueuePane, BeamPane, ActionsPane, FeaturesPane, ReadingsPane, TimelinePane},
	SearchView: {LatticePane, TimelinePane},
	TreesView:  {ErrorsPane, TreePane, ReferencePane, NBestPane, AlternativesPane},
	WhyView: {
		WhyPane, WinnerPane, RepairPane, PrecedentsPane,
		InsidePane, StepsPane, WeightsPane, TokensPane, InfluencePane,
	},
	CorpusView: {SummaryPane, SentencesPane},
}

// NeedsSteps reports whether the pane is left out for a parser that gives only trees.
func (n Name) NeedsSteps() bool {
	return ViewOf(n).NeedsSteps() || n == NBestPane || n == AlternativesPane || n == RerankerPane
}

// overlays lists the panes that are only shown over a view, each with the view, if any, whose work it shows.
var overlays = []struct {
	name Name
	view View
}{
	{RerankerPane, TreesView},
	{AgainstPane, TreesView},
	{ActionInfluencePane, ""},
	{ChangesPane, ""},
	{EvidencePane, ""},
	{BreakpointsPane, ""},
	{CommandsPane, ""},
}

// Names returns the name of every pane, view by view, and then those that are only shown over a view.
func Names() []Name {
	var names []Name
	for _, view := range Views {
		for _, name := range Panes[view] {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	for _, overlay := range overlays {
		names = append(names, overlay.name)
	}
	return names
}

// ViewOf returns the first view that a pane belongs to, or "" if it belongs to none.
func ViewOf(name Name) View {
	for _, view := range Views {
		if slices.Contains(Panes[view], name) {
			return view
		}
	}
	for _, overlay := range overlays {
		if overlay.name == name {
			return overlay.view
		}
	}
	return ""
}
