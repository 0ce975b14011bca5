package tui

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// remark returns the lines above the keys: whatever is most pressing to say.
func (m *model) remark(width int) []text.Line {
	const mostLines = 4
	style, words := m.remarkText()
	if m.prompt != nil && m.question == nil {
		return []text.Line{m.prompt.hint(width)}
	}
	lines := text.Wrap(style, words, width)
	if m.message == "" && m.question == nil && len(lines) > 1 {
		return []text.Line{text.Of(style, words).Clip(width)}
	}
	if len(lines) == 1 && m.screen.View != pane.CorpusView {
		lines[0] = text.Spread(lines[0], m.progress(width/3), width)
	}
	return lines[:min(len(lines), mostLines)]
}

func (m *model) remarkText() (text.Style, string) {
	status := m.screen.Status
	switch {
	case m.question != nil:
		return text.Gold, m.question.text
	case m.session == nil:
		return text.Dim, "Loading the model…"
	case m.slow:
		return text.Gold, "Working… Press Esc to stop."
	case m.selecting != nil:
		span := m.selecting.span()
		return text.Plain, fmt.Sprintf("Words %d to %d are selected, the end left out.", span.Start, span.End)
	case m.failed:
		return text.Bad, m.message
	case m.message != "":
		return text.Gold, m.message
	case !m.helping && m.screen.Overlay == pane.RerankerPane:
		return text.Plain, "A row is one token of the parse, and shows the words that were read for it."
	case m.helping || m.screen.Overlay != "":
		return text.Plain, ""
	case m.teaching():
		return m.lessonCaption()
	case m.lesson != nil:
		return text.Gold, "Press Esc to go back to the lesson."
	case status.Note != "" && m.screen.View != pane.CorpusView:
		return text.Partial, "✎ " + status.Note
	}
	return text.Plain, m.meaning()
}

// meaning says what the focused row stands for, or else what the step did.
func (m *model) meaning() string {
	status := m.screen.Status
	switch content := m.screen.Panes[m.focus()].(type) {
	case pane.Actions:
		return cmp.Or(content.Meaning, status.Description)
	case pane.Features:
		return cmp.Or(content.Meaning, status.Description)
	case pane.Errors:
		return content.Errors[content.Selected].Cause + "."
	case pane.NBest:
		if at := content.Selected; at > 0 {
			return fmt.Sprintf("Parse %d scores %.2f less than the winner.", at+1, content.Parses[0].Score-content.Parses[at].Score)
		}
	case pane.Why:
		if content.Cause != "" {
			return content.Cause + "."
		}
	case pane.Summary:
		return "Press Enter to list the sentences behind a row."
	case pane.Sentences:
		if content.Selected >= 0 && content.Sentences[content.Selected].First != nil {
			return content.Sentences[content.Selected].First.Cause + "."
		}
	}
	switch view := m.screen.View; {
	case view != pane.StepView && view != pane.SearchView && len(status.Branch) > 0:
		return "Branch: " + strings.Join(status.Branch, "; ") + "."
	case view != pane.StepView && view != pane.SearchView:
		return ""
	case status.Step == 0 && status.Sentence == 1:
		return m.welcome()
	case status.Step == 0 && status.About != "":
		return status.About
	case status.Following != "winner" && status.Following != "another":
		return "On " + status.Following + "'s path. " + status.Description
	}
	return status.Description
}

// welcome offers the first things to try.
func (m *model) welcome() string {
	offers := []string{"→ to take a step"}
	if m.options.Lessons != nil {
		offers = append(offers, "L for lessons")
	}
	if status := m.screen.Status; status.F1 != nil && status.Sentences > 1 {
		offers = append(offers, "e for a parse that goes wrong")
	}
	if last := len(offers) - 1; last > 0 {
		offers[last] = "or " + offers[last]
	}
	return "Press " + strings.Join(offers, ", ") + "."
}
