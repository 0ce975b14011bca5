package sessions

import (
	"context"
	"slices"

	"github.com/beamscope/beamscope/sessions/internal/arguments"
	"github.com/beamscope/beamscope/sessions/internal/cursor"
	"github.com/beamscope/beamscope/sessions/internal/diagnosis"
	"github.com/beamscope/beamscope/sessions/pane"
)

func (s *debugger) askWhy(ctx context.Context, args arguments.Text) (result, error) {
	if s.Gold == nil && (args == "" || len(args.Words()) == 1 && args.IsRelative()) {
		return s.askLeastSure(ctx, args)
	}
	question, selected, err := diagnosis.ReadQuestion(s.Decoding, args, s.trees.Selected.Error)
	if err != nil {
		return result{}, err
	}
	s.trees.Selected.Error = selected
	return s.showWhy(ctx, question)
}

// askMistake asks about the first bracket of another mistake.
func (s *debugger) askMistake(ctx context.Context, args arguments.Text) (_ result, err error) {
	if s.Gold == nil && args.IsRelative() {
		return s.askLeastSure(ctx, args)
	}
	if s.trees.Selected.Error, err = diagnosis.ReadMistake(s.Decoding, args, s.trees.Selected.Error); err != nil {
		return result{}, err
	}
	return s.showWhy(ctx, *s.trees.SelectedError())
}

// askLeastSure stands in for the errors where there is no gold tree to have any.
func (s *debugger) askLeastSure(ctx context.Context, args arguments.Text) (result, error) {
	question, message, err := s.trees.LeastSure(ctx, args, s.diagnosis.Answer())
	if err != nil {
		return result{}, err
	}
	outcome, err := s.showWhy(ctx, question)
	outcome.message = message
	return outcome, err
}

// showWhy asks a question, and shows its answer in the Why view.
func (s *debugger) showWhy(ctx context.Context, question pane.Error) (result, error) {
	if err := s.ask(ctx, question); err != nil {
		return result{}, err
	}
	s.uncover(pane.WhyView)
	return result{content: *s.diagnosis.Answer()}, nil
}

// ask starts a diagnosis, and selects its bracket if that is one of the errors.
func (s *debugger) ask(ctx context.Context, question pane.Error) error {
	s.forgetQuestion()
	return s.diagnosis.Ask(ctx, question, s.trees.SelectError(question))
}

// prepareWhy asks about the selected error, unless something has been asked.
func (s *debugger) prepareWhy(ctx context.Context) error {
	if selected := s.trees.SelectedError(); selected != nil && s.diagnosis.Answer() == nil {
		return s.ask(ctx, *selected)
	}
	return nil
}

// forgetQuestion drops the last answer. A cursor on its rival or repair stays there, but no longer by that name.
func (s *debugger) forgetQuestion() {
	s.diagnosis.Forget()
	if name := s.cursor.Pinned(); name == cursor.Rival || name == cursor.Repair {
		s.cursor.UnpinTo(s.cursor.Path(), s.cursor.Step())
	}
}

// goToDecision shows, in the Step view, the state from which the winner or the repair takes the action of a step.
func (s *debugger) goToDecision(ctx context.Context, step int, inRepair bool) (result, error) {
	repair, name, err := s.diagnosis.Repair(ctx)
	if err != nil {
		return result{}, err
	}
	s.uncover(pane.StepView)
	s.layout = pane.Layout{Focus: pane.ActionsPane}
	return result{message: s.cursor.GoToDecision(repair, name, step, inRepair)}, nil
}

// goToWeight shows a feature of the margin where it fires.
func (s *debugger) goToWeight(ctx context.Context, share pane.FeatureShare) (result, error) {
	outcome, err := s.goToDecision(ctx, share.Step, share.InRival)
	if err != nil {
		return result{}, err
	}
	s.selectFeature(share.Template)
	if s.cursor.Step() == share.Step-1 {
		return result{}, nil // the feature's own line says more
	}
	return outcome, nil
}

func (s *debugger) selectFeature(template string) {
	features := s.stepContent().Features().Features
	row := slices.IndexFunc(features, func(f pane.Feature) bool { return f.Template == template })
	s.cursor.Selected.Feature, s.layout.Focus = max(row, 0), pane.FeaturesPane
}
