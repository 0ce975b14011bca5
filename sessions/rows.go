package sessions

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/internal/arguments"
	"github.com/beamscope/beamscope/sessions/internal/cursor"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/internal/diagnosis"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/trees"
)

// A list is a pane's rows, which can be selected, opened and searched.
type list struct {
	length, selected int
	text             func(row int) string // may be nil
	choose           func(ctx context.Context, row int) error
	open             func(ctx context.Context, row int) (result, error) // may be nil
}

// readList reads the name of a pane that has rows.
func (s *debugger) readList(ctx context.Context, text string) (list, error) {
	name, err := s.readPane(ctx, text)
	if err != nil {
		return list{}, err
	}
	if s.Stepper == nil && name.NeedsSteps() {
		return list{}, contract.ErrNoSteps
	}
	rows := s.pane(name).rows()
	if rows.length == 0 {
		return rows, fmt.Errorf("the %s pane has no rows to choose from", name)
	}
	return rows, nil
}

func (s *debugger) selectRow(ctx context.Context, args arguments.Text) (result, error) {
	name, rest := args.First()
	rows, err := s.readList(ctx, name)
	if err != nil {
		return result{}, err
	}
	row, err := rest.Relative(rows.selected+1, "a row's number, +1 or -1")
	if err != nil {
		return result{}, err
	}
	if !rest.IsRelative() && (row < 1 || row > rows.length) {
		return result{}, fmt.Errorf("there is no row %d; they run from 1 to %d", row, rows.length)
	}
	row = min(max(row, 1), rows.length)
	return s.choose(ctx, rows, row-1)
}

// choose selects a row. A script cannot see which, so it is told, unless its step says so.
func (s *debugger) choose(ctx context.Context, rows list, row int) (outcome result, err error) {
	before := s.cursor
	if err := rows.choose(ctx, row); err != nil {
		return result{}, err
	}
	if !s.config.Interactive && rows.text != nil && s.cursor.SamePlace(before) {
		outcome = said("Row %d of %d: %s", row+1, rows.length, strings.TrimSpace(rows.text(row)))
	}
	if s.view == pane.WhyView {
		err = s.enterView(ctx)
	}
	return outcome, err
}

func (s *debugger) openRow(ctx context.Context, args arguments.Text) (result, error) {
	rows, err := s.readList(ctx, string(args))
	switch {
	case err != nil:
		return result{}, err
	case rows.open == nil:
		return result{}, fmt.Errorf("the rows of the %s pane do not open", args)
	}
	return rows.open(ctx, rows.selected)
}

// searchable returns what find looks through: the focused list, or else the steps.
func (s *debugger) searchable() (what string, rows list) {
	focus := s.overlay
	if focus == "" && slices.Contains(pane.Panes[s.view], s.layout.Focus) {
		focus = s.layout.Focus
	}
	if s.view == pane.CorpusView && s.overlay == "" && focus != pane.SummaryPane {
		focus = pane.SentencesPane
	}
	if focus != "" && focus != pane.BeamPane && focus != pane.SearchPane {
		if rows := s.pane(focus).rows(); rows.text != nil {
			return "row", rows
		}
	}
	if s.Stepper == nil {
		return "row", s.pane(pane.ErrorsPane).rows()
	}
	return "step", pathRows(&s.cursor)
}

// find makes the command that goes to the next match in a direction, going round at the end.
func (s *debugger) find(direction int) handler {
	return func(ctx context.Context, args arguments.Text) (result, error) {
		s.searched = cmp.Or(string(args), s.searched)
		if s.searched == "" {
			return result{}, errors.New("give some text to find")
		}
		what, rows := s.searchable()
		for offset := 1; offset <= rows.length; offset++ {
			row := arguments.Wrap(rows.selected+direction*offset, rows.length)
			if strings.Contains(strings.ToLower(rows.text(row)), strings.ToLower(s.searched)) {
				return s.choose(ctx, rows, row)
			}
		}
		return said("No %s has “%s”.", what, s.searched), nil
	}
}

// Each function below says how the rows of one pane read, and what it does to select or open one.

// storeIn makes a choose that only notes the row.
func storeIn(selected *int) func(context.Context, int) error {
	return func(_ context.Context, row int) error {
		*selected = row
		return nil
	}
}

func errorText(e why.Error) string {
	if _, isArc := e.Arc(); isArc {
		return fmt.Sprintf("%s %s “%s”, %s", e.Kind, e.Name(), e.Words, e.Class)
	}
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

func (s *debugger) readingRows(c pane.Readings) list {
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
				return said("The parser's choice is built from here.").advising("Press → to step, or space to play."), nil
			}
			outcome := said("Reading %d parts from the parser's choice at step %d.", i+1, parting)
			return outcome.advising("Press → to step."), nil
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
		open: func(ctx context.Context, i int) (result, error) {
			if s.corpus.OpenRow(c.Rows[i]); c.Rows[i].Place != nil {
				return s.openSuspect(ctx, *c.Rows[i].Place)
			}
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
