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
	"github.com/beamscope/beamscope/sessions/pane"
)

// A list is a pane's rows, which can be selected, opened and searched.
type list struct {
	length, selected int
	text             func(row int) string // may be nil
	choose           func(ctx context.Context, row int) error
	open             func(ctx context.Context, row int) (result, error) // may be nil
}

// list returns the pane's rows, if it has any.
func (r paneRecord) list() list {
	if r.rows == nil {
		return list{}
	}
	return r.rows()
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
	rows := s.pane(name).list()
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
	if focus != "" && focus != pane.BeamPane && focus != pane.LatticePane {
		if rows := s.pane(focus).list(); rows.text != nil {
			return "row", rows
		}
	}
	if s.Stepper == nil {
		return "row", s.pane(pane.ErrorsPane).list()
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
