package sessions

import (
	"context"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/pane"
)

// A breakpoint is a condition as it was typed. It is read again for each
// sentence, and sleeps in one that it does not fit.
type breakpoint = string

func (s *Session) addBreakpoint(_ context.Context, args arguments) (result, error) {
	if args.text == "" {
		return s.inOverlay(pane.BreakpointsPane), nil
	}
	if _, err := s.readCondition(args.text); err != nil {
		return result{}, err
	}
	s.breakpoints = append(slices.Clone(s.breakpoints), args.text)
	return said("Breakpoint %d: %s. Press c to continue to it, or C to go back to it.", len(s.breakpoints), args.text), nil
}

func (s *Session) deleteBreakpoint(_ context.Context, args arguments) (result, error) {
	if args.text == "all" {
		s.breakpoints = nil
		return said("No breakpoints are left."), nil
	}
	number, err := args.number("a breakpoint's number, or all")
	if err != nil {
		return result{}, err
	}
	if number < 1 || number > len(s.breakpoints) {
		return result{}, fmt.Errorf("there is no breakpoint %d; `break` lists them", number)
	}
	deleted := s.breakpoints[number-1]
	s.breakpoints = slices.Delete(slices.Clone(s.breakpoints), number-1, number)
	return said("Deleted the breakpoint %s.", deleted), nil
}

// runTo makes the command that steps until a breakpoint stops it.
func (s *Session) runTo(direction int) handler {
	return func(ctx context.Context, _ arguments) (result, error) {
		tests, asleep := make([]test, len(s.breakpoints)), ""
		for i, text := range s.breakpoints {
			if stops, err := s.readCondition(text); err != nil {
				asleep += fmt.Sprintf(" Breakpoint %d, %s, does not apply here.", i+1, text)
			} else {
				tests[i] = stops
			}
		}
		for ctx.Err() == nil {
			before := s.cursor
			if s.goToStep(s.cursor.step + direction); s.cursor.step == before.step && s.cursor.path == before.path {
				break
			}
			for i, stops := range tests {
				if stops == nil {
					continue
				}
				if reason := stops(s.cursor.step); reason != "" {
					return said("Breakpoint %d at step %d: %s.", i+1, s.cursor.step, reason), nil
				}
			}
		}
		if len(tests) == 0 {
			return said("There are no breakpoints to stop at. Press b to set one."), ctx.Err()
		}
		return said("No breakpoint was met on the way.%s", asleep), ctx.Err()
	}
}
