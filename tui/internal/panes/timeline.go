package panes

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/text"
)

var timelinePane = Pane{
	Name: pane.TimelinePane, Title: "Timeline",
	content: shows[pane.Timeline]{draw: Canvas.wholeTimeline},
	passive: true,
}

// Timeline returns the rank at each round around the cursor, and the outcome, in one line.
func Timeline(t pane.Timeline, width int) text.Line {
	label := text.Of(text.Dim, t.Of+" rank ")
	style := text.Dim
	if t.Of == "gold" && t.Brief != "gold wins" {
		style = text.Gold
	}
	ranks, centre := rankStrip(t)
	outcome := text.Of(style, t.Outcome)
	if label.Width()+min(ranks.Width(), width/2)+outcome.Width()+2 > width {
		outcome = text.Of(style, t.Brief)
	}
	room := width - label.Width() - outcome.Width() - 2
	return text.Spread(text.Concat(label, ranks.Around(centre, room)), outcome, width)
}

// rankStrip returns every round's rank, and the column of the cursor's.
func rankStrip(t pane.Timeline) (ranks text.Line, centre int) {
	for round, rank := range t.Ranks {
		cell, before := text.Of(text.Plain, strconv.Itoa(rank)), " "
		switch {
		case rank == 1:
			cell = cell.Styled(text.Dim)
		case rank == 0 && round == t.Pruned:
			cell = text.Of(text.Bad, "×")
		case rank == 0:
			cell = text.Of(text.Dim, "∙")
		}
		switch round - t.Selected {
		case 0:
			before, cell, centre = "[", cell.Styled(text.Accent), ranks.Width()
		case 1:
			before = "]"
		}
		click := fmt.Sprintf("select %s %d", pane.TimelinePane, round+1)
		ranks = append(ranks, text.Concat(text.Of(text.Accent, before), cell).OnClick(click)...)
	}
	if t.Selected == len(t.Ranks)-1 {
		ranks = append(ranks, text.Of(text.Accent, "]")...)
	}
	return ranks, centre
}

func (c Canvas) wholeTimeline(t pane.Timeline) Drawing {
	ranks, _ := rankStrip(t)
	var all strings.Builder
	for _, span := range ranks {
		all.WriteString(span.Text)
	}
	lines := append(text.Wrap(text.Plain, all.String(), c.Width), text.Wrap(text.Gold, t.Outcome, c.Width)...)
	return c.Scrolled(Drawing{Aside: t.Of + " rank"}, lines, 0)
}
