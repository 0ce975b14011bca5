package sessions

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/pane"
)

// searchable returns what find looks through: the focused list, or else the steps.
func (s *Session) searchable() (what string, rows list) {
	focus := s.overlay
	if focus == "" && slices.Contains(pane.Panes[s.view], s.layout.Focus) {
		focus = s.layout.Focus
	}
	if s.view == pane.CorpusView && s.overlay == "" && focus != pane.SummaryPane {
		focus = pane.SentencesPane
	}
	if focus != "" && focus != pane.BeamPane && focus != pane.LatticePane {
		if rows := s.list(focus); rows.text != nil {
			return "row", rows
		}
	}
	path := s.cursor.path
	return "step", list{
		length: path.Len() + 1, selected: s.cursor.step,
		text: func(step int) string {
			return strings.Join(path.Actions[max(step-1, 0):step], "") + " " + path.Describe(step)
		},
		choose: func(step int) error { s.moveTo(path, step); return nil },
	}
}

// find makes the command that goes to the next match in a direction, going round at the end.
func (s *Session) find(direction int) handler {
	return func(ctx context.Context, args arguments) (result, error) {
		if s.searched = cmp.Or(args.text, s.searched); s.searched == "" {
			return result{}, errors.New("give some text to find")
		}
		what, rows := s.searchable()
		for offset := 1; offset <= rows.length; offset++ {
			row := wrap(rows.selected+direction*offset, rows.length)
			if strings.Contains(strings.ToLower(rows.text(row)), strings.ToLower(s.searched)) {
				return s.choose(ctx, rows, row)
			}
		}
		return said("No %s has “%s”.", what, s.searched), nil
	}
}
