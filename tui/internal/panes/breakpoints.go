package panes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/sessions"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/text"
)

var breakpointsPane = Pane{
	Name: pane.BreakpointsPane, Title: "Breakpoints",
	content: shows[pane.Breakpoints]{draw: Canvas.breakpoints},
}

func (c Canvas) breakpoints(breakpoints pane.Breakpoints) Drawing {
	lines := []text.Line{text.Of(text.Dim, "None are set.")}
	if len(breakpoints.Conditions) > 0 {
		lines = nil
	}
	for i, condition := range breakpoints.Conditions {
		lines = append(lines, text.Concat(text.Of(text.Dim, fmt.Sprintf("%d  ", i+1)), text.Of(text.Plain, condition)))
	}
	if c.Height < unbounded {
		kinds := slices.DeleteFunc(sessions.Commands().Commands, func(e pane.Command) bool {
			return !strings.HasPrefix(e.Group, "Breakpoints")
		})
		lines = slices.Concat(lines, []text.Line{nil}, c.entries(kinds, 34))
	}
	return c.Scrolled(Drawing{}, lines, 0)
}
