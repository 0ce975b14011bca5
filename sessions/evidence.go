package sessions

import (
	"context"
	"errors"
	"fmt"

	"github.com/beamscope/beamscope/sessions/internal/arguments"
	"github.com/beamscope/beamscope/sessions/internal/cursor"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/internal/training"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
)

// The commands and rows here lead from a diagnosis to its evidence: the training data, and single words.

// showEvidence looks up TEMPLATE=VALUE, or the selected feature.
func (s *debugger) showEvidence(ctx context.Context, args arguments.Text) (result, error) {
	lookup, err := training.ReadLookup(args, s.stepContent().Features())
	if err != nil {
		return result{}, err
	}
	if s.evidence, err = s.training.Evidence(ctx, s.Decoding, lookup); err != nil {
		return result{}, err
	}
	return s.inOverlay(pane.EvidencePane), nil
}

// openTraining opens a sentence of the training data, counted from 1. It returns how to go back.
func (s *debugger) openTraining(ctx context.Context, number int) (back string, err error) {
	back = fmt.Sprintf("`sentence %d` goes back.", s.index+1)
	index, next := s.sentences.PlaceFor(number, s.training.Sentence(number))
	s.files.AddSources(next)
	if err := s.decode(ctx, index, next, s.parser); err != nil {
		return "", err
	}
	s.corpus.Sync(s.sentences)
	s.layout = pane.Layout{}
	return back, nil
}

// openTrainingStep also goes to a step of gold's derivation.
func (s *debugger) openTrainingStep(ctx context.Context, number, step int) (back string, err error) {
	if back, err = s.openTraining(ctx, number); err != nil {
		return "", err
	}
	if err := decoding.NeedGold(s.Decoding); err != nil {
		return "", err
	}
	s.cursor.Pin(cursor.Gold, s.GoldPath, step)
	s.uncover(pane.StepView)
	return back, nil
}

func (s *debugger) evidenceRows(c pane.Evidence) list {
	return list{
		length: len(c.Firings), selected: c.Selected,
		text:   func(i int) string { return c.Firings[i].Action + " " + trees.Text(c.Firings[i].Tokens) },
		choose: storeIn(&s.evidence.Selected),
		open: func(ctx context.Context, i int) (result, error) {
			if err := training.NeedFeatures(s.Decoding); err != nil {
				return result{}, err
			}
			back, err := s.openTrainingStep(ctx, c.Firings[i].Sentence, c.Firings[i].Step)
			if err != nil {
				return result{}, err
			}
			s.selectFeature(s.evidence.Template)
			return said("Gold takes %s next. `show evidence` lists the rest, and %s", c.Firings[i].Action, back), nil
		},
	}
}

func (s *debugger) precedentRows(c pane.Precedents) list {
	return list{
		length: len(c.Cases), selected: c.Selected,
		text:   func(i int) string { return c.Cases[i].Text },
		choose: storeIn(&s.diagnosis.Selected.Precedent),
		open: func(ctx context.Context, i int) (result, error) {
			back, err := s.openTraining(ctx, c.Cases[i].Sentence)
			if err != nil {
				return result{}, err
			}
			s.uncover(pane.TreesView)
			words := trees.Quote(s.Tokens, c.Cases[i].Span, 5)
			return said("This is a training sentence: see %s in its gold tree. %s", words, back), s.enterView(ctx)
		},
	}
}

// showInfluence shows what each word does for the selected action against the one that it is compared with.
// In the Why view it shows what each does for the parse against the repair.
func (s *debugger) showInfluence(ctx context.Context, _ arguments.Text) (result, error) {
	if s.view == pane.WhyView {
		return s.showPane(ctx, arguments.Text(pane.InfluencePane))
	}
	choice := s.stepContent().Features()
	if choice.Action == "" || choice.Versus == "" {
		return result{}, errors.New("influence compares two actions; go to a step with a choice, and name the other with `versus`")
	}
	ours, theirs := s.cursor.ActionsThen(choice.Action), s.cursor.ActionsThen(choice.Versus)
	c, err := s.diagnosis.Case(ctx)
	if err != nil {
		return result{}, err
	}
	influence, err := c.Influence(ctx, ours, theirs, s.cursor.State().Next)
	if err != nil {
		return result{}, err
	}
	influence.For, influence.Against = choice.Action, choice.Versus
	s.actionInfluence = pane.Influence{Influence: influence}
	return s.inOverlay(pane.ActionInfluencePane), nil
}

// wordRows makes the rows of a pane of influence. To open a word is to be offered what-ifs for it.
func (s *debugger) wordRows(selected *int) func(pane.Influence) list {
	return func(c pane.Influence) list {
		return list{
			length: len(c.Words), selected: c.Selected,
			text:   func(i int) string { return c.Words[i].Word + " " + c.Words[i].Tag },
			choose: storeIn(selected),
			open: func(ctx context.Context, i int) (result, error) {
				subject, err := s.diagnosis.Case(ctx)
				if err != nil {
					return result{}, err
				}
				s.changes = pane.Changes{Word: c.Words[i].Word, Changes: subject.Changes(c.Words[i])}
				return s.inOverlay(pane.ChangesPane), nil
			},
		}
	}
}

func (s *debugger) changeRows(c pane.Changes) list {
	return list{
		length: len(c.Changes), selected: c.Selected,
		text:   func(i int) string { return c.Changes[i].Command },
		choose: storeIn(&s.changes.Selected),
		open: func(ctx context.Context, i int) (result, error) {
			if s.uncover(s.view); s.view == pane.WhyView {
				s.view = pane.TreesView // which shows what the what-if has changed
			}
			kind, args := commandIn(c.Changes[i].Command)
			return s.whatIf(kind)(ctx, args)
		},
	}
}
