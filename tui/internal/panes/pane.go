// Package panes has a record for each of the debugger's panes and views, and draws them.
// It keeps no state: all that it shows comes from a pane.Screen.
package panes

import (
	"cmp"
	"strings"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// A Pane is what the terminal knows about one pane, apart from how its content looks.
type Pane struct {
	Name  pane.Name
	Title string // unless its drawing has one

	opens bool           // Enter has the session open the selected row. Otherwise Enter zooms.
	hints []keys.Binding // for the footer, while it has the focus
}

func hints(bindings ...keys.Binding) []keys.Binding { return bindings }

var all = map[pane.Name]Pane{
	pane.StackPane:          {Title: "Stack", hints: hints(pickKey)},
	pane.QueuePane:          {Title: "Queue", hints: hints(pickKey)},
	pane.BeamPane:           {Title: "Beam"},
	pane.ActionsPane:        {Title: "Next action", opens: true, hints: hints(keys.Enter.As("take it"), keys.Down, forceKey)},
	pane.FeaturesPane:       {Title: "Features", opens: true, hints: hints(keys.Enter.As("evidence"), keys.Down, versusKey)},
	pane.LinearizationsPane: {Title: "Linearizations", hints: hints(pickKey)},
	pane.TimelinePane:       {Title: "Timeline"},
	pane.SearchPane:         {Title: "Search", opens: true, hints: hints(keys.Enter.As("open in Step"), keys.Down.As("rank"))},

	pane.TreePane:      {Title: "Tree", hints: hints(pickKey)},
	pane.ReferencePane: {Title: "Reference"},
	pane.ErrorsPane:    {Title: "Errors", opens: true, hints: hints(keys.Enter.As("why"))},
	pane.NBestPane:     {Title: "N-best", opens: true, hints: hints(keys.Enter.As("step through"))},
	pane.ReadingsPane:  {Title: "Readings", opens: true, hints: hints(keys.Enter.As("see it built"), keys.Down.As("reading"), keys.TypeSentence)},
	pane.RerankerPane:  {Title: "Reranker"},
	pane.AgainstPane:   {Title: "The other parser's list", opens: true, hints: hints(keys.Enter.As("put it beside the parse"), keys.Down)},

	pane.WhyPane:        {Title: "Why", opens: true},
	pane.WinnerPane:     {Title: "The parser"},
	pane.RepairPane:     {Title: "Gold"},
	pane.PrecedentsPane: {Title: "In the training data", opens: true, hints: hints(keys.Enter.As("open the sentence"))},
	pane.InsidePane:     {Title: "Inside the parser", opens: true, hints: hints(keys.Enter.As("go to the step"))},
	pane.StepsPane:      {Title: "By step", opens: true, hints: hints(keys.Enter.As("go to it"))},
	pane.WeightsPane:    {Title: "By feature", opens: true, hints: hints(keys.Enter.As("go to it"))},
	pane.TokensPane:     {Title: "By token", opens: true, hints: hints(keys.Enter.As("go to it"))},
	pane.InfluencePane:  {Title: "Words", opens: true, hints: hints(keys.Enter.As("replace or retag"))},

	pane.SummaryPane:   {Title: "Summary", opens: true},
	pane.SentencesPane: {Title: "Sentences", opens: true},

	pane.EvidencePane:        {Title: "Evidence", opens: true, hints: hints(keys.Down, keys.Enter.As("open the sentence"), keys.Find)},
	pane.ActionInfluencePane: {Title: "Words", opens: true, hints: hints(keys.Enter.As("replace or retag"))},
	pane.ChangesPane:         {Title: "What if", opens: true, hints: hints(keys.Down, keys.Enter.As("try it"))},
	pane.BreakpointsPane:     {Title: "Breakpoints"},
	pane.CommandsPane:        {Title: "Commands"},
	HelpPane:                 {Title: "Help"},
}

// Named returns a pane's record.
func Named(name pane.Name) Pane {
	p := all[name]
	p.Name = name
	return p
}

// Draw lays out content. Unless it has its own title, it gets that of the canvas's pane, or else of the one that usually shows it.
func (c Canvas) Draw(content pane.Content) Drawing {
	d, usual := c.draw(content)
	d.Title = cmp.Or(d.Title, all[cmp.Or(c.name, usual)].Title)
	return d
}

func (c Canvas) draw(content pane.Content) (Drawing, pane.Name) {
	switch content := content.(type) {
	case pane.Stack:
		return c.stack(content), pane.StackPane
	case pane.Queue:
		return c.queue(content), pane.QueuePane
	case pane.Beam:
		return c.beam(content), pane.BeamPane
	case pane.Actions:
		return c.actions(content), pane.ActionsPane
	case pane.Features:
		return c.features(content), pane.FeaturesPane
	case pane.Linearizations:
		return c.linearizations(content), pane.LinearizationsPane
	case pane.Timeline:
		return c.wholeTimeline(content), pane.TimelinePane
	case pane.Search:
		return c.search(content), pane.SearchPane
	case pane.Tree:
		return c.tree(content), pane.TreePane
	case pane.Errors:
		return c.errors(content), pane.ErrorsPane
	case pane.NBest:
		return c.nbest(content), pane.NBestPane
	case pane.Readings:
		return c.readings(content), pane.ReadingsPane
	case pane.Against:
		return c.against(content), pane.AgainstPane
	case pane.Why:
		return c.why(content), pane.WhyPane
	case pane.Precedents:
		return c.precedents(content), pane.PrecedentsPane
	case pane.Details:
		return c.details(content), pane.InsidePane
	case pane.Steps:
		return c.steps(content), pane.StepsPane
	case pane.Weights:
		return c.weights(content), pane.WeightsPane
	case pane.Tokens:
		return c.tokens(content), pane.TokensPane
	case pane.Influence:
		return c.influence(content), pane.InfluencePane
	case pane.Summary:
		return c.summary(content), pane.SummaryPane
	case pane.Sentences:
		return c.sentences(content), pane.SentencesPane
	case pane.Evidence:
		return c.evidence(content), pane.EvidencePane
	case pane.Changes:
		return c.changes(content), pane.ChangesPane
	case pane.Breakpoints:
		return c.breakpoints(content), pane.BreakpointsPane
	case pane.Commands:
		return c.commands(content), pane.CommandsPane
	case Help:
		return c.help(content), HelpPane
	case pane.Text: // which says why the session has nothing to show
		return c.Scrolled(Drawing{}, text.Wrap(text.Dim, content.Text, c.Width), 0), ""
	}
	return Drawing{}, ""
}

// Explain says what the selected row stands for, if the pane has anything to say of it.
func (p Pane) Explain(screen pane.Screen) string {
	switch content := screen.Panes[p.Name].(type) {
	case pane.Beam:
		return explainHypothesis(content)
	case pane.Actions:
		return content.Meaning
	case pane.Features:
		return content.Meaning
	case pane.Search:
		return explainCell(content)
	case pane.Errors:
		return explainError(content)
	case pane.NBest:
		return explainParse(content)
	case pane.Readings:
		return explainReading(content)
	case pane.Against:
		return explainAgainst(content)
	case pane.Precedents:
		return explainPrecedent(content)
	case pane.Steps:
		return explainStepShare(content)
	case pane.Weights:
		return explainWeight(content)
	case pane.Tokens:
		return explainTokenShare(content)
	case pane.Influence:
		return explainWord(content)
	case pane.Summary:
		return explainSummary(content)
	case pane.Sentences:
		return explainFirstError(content)
	case pane.Linearizations:
		if content.Whole {
			return "A row is one token of the parse, and shows the words that were read for it."
		}
	}
	return ""
}

// Picks is for a pane with no selection in the session. It explains each thing that ↑ and ↓ can light instead.
func (p Pane) Picks(screen pane.Screen) []string {
	switch content := screen.Panes[p.Name].(type) {
	case pane.Stack:
		return explainNodes(topFirst(content.Items), screen.Status.Tokens)
	case pane.Queue:
		return explainNodes(content.Words, screen.Status.Tokens)
	case pane.Tree:
		if !content.Pieces {
			return explainNodes([]*pane.Node{content.Root}, screen.Status.Tokens)
		}
	case pane.Linearizations:
		if !content.Whole {
			return linearizationsPicks(content)
		}
	}
	return nil
}

// Height returns the lines that the pane needs in a lesson, its heading included, or 0 if it can use any number.
func (p Pane) Height(screen pane.Screen) int {
	switch content := screen.Panes[p.Name].(type) {
	case pane.Errors:
		return len(content.Errors) + 1
	case pane.Linearizations:
		if !content.Whole {
			return len(content.Linearizations) + 3
		}
	}
	return 0
}

// TitleOn returns the pane's title for its tab, which for a tree says whose it is.
func (p Pane) TitleOn(screen pane.Screen) string {
	tree, _ := screen.Panes[p.Name].(pane.Tree)
	return cmp.Or(tree.Title, p.Title)
}

// ScrollName returns the name under which the pane's scrolling is kept. Two trees side by side move as one.
func (p Pane) ScrollName() pane.Name {
	if p.Name == pane.ReferencePane {
		return pane.TreePane
	}
	return p.Name
}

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
	return row >= 0 || p.Name == pane.SearchPane
}

// Open returns what Enter asks for: the selected row opened, or else the pane zoomed.
func (p Pane) Open(screen pane.Screen) Request {
	_, isText := screen.Panes[p.Name].(pane.Text)
	whatIfs, _ := screen.Panes[p.Name].(pane.Changes)
	switch row, isList := p.Row(screen); {
	case isText || isList && row < 0:
		return Request{}
	case whatIfs.Changes != nil && strings.HasSuffix(whatIfs.Changes[row].Command, " "): // the user has to finish it
		return Request{Prompt: whatIfs.Changes[row].Command}
	case p.opens:
		return Run("open " + string(p.Name))
	}
	return Request{Zoom: true}
}
