// Package panes has a record for each of the debugger's panes and views, and draws them.
// It keeps no state: all that it shows comes from a pane.Screen.
package panes

import (
	"cmp"
	"slices"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/keys"
)

// all lists every pane. Where two show the same type of content, the first is used to print it.
var all = []Pane{
	stackPane, queuePane, beamPane, actionsPane, featuresPane, linearizationsPane, timelinePane,
	searchPane,
	treePane, referencePane, errorsPane, nbestPane, readingsPane, rerankerPane, againstPane,
	whyPane, winnerPane, repairPane, precedentsPane, insidePane, influencePane,
	weightsPane, stepsPane, tokensPane,
	summaryPane, sentencesPane, evidencePane, actionInfluencePane, changesPane,
	breakpointsPane, commandsPane, helpPane,
}

// A Pane is all that the terminal knows about one pane. Only Name, Title and content are required.
type Pane struct {
	Name  pane.Name
	Title string // unless its drawing has one
	// content takes what the screen has under Name, and draws it.
	content content

	passive     bool      // it takes no focus
	selects     bool      // ↑ and ↓ move a selection, though its content has no pane.Cursor
	scrollsWith pane.Name // another pane, with which it moves as one
	// opens says that Enter has the session open the selected row. Otherwise Enter zooms.
	opens bool
	// opener is for a pane that does not always leave that to the session.
	opener func(pane.Screen) Request

	keys  []Key                      // that work while it has the focus, ahead of the view's
	hints func(State) []keys.Binding // for the footer, while it has the focus
}

// shows is the part of a pane's record that depends on the type of its content. Only draw is required.
// Where the session has nothing of that type, it sends a pane.Text that says why, and that is drawn instead.
type shows[T pane.Content] struct {
	draw func(Canvas, T) Drawing
	// explain says what the selected row stands for, on the status line.
	explain func(T, pane.Status) string
	// picks is for a pane with no selection in the session. It explains each thing that ↑ and ↓ can light instead.
	picks func(T, pane.Status) []string
	// height returns the lines that it needs in a lesson, its heading included, or 0 if it can use any number.
	height func(T) int
}

// content is a shows of any type.
type content interface {
	accepts(pane.Content) bool
	drawing(Canvas, pane.Content) Drawing
	explanation(pane.Content, pane.Status) string
	pickable(pane.Content, pane.Status) []string
	lines(pane.Content) int
}

func (s shows[T]) accepts(content pane.Content) bool {
	_, ok := content.(T)
	return ok
}

func (s shows[T]) drawing(c Canvas, content pane.Content) Drawing {
	if typed, ok := content.(T); ok {
		return s.draw(c, typed)
	}
	if reason, ok := content.(pane.Text); ok {
		return c.plainText(reason)
	}
	return Drawing{}
}

func (s shows[T]) explanation(content pane.Content, status pane.Status) string {
	if typed, ok := content.(T); ok && s.explain != nil {
		return s.explain(typed, status)
	}
	return ""
}

func (s shows[T]) pickable(content pane.Content, status pane.Status) []string {
	if typed, ok := content.(T); ok && s.picks != nil {
		return s.picks(typed, status)
	}
	return nil
}

func (s shows[T]) lines(content pane.Content) int {
	if typed, ok := content.(T); ok && s.height != nil {
		return s.height(typed)
	}
	return 0
}

// Named returns a pane's record. One that has none shows only text.
func Named(name pane.Name) Pane {
	for _, p := range all {
		if p.Name == name {
			return p
		}
	}
	return Pane{Name: name, Title: string(name), content: shows[pane.Text]{draw: Canvas.plainText}}
}

// Draw lays out content as the first pane that shows its type does.
func (c Canvas) Draw(content pane.Content) Drawing {
	for _, p := range all {
		if p.content.accepts(content) {
			return p.draw(c, content)
		}
	}
	return Named("").draw(c, content)
}

func (p Pane) draw(c Canvas, content pane.Content) Drawing {
	c.name = p.Name
	d := p.content.drawing(c, content)
	d.Title = cmp.Or(d.Title, p.Title)
	return d
}

// Explain says what the selected row stands for, if the pane has anything to say of it.
func (p Pane) Explain(screen pane.Screen) string {
	return p.content.explanation(screen.Panes[p.Name], screen.Status)
}

// Picks explains each thing that can be picked in a pane that has no selection.
func (p Pane) Picks(screen pane.Screen) []string {
	return p.content.pickable(screen.Panes[p.Name], screen.Status)
}

// Height returns the lines that the pane needs, or 0 if it can use any number.
func (p Pane) Height(screen pane.Screen) int { return p.content.lines(screen.Panes[p.Name]) }

// ScrollName returns the name under which the pane's scrolling is kept.
func (p Pane) ScrollName() pane.Name { return cmp.Or(p.scrollsWith, p.Name) }

// Row returns the selected row, which is negative if there is none, and whether the pane is a list at all.
func (p Pane) Row(screen pane.Screen) (row int, isList bool) {
	list, isList := screen.Panes[p.Name].(interface{ Selection() int })
	if !isList {
		return -1, false
	}
	return list.Selection(), true
}

// Selects reports whether ↑ and ↓ move a selection. Otherwise they scroll.
func (p Pane) Selects(screen pane.Screen) bool {
	row, _ := p.Row(screen)
	return p.selects || row >= 0
}

// Open returns what Enter asks for: the selected row opened, or else the pane zoomed.
func (p Pane) Open(screen pane.Screen) Request {
	_, isText := screen.Panes[p.Name].(pane.Text)
	row, isList := p.Row(screen)
	switch {
	case isText || isList && row < 0:
		return Request{}
	case p.opener != nil:
		return p.opener(screen)
	case p.opens:
		return Run("open " + string(p.Name))
	}
	return Request{Zoom: true}
}

// focusable returns those of some panes that take the focus.
func focusable(names []pane.Name) []pane.Name {
	return slices.DeleteFunc(slices.Clone(names), func(name pane.Name) bool { return Named(name).passive })
}

// fixedHints is for a pane whose footer is always the same.
func fixedHints(bindings ...keys.Binding) func(State) []keys.Binding {
	return func(State) []keys.Binding { return bindings }
}

// TitleOn returns the pane's title for its tab, which for a tree says whose it is.
func (p Pane) TitleOn(screen pane.Screen) string {
	tree, _ := screen.Panes[p.Name].(pane.Tree)
	return cmp.Or(tree.Title, p.Title)
}
