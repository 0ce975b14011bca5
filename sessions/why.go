package sessions

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/internal/arguments"
	"github.com/beamscope/beamscope/sessions/internal/cursor"
	"github.com/beamscope/beamscope/sessions/internal/diagnosis"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/why"
)

var errNothingWrong = errors.New("no bracket is known to be wrong here; " +
	"select another reading, or ask `why \"the words that belong together\"`")

// askWhy is the command why.
func (s *debugger) askWhy(ctx context.Context, args arguments.Text) (result, error) {
	switch {
	case args == "other" && s.corpus.Against.Name != "":
		return s.askMistakeOf(ctx, diagnosis.OtherAndGold, 0, "1")
	case args != "" && !args.IsRelative():
		bracket, absent, err := args.Question(s.Decoding)
		if err != nil {
			return result{}, err
		}
		question, err := s.Question(bracket, absent)
		if err != nil {
			return result{}, err
		}
		return s.showWhy(ctx, diagnosis.Question{Error: question})
	}
	if pair := s.pairOnScreen(); pair != diagnosis.ParseAndGold || len(s.Scored.Errors) == 0 {
		return s.askMistake(ctx, args)
	}
	index, err := cmp.Or(args, "+0").Relative(s.trees.Selected.Error, "+1 or -1")
	if err != nil {
		return result{}, err
	}
	s.trees.Selected.Error = arguments.Wrap(index, len(s.Scored.Errors))
	return s.showWhy(ctx, diagnosis.Question{Error: *s.trees.SelectedError()})
}

// pairOnScreen returns the two trees that the user most likely wants compared.
func (s *debugger) pairOnScreen() diagnosis.Pair {
	isRight := len(s.Scored.Errors) == 0
	onReadings := s.layout.Focus == pane.ReadingsPane || s.layout.Focus == pane.NBestPane
	switch asked, _ := s.diagnosis.Asked(); {
	case s.view == pane.WhyView && s.diagnosis.Answer() != nil && asked.Pair != diagnosis.ParseAndGold:
		return asked.Pair
	case s.trees.Selected.Parse > 0 && (isRight || onReadings):
		return diagnosis.ParseAndPick
	case s.Gold != nil && s.corpus.Against.Name != "" && (isRight || s.trees.Selected.Beside == "other"):
		return diagnosis.OtherAndGold
	}
	return diagnosis.ParseAndGold
}

// askMistake is the command mistake.
func (s *debugger) askMistake(ctx context.Context, args arguments.Text) (result, error) {
	pair, current := s.pairOnScreen(), 1
	if pair == diagnosis.ParseAndGold && s.Gold == nil && (args == "" || args.IsRelative()) {
		if question, fails := s.brokenRule(); fails {
			return s.showWhy(ctx, question)
		}
		return s.askLeastSure(ctx, args)
	}
	if asked, _ := s.diagnosis.Asked(); s.diagnosis.Answer() != nil && asked.Pair == pair && pair != diagnosis.ParseAndGold {
		current = asked.Error.Mistake
	} else if selected := s.trees.SelectedError(); selected != nil && pair == diagnosis.ParseAndGold {
		current = selected.Mistake
	}
	return s.askMistakeOf(ctx, pair, current, cmp.Or(args, "+0"))
}

// askMistakeOf reads the number of one of a pair's mistakes, or its distance from the current one, and asks about it.
func (s *debugger) askMistakeOf(ctx context.Context, pair diagnosis.Pair, current int, args arguments.Text) (result, error) {
	_, compared, _, err := s.compare(ctx, pair)
	if err != nil {
		return result{}, err
	}
	count := len(compared.Mistakes)
	number, err := args.Relative(current, "a mistake's number, +1 or -1")
	switch {
	case count == 0:
		return result{}, errNothingWrong
	case err != nil:
		return result{}, err
	case !args.IsRelative() && (number < 1 || number > count):
		return result{}, fmt.Errorf("this sentence has %s", prose.Count(count, "mistake"))
	}
	return s.showWhy(ctx, diagnosis.Question{Error: compared.BracketsOf(arguments.Wrap(number-1, count) + 1)[0], Pair: pair})
}

// compare returns the case of a pair's first tree, how that differs from the second, and whose the second is.
func (s *debugger) compare(ctx context.Context, pair diagnosis.Pair) (c *why.Case, compared why.Comparison, whose string, err error) {
	if pair != diagnosis.ParseAndGold {
		if err := s.prepareTrees(ctx); err != nil {
			return nil, compared, "", err
		}
	}
	if pair == diagnosis.OtherAndGold {
		other := s.trees.OtherParse()
		if other == nil || other.Gold == nil {
			return nil, compared, "", errors.New("there is no other parse of this sentence, or no gold tree to hold it against")
		}
		c, err = diagnosis.OfTree(ctx, s.corpus.Against.Name, other, s.sentence().Sentence, s.index+1, s.Model, s.training)
		return c, other.Compared, why.Gold, err
	}
	if c, err = s.diagnosis.Case(ctx); err != nil || pair == diagnosis.ParseAndGold {
		return c, s.Scored.Compared, why.Gold, err
	}
	compared, err = why.Compare(c.Parse, s.trees.ShownTree(), c.Style)
	return c, compared, why.Yours, err
}

// brokenRule returns the question for a sentence that is a failing case.
func (s *debugger) brokenRule() (diagnosis.Question, bool) {
	rule := s.sentence().Broken
	if rule == nil || s.Gold != nil {
		return diagnosis.Question{}, false
	}
	bracket := rule.Bracket
	if rule.Forbids {
		bracket.Label = cmp.Or(bracket.Label, s.LabelOver(bracket.Span))
	}
	question, err := s.Question(bracket, !rule.Forbids && s.original == nil)
	return diagnosis.Question{Error: question, Unwanted: true}, err == nil && question.Wanted() != rule.Forbids
}

// askLeastSure stands in for the errors where there is no gold tree to have any.
func (s *debugger) askLeastSure(ctx context.Context, args arguments.Text) (result, error) {
	question, message, err := s.trees.LeastSure(ctx, args, s.diagnosis.Answer())
	if err != nil {
		return result{}, err
	}
	outcome, err := s.showWhy(ctx, diagnosis.Question{Error: question})
	outcome.message = message
	return outcome, err
}

// showWhy asks a question, and shows its answer in the Why view.
func (s *debugger) showWhy(ctx context.Context, question diagnosis.Question) (result, error) {
	if err := s.ask(ctx, question); err != nil {
		return result{}, err
	}
	if s.view != pane.WhyView {
		s.layout = pane.Layout{}
	}
	s.uncover(pane.WhyView)
	return result{content: s.whyContent().Explanation()}, nil
}

// ask starts a diagnosis, and selects its bracket if that is one of the errors.
func (s *debugger) ask(ctx context.Context, question diagnosis.Question) error {
	s.forgetQuestion()
	if kind := question.Error.Kind; kind == why.Absent || kind == why.Present {
		return s.diagnosis.AskAbout(ctx, question)
	}
	c, compared, whose, err := s.compare(ctx, question.Pair)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(compared.Brackets, func(e why.Error) bool {
		return e.Bracket == question.Error.Bracket && e.Kind == question.Error.Kind
	})
	if at < 0 {
		return errNothingWrong
	}
	if !slices.Contains(compared.Brackets, question.Error) { // it comes from a file
		question.Error = compared.Brackets[at]
	}
	if question.Pair == diagnosis.ParseAndGold {
		s.trees.SelectError(question.Error)
	}
	return s.diagnosis.Ask(ctx, question, c, compared, whose)
}

// prepareWhy asks about the selected error or reading, unless something has been asked.
func (s *debugger) prepareWhy(ctx context.Context) error {
	if s.diagnosis.Answer() != nil {
		return nil
	}
	pair, question := s.pairOnScreen(), s.trees.SelectedError()
	if pair != diagnosis.ParseAndGold {
		question = nil
		if _, compared, _, err := s.compare(ctx, pair); err == nil && len(compared.Mistakes) > 0 {
			question = &compared.Brackets[0]
		}
	}
	if broken, fails := s.brokenRule(); fails && question == nil {
		return s.ask(ctx, broken)
	} else if question == nil {
		return ctx.Err()
	}
	return s.ask(ctx, diagnosis.Question{Error: *question, Pair: pair})
}

// forgetQuestion drops the last answer. A cursor on its rival or repair stays there, but no longer by that name.
func (s *debugger) forgetQuestion() {
	s.diagnosis.Forget()
	if name := s.cursor.Pinned(); name == cursor.Rival || name == cursor.Repair {
		s.cursor.UnpinTo(s.cursor.Path(), s.cursor.Step())
	}
}

// decidingRow is the one row of the explanation, and of what it says of the inside. It opens at the deciding step.
func (s *debugger) decidingRow() list {
	return list{
		length: 1,
		choose: func(context.Context, int) error { return nil },
		open: func(ctx context.Context, _ int) (result, error) {
			_, inquiry := s.diagnosis.Asked()
			if inquiry.RepairActions() == nil {
				return result{}, errors.New("the other reading has no derivation, so there is no step to go to")
			}
			deciding := inquiry.Deciding()
			outcome, err := s.goToDecision(ctx, deciding.Step, false)
			if err == nil && s.cursor.CheckLegal(deciding.Rival) == nil {
				s.cursor.Selected.Versus = deciding.Rival
			}
			return outcome, err
		},
	}
}

// goToDecision shows, in the Step view, the state from which the parse or the repair takes the action of a step.
func (s *debugger) goToDecision(ctx context.Context, step int, inRepair bool) (result, error) {
	repair, err := s.diagnosis.Repair(ctx)
	if err != nil {
		return result{}, err
	}
	s.uncover(pane.StepView)
	s.layout = pane.Layout{Focus: pane.ActionsPane}
	return result{message: s.cursor.GoToDecision(repair, cursor.Repair, step, inRepair)}, nil
}

// goToWeight shows a feature of the margin where it fires.
func (s *debugger) goToWeight(ctx context.Context, share why.FeatureShare) (result, error) {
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
