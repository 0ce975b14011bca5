package sessions

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/export"
	"github.com/beamscope/beamscope/internal/pane"
)

const exportHelp = "write the tree as brackets, text, svg or latex; its derivation as markdown, latex-table, " +
	"markdown-exercise or latex-exercise; the search as html; or the adopted gold trees as a treebank"

const treebankForm = "treebank"

func exportForms() []string {
	return append(each(export.Forms(), func(form export.Form) string { return string(form) }), treebankForm)
}

func (s *Session) export(ctx context.Context, args arguments) (result, error) {
	name, rest := args.first()
	form, path := export.Form(name), rest.file()
	switch {
	case !slices.Contains(exportForms(), name):
		return result{}, fmt.Errorf("give a form and a file, as in `export svg tree.svg`; the forms are %s", strings.Join(exportForms(), ", "))
	case path == "":
		return result{}, fmt.Errorf("give a file after the form, as in `export %s FILE`", name)
	case name == treebankForm:
		return s.exportTreebank(path)
	}
	sheet, err := s.Sheet(ctx, form)
	if err != nil {
		return result{}, err
	}
	var data bytes.Buffer
	if err := (export.Writer{Out: &data, Form: form}).Write(sheet); err != nil {
		return result{}, err
	}
	if hasContent(path) && !slices.Contains(s.written, path) {
		if old, err := readStart(path, largestFile); err != nil || !export.IsSigned(old) && !bytes.Equal(old, data.Bytes()) {
			return result{}, fmt.Errorf("%s is there already, and what it holds would be lost; choose another name", path)
		}
	}
	if err := writeFile(path, data.Bytes()); err != nil {
		return result{}, err
	}
	s.written = slices.Concat(s.written, []string{path})
	return said("Wrote the %s to %s.", form.Subject(), path), nil
}

// Sheet returns what the command export would write in a form.
func (s *Session) Sheet(ctx context.Context, form export.Form) (sheet pane.Sheet, err error) {
	sheet.Tokens = s.Tokens
	switch form.Subject() {
	case export.OfTree:
		sheet.Trees, err = s.treesOnScreen()
	case export.OfDerivation:
		sheet.Derivation, err = s.derivationOnScreen()
	case export.OfSearch:
		sheet.Trees = s.marker().Against("Parsed", s.Scored.Tree)
		sheet.Search, err = s.wholeSearch(ctx)
	}
	return sheet, err
}

// treesOnScreen returns the view's two trees, the focused one first, or else the one that the derivation ends in, and gold.
func (s *Session) treesOnScreen() ([]pane.Tree, error) {
	var shown []pane.Tree
	for _, name := range pane.Panes[s.view] {
		if tree, ok := s.pane(name).(pane.Tree); ok && name == s.layout.Focus {
			shown = slices.Insert(shown, 0, tree)
		} else if ok {
			shown = append(shown, tree)
		}
	}
	for _, tree := range shown {
		if s.view == pane.WhyView {
			tree.Root.Walk(s.markInQuestion)
		}
	}
	if len(shown) > 0 {
		return shown, nil
	}
	tree := s.treeOnScreen()
	switch {
	case tree == nil:
		return nil, errors.New("this derivation does not finish, so it has no tree; `follow winner` does")
	case s.view != pane.WhyView && s.following() == "gold":
		return []pane.Tree{s.marked("Gold", s.Gold, nil, nil)}, nil
	}
	return s.marker().Against("Parsed", tree), nil
}

// markInQuestion marks the bracket that Why lights, since a file has no selection.
func (s *Session) markInQuestion(n *pane.Node) {
	switch {
	case !n.Lit || n.Mark != "" || n.Shared:
	case s.inquiry.why().Kind == pane.KindMissing:
		n.Mark = pane.Missing
	default:
		n.Mark = pane.Differs
	}
}

// derivationOnScreen returns the derivation of the view's focused tree, or the one that the cursor follows.
func (s *Session) derivationOnScreen() (derivation pane.Derivation, err error) {
	path := s.cursor.path
	switch {
	case s.view == pane.TreesView && s.layout.Focus == pane.ReferencePane:
		if _, _, path = s.referenceTree(); path == nil {
			return derivation, errors.New("the tree in focus has no derivation")
		}
	case s.view == pane.TreesView:
		_, _, actions := s.shownParse()
		path, err = s.Trace(actions)
	case s.view == pane.WhyView && s.layout.Focus == pane.RivalPane:
		path, err = s.rivalPath()
	case s.view == pane.WhyView:
		path = s.Winner
	}
	if err != nil {
		return derivation, err
	}
	derivation.Title = fmt.Sprintf("A %s derivation", s.parser.Options().Parser)
	if tree := path.Tree(); tree != nil {
		derivation.Tree = tree.String()
	}
	for step, action := range slices.Concat([]string{""}, path.Actions) {
		state := path.State(step)
		derivation.Steps = append(derivation.Steps, pane.DerivationStep{Action: action, Stack: drawn(state.Stack, nil), Next: state.Next})
		if state.Finished { // the rest is padding
			break
		}
	}
	return derivation, nil
}

func (s *Session) wholeSearch(ctx context.Context) (pane.WholeSearch, error) {
	whole, err := s.Whole(ctx)
	for round := range whole.Rounds {
		whole.Rounds[round].Name = s.roundName(round)
	}
	status := s.status()
	whole.Facts = []string{status.Model, status.Parser, fmt.Sprint("beam ", status.Beam), status.Tags + " tags"}
	if status.F1 != nil {
		whole.Facts = append(whole.Facts, fmt.Sprintf("F1 %.1f", *status.F1))
	}
	if len(status.Branch) > 0 {
		whole.Facts = append(whole.Facts, "branch: "+strings.Join(status.Branch, "; "))
	}
	whole.Outcome, whole.Legend, whole.Notes = s.timeline().Outcome, status.Legend, map[int]string{}
	for _, note := range s.sentence().notes {
		if note.Parser == s.parser.Options().Parser {
			whole.Notes[note.Step] = note.Text
		}
	}
	return whole, err
}
