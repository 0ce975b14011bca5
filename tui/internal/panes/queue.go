package panes

import (
	"github.com/beamscope/beamscope/sessions/gloss"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/text"
)

var queuePane = Pane{
	Name: pane.QueuePane, Title: "Queue",
	content: shows[pane.Queue]{
		draw:  Canvas.queue,
		picks: func(queue pane.Queue, status pane.Status) []string { return explainNodes(queue.Words, status.Tokens) },
	},
	hints: fixedHints(pickKey),
}

func (c Canvas) queue(queue pane.Queue) Drawing {
	var d Drawing
	if c.Plain {
		d.Aside = "words to read"
	}
	if len(queue.Words) == 0 {
		d.Lines = []text.Line{text.Of(text.Dim, "Empty.")}
		return d
	}
	from, to := 0, len(queue.Words)
	if room := max(c.Height-1, 0); to > c.Height && !c.Whole {
		from = max(0, c.Pick-room)
		to = from + room
	}
	var rows [][]text.Line
	for i := from; i < to; i++ {
		word := queue.Words[i]
		style, tagStyle := text.Plain, markStyles[word.Mark]
		slot := text.Format(text.Dim, "q%d", i)
		if word.Lit || i+1 == c.Pick {
			style, tagStyle, slot = text.Lit, text.Lit, text.Format(text.Lit, "›%d", i)
		}
		row := []text.Line{slot, text.Of(style, word.Word), text.Of(tagStyle, pane.Glyphs[word.Mark]+word.Label), nil}
		if c.Plain {
			row[3] = text.Of(text.Dim, gloss.Bare(gloss.Tag(word.Label)))
			if i+1 != c.Pick {
				row[0] = nil
			}
		}
		rows = append(rows, row)
	}
	lines := text.Table([]text.Column{{}, {Least: max(3, c.Width/3-2)}, {}, {Least: 10, Drop: 1}}, rows, c.Width)[1:]
	if more := len(queue.Words) - to; more > 0 {
		lines = append(lines, text.Format(text.Dim, "… %d more", more))
	}
	return c.Scrolled(d, lines, 0)
}
