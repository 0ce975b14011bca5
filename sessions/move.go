package sessions

import (
	"context"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/sessions/internal/arguments"
	"github.com/beamscope/beamscope/sessions/internal/cursor"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/pane"
)

func (s *debugger) follow(ctx context.Context, args arguments.Text) (_ result, err error) {
	var path *decoding.Path
	switch name := string(args); name {
	case cursor.Rival:
		path, err = s.diagnosis.Rival(ctx)
	case cursor.Repair:
		path, err = s.diagnosis.Repair(ctx)
	default:
		return result{}, s.cursor.Follow(name)
	}
	if err == nil {
		s.cursor.FollowPath(string(args), path)
	}
	return result{}, err
}

func (s *debugger) addBreakpoint(_ context.Context, args arguments.Text) (result, error) {
	if args == "" {
		return s.inOverlay(pane.BreakpointsPane), nil
	}
	return told(s.breakpoints.Add(s.Decoding, args))
}

// runTo makes the command that steps until a breakpoint stops it.
func (s *debugger) runTo(direction int) handler {
	return func(ctx context.Context, _ arguments.Text) (result, error) {
		return told(s.breakpoints.Run(ctx, &s.cursor, direction))
	}
}

// whyNotLegal says which rule bars an action at the cursor, or else selects it.
func (s *debugger) whyNotLegal(_ context.Context, args arguments.Text) (result, error) {
	action := args.Action(s.Decoding)
	if !slices.Contains(s.Profile.Actions, action) {
		return result{}, fmt.Errorf("give an action, such as %s", arguments.ExampleAction(s.Decoding))
	}
	if barred := s.cursor.CheckLegal(action); barred != nil {
		return said("%v.", barred), nil
	}
	s.cursor.Selected.Action, s.layout.Focus = action, pane.ActionsPane
	return said("%s is legal here.", action), nil
}
