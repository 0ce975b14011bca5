package sessions

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/trees"
)

// A list is a pane whose rows can be selected, opened and searched.
type list struct {
	length, selected int
	text             func(row int) string
	choose           func(row int) error
	open             func(ctx context.Context, row int) (result, error)
}

// store makes a choose that only notes the row.
func store(where *int) func(int) error { return func(row int) error { *where = row; return nil } }

func allWords(tokens []trees.Token) string {
	return prose.Words(tokens, trees.Span{End: len(tokens)}, len(tokens))
}

func errorText(e pane.Error) string {
	return fmt.Sprintf("%s %s %d-%d “%s”, %s", e.Kind, e.Label, e.Start, e.End, e.Words, e.Class)
}

// list returns a pane as a list. One that is no list has no rows.
func (s *Session) list(name pane.Name) list {
	if name == pane.LatticePane {
		name = pane.BeamPane
	}
	switch c := s.pane(name).(type) {
	case pane.Beam:
		return list{len(c.Hypotheses), c.Selected, func(i int) string { return strings.Join(c.Hypotheses[i].Actions, " ") }, s.chooseHypothesis,
			func(context.Context, int) (result, error) {
				s.view, s.overlay = pane.StepView, ""
				return result{}, nil
			}}
	case pane.Actions:
		return list{len(c.Candidates), c.Selected, func(i int) string { return c.Candidates[i].Action },
			func(i int) error { s.cursor.Action, s.cursor.Feature = c.Candidates[i].Action, 0; return nil },
			func(_ context.Context, i int) (result, error) { return result{}, s.take(c.Candidates[i].Action) }}
	case pane.Features:
		return list{len(c.Features), c.Selected, func(i int) string { return decoding.FeatureName(c.Features[i].Template, c.Features[i].Value) }, store(&s.cursor.Feature),
			func(ctx context.Context, _ int) (result, error) { return s.showEvidence(ctx, arguments{}) }}
	case pane.Timeline:
		return list{length: len(c.Ranks), selected: c.Selected, choose: s.chooseRound}
	case pane.Errors:
		return list{len(c.Errors), c.Selected, func(i int) string { return errorText(c.Errors[i]) },
			func(i int) error { s.trees.Error = i; s.dropInquiry(); return nil },
			func(ctx context.Context, _ int) (result, error) { return s.askWhy(ctx, arguments{}) }}
	case pane.NBest:
		return list{len(c.Parses), c.Selected, func(i int) string { return c.Parses[i].Tree }, store(&s.trees.Parse), s.followParse}
	case pane.Why:
		return list{length: 1, choose: store(new(0)), open: func(context.Context, int) (result, error) {
			if c.Contest == nil {
				return result{}, errors.New("with no rival, there is no step to go to")
			}
			return s.goToDecision(c.Step, false)
		}}
	case pane.Weights:
		return list{len(c.Features), c.Selected,
			func(i int) string {
				return decoding.FeatureName(c.Features[i].Template, c.Features[i].Value) + " " + c.Features[i].Action
			}, store(&s.shares.Weight),
			func(_ context.Context, i int) (result, error) { return s.goToWeight(c.Features[i]) }}
	case pane.Steps:
		return list{len(c.Steps), c.Selected, func(i int) string { return c.Steps[i].Winner + " " + c.Steps[i].Rival }, store(&s.shares.Step),
			func(_ context.Context, i int) (result, error) {
				return s.goToDecision(c.Steps[i].Step, c.Steps[i].Winner == "")
			}}
	case pane.Tokens:
		return list{len(c.Tokens), c.Selected, func(i int) string { return c.Tokens[i].Scorer + " " + c.Tokens[i].Token + " " + c.Tokens[i].Before }, store(&s.shares.Token),
			func(_ context.Context, i int) (result, error) {
				return s.goToDecision(c.Tokens[i].Step, c.Tokens[i].InRival)
			}}
	case pane.Summary:
		return list{len(c.Rows), c.Selected, func(i int) string { return c.Rows[i].Name },
			func(i int) error { s.survey.Row = c.Rows[i].Name; return nil },
			func(_ context.Context, i int) (result, error) {
				s.survey.Row, s.survey.Drill, s.survey.selected, s.layout.Focus = c.Rows[i].Name, c.Rows[i].Filter, 0, pane.SentencesPane
				s.view, s.overlay = pane.CorpusView, ""
				return result{content: s.sentenceList()}, nil
			}}
	case pane.Sentences:
		return list{len(c.Sentences), c.Selected, func(i int) string { return allWords(c.Sentences[i].Tokens) },
			func(i int) error { s.survey.selected = c.Sentences[i].Number; return nil },
			func(ctx context.Context, i int) (result, error) { return s.openListed(ctx, c.Sentences[i]) }}
	case pane.Evidence:
		return list{len(c.Firings), c.Selected, func(i int) string { return c.Firings[i].Action + " " + allWords(c.Firings[i].Tokens) }, store(&s.evidence.Selected),
			func(ctx context.Context, i int) (result, error) { return s.openFiring(ctx, c.Firings[i]) }}
	}
	return list{}
}

func (s *Session) chooseHypothesis(row int) error {
	if listed := s.listed(); row < len(listed) {
		return s.visit(listed[row])
	}
	return nil // the cursor's own row, off the beam
}

func (s *Session) chooseRound(round int) error {
	path := s.cursor.path
	if path.Rounds[path.Len()] < round {
		path = s.Winner
	}
	s.moveTo(path, path.Arrival(round))
	return nil
}

// followParse steps through one of the n best, from where it leaves the winner.
func (s *Session) followParse(_ context.Context, row int) (result, error) {
	path, err := s.Trace(s.trees.nbest[row].Actions)
	if err != nil {
		return result{}, err
	}
	shared := 0
	for shared < path.Len() && s.Winner.Next(path, shared) == path.Actions[shared] {
		shared++
	}
	s.view, s.overlay = pane.StepView, ""
	if shared == path.Len() {
		s.moveTo(s.Winner, 0)
		return result{}, nil
	}
	s.pin(fmt.Sprintf("parse %d", row+1), path, shared)
	s.cursor.Versus = s.Winner.Next(path, shared)
	return said("Parse %d leaves the winner here, by %s.", row+1, path.Actions[shared]), nil
}

// readList reads the name of a pane that has rows.
func (s *Session) readList(ctx context.Context, text string) (list, error) {
	name, err := s.readPane(ctx, text)
	if err != nil {
		return list{}, err
	}
	rows := s.list(name)
	if rows.length == 0 {
		return rows, fmt.Errorf("the %s pane has no rows to choose from", name)
	}
	return rows, nil
}

func (s *Session) selectRow(ctx context.Context, args arguments) (result, error) {
	name, rest := args.first()
	rows, err := s.readList(ctx, name)
	if err != nil {
		return result{}, err
	}
	row, err := rest.relative(rows.selected+1, "a row's number, +1 or -1")
	if err == nil && !rest.isRelative() && (row < 1 || row > rows.length) {
		err = fmt.Errorf("there is no row %d; they run from 1 to %d", row, rows.length)
	}
	if err != nil {
		return result{}, err
	}
	row = min(max(row, 1), rows.length)
	return s.choose(ctx, rows, row-1)
}

// choose selects a row. A script cannot see which, so it is told, unless its step says so.
func (s *Session) choose(ctx context.Context, rows list, row int) (outcome result, err error) {
	before := s.cursor
	if err := rows.choose(row); err != nil {
		return result{}, err
	}
	if !s.config.Interactive && rows.text != nil && s.cursor.path == before.path && s.cursor.step == before.step {
		outcome = said("Row %d of %d: %s", row+1, rows.length, strings.TrimSpace(rows.text(row)))
	}
	if s.view == pane.WhyView {
		err = s.enterView(ctx)
	}
	return outcome, err
}

func (s *Session) openRow(ctx context.Context, args arguments) (result, error) {
	rows, err := s.readList(ctx, args.text)
	switch {
	case err != nil:
		return result{}, err
	case rows.open == nil:
		return result{}, fmt.Errorf("the rows of the %s pane do not open", args.text)
	}
	return rows.open(ctx, rows.selected)
}
