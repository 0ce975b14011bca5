package tui

import (
	"strings"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/tui/internal/text"
)

func (c canvas) evidence(evidence pane.Evidence) drawing {
	d := drawing{title: "Evidence", aside: strings.TrimSuffix(evidence.Template+" = "+evidence.Value, " = "), lines: text.Wrap(text.Strong, evidence.Reading, c.width)}
	if len(evidence.Firings) == 0 {
		return d
	}
	d.lines = append(append(d.lines, c.actionCounts(evidence.Actions)...), nil)
	l := listing{
		columns: []text.Column{{Title: "sentence", Right: true}, {Title: "step", Right: true, Drop: 1}, {Title: "gold takes"}, {Least: 20, Fills: true}},
		count:   len(evidence.Firings), selected: evidence.Selected,
		row: func(i int) []text.Line {
			f := evidence.Firings[i]
			return []text.Line{text.Format(text.Dim, "%d", f.Sentence), text.Format(text.Dim, "%d", f.Step), text.Of(text.Gold, f.Action), concordance(f.Tokens, f.Next, c.width/4)}
		},
	}
	d.aside = joinAsides(d.aside, l.position(c.height-len(d.lines)))
	d.lines = append(d.lines, c.list(l, c.height-len(d.lines))...)
	return d
}

// actionCounts has a bar for each of the actions that gold takes most, and one for all the rest.
func (c canvas) actionCounts(actions []pane.ActionCount) []text.Line {
	const longestBar = 30
	shown, total := max(2, c.height/4), 0
	for _, action := range actions {
		total += action.Count
	}
	var rows [][]text.Line
	left := total
	for i, action := range actions[:min(shown, len(actions))] {
		name, count := text.Of(text.Gold, action.Action), action.Count
		if i == shown-1 && len(actions) > shown {
			name, count = text.Format(text.Dim, "%d others", len(actions)-i), left
		}
		left -= count
		rows = append(rows, []text.Line{
			text.Concat(text.Space(1), name), text.Of(text.Plain, prose.Number(count)),
			text.Format(text.Dim, "%.0f%%", 100*float64(count)/float64(total)), text.Repeat(text.Fresh, "■", longestBar*count/total),
		})
	}
	return text.Table([]text.Column{{}, {Right: true}, {Right: true}, {Least: 4, Drop: 1}}, rows, c.width)[1:]
}

// concordance returns a sentence with the front of the queue at a fixed column, so that rows can be compared.
func concordance(tokens []trees.Token, next, column int) text.Line {
	read := text.Of(text.Plain, prose.Sentence(tokens[:next])+" ").Around(unbounded, column)
	return text.Concat(text.Space(column-read.Width()), read, text.Of(text.Accent, "▏"), text.Of(text.Plain, prose.Sentence(tokens[next:])))
}
