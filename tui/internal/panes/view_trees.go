package panes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/gloss"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/text"
)

var treesView = View{
	Name: pane.TreesView, Title: "Trees",
	order:   []pane.Name{pane.TreePane, pane.ReferencePane, pane.ErrorsPane, pane.NBestPane, pane.ReadingsPane},
	plain:   &plainTrees,
	focus:   treesFocus,
	arrange: arrangeTrees,
	keys: keyGroup{"In Trees", append([]Key{
		runs(otherSentenceKey, "sentence +1"),
		runs(keys.Left, "sentence -1"),
		runs(besideKey, "beside"),
		runs(binarizedKey, "binarized"),
		runs(rerankerKey, "show reranker"),
		runs(againstKey, "show against"),
		{noteKey, editNote},
		asks(meantKey, Request{Prompt: `why "`}),
	}, fixKeys...)},
	hints: treesHints,
}

var (
	otherSentenceKey = keys.Right.WithHelp("→ ←", "open the next or previous sentence").WithHint("←→", "sentence")
	besideKey        = keys.New("o").WithHelp("o", "put another tree beside the parse").WithHint("o", "beside")
	binarizedKey     = keys.New("t").WithHint("t", "binarized").
				WithHelp("t", "show the trees as the parser builds them, binarized")
	rerankerKey = keys.New("r").WithHint("r", "reranker").
			WithHelp("r", "show what the reranker read of the selected n-best parse")
	againstKey = keys.New("a").WithHint("a", "other list").
			WithHelp("a", "show the other parser's n-best list, from --against")
)

// withoutGold has the panes in the order in which they stand where there are no errors to list.
var withoutGold = []pane.Name{pane.TreePane, pane.ReferencePane, pane.ReadingsPane, pane.NBestPane}

func treesFocus(screen pane.Screen) pane.Name {
	if screen.Status.F1 == nil {
		return pane.ReadingsPane
	}
	return pane.ErrorsPane
}

func treesHints(s State) []keys.Binding {
	errors, _ := s.Panes[pane.ErrorsPane].(pane.Errors)
	steps := !s.Status.TreesOnly
	return slices.Concat(undoHints(s), paneHints(s), []keys.Binding{
		againstKey.If(errors.MendedAt != nil), keys.Why.If(s.Status.F1 == nil && steps), meantKey.If(s.Status.F1 == nil && steps),
		otherSentenceKey, keys.NextPane, binarizedKey.If(steps && !s.Status.Arcs), besideKey,
		rerankerKey.If(s.Focus != pane.NBestPane && reranked(s.Screen)),
		keys.NextView, parserHint(s), keys.SelectWords, noteKey.If(!steps),
	})
}

// arrangeTrees gives the trees the lines that they need, and the lists the rest.
func arrangeTrees(s State, room Room) []Band {
	if s.Status.Arcs {
		return arrangeArcTrees(s, room)
	}
	const mostRows = 17
	width, height := room.Width, room.Height
	readings, _ := s.Panes[pane.ReadingsPane].(pane.Readings)
	needed := max(2*readings.Depth-1, len(s.Status.Tokens)) + trim                             // upright, or a word to a row
	if s.Status.F1 != nil && len(trees.Text(s.Status.Tokens))+len(s.Status.Tokens) > width/2 { // too wide to be upright
		needed = len(s.Status.Tokens) + trim
	}
	lists := min(max(height-needed, max(height/7, 4)+1), mostRows+1, height/2)
	if errors, _ := s.Panes[pane.ErrorsPane].(pane.Errors); s.Status.TreesOnly {
		lists = min(lists, max(len(errors.Errors), 2)+1) // no other list shares the band
	}

	pictures := halves(pane.TreePane, pane.ReferencePane, width)
	_, noReference := s.Panes[pane.ReferencePane].(pane.Text)
	if noReference && s.Focus != pane.ReferencePane {
		pictures = []Slot{{Name: pane.TreePane, Width: width}}
	}
	return []Band{band(height-lists, pictures...), band(lists, treeLists(s, width)...)}
}

// treeLists leads with the errors, or with the readings where there is no gold tree to have errors against.
func treeLists(s State, width int) []Slot {
	const widthForTwo, forNBest, leastForErrors = 150, 61, 54
	errors, parses, readings := pane.ErrorsPane, pane.NBestPane, pane.ReadingsPane
	hasGold := s.Status.F1 != nil
	switch {
	case s.Status.TreesOnly:
		return []Slot{slot(errors, width)}
	case s.Plain && hasGold:
		return []Slot{sharedSlot([]pane.Name{errors, readings}, s.Focus, width)}
	case s.Plain:
		return []Slot{slot(readings, width)}
	case !hasGold && width >= widthForTwo:
		return []Slot{slot(readings, width-forNBest), slot(parses, forNBest)}
	case !hasGold || s.Focus == readings && width < widthForTwo:
		return []Slot{sharedSlot([]pane.Name{readings, parses}, s.Focus, width)}
	case width < RoomyWidth:
		return []Slot{slot(errors, width-29), slot(parses, 29)}
	}
	right := width * 2 / 5
	if len(s.Status.Tokens) < longSentence { // its errors need few words
		right = max(right, min(forNBest, width-leastForErrors))
	}
	return []Slot{slot(errors, width-right), sharedSlot([]pane.Name{parses, readings}, s.Focus, right)}
}

var plainTrees = View{
	order:   []pane.Name{pane.TreePane, pane.ReferencePane, pane.ErrorsPane, pane.ReadingsPane},
	focus:   treesFocus,
	arrange: arrangeTrees,
	hints: func(s State) []keys.Binding {
		return slices.Concat(undoHints(s), paneHints(s), []keys.Binding{
			fullKey, keys.NextView.As("steps").If(!s.Status.TreesOnly), keys.NextPane, otherSentenceKey,
		})
	},
}

func explainError(list pane.Errors) string {
	e := list.Errors[list.Selected]
	if arc, ok := e.Arc(); ok {
		return e.Cause + "." + cmp.Or(explainMendedAt(list), explainRelation(arc.Label))
	}
	return e.Cause + "." + cmp.Or(explainMendedAt(list), " "+e.Label+" is "+gloss.Label(e.Label)+".")
}

func explainRelation(label string) string {
	if meaning := gloss.Relation(label); meaning != prose.Article(label) {
		return " " + label + " is for " + meaning + "."
	}
	return ""
}

func errorMark(e why.Error) pane.Mark {
	switch {
	case e.Kind == why.Missing:
		return pane.Missing
	case e.Crossing:
		return pane.Crossing
	}
	return pane.Extra
}

func bracketLine(e why.Error) text.Line {
	mark := errorMark(e)
	return text.Of(markStyles[mark], pane.Glyphs[mark]+e.Name())
}

// wordsOf spells out more of a bracket's words than it comes with, where there is room.
func (c Canvas) wordsOf(e why.Error) string {
	const otherColumns, perWord, least = 46, 7, 7
	if most := (c.Width - otherColumns) / perWord; most > least && c.Height < unbounded {
		return e.Excerpt(c.status.Tokens, most)
	}
	return e.Words
}

func (c Canvas) errors(list pane.Errors) Drawing {
	l := Listing{
		Columns: []text.Column{{Least: 17}, {Drop: 1}, {}, {Drop: 2}, {Least: 12, Fills: true}},
		Count:   len(list.Errors), Selected: list.Selected, Untitled: true,
	}
	if c.status.Arcs {
		l.Columns[4].Least = 20 // for two words
	}
	if list.MendedAt != nil {
		l.Columns = append(l.Columns, text.Column{Right: true})
	}
	top, _ := l.page(c.Height)
	l.Row = func(i int) []text.Line {
		e := list.Errors[i]
		class := text.Of(text.Strong, string(e.Class))
		if i > top && list.Errors[i-1].Mistake == e.Mistake {
			class = text.Of(text.Dim, " └ same mistake")
		}
		mark := errorMark(e)
		row := []text.Line{
			class,
			text.Of(markStyles[mark], string(mark)),
			bracketLine(e),
			text.Format(text.Dim, "%d-%d", e.Start, e.End),
			text.Of(text.Plain, c.wordsOf(e)),
		}
		if _, isArc := e.Arc(); isArc {
			row[3] = text.Of(text.Dim, strings.Join(strings.Fields(e.Command())[1:], "→"))
		}
		if list.MendedAt != nil {
			row = append(row, mendedAt(list.MendedAt[i]))
		}
		return row
	}
	mistakes := list.Errors[len(list.Errors)-1].Mistake
	return c.listed(prose.Count(len(list.Errors), c.status.Worded("bracket"))+", "+prose.Count(mistakes, "mistake"), l)
}
