package panes

import (
	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/tui/internal/text"
)

var queuePane = Pane{
	Name: pane.QueuePane, Title: "Queue",
	content: shows[pane.Queue]{draw: Canvas.queue},
	passive: true,
}

func (c Canvas) queue(queue pane.Queue) Drawing {
	var d Drawing
	if len(queue.Words) == 0 {
		d.Lines = []text.Line{text.Of(text.Dim, "Empty.")}
		return d
	}
	shown := queue.Words
	if len(shown) > c.Height && !c.Whole {
		shown = shown[:max(c.Height-1, 0)]
	}
	var rows [][]text.Line
	for i, word := range shown {
		style, tagStyle := text.Plain, markStyles[word.Mark]
		slot := text.Format(text.Dim, "q%d", i)
		if word.Lit {
			style, tagStyle, slot = text.Lit, text.Lit, text.Format(text.Lit, "›%d", i)
		}
		tag := text.Of(tagStyle, markGlyphs[word.Mark]+word.Label)
		rows = append(rows, []text.Line{slot, text.Of(style, word.Word), tag})
	}
	lines := text.Table([]text.Column{{}, {Least: 3}, {}}, rows, c.Width)[1:]
	if more := len(queue.Words) - len(shown); more > 0 {
		lines = append(lines, text.Format(text.Dim, "… %d more", more))
	}
	return c.Scrolled(d, lines, 0)
}
