// Package breakpoint keeps the user's breakpoints, and runs a cursor until one stops it.
package breakpoint

import (
	"context"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/sessions/internal/arguments"
	"github.com/beamscope/beamscope/sessions/internal/cursor"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/pane"
)

// A List holds conditions as they were typed. Each is read again for every sentence,
// and is passed over in one that it does not fit. A change leaves copies of the list as they were.
type List []string

// Add adds a condition, which must fit the decoding, and returns what to tell the user.
func (l *List) Add(d *decoding.Decoding, text arguments.Text) (string, error) {
	if _, err := read(d, text); err != nil {
		return "", err
	}
	*l = append(slices.Clone(*l), string(text))
	return fmt.Sprintf("Breakpoint %d: %s. Press c to continue to it, or C to go back to it.", len(*l), text), nil
}

// Delete deletes the breakpoint with a number, or all.
func (l *List) Delete(args arguments.Text) (string, error) {
	if args == "all" {
		*l = nil
		return "No breakpoints are left.", nil
	}
	number, err := args.Number("a breakpoint's number, or all")
	if err != nil {
		return "", err
	}
	if number < 1 || number > len(*l) {
		return "", fmt.Errorf("there is no breakpoint %d; `break` lists them", number)
	}
	deleted := (*l)[number-1]
	*l = slices.Delete(slices.Clone(*l), number-1, number)
	return fmt.Sprintf("Deleted the breakpoint %s.", deleted), nil
}

// Run moves a cursor in a direction, 1 or -1, until a breakpoint stops it, and says why it stopped.
func (l List) Run(ctx context.Context, at *cursor.Cursor, direction int) (string, error) {
	tests, passedOver := l.tests(at.Decoding())
	for ctx.Err() == nil {
		before := *at
		at.GoToStep(at.Step() + direction)
		if at.SamePlace(before) {
			break
		}
		for i, stops := range tests {
			if reason := stops(at.Path(), at.Step()); reason != "" {
				return fmt.Sprintf("Breakpoint %d at step %d: %s.", i+1, at.Step(), reason), nil
			}
		}
	}
	if len(l) == 0 {
		return "There are no breakpoints to stop at. Press b to set one.", ctx.Err()
	}
	return "No breakpoint was met on the way." + passedOver, ctx.Err()
}

// tests returns a test for each breakpoint, and a remark on those that do not fit the decoding.
func (l List) tests(d *decoding.Decoding) (tests []test, passedOver string) {
	for i, text := range l {
		stops, err := read(d, arguments.Text(text))
		if err != nil {
			stops = func(*decoding.Path, int) string { return "" }
			passedOver += fmt.Sprintf(" Breakpoint %d, %s, does not apply here.", i+1, text)
		}
		tests = append(tests, stops)
	}
	return tests, passedOver
}

// Content returns the list as its pane shows it.
func (l List) Content() pane.Breakpoints {
	return pane.Breakpoints{Conditions: append([]string{}, l...)}
}
