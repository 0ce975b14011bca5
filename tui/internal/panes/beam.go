package panes

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/gloss"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// explainHypothesis says how the selected score stands against the best, or the runner-up.
func explainHypothesis(beam pane.Beam) string {
	h := beam.Hypotheses[beam.Selected]
	total := twoDecimals(h.Score)
	switch {
	case len(h.Actions) == 0:
		return "Every derivation starts with a score of 0, and each action adds to it."
	case len(beam.Hypotheses) == 1:
		return fmt.Sprintf("Its actions add up to %s, and it has no rival yet.", total)
	case beam.Selected == 0:
		second := beam.Hypotheses[1]
		return fmt.Sprintf("Its actions add up to %s. It leads by %.2f%s.",
			total, h.Score-second.Score, chiefPart(beam.Parts, h.Parts, second.Parts))
	}
	best := beam.Hypotheses[0]
	return fmt.Sprintf("Its actions add up to %s. It trails by %.2f%s.",
		total, best.Score-h.Score, chiefPart(beam.Parts, best.Parts, h.Parts))
}

// chiefPart names the part that does most to put one score ahead of another.
func chiefPart(names []string, ahead, behind []float64) string {
	if len(names) < 2 {
		return ""
	}
	chief := 0
	for i := range names {
		if ahead[i]-behind[i] > ahead[chief]-behind[chief] {
			chief = i
		}
	}
	return ", chiefly through " + gloss.Part(names[chief])
}

func (c Canvas) beam(beam pane.Beam) Drawing {
	parts, partsOf := beam.Parts, func(h pane.Hypothesis) []float64 { return h.Parts }
	const widthForAllParts = 58
	if beam.Rest != "" && len(parts) > 2 && c.Width < widthForAllParts {
		parts = []string{parts[0], beam.Rest}
		partsOf = func(h pane.Hypothesis) []float64 { return []float64{h.Parts[0], h.Score - h.Parts[0]} }
	}
	if len(beam.Hypotheses[0].Actions) == 0 && c.Height < unbounded {
		return Drawing{Lines: text.Wrap(text.Dim, "The parser will keep its best few attempts here.", c.Width)}
	}
	last := text.Column{Title: "last action", Least: c.leastForAction(11), Fills: true}
	// A round that is not one step takes several actions, which matter more than the parts of a score.
	if !strings.HasPrefix(beam.Round, "step") {
		last.Title, last.Least = "last actions", min(24, c.Width/2-2)
	}
	l := Listing{
		Columns: slices.Concat(
			[]text.Column{{Title: "#", Right: true}, {}, last, {Title: "score", Right: true}},
			c.partColumns(parts), []text.Column{{Title: "from", Right: true, Drop: 2}}),
		Count: len(beam.Hypotheses), Selected: beam.Selected,
	}
	const fixedColumns, perPart, leastForStack = 40, 8, 20
	stackRoom := c.Width - fixedColumns - perPart*len(c.partColumns(parts)) - max(last.Least-14, 0)
	withStacks := stackRoom >= leastForStack && c.Height < unbounded && beam.Hypotheses[0].Stack != nil
	if withStacks {
		l.Columns[2].Fills = false
		l.Columns = append(l.Columns, text.Column{Title: "stack", Least: leastForStack / 2, Fills: true})
	}
	l.Row = func(i int) []text.Line {
		h := beam.Hypotheses[i]
		action := text.Of(text.Plain, cmp.Or(strings.Join(h.Actions, " "), "(start)"))
		if h.Cut {
			action = text.Concat(text.Of(text.Bad, "cut "), action.Styled(text.Dim))
		}
		var from text.Line
		if h.From > 0 {
			from = text.Format(text.Dim, "%d", h.From)
		}
		row := slices.Concat(
			[]text.Line{
				text.Format(text.Dim, "%d", h.Rank),
				pathMarks(h.Gold, h.Winning),
				action,
				c.scoreCell(text.Strong, h.Score),
			},
			c.partCells(partsOf(h)),
			[]text.Line{from},
		)
		if withStacks {
			row = append(row, stackInLabels(h.Stack, stackRoom))
		}
		return row
	}
	aside := fmt.Sprintf("%d kept", beam.Kept)
	if beam.Pruned > 0 {
		aside += " · " + prose.Number(beam.Pruned) + " cut"
	}
	if !strings.HasPrefix(beam.Round, "step") {
		aside = "at " + beam.Round + " · " + aside
	}
	return Drawing{Aside: aside, Lines: c.List(l, c.Height)}
}

// leastForAction says how far an action's name can be clipped. That of an arc ends in its relation, which matters most.
func (c Canvas) leastForAction(usual int) int {
	if c.status.Arcs {
		return len("right-arc-compound")
	}
	return usual
}

// stackInLabels writes each phrase of a stack as its label, and each word as itself, with the top in view.
func stackInLabels(stack []*pane.Node, width int) text.Line {
	items := make([]text.Line, len(stack))
	for i, item := range stack {
		label, style := nodeLabel(item)
		items[i] = text.Of(style, cmp.Or(item.Word, label))
	}
	return text.Join(text.Space(1), items...).Around(unbounded, width)
}

func (c Canvas) actions(actions pane.Actions) Drawing {
	const widthForParts = 50
	var d Drawing
	if len(actions.Candidates) == 0 {
		d.Lines = text.Wrap(text.Dim, "None: the derivation is complete.", c.Width)
		return d
	}
	if c.Plain {
		return c.actionBars(actions)
	}
	l := Listing{
		Columns: slices.Concat(
			[]text.Column{{}, {Title: "action", Least: c.leastForAction(12), Fills: true}, {Title: "adds", Right: true}},
			c.partColumns(actions.Parts), []text.Column{{Title: "rank", Right: true, Drop: 100}}),
		Count: len(actions.Candidates), Selected: actions.Selected,
	}
	anySilent := false
	l.Row = func(i int) []text.Line {
		candidate := actions.Candidates[i]
		style, outcome := text.Dim, text.Of(text.Dim, "cut")
		if candidate.Kept {
			style, outcome = text.Plain, text.Of(text.Plain, "kept")
		}
		if candidate.Rank > 0 {
			outcome = text.Format(text.Plain, "%d", candidate.Rank)
		}
		parts := c.partCells(candidate.Parts)
		for part, silent := range candidate.Silent {
			if silent {
				parts[part], anySilent = text.Of(text.Dim, "■"), true
			}
		}
		return slices.Concat(
			[]text.Line{
				pathMarks(candidate.Gold, candidate.Winning),
				text.Of(style, candidate.Action),
				c.scoreCell(text.Strong, candidate.Adds),
			},
			parts,
			[]text.Line{outcome},
		)
	}
	d.Lines = c.List(l, c.Height)
	marks := "● winner"
	if c.status.F1 != nil {
		marks = "★ gold · ● winner"
	}
	if d.Aside = JoinAsides(prose.Count(len(actions.Candidates), "legal action"), marks); anySilent && c.Width >= widthForParts {
		d.Aside += " · ■ silent"
	}
	return d
}

// actionBars draws the legal actions as bars, each with what it would do, on as many lines as that takes.
func (c Canvas) actionBars(actions pane.Actions) Drawing {
	const marks, leastForWords = 5, 24
	reach, names := min(max(c.Width/8, 6), 20), 0
	for _, candidate := range actions.Candidates[:min(max(actions.Selected+1, c.Height), len(actions.Candidates))] {
		names = max(names, len(candidate.Action))
	}
	var page []text.Line
	for i, candidate := range actions.Candidates {
		marker, click := c.rowMarker(i, actions.Selected)
		lead := text.Concat(
			text.Concat(marker, pathMarks(candidate.Gold, candidate.Winning)).Fit(marks),
			text.Of(text.Strong, candidate.Action).Fit(names+2), shareBar(candidate.Share, reach), text.Space(2),
		)
		row := []text.Line{lead}
		if c.Width-lead.Width() >= leastForWords {
			row = text.Hanging(lead, text.Of(text.Plain, candidate.Does), c.Width)
		}
		if len(page)+len(row) > c.Height {
			if i > actions.Selected {
				break
			}
			page = nil
		}
		for _, line := range row {
			page = append(page, line.OnClick(click))
		}
	}
	key := "● the parser's choice"
	if c.status.F1 != nil {
		key += "  ★ right"
	}
	return Drawing{Aside: JoinAsides("a longer bar is preferred", key), Lines: page}
}

// shareBar draws a share from 0 to 1 in reach cells.
func shareBar(share float64, reach int) text.Line {
	cells := int(math.Round(share * float64(reach)))
	return text.Concat(text.Repeat(text.Good, "█", cells), text.Repeat(text.Dim, "∙", reach-cells))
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
