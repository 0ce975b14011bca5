package panes

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/beamscope/beamscope/sessions/gloss"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// linearizationsPicks explains each network's last token, or at the start the one that it expects.
func linearizationsPicks(shown pane.Linearizations) (picks []string) {
	for _, r := range shown.Linearizations {
		meaning := r.Name + " is " + gloss.Part(r.Name) + "."
		switch last := len(r.Tokens) - 1; {
		case last >= 0 && r.Tokens[last].Token == "":
			meaning += " It has no token for the last action, and so added nothing."
		case last >= 0:
			meaning += " It gave " + explainToken(r.Tokens[last])
		case len(r.Next) > 0:
			meaning += " It gives " + explainToken(r.Next[0])
		}
		picks = append(picks, meaning)
	}
	return picks
}

func explainToken(e pane.Emission) string {
	return fmt.Sprintf("%.0f%% to %s: %s.", 100*math.Exp(e.LogProb), e.Token, gloss.Token(e.Token))
}

func (c Canvas) linearizations(shown pane.Linearizations) Drawing {
	if shown.Whole {
		return c.reranker(shown)
	}
	d := Drawing{Title: shown.Heading, Aside: "the networks' log-probabilities"}
	if len(shown.Linearizations) == 0 {
		d.Lines = text.Wrap(text.Dim, cmp.Or(shown.Absent, "This parser uses no network."), c.Width)
		return d
	}
	if c.Whole {
		lines := c.linearizationsInFull(shown)
		return c.Scrolled(d, lines, len(lines))
	}
	const widthForWeights = 100
	var names [][]text.Line
	for i, r := range shown.Linearizations {
		row := []text.Line{text.Of(text.Strong, r.Name), text.Of(text.Dim, gloss.Reads(r.Name)), nil, nil, nil}
		if i+1 == c.Pick {
			row[0] = text.Of(text.Lit, "‹"+r.Name+"›")
		}
		if len(r.Tokens) > 0 {
			row[3], row[4] = text.Of(text.Dim, "sum"), score(text.Strong, r.Sum)
		}
		if c.Width >= widthForWeights {
			row[1], row[2] = text.Of(text.Dim, "reads "+gloss.Reads(r.Name)), text.Format(text.Dim, "weight %.3g", r.Lambda)
		}
		names = append(names, row)
	}
	needed := 0 // for each network's best guess to be whole
	for _, r := range shown.Linearizations {
		needed = max(needed, likeliestNext(r.Next[:min(len(r.Next), 1)], c.Width).Width())
	}
	for i, lead := range text.Table([]text.Column{{}, {}, {}, {}, {Right: true}}, names, unbounded)[1:] {
		r, room := shown.Linearizations[i], c.Width-lead.Width()-2
		nextWidth := min(max(room*2/5, needed), room*2/3)
		next, left := likeliestNext(r.Next, nextWidth), room-nextWidth
		d.Lines = append(d.Lines, text.Concat(lead, text.Space(2), lastTokens(r.Tokens, left-1).Fit(left), next))
	}
	strip := c.wordStrip(shown, shown.Linearizations[0])
	if len(d.Lines)+len(strip) <= c.Height {
		d.Lines = append(d.Lines, strip...)
	} else if len(strip) > 0 && len(d.Lines) < c.Height {
		d.Lines = append(d.Lines, strip[0])
	}
	return d
}

func emission(e pane.Emission, style text.Style) text.Line {
	if e.Token == "" {
		return text.Of(text.Dim, "■")
	}
	return text.Concat(text.Of(style, e.Token+" "), logProb(e.LogProb))
}

// logProb marks a token to which the network gave under even odds.
func logProb(value float64) text.Line {
	if value < -math.Ln2 {
		return score(text.Bad, value)
	}
	return score(text.Dim, value)
}

// lastTokens returns as many of the last tokens as fit.
func lastTokens(tokens []pane.Emission, width int) text.Line {
	if len(tokens) == 0 {
		return text.Of(text.Dim, "nothing read yet")
	}
	last := tokens[len(tokens)-1]
	line := emission(last, text.Fresh)
	if over := line.Width() - width; over > 0 && last.Token != "" {
		return text.Concat(
			text.Of(text.Fresh, last.Token).Clip(len(last.Token)-over),
			text.Space(1),
			logProb(last.LogProb),
		)
	}
	for _, token := range slices.Backward(tokens[:len(tokens)-1]) {
		longer := text.Concat(emission(token, text.Plain), text.Space(2), line)
		if longer.Width() > width-2 {
			return text.Concat(text.Of(text.Dim, "… "), line).Cut(max(0, line.Width()+2-width), unbounded)
		}
		line = longer
	}
	return line
}

// likeliestNext returns as many of the next tokens as fit.
func likeliestNext(next []pane.Emission, width int) text.Line {
	var line text.Line
	for i, e := range next {
		chance := text.Format(text.Dim, " %.0f%%", 100*math.Exp(e.LogProb))
		if i == 0 {
			first := text.Concat(text.Of(text.Dim, "next "), text.Of(text.Plain, e.Token))
			line = text.Concat(first.Clip(width-chance.Width()), chance)
			continue
		}
		longer := text.Concat(line, text.Of(text.Plain, "  "+e.Token), chance)
		if longer.Width() > width || math.Exp(e.LogProb) < 0.005 {
			break
		}
		line = longer
	}
	return line
}

// wordStrip shows what a network reads: where its pointers stand, or a bar for each
// word. A second line, for those who have room, gives the bars' values.
func (c Canvas) wordStrip(shown pane.Linearizations, r pane.Linearization) []text.Line {
	if r.HeatName == "" && len(r.Pointers) == 0 {
		return nil
	}
	var words, values text.Line
	centre, hottest := 0, max(largest(r.Heat, math.Abs), 1e-9)
	for i := range len(shown.Words) + 1 {
		if i == shown.Next {
			centre = words.Width()
		}
		for slot, name := range []string{"s1", "s0", "q0"} {
			if slot < len(r.Pointers) && r.Pointers[slot] == i {
				words = text.Concat(words, text.Of(text.Accent, name+"▸"))
			}
		}
		if i == len(shown.Words) {
			break
		}
		word, value := text.Of(text.Plain, shown.Words[i].Word), text.Line(nil)
		if i < len(r.Heat) {
			word = text.Concat(text.Of(text.Gold, heatBar(math.Abs(r.Heat[i])/hottest)), word)
			value = text.Format(text.Dim, "%.1f", r.Heat[i])
		} else if r.HeatName != "" {
			word = word.Styled(text.Dim)
		}
		width := max(word.Width(), value.Width()) + 1
		words, values = text.Concat(words, word.Fit(width)), text.Concat(values, value.Fit(width))
	}
	label := text.Of(text.Dim, cmp.Or(r.HeatName, "reads")+"  ")
	room := c.Width - label.Width()
	words, values = words.Cut(0, words.Width()-1), values.Cut(0, values.Width()-1)
	if centre < room { // all that has been read fits
		centre = 0
	}
	lines := []text.Line{text.Concat(label, words.Around(centre, room))}
	if r.HeatName != "" {
		lines = append(lines, text.Concat(text.Space(label.Width()), values.Around(centre, room)))
	}
	return lines
}

// timesLambda follows a network's sum with what that adds to the score.
func timesLambda(r pane.Linearization) text.Line {
	return text.Concat(text.Format(text.Dim, " × λ %.3g = ", r.Lambda), score(text.Strong, r.Sum*r.Lambda))
}

// heatBar draws a share from 0 to 1 in one cell.
func heatBar(share float64) string {
	bars := []rune("▁▂▃▄▅▆▇█")
	return string(bars[int(min(share, 1)*float64(len(bars)-1))])
}

// linearizationsInFull has a row for each step, and then each network's next tokens and what it reads.
func (c Canvas) linearizationsInFull(shown pane.Linearizations) []text.Line {
	columns := []text.Column{{Title: "step", Right: true}}
	rows := make([][]text.Line, len(shown.Linearizations[0].Tokens))
	for step := range rows {
		rows[step] = []text.Line{text.Format(text.Dim, "%d", step+1)}
	}
	var after []text.Line
	for _, r := range shown.Linearizations {
		columns = append(
			columns,
			text.Column{Title: r.Name, Least: 8},
			text.Column{Title: "log P", Right: true},
			text.Column{Title: "sum", Right: true, Drop: 1},
		)
		sum := 0.0
		for step, e := range r.Tokens {
			sum += e.LogProb
			token := text.Of(text.Plain, cmp.Or(e.Token, "■"))
			rows[step] = append(rows[step], token, logProb(e.LogProb), plainScore(sum))
		}
		for i, one := range append([]pane.Linearization{r}, r.Members...) {
			lead := text.Concat(
				text.Format(text.Strong, "%-3s ", one.Name),
				text.Of(text.Dim, "sum "),
				plainScore(one.Sum),
			)
			if i == 0 {
				lead = text.Concat(lead, timesLambda(r))
			}
			after = append(after, text.Concat(lead, text.Space(3), likeliestNext(one.Next, c.Width-lead.Width()-3)))
		}
		indented := c
		indented.Width -= 4
		for _, line := range indented.wordStrip(shown, r) {
			after = append(after, text.Concat(text.Space(4), line))
		}
	}
	return slices.Concat(text.Table(columns, rows, c.Width), []text.Line{nil}, after)
}

// reranker has a row for each token of a whole parse, and a column for each word.
func (c Canvas) reranker(shown pane.Linearizations) Drawing {
	var lines []text.Line
	for _, r := range shown.Linearizations {
		rows := make([][]text.Line, len(r.Tokens))
		for i, e := range r.Tokens {
			rows[i] = []text.Line{text.Of(text.Plain, e.Token), logProb(e.LogProb), focusOfToken(shown, e)}
		}
		columns := []text.Column{
			{Title: "token", Least: 8}, {Title: "log P", Right: true}, {Title: "reads most", Least: 8},
		}
		table := text.Table(columns, rows, min(c.Width, 40))
		left := 2 + text.Widest(table)
		for i, heat := range attentionMap(shown, r.Tokens, c.Width-left) {
			table[i] = text.Concat(table[i].Fit(left), heat)
		}
		sum := text.Concat(text.Of(text.Strong, r.Name), text.Of(text.Dim, "  sum "), plainScore(r.Sum), timesLambda(r))
		lines = slices.Concat(lines, []text.Line{sum}, table, []text.Line{nil})
	}
	pinned := 0
	if len(shown.Linearizations) == 1 && c.Height > 4 {
		pinned = 2 // the sum, and the words that head the columns
	}
	c.Height -= pinned
	d := c.Scrolled(Drawing{Title: shown.Heading}, lines[pinned:len(lines)-1], 0)
	d.Lines = slices.Concat(lines[:pinned], d.Lines)
	return d
}

// focusOfToken names the word that has most of a token's attention, or else the front of its queue.
func focusOfToken(shown pane.Linearizations, e pane.Emission) text.Line {
	if len(e.Heat) > 0 {
		most := slices.Max(e.Heat)
		return text.Concat(
			text.Format(text.Dim, "%3.0f%% ", 100*most),
			text.Of(text.Plain, shown.Words[slices.Index(e.Heat, most)].Word),
		)
	}
	if next := e.Pointers[len(e.Pointers)-1]; next >= 0 && next < len(shown.Words) {
		return text.Concat(text.Of(text.Accent, "q0▸"), text.Of(text.Plain, shown.Words[next].Word))
	}
	return nil
}

// attentionMap returns the words, and under them a row of bars for each token.
// Where words outnumber the cells, neighbours share one.
func attentionMap(shown pane.Linearizations, tokens []pane.Emission, width int) []text.Line {
	words := len(shown.Words)
	if len(tokens[0].Heat) == 0 || width < 8 {
		return nil
	}
	columns, cell := min(words, width), min(max(width/words, 1), 9)
	lines := []text.Line{nil}
	for i, word := range shown.Words {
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
