package panes

import (
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/text"
)

var nbestPane = Pane{
	Name: pane.NBestPane, Title: "N-best",
	content: shows[pane.NBest]{draw: Canvas.nbest, explain: explainParse},
	opens:   true,
	hints: func(s State) []keys.Binding {
		return []keys.Binding{keys.Enter.As("step through"), rerankerKey.If(reranked(s.Screen))}
	},
}

func explainParse(nbest pane.NBest, _ pane.Status) string {
	at := nbest.Selected
	winner := nbest.Parses[0]
	if at <= 0 {
		return fmt.Sprintf("Parse 1 is the winner: its actions add up to the highest score, %.2f.", winner.Score)
	}
	return fmt.Sprintf("Parse %d scores %.2f less than the winner%s.",
		at+1, winner.Score-nbest.Parses[at].Score, chiefPart(nbest.Parts, winner.Parts, nbest.Parses[at].Parts))
}

func (c Canvas) nbest(nbest pane.NBest) Drawing {
	columns, aside := []text.Column{{Title: "#", Right: true}, {Title: "score", Right: true}, {Right: true}}, ""
	if c.status.F1 != nil {
		columns[2].Title = "F1"
	}
	rerankers := len(nbest.Parses[0].Reranked)
	if c.Plain {
		rerankers = 0
	}
	for _, r := range nbest.Parses[0].Reranked[:rerankers] {
		columns = append(columns, text.Column{Title: "+" + r.Name, Right: true}, text.Column{Title: "→#", Right: true})
		aside = "r: what " + r.Name + " read"
	}
	columns = slices.Concat(columns, c.partColumns(nbest.Parts), []text.Column{{Least: 30, Drop: 100}})
	l := Listing{Columns: columns, Count: len(nbest.Parses), Selected: nbest.Selected}
	l.Row = func(i int) []text.Line {
		parse := nbest.Parses[i]
		cells := []text.Line{text.Format(text.Dim, "%d", i+1), score(text.Strong, parse.Score), Percent(parse.F1)}
		for _, r := range parse.Reranked[:rerankers] {
			style := text.Dim
			if r.Rank == 1 {
				style = text.Accent
			}
			cells = append(cells, c.scoreCell(text.Plain, r.Adds), text.Format(style, "%d", r.Rank))
		}
		return slices.Concat(cells, c.partCells(parse.Parts), []text.Line{text.Of(text.Dim, parse.Tree)})
	}
	return c.listed(aside, l)
}

// reranked reports whether the screen has an n-best list with a reranker's columns.
func reranked(screen pane.Screen) bool {
	nbest, ok := screen.Panes[pane.NBestPane].(pane.NBest)
	return ok && len(nbest.Parses[0].Reranked) > 0
}
