package teaching

import (
	"cmp"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/tools/teach/lessons"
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
		lines = append(lines, text.Hanging(text.Of(text.Bad, "Beware: "), text.Of(text.Bad, fault.Error()), width)...)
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
	return slices.Concat(lines, questionText(page, typed, width), ReplyText(page, width)), from
}

func questionText(page lessons.Page, typed string, width int) []text.Line {
	q := page.Question
	lines := text.Hanging(text.Of(text.Gold, "? "), styled(q.Text, text.Gold), width)
	answer := text.Concat(text.Of(text.Dim, "  Type your answer: "), text.Of(text.Strong, typed), text.Of(text.Accent, "▏"))
	answer = answer.Around(answer.Width(), width)
	switch {
	case q.Kind == lessons.Typed && !page.Settled():
		return append(lines, answer)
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
		lead := text.Concat(marker, text.Format(text.Accent, "%d ", i+1))
		lines = append(lines, text.Hanging(lead, styled(option.Text, text.Plain), width)...)
	}
	if typed != "" {
		lines = append(lines, answer)
	}
	return lines
}

// ReplyText lays out the reply to the last answer, on a page that has a question.
func ReplyText(page lessons.Page, width int) []text.Line {
	reply, kind := page.Reply, page.Question.Kind
	mark, verdict := text.Of(text.Bad, "× "), text.Of(text.Bad, "No.")
	switch {
	case reply.Explanation == nil:
		return nil
	case reply.Unclear:
		mark, verdict = text.Space(2), text.Of(text.Gold, "That does not count as a try.")
	case reply.Told && kind == lessons.Typed:
		mark, verdict = text.Space(2), text.Format(text.Strong, "It is %s.", reply.Given)
	case reply.Told:
		mark, verdict = text.Space(2), nil
	case reply.Right && kind == lessons.Typed:
		mark = text.Of(text.Good, "✓ ")
		verdict = text.Format(text.Good, "Yes, %s.", page.Question.Options[reply.Option-1].Text)
	case reply.Right:
		mark, verdict = text.Of(text.Good, "✓ "), text.Of(text.Good, "Yes.")
	case kind == lessons.Typed:
		verdict = text.Format(text.Bad, "Not %.20s.", strings.TrimSuffix(reply.Given, "."))
	case kind == lessons.Task:
		verdict = text.Of(text.Bad, "Not yet.")
	}
	return text.Hanging(mark, text.Join(text.Space(1), verdict, styled(reply.Explanation, text.Plain)), width)
}

// textHeights returns the lines that a page needs, whatever is answered, and those
// that it wants, to keep its prose in view beside a reply.
func textHeights(page lessons.Page, width int) (needed, wanted int) {
	replies := []lessons.Reply{{}}
	if q := page.Question; q != nil {
		replies = append(replies, lessons.Reply{Given: "00.00", Explanation: q.Hint})
		for i, option := range q.Options {
			replies = append(replies, lessons.Reply{
				Given: option.Text.String(), Option: i + 1, Right: option.Right, Explanation: option.Explanation,
			})
		}
	}
	for _, page.Reply = range replies {
		lines, from := pageText(page, "", width)
		needed, wanted = max(needed, len(lines)-from), max(wanted, len(lines))
	}
	return needed, wanted
}

// answerText returns the right answer to a page's question, for a handout.
func answerText(page lessons.Page, width int) []text.Line {
	q := page.Question
	at := slices.IndexFunc(q.Options, func(o lessons.Option) bool { return o.Right })
	var answer text.Line
	switch q.Kind {
	case lessons.Choice:
		answer = text.Format(text.Plain, "Choice %d.", at+1)
	case lessons.Typed:
		answer = text.Format(text.Plain, "%s.", q.Options[at].Text)
	}
	explained := text.Join(text.Space(1), answer, styled(q.Options[at].Explanation, text.Plain))
	return text.Hanging(text.Format(text.Plain, "page %-3d", page.Number), explained, width)
}
