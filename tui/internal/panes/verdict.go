package panes

import (
	"fmt"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/text"
)

var verdictPane = Pane{
	Name: pane.VerdictPane, Title: "Why",
	content: shows[pane.Why]{draw: Canvas.why, explain: explainCause},
	opens:   true,
	hints:   fixedHints(keys.Enter.As("go to the step")),
}

func explainCause(why pane.Why, _ pane.Status) string {
	if why.Cause == "" {
		return ""
	}
	return why.Cause + "."
}

var verdictTitles = map[pane.Verdict]string{
	pane.Model:       "model error",
	pane.Search:      "search error",
	pane.Unreachable: "unreachable",
	pane.Unknown:     "no rival found",
}

func (c Canvas) why(why pane.Why) Drawing {
	d := Drawing{Title: "Why: " + verdictTitles[why.Verdict], Aside: string(why.Class)}
	if why.Count > 0 {
		d.Aside = JoinAsides(d.Aside, fmt.Sprintf("bracket %d of %d", why.Number, why.Count))
	} else if why.Verdict == pane.Model {
		d.Title = "Why: the model prefers it so"
	}
	return c.Scrolled(d, whyLines(why, c.Width), 0)
}

func whyLines(why pane.Why, width int) []text.Line {
	const nameWidth = 9
	lines := text.Wrap(text.Strong, why.Explanation, width)
	for _, detail := range why.Details {
		name := text.Of(text.Dim, detail.Name)
		for _, line := range text.Wrap(text.Plain, detail.Text, width-nameWidth) {
			lines, name = append(lines, text.Concat(name.Fit(nameWidth), line)), nil
		}
	}
	return lines
}
