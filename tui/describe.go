package tui

import (
	"strings"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/tui/internal/panes"
)

// describe says what the focused row stands for, or else what the step did.
func describe(s panes.State, hasLessons bool) string {
	if meaning := panes.Named(s.Focus).Explain(s.Screen); meaning != "" {
		return meaning
	}
	status, steps := s.Status, panes.ViewNamed(s.View).Steps
	switch {
	case s.Overlay != "":
		return ""
	case !steps && len(status.Branch) > 0:
		return "Branch: " + strings.Join(status.Branch, "; ") + "."
	case !steps:
		return ""
	case status.Step == 0 && status.Sentence == 1:
		return welcome(status, hasLessons)
	case status.Step == 0 && status.About != "":
		return status.About
	case status.Following != "winner" && status.Following != "another":
		return "On " + status.Following + "'s path. " + status.Description
	}
	return status.Description
}

// describeInLesson is describe without the debugger's own advice, which would lead away from the page.
func describeInLesson(s panes.State) string {
	steps := panes.ViewNamed(s.View).Steps
	switch {
	case !steps:
		return ""
	case s.Status.Step > 0 || s.Focus == pane.FeaturesPane:
		return describe(s, false)
	}
	return s.Status.Description
}

// welcome offers the first things to try.
func welcome(status pane.Status, hasLessons bool) string {
	offers := []string{"→ to take a step"}
	if hasLessons {
		offers = append(offers, "L for lessons")
	}
	if status.F1 != nil && status.Sentences > 1 {
		offers = append(offers, "e for a parse that goes wrong")
	}
	if last := len(offers) - 1; last > 0 {
		offers[last] = "or " + offers[last]
	}
	return "Press " + strings.Join(offers, ", ") + "."
}
