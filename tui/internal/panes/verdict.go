package panes

import (
	"fmt"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/text"
)

var verdictPane = Pane{
	Name: pane.VerdictPane, Title: "Why",
	content: shows[pane.Why]{draw: Canvas.why},
	opens:   true,
	hints:   fixedHints(keys.Enter.As("go to the step")),
}

var verdictTitles = map[pane.Verdict]string{
	pane.Model:       "model error",
	pane.Search:      "search error",
	pane.Unreachable: "unreachable",
	pane.Unknown:     "no rival found",
}

var reasonTitles = map[pane.Reason]string{
	pane.SearchReason:     "the search",
	pane.TagReason:        "a tag",
	pane.AnnotationReason: "the annotation",
	pane.RareReason:       "a rare word",
	pane.CloseReason:      "a close call",
	pane.PrecedentReason:  "precedent",
	pane.Unexplained:      "unexplained",
	"":                    "looking for the cause…",
}

func (c Canvas) why(why pane.Why) Drawing {
	d := Drawing{Title: "Why: " + reasonTitles[why.Reason], Aside: string(why.Class)}
	switch {
	case why.Contest == nil:
		d.Title = "Why: " + verdictTitles[why.Verdict]
	case why.Mistake > 0:
		d.Aside = JoinAsides(verdictTitles[why.Verdict], d.Aside)
	}
	if why.Mistake > 0 {
		d.Aside = JoinAsides(fmt.Sprintf("mistake %d of %d", why.Mistake, why.Mistakes), d.Aside)
	}
	return c.Scrolled(d, whyLines(why, c.Width), 0)
}

func whyLines(why pane.Why, width int) []text.Line {
	const nameWidth = 9
	lines := text.Wrap(text.Strong, why.Explanation, width)
	for _, detail := range why.Details {
		name := text.Of(text.Dim, detail.Name).Fit(nameWidth)
		lines = append(lines, text.Hanging(name, text.Of(text.Plain, detail.Text), width)...)
	}
	return lines
}
