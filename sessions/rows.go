package sessions

import (
	"context"
	"fmt"
	"strings"

	"github.com/beamscope/beamscope/sessions/internal/cursor"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/internal/diagnosis"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/trees"
)

// Each function here says how the rows of one pane read, and what it does to select or open one.

// storeIn makes a choose that only notes the row.
func storeIn(selected *int) func(context.Context, int) error {
	return func(_ context.Context, row int) error {
		*selected = row
		return nil
	}
}

func errorText(e why.Error) string {
	return fmt.Sprintf("%s %s %d-%d “%s”, %s", e.Kind, e.Label, e.Start, e.End, e.Words, e.Class)
}

// pathRows returns the steps of the cursor's path, which are no pane's.
func pathRows(at *cursor.Cursor) list {
	path := at.Path()
	return list{
		length: path.Len() + 1, selected: at.Step(),
		text: func(step int) string {
			return strings.Join(path.Actions[max(step-1, 0):step], "") + " " + path.Describe(step)
		},
		choose: func(_ context.Context, step int) error {
			at.MoveTo(path, step)
			return nil
		},
	}
}

func (s *debugger) beamRows(c pane.Beam) list {
	return list{
		length: len(c.Hypotheses), selected: c.Selected,
		text: func(i int) string { return strings.Join(c.Hypotheses[i].Actions, " ") },
		choose: func(ctx context.Context, i int) error {
			if listed := s.stepContent().Hypotheses(); i < len(listed) {
				return s.cursor.Visit(ctx, listed[i])
			}
			return nil // the cursor's own row, off the beam
		},
		open: func(context.Context, int) (result, error) {
			s.uncover(pane.StepView)
			return result{}, nil
		},
	}
}

func (s *debugger) actionRows(c pane.Actions) list {
	action := func(i int) string { return c.Candidates[i].Action }
	return list{
		length: len(c.Candidates), selected: c.Selected,
		text: action,
		choose: func(_ context.Context, i int) error {
			s.cursor.Selected.Action, s.cursor.Selected.Feature = action(i), 0
			return nil
		},
		open: func(ctx context.Context, i int) (result, error) { return result{}, s.cursor.Take(ctx, action(i)) },
	}
}

func (s *debugger) featureRows(c pane.Features) list {
	return list{
		length: len(c.Features), selected: c.Selected,
		text:   func(i int) string { return decoding.FeatureName(c.Features[i].Template, c.Features[i].Value) },
		choose: storeIn(&s.cursor.Selected.Feature),
		open:   func(ctx context.Context, _ int) (result, error) { return s.showEvidence(ctx, "") },
	}
}

func (s *debugger) timelineRows(c pane.Timeline) list {
	return list{
		length: len(c.Ranks), selected: c.Selected,
		choose: func(_ context.Context, round int) error {
			s.cursor.GoToRound(round)
			return nil
		},
	}
}

func (s *debugger) errorRows(c pane.Errors) list {
	return list{
		length: len(c.Errors), selected: c.Selected,
		text: func(i int) string { return errorText(c.Errors[i]) },
		choose: func(_ context.Context, i int) error {
			s.trees.Selected.Error = i
			s.forgetQuestion()
			return nil
		},
		open: func(ctx context.Context, _ int) (result, error) { return s.askWhy(ctx, "") },
	}
}

func (s *debugger) chooseParse(_ context.Context, row int) error {
	if asked, _ := s.diagnosis.Asked(); asked.Pair == diagnosis.ParseAndPick || len(s.Scored.Errors) == 0 {
		s.forgetQuestion()
	}
	s.trees.Selected.Parse = row
	return nil
}

func (s *debugger) nbestRows(c pane.NBest) list {
	return list{
		length: len(c.Parses), selected: c.Selected,
		text:   func(i int) string { return c.Parses[i].Tree },
		choose: s.chooseParse,
		open: func(ctx context.Context, i int) (result, error) {
			s.uncover(pane.StepView)
			return told(s.cursor.FollowParse(ctx, i+1, s.trees.Parses()[i].Actions))
		},
	}
}

func (s *debugger) alternativeRows(c pane.Alternatives) list {
	return list{
		length: len(c.Readings), selected: c.Selected,
		text:   func(i int) string { return c.Readings[i].Text },
		choose: s.chooseParse,
		open: func(ctx context.Context, i int) (result, error) {
			s.uncover(pane.StepView)
			if _, err := s.cursor.FollowParse(ctx, i+1, s.trees.Parses()[i].Actions); err != nil {
				return result{}, err
			}
			parting := s.cursor.Step() + 1
			s.cursor.GoToStep(0)
			if i == 0 {
				return said("The parser's choice is built from here. Press → to step, or space to play."), nil
			}
			return said("Reading %d parts from the parser's choice at step %d. Press → to step.", i+1, parting), nil
		},
	}
}

func (s *debugger) againstRows(c pane.Against) list {
	return list{
		length: len(c.Parses), selected: c.Selected,
		text:   func(i int) string { return c.Parses[i].Tree },
		choose: storeIn(&s.trees.Selected.Other),
		open: func(ctx context.Context, _ int) (result, error) {
			s.uncover(pane.TreesView)
			return s.chooseReference(ctx, "other")
		},
	}
}

func (s *debugger) weightRows(c pane.Weights) list {
	return list{
		length: len(c.Features), selected: c.Selected,
		text: func(i int) string {
			f := c.Features[i]
			return decoding.FeatureName(f.Template, f.Value) + " " + f.Action
		},
		choose: storeIn(&s.diagnosis.Selected.Weight),
		open:   func(ctx context.Context, i int) (result, error) { return s.goToWeight(ctx, c.Features[i]) },
	}
}

func (s *debugger) stepRows(c pane.Steps) list {
	return list{
		length: len(c.Steps), selected: c.Selected,
		text:   func(i int) string { return c.Steps[i].Winner + " " + c.Steps[i].Rival },
		choose: storeIn(&s.diagnosis.Selected.Step),
		open: func(ctx context.Context, i int) (result, error) {
			return s.goToDecision(ctx, c.Steps[i].Step, c.Steps[i].Winner == "")
		},
	}
}

func (s *debugger) tokenRows(c pane.Tokens) list {
	return list{
		length: len(c.Tokens), selected: c.Selected,
		text:   func(i int) string { return c.Tokens[i].Scorer + " " + c.Tokens[i].Token + " " + c.Tokens[i].Before },
		choose: storeIn(&s.diagnosis.Selected.Token),
		open: func(ctx context.Context, i int) (result, error) {
			return s.goToDecision(ctx, c.Tokens[i].Step, c.Tokens[i].InRival)
		},
	}
}

func (s *debugger) summaryRows(c pane.Summary) list {
	return list{
		length: len(c.Rows), selected: c.Selected,
		text: func(i int) string { return c.Rows[i].Name },
		choose: func(_ context.Context, i int) error {
			s.corpus.Selected.Row = c.Rows[i].Name
			return nil
		},
		open: func(_ context.Context, i int) (result, error) {
			s.corpus.OpenRow(c.Rows[i])
			s.uncover(pane.CorpusView)
			s.layout.Focus = pane.SentencesPane
			return result{content: s.corpus.Sentences()}, nil
		},
	}
}

func (s *debugger) sentenceRows(c pane.Sentences) list {
	return list{
		length: len(c.Sentences), selected: c.Selected,
		text: func(i int) string { return trees.Text(c.Sentences[i].Tokens) },
		choose: func(_ context.Context, i int) error {
			s.corpus.Sentence = c.Sentences[i].Number
			return nil
		},
		open: func(ctx context.Context, i int) (result, error) { return s.openListed(ctx, c.Sentences[i]) },
	}
}
