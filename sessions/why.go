package sessions

import (
	"context"
	"slices"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/sessions/internal/arguments"
	"github.com/beamscope/beamscope/sessions/internal/cursor"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/internal/diagnosis"
)

func (s *Session) askWhy(ctx context.Context, args arguments.Text) (result, error) {
	question, selected, err := diagnosis.ReadQuestion(s.Decoding, args, s.trees.Selected.Error)
	if err != nil {
		return result{}, err
	}
	s.trees.Selected.Error = selected
	return s.showWhy(ctx, question)
}

// showWhy asks a question, and shows its answer in the Why view.
func (s *Session) showWhy(ctx context.Context, question pane.Error) (result, error) {
	if err := s.ask(ctx, question); err != nil {
		return result{}, err
	}
	s.uncover(pane.WhyView)
	return result{content: *s.diagnosis.Answer()}, nil
}

// ask starts a diagnosis, and selects its bracket if that is one of the errors.
func (s *Session) ask(ctx context.Context, question pane.Error) error {
	s.forgetQuestion()
	return s.diagnosis.Ask(ctx, question, s.trees.SelectError(question))
}

// prepareWhy asks about the selected error, unless something has been asked.
func (s *Session) prepareWhy(ctx context.Context) error {
	if selected := s.trees.SelectedError(); selected != nil && s.diagnosis.Answer() == nil {
		return s.ask(ctx, *selected)
	}
	return nil
}

// forgetQuestion drops the last answer. A cursor on its rival stays there, but no longer by that name.
func (s *Session) forgetQuestion() {
	s.diagnosis.Forget()
	if s.cursor.Pinned() == cursor.Rival {
		s.cursor.UnpinTo(s.cursor.Path(), s.cursor.Step())
	}
}

// goToDecision shows, in the Step view, the state from which the winner or the rival takes the action of a step.
func (s *Session) goToDecision(step int, inRival bool) (result, error) {
	rival, err := s.diagnosis.Rival()
	if err != nil {
		return result{}, err
	}
	s.uncover(pane.StepView)
	s.layout = pane.Layout{Focus: pane.ActionsPane}
	return result{message: s.cursor.GoToDecision(rival, step, inRival)}, nil
}

// goToWeight shows a feature of the margin where it fires.
func (s *Session) goToWeight(share pane.FeatureShare) (result, error) {
	outcome, err := s.goToDecision(share.Step, share.InRival)
	if err != nil {
		return result{}, err
	}
	s.selectFeature(share.Template)
	if s.cursor.Step() == share.Step-1 {
		return result{}, nil // the feature's own line says more
	}
	return outcome, nil
}

func (s *Session) selectFeature(template string) {
	features := s.stepContent().Features().Features
	row := slices.IndexFunc(features, func(f pane.Feature) bool { return f.Template == template })
	s.cursor.Selected.Feature, s.layout.Focus = max(row, 0), pane.FeaturesPane
}

// showEvidence looks up TEMPLATE=VALUE, or the selected feature.
func (s *Session) showEvidence(ctx context.Context, args arguments.Text) (result, error) {
	lookup, err := diagnosis.ReadLookup(args, s.stepContent().Features())
	if err != nil {
		return result{}, err
	}
	if s.evidence, err = s.training.Evidence(ctx, s.Decoding, lookup); err != nil {
		return result{}, err
	}
	return s.inOverlay(pane.EvidencePane), nil
}

// openFiring opens a training sentence on gold's path, at the step where the feature fires.
func (s *Session) openFiring(ctx context.Context, firing pane.EvidenceLine) (result, error) {
	if err := diagnosis.NeedFeatures(s.Decoding); err != nil {
		return result{}, err
	}
	from := s.index + 1
	index, next := s.sentences.PlaceFor(firing.Sentence, s.training.Tree(firing))
	if err := s.decode(ctx, index, next, s.parser); err != nil {
		return result{}, err
	}
	s.corpus.Sync(s.sentences)
	if err := decoding.NeedGold(s.Decoding); err != nil {
		return result{}, err
	}
	s.cursor.Pin(cursor.Gold, s.GoldPath, firing.Step)
	s.uncover(pane.StepView)
	s.layout = pane.Layout{}
	s.selectFeature(s.evidence.Template)
	const message = "Gold takes %s next. `show evidence` lists the rest, and `sentence %d` goes back."
	return said(message, firing.Action, from), nil
}
