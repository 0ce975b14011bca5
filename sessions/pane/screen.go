// Package pane holds what the debugger shows, as typed values. Package sessions
// fills them in once; the terminal, scripts and JSON only lay them out.
// A value is never changed after it has been handed over.
package pane

import (
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/jsonline"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// Content is what one pane shows.
type Content interface{ content() }

// is marks a type as Content.
type is struct{}

func (is) content() {}

// A Cursor is the selected row of a pane that is a list, or -1.
type Cursor struct {
	is
	Selected int `json:"selected"`
}

// Selection returns the selected row.
func (c Cursor) Selection() int { return c.Selected }

// At returns a Cursor on a row.
func At(row int) Cursor { return Cursor{Selected: row} }

// A Text stands in for a pane that has nothing to show, and says why.
type Text struct {
	is
	Text string `json:"text"`
}

// A Screen is everything that is shown at one moment.
type Screen struct {
	View    View
	Status  Status
	Panes   map[Name]Content
	Overlay Name // a pane that covers the view, if any
	Layout  Layout
}

// A Layout is the terminal's own state, which a session only keeps and saves.
type Layout struct {
	Focus Name `json:"focus,omitempty"`
	Zoom  bool `json:"zoom,omitempty"`
}

// Status says where the session is.
type Status struct {
	is
	Sentence    int           `json:"sentence"` // from 1
	Sentences   int           `json:"sentences"`
	Step        int           `json:"step"`
	Steps       int           `json:"steps"`
	Action      string        `json:"action,omitempty"` // that led to this step
	Score       float64       `json:"score"`
	Description string        `json:"description"`
	Note        string        `json:"note,omitempty"` // the user's, on this step
	Following   string        `json:"following"`
	Tokens      []trees.Token `json:"-"`
	Next        int           `json:"next"` // the front of the queue
	Title       string        `json:"title,omitempty"`
	About       string        `json:"-"` // what an example shows
	Showcase    int           `json:"-"` // the example to show a newcomer, from 1; 0 if these are not the examples

	Model   string   `json:"model"`
	Parser  string   `json:"parser"`
	Parsers int      `json:"-"` // that the model has
	Beam    int      `json:"beam"`
	Tags    string   `json:"tags"` // gold, predicted, given, edited, or the parser's own
	F1      *float64 `json:"f1,omitempty"`
	WasF1   *float64 `json:"original_f1,omitempty"` // before the branch
	Branch  []string `json:"branch,omitempty"`      // its edits

	Arcs bool `json:"-"` // the parser builds dependencies

	// TreesOnly says that the parser has no steps, scores or beam, so that those fields mean nothing.
	TreesOnly bool `json:"trees_only,omitempty"`

	Suspect   trees.Span `json:"-"` // the place that was opened from the audit
	OtherTree bool       `json:"-"` // a reading is selected, or there is another parser's parse, for Why to compare
	Legend    string     `json:"-"`
	Unsaved   bool       `json:"-"` // notes or gold trees would be lost
	Progress  Progress   `json:"-"`
}

// MarshalJSON leaves out what a parser that gives only trees does not have.
func (s Status) MarshalJSON() ([]byte, error) {
	type fields Status
	if !s.TreesOnly {
		text, err := jsonline.Marshal(fields(s))
		return []byte(text), err
	}
	text, err := jsonline.Marshal(struct {
		fields
		Step      int    `json:"step,omitempty"`
		Steps     int    `json:"steps,omitempty"`
		Score     int    `json:"score,omitempty"`
		Following string `json:"following,omitempty"`
		Next      int    `json:"next,omitempty"`
		Beam      int    `json:"beam,omitempty"`
	}{fields: fields(s)})
	return []byte(text), err
}

// Progress is how far work in the background has come. Task is empty if there is none.
type Progress struct {
	Task        string
	Done, Total int
}

// An Output is what a command has to say.
type Output struct {
	Command string
	Message string
	Advice  string  // the keys to press next, which only a terminal has
	Content Content // nil if the Status is all
	Status  Status
	Quit    bool
}

// Commands lists the debugger's commands.
type Commands struct {
	is
	Commands []Command `json:"commands"`
}

// A Command is one line of help.
type Command struct {
	Group string `json:"group"`
	Usage string `json:"usage"`
	Help  string `json:"help"`
}

// Breakpoints lists the conditions that stop continue.
type Breakpoints struct {
	is
	Conditions []string `json:"breakpoints"`
}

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
	LinearizationsPane  Name = "linearizations"
	TimelinePane        Name = "timeline"
	SearchPane          Name = "search"
	TreePane            Name = "tree"
	ReferencePane       Name = "reference"
	ErrorsPane          Name = "errors"
	NBestPane           Name = "nbest"
	ReadingsPane        Name = "readings"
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
	StepView:   {StackPane, QueuePane, BeamPane, ActionsPane, FeaturesPane, LinearizationsPane, TimelinePane},
	SearchView: {SearchPane, TimelinePane},
	TreesView:  {ErrorsPane, TreePane, ReferencePane, NBestPane, ReadingsPane},
	WhyView: {
		WhyPane, WinnerPane, RepairPane, PrecedentsPane,
		InsidePane, StepsPane, WeightsPane, TokensPane, InfluencePane,
	},
	CorpusView: {SummaryPane, SentencesPane},
}

// NeedsSteps reports whether the pane is left out for a parser that gives only trees.
func (n Name) NeedsSteps() bool {
	return ViewOf(n).NeedsSteps() || n == NBestPane || n == ReadingsPane || n == RerankerPane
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

// Worded returns a fixed text about brackets as it is, or else as it is said of arcs.
func (s Status) Worded(text string) string { return parseval.Worded(s.Arcs, text) }
