package panes

import (
	"slices"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/text"
)

var rerankerPane = Pane{
	Name: pane.RerankerPane, Title: "Reranker",
	content: shows[pane.Readings]{
		draw: Canvas.readings,
		explain: func(pane.Readings, pane.Status) string {
			return "A row is one token of the parse, and shows the words that were read for it."
		},
	},
}

// rerankerReadings has a row for each token of a whole parse, and a column for each word.
func (c Canvas) rerankerReadings(readings pane.Readings) Drawing {
	var lines []text.Line
	for _, r := range readings.Readings {
		rows := make([][]text.Line, len(r.Tokens))
		for i, e := range r.Tokens {
			rows[i] = []text.Line{text.Of(text.Plain, e.Token), logProb(e.LogProb), focusOfToken(readings, e)}
		}
		columns := []text.Column{
			{Title: "token", Least: 8}, {Title: "log P", Right: true}, {Title: "reads most", Least: 8},
		}
		table := text.Table(columns, rows, min(c.Width, 40))
		left := 2 + slices.MaxFunc(table, func(a, b text.Line) int { return a.Width() - b.Width() }).Width()
		for i, heat := range attentionMap(readings, r.Tokens, c.Width-left) {
			table[i] = text.Concat(table[i].Fit(left), heat)
		}
		sum := text.Concat(text.Of(text.Strong, r.Name), text.Of(text.Dim, "  sum "), plainScore(r.Sum), timesLambda(r))
		lines = slices.Concat(lines, []text.Line{sum}, table, []text.Line{nil})
	}
	pinned := 0
	if len(readings.Readings) == 1 && c.Height > 4 {
		pinned = 2 // the sum, and the words that head the columns
	}
	c.Height -= pinned
	d := c.Scrolled(Drawing{Title: readings.Heading}, lines[pinned:len(lines)-1], 0)
	d.Lines = slices.Concat(lines[:pinned], d.Lines)
	return d
}

// focusOfToken names the word that has most of a token's attention, or else the front of its queue.
func focusOfToken(readings pane.Readings, e pane.Emission) text.Line {
	if len(e.Heat) > 0 {
		most := slices.Max(e.Heat)
		return text.Concat(
			text.Format(text.Dim, "%3.0f%% ", 100*most),
			text.Of(text.Plain, readings.Words[slices.Index(e.Heat, most)].Word),
		)
	}
	if next := e.Pointers[len(e.Pointers)-1]; next >= 0 && next < len(readings.Words) {
		return text.Concat(text.Of(text.Accent, "q0▸"), text.Of(text.Plain, readings.Words[next].Word))
	}
	return nil
}

// attentionMap returns the words, and under them a row of bars for each token.
// Where words outnumber the cells, neighbours share one.
func attentionMap(readings pane.Readings, tokens []pane.Emission, width int) []text.Line {
	words := len(readings.Words)
	if len(tokens[0].Heat) == 0 || width < 8 {
		return nil
	}
	columns, cell := min(words, width), min(max(width/words, 1), 9)
	lines := []text.Line{nil}
	for i, word := range readings.Words {
		if cell > 2 {
			lines[0] = text.Concat(lines[0], text.Of(text.Dim, word.Word).Cut(0, cell-1).Fit(cell))
		} else if i == 0 {
			lines[0] = text.Of(text.Dim, "word 0")
		} else if gap := i*columns/words*cell - lines[0].Width(); i%10 == 0 && gap > 0 {
			lines[0] = text.Concat(lines[0], text.Space(gap), text.Format(text.Dim, "%d", i)).Cut(0, width)
		}
	}
	for _, e := range tokens {
		shares := make([]float64, columns)
		for word, share := range e.Heat {
			shares[word*columns/words] += share
		}
		var line text.Line
		for _, share := range shares {
			bar := text.Of(text.Dim, "∙")
			if share >= 0.05 {
				bar = text.Repeat(text.Gold, heatBar(share), max(cell-1, 1))
			}
			line = text.Concat(line, bar.Fit(cell))
		}
		lines = append(lines, line)
	}
	return lines
}
