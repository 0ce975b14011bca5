package panes

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/text"
)

var whyView = View{
	Name: pane.WhyView, Title: "Why",
	arrange: arrangeWhy,
	second:  insidePanes,
	keys: keyGroup{"In Why", append([]Key{
		runs(otherMistakeKey, "mistake +1"),
		runs(keys.Left, "mistake -1"),
		{tryKey, tryIt},
		runs(precedentsKey, "show precedents"),
		{insideKey, toggleInside},
		asks(meantKey, Request{Prompt: `why "`}),
		{takeOtherKey, takeOther},
		runs(keys.New("I"), "influence"),
	}, fixKeys...)},
	hints: whyHints,
}

// insidePanes make the view's second page.
var insidePanes = []pane.Name{pane.InsidePane, pane.StepsPane, pane.WeightsPane, pane.TokensPane, pane.InfluencePane}

var (
	otherMistakeKey = keys.Right.WithHint("←→", "mistakes").WithHelp("→ ←", "explain the next or previous mistake")
	tryKey          = keys.New("t").WithHelp("t", "try the what-if that mends it, as a branch").WithHint("t", "try it")
	precedentsKey   = keys.New("o").WithHelp("o", "show the counts' patterns, and training sentences with each reading").WithHint("o", "evidence")
	insideKey       = keys.New("d").WithHelp("d", "look inside the parser, or come back").WithHint("d", "inside")
	meantKey        = keys.New(`"`).WithHelp(`"`, "ask why some words are not a phrase").WithHint(`"`, "why these words")
	takeOtherKey    = keys.New("f").WithHelp("f", "make the parser do otherwise with this bracket, as a branch")
)

// fixKeys lead on from a mistake, in Why and in Trees.
var fixKeys = []Key{
	runs(shrinkKey, "shrink"),
	asks(pinKey, Request{Prompt: "pin "}),
	runs(keys.New("A").WithHelp("A", "correct gold: accept the other reading of this mistake"), "edit take"),
	{keys.New("+").WithHelp("+ - =", "correct gold: add, remove or relabel a bracket"), editPrompt("add", why.Extra)},
	{keys.New("-"), editPrompt("remove", why.Missing)},
	{keys.New("="), editPrompt("label", why.Missing)},
	asks(keys.New("T").WithHelp("T", "correct gold: change a tag"), Request{Prompt: "edit tag "}),
	runs(keys.New("W").WithHelp("W", "write the corrections into their files"), "write"),
}

var (
	shrinkKey = keys.New("X").WithHelp("X", "make the sentence small, with the same mistake").WithHint("X", "shrink")
	pinKey    = keys.New("K").WithHelp("K", "keep this mistake as a test").WithHint("K", "pin")
)

// editPrompt starts an edit for the user to finish, with the selected bracket if that is of the right kind.
func editPrompt(verb string, kind why.Kind) func(State) Request {
	return func(s State) Request {
		selected := answerOn(s).Error
		if list, ok := s.Panes[pane.ErrorsPane].(pane.Errors); ok {
			selected = list.Errors[list.Selected]
		}
		if selected.Kind != kind {
			return Request{Prompt: "edit " + verb + " "}
		}
		return Request{Prompt: fmt.Sprintf("edit %s %s %d %d ", verb, selected.Label, selected.Start, selected.End)}
	}
}

func answerOn(s State) pane.Why {
	answer, _ := s.Panes[pane.WhyPane].(pane.Why)
	return answer
}

func tryIt(s State) Request {
	answer := answerOn(s)
	if answer.Trial == nil {
		return Request{}
	}
	return Run(append([]string{"view trees"}, strings.Split(answer.Findings[0].Try, "; ")...)...)
}

func takeOther(s State) Request {
	answer, verb := answerOn(s), "forbid"
	if answer.Contest == nil {
		return Request{}
	} else if answer.Wanted() {
		verb = "require"
	}
	return Run("view trees", verb+" "+answer.Command())
}

func toggleInside(s State) Request {
	if slices.Contains(insidePanes, s.Focus) {
		return Request{Focus: pane.WhyPane}
	}
	return Request{Focus: pane.StepsPane}
}

func whyHints(s State) []keys.Binding {
	answer := answerOn(s)
	if slices.Contains(insidePanes, s.Focus) {
		return slices.Concat([]keys.Binding{insideKey.As("back"), keys.NextPane}, paneHints(s), []keys.Binding{keys.Zoom})
	}
	stepped, picking := answer.RepairMargin != nil, answer.Other != why.Gold
	fixable := answer.Reason != "" && !s.Status.Arcs
	return slices.Concat(
		[]keys.Binding{tryKey.If(answer.Trial != nil), otherMistakeKey.If(answer.Mistakes > 1), meantKey.If(picking)},
		[]keys.Binding{precedentsKey.If(answer.Readings != nil), insideKey.If(stepped)},
		undoHints(s),
		[]keys.Binding{shrinkKey.If(fixable), pinKey.If(fixable)},
		[]keys.Binding{keys.Enter.As("the step").If(stepped && s.Focus == pane.WhyPane)},
		[]keys.Binding{keys.NextView, parserHint(s), keys.SelectWords},
	)
}

// arrangeWhy puts the two readings under the explanation, and the training sentences under those if there is room.
func arrangeWhy(s State, room Room) []Band {
	const leastBelow, forPrecedents = 9, 9
	answer, width, height := answerOn(s), room.Width, room.Height
	if answer.Readings == nil {
		return Alone(pane.WhyPane, room)
	}
	if slices.Contains(insidePanes, s.Focus) {
		details, _ := s.Panes[pane.InsidePane].(pane.Details)
		top := min(max(len(detailLines(details, width-4)), 1)+trim, height/2)
		return []Band{band(top, slot(pane.InsidePane, width)), band(height-top, sharedSlot(insidePanes[1:], s.Focus, width))}
	}
	top, depth := min(len(whyLines(answer, width-4))+trim, height-leastBelow), 0
	for _, name := range []pane.Name{pane.WinnerPane, pane.RepairPane} {
		if tree, ok := s.Panes[name].(pane.Tree); ok {
			if depth = max(depth, levels(tree.Root)); hasArcs(tree) {
				depth = max(depth, arcFigure(tree).Layout().Height()/2)
			}
		}
	}
	bands := []Band{band(top, slot(pane.WhyPane, width)), band(height-top, halves(pane.WinnerPane, pane.RepairPane, width)...)}
	if left := height - top - 2*depth - 1 - trim; left >= forPrecedents && len(answer.Precedents) > 0 {
		bands[1].Height -= left
		bands = append(bands, band(left, slot(pane.PrecedentsPane, width)))
	}
	return bands
}

func levels(n *pane.Node) (below int) {
	for _, child := range n.Children {
		below = max(below, levels(child))
	}
	return below + 1
}

func (c Canvas) why(answer pane.Why) Drawing {
	d := Drawing{Title: "Why"}
	switch {
	case answer.Readings == nil:
	case answer.Other == why.RunnerUp:
		d.Title = "The choice behind " + answer.Name() + " “" + answer.Words + "”"
	default:
		d.Title = "Why: " + cmp.Or(answer.Reason.Title(), "trying what-ifs…")
		d.Aside = JoinAsides(fmt.Sprintf("mistake %d of %d", answer.Mistake, answer.Mistakes), prose.Count(len(answer.Brackets), c.status.Worded("bracket")))
	}
	return c.Scrolled(d, whyLines(answer, c.Width), 0)
}

// whyLines has the two readings, then the reason, and then what to do.
func whyLines(answer pane.Why, width int) []text.Line {
	lines := text.Wrap(text.Strong, answer.Statement, width)
	add := func(style text.Style, sentences ...string) {
		if paragraph := strings.TrimSpace(strings.Join(sentences, " ")); paragraph != "" {
			lines = append(lines, text.Wrap(style, paragraph, width)...)
		}
	}
	if len(answer.Findings) == 0 {
		add(text.Plain, answer.Counts)
		return lines
	}
	add(text.Plain, answer.Findings[0].Text, answer.InFile)
	add(text.Accent, answer.Advice)
	if len(answer.Findings) > 1 {
		add(text.Dim, "Also:", answer.Findings[1].Text)
	}
	return lines
}

func (c Canvas) details(details pane.Details) Drawing {
	return c.Scrolled(Drawing{}, detailLines(details, c.Width), 0)
}

func detailLines(details pane.Details, width int) (lines []text.Line) {
	const nameWidth = 9
	for _, detail := range details.Details {
		lines = append(lines, text.Hanging(text.Of(text.Dim, detail.Name).Fit(nameWidth), text.Of(text.Plain, detail.Text), width)...)
	}
	return lines
}

func explainPrecedent(precedents pane.Precedents) string {
	if precedents.Selected < 0 {
		return ""
	}
	p := precedents.Cases[precedents.Selected]
	return fmt.Sprintf("This is line %d of %s.", p.Line, filepath.Base(p.File))
}

func (c Canvas) precedents(precedents pane.Precedents) Drawing {
	const nameWidth, leastForPatterns = 14, 16
	var d Drawing
	names := map[string]text.Line{"parser": text.Of(text.Bad, precedents.Parser), "gold": text.Of(text.Gold, precedents.Other)}
	if (len(precedents.Cases) == 0 || c.Height >= leastForPatterns) && precedents.Readings.Gold.Pattern != "" {
		d.Lines = text.Wrap(text.Dim, "`beamscope grep --count PATTERN TREEBANK` repeats each count:", c.Width)
		for i, reading := range []why.Reading{precedents.Readings.Parser, precedents.Readings.Gold} {
			name := names[[]string{"parser", "gold"}[i]].Fit(nameWidth)
			d.Lines = append(d.Lines, text.Hanging(name, text.Of(text.Plain, reading.Pattern), c.Width)...)
		}
		d.Lines = append(d.Lines, nil)
	}
	if len(precedents.Cases) == 0 {
		none := "No training sentence has either reading."
		if !precedents.HasTraining {
			none = "To read the sentences that have each, start with --train TREEBANK, the data that the model was trained on."
		}
		return c.Scrolled(Drawing{}, append(d.Lines, text.Wrap(text.Dim, none, c.Width)...), 0)
	}
	return c.withListing(d, Listing{
		Columns: []text.Column{{}, {Least: 30, Fills: true}, {Drop: 1}},
		Count:   len(precedents.Cases), Selected: precedents.Selected, Untitled: true,
		Row: func(i int) []text.Line {
			const longestName = 14
			p := precedents.Cases[i]
			place := text.Concat(text.Of(text.Dim, filepath.Base(p.File)).Clip(longestName), text.Format(text.Dim, ":%d", p.Line))
			return []text.Line{text.Concat(text.Of(text.Dim, "as "), names[p.Reading]), excerpt(p.Tokens, p.Span), place}
		},
	})
}
