package tui

import (
	"cmp"
	"slices"

	"github.com/beamscope/beamscope/internal/teach/lessons"
	"github.com/beamscope/beamscope/tui/internal/text"
)

var emphases = map[lessons.Emphasis]text.Style{lessons.Term: text.Strong, lessons.Code: text.Fresh}

// styled returns a lesson's text as one line, in a style wherever it has no emphasis.
func styled(t lessons.Text, style text.Style) text.Line {
	var line text.Line
	for _, span := range t {
		line = append(line, text.Of(cmp.Or(emphases[span.Emphasis], style), span.Text)...)
	}
	return line
}

// hanging wraps a line to the right of a lead.
func hanging(lead, line text.Line, width int) []text.Line {
	lines := line.Wrap(width - lead.Width())
	for i := range lines {
		lines[i], lead = text.Concat(lead, lines[i]), text.Space(lead.Width())
	}
	return lines
}

// pageText lays out a page's prose, its question and any reply. If they do not all
// fit, from is the line to start at: the prose gives way to a reply.
func pageText(page lessons.Page, typed string, width int) (lines []text.Line, from int) {
	for i, paragraph := range page.Body {
		if i > 0 && (!paragraph.Figure || !page.Body[i-1].Figure) {
			lines = append(lines, nil)
		}
		if line := styled(paragraph.Text, text.Plain); paragraph.Figure {
			lines = append(lines, line.Clip(width))
		} else {
			lines = append(lines, line.Wrap(width)...)
		}
	}
	for _, fault := range page.Faults {
		lines = append(lines, hanging(text.Of(text.Bad, "Beware: "), text.Of(text.Bad, fault.Error()), width)...)
	}
	if page.Question == nil {
		return lines, 0
	}
	if len(lines) > 0 {
		lines = append(lines, nil)
	}
	if page.Reply.Explanation != nil {
		from = len(lines)
	}
	return slices.Concat(lines, questionText(page, typed, width), replyText(page, width)), from
}

func questionText(page lessons.Page, typed string, width int) []text.Line {
	q := page.Question
	lines := hanging(text.Of(text.Gold, "? "), styled(q.Text, text.Gold), width)
	switch {
	case q.Kind == lessons.Typed && !page.Settled():
		return append(lines, text.Concat(text.Of(text.Dim, "  Type your answer: "), text.Of(text.Strong, typed), text.Of(text.Accent, "▏")))
	case q.Kind != lessons.Choice:
		return lines
	}
	for i, option := range q.Options {
		marker := text.Space(2)
		if i+1 == page.Reply.Option {
			marker = text.Of(text.Accent, "▸ ")
		} else if page.Settled() {
			continue
		}
		lines = append(lines, hanging(text.Concat(marker, text.Format(text.Accent, "%d ", i+1)), styled(option.Text, text.Plain), width)...)
	}
	return lines
}

func replyText(page lessons.Page, width int) []text.Line {
	reply, kind := page.Reply, page.Question.Kind
	mark, verdict := text.Of(text.Bad, "× "), text.Of(text.Bad, "No.")
	switch {
	case reply.Explanation == nil:
		return nil
	case reply.Told && kind == lessons.Typed:
		mark, verdict = text.Space(2), text.Format(text.Strong, "It is %s.", reply.Given)
	case reply.Told:
		mark, verdict = text.Space(2), nil
	case reply.Right && kind == lessons.Typed:
		mark, verdict = text.Of(text.Good, "✓ "), text.Format(text.Good, "Yes, %s.", page.Question.Options[reply.Option-1].Text)
	case reply.Right:
		mark, verdict = text.Of(text.Good, "✓ "), text.Of(text.Good, "Yes.")
	case kind == lessons.Typed:
		verdict = text.Format(text.Bad, "Not %.20s.", reply.Given)
	case kind == lessons.Task:
		verdict = text.Of(text.Bad, "Not yet.")
	}
	return hanging(mark, text.Join(text.Space(1), verdict, styled(reply.Explanation, text.Plain)), width)
}

// textHeights returns the lines that a page needs, whatever is answered, and those
// that it wants, to keep its prose in view beside a reply.
func textHeights(page lessons.Page, width int) (needed, wanted int) {
	replies := []lessons.Reply{{}}
	if q := page.Question; q != nil {
		replies = append(replies, lessons.Reply{Given: "00.00", Explanation: q.Hint})
		for i, option := range q.Options {
			replies = append(replies, lessons.Reply{Given: option.Text.String(), Option: i + 1, Right: option.Right, Explanation: option.Explanation})
		}
	}
	for _, page.Reply = range replies {
		lines, from := pageText(page, "", width)
		needed, wanted = max(needed, len(lines)-from), max(wanted, len(lines))
	}
	return needed, wanted
}
