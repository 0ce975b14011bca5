package sessions

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/export"
	"github.com/beamscope/beamscope/sessions/internal/arguments"
	"github.com/beamscope/beamscope/sessions/internal/content"
	"github.com/beamscope/beamscope/sessions/internal/cursor"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
)

const exportHelp = "write the tree as brackets, text, svg or latex; its derivation as markdown, latex-table, " +
	"markdown-exercise, latex-exercise or beamer; this step as state-svg; the search as html; " +
	"or the adopted gold trees as a treebank"

const treebankForm = "treebank"

func exportForms() []string { return append(prose.Strings(export.Forms()), treebankForm) }

func (s *debugger) export(ctx context.Context, args arguments.Text) (result, error) {
	name, rest := args.First()
	form, path := export.Form(name), rest.File()
	switch {
	case !slices.Contains(exportForms(), name):
		forms := strings.Join(exportForms(), ", ")
		return result{}, fmt.Errorf("give a form and a file, as in `export svg tree.svg`; the forms are %s", forms)
	case path == "":
		return result{}, fmt.Errorf("give a file after the form, as in `export %s FILE`", name)
	case name == treebankForm:
		return s.exportTreebank(path)
	}
	sheet, err := s.sheet(ctx, form)
	if err != nil {
		return result{}, err
	}
	var data bytes.Buffer
	if err := (export.Writer{Out: &data, Form: form}).Write(ctx, sheet); err != nil {
		return result{}, err
	}
	kept, err := s.files.Write(path, s.inputs(), name, data.Bytes())
	return s.wrote(kept, "Wrote the %s to %s.", form.Subject(), path), err
}

// exportTreebank writes the gold trees that were adopted or typed.
func (s *debugger) exportTreebank(path string) (result, error) {
	lines := s.sentences.UserTrees()
	if len(lines) == 0 {
		return result{}, errors.New("no tree has been adopted yet; `gold` adopts the tree on screen")
	}
	inputs := s.inputs()
	if textfile.HasContent(path) && trees.IsTreebankFile(path) { // it may take the place of a treebank that the session reads
		inputs = nil
	}
	kept, err := s.files.Write(path, inputs, treebankForm, []byte(strings.Join(lines, "\n")+"\n"))
	return s.wrote(kept, "Wrote %s to %s, for `beamscope train --train`.", prose.Count(len(lines), "tree"), path), err
}

// Sheet returns what the command export would write in a form.
func (s *Session) Sheet(ctx context.Context, form export.Form) (pane.Sheet, error) {
	return s.now.sheet(ctx, form)
}

func (s *debugger) sheet(ctx context.Context, form export.Form) (sheet pane.Sheet, err error) {
	if form.Subject() != export.OfTree && s.Stepper == nil {
		return sheet, contract.ErrNoSteps
	}
	sheet.Tokens = s.Tokens
	switch form.Subject() {
	case export.OfTree:
		sheet.Trees, err = s.treesOnScreen()
	case export.OfDerivation:
		path, err := s.views()[s.view].path(ctx, s.layout.Focus)
		if err != nil {
			return sheet, err
		}
		if sheet.Derivation, err = content.Derivation(ctx, s.Decoding, path); err != nil || form != export.Beamer {
			return sheet, err
		}
		return sheet, content.AddChoices(ctx, s.Decoding, path, sheet.Derivation.Steps)
	case export.OfStep:
		sheet.Derivation = s.stepContent().OneStep()
	case export.OfSearch:
		sheet.Trees = content.AgainstGold(s.Decoding, s.Scored.Tree)
		sheet.Search, err = s.stepContent().WholeSearch(ctx, s.status(), s.sentence().NotesOf(s.system()))
	}
	return sheet, err
}

// treesOnScreen returns the view's two trees, the focused one first,
// or else the one that the derivation ends in, and gold.
func (s *debugger) treesOnScreen() ([]pane.Tree, error) {
	var shown []pane.Tree
	if s.view == pane.WhyView {
		if shown = s.whyContent().Trees(); s.layout.Focus == pane.RepairPane {
			slices.Reverse(shown)
		}
	}
	for _, name := range pane.Panes[s.view] {
		tree, ok := s.pane(name).content().(pane.Tree)
		if !ok || tree.Pieces {
			continue
		}
		if name == s.layout.Focus {
			shown = slices.Insert(shown, 0, tree)
		} else {
			shown = append(shown, tree)
		}
	}
	if len(shown) > 0 {
		return shown, nil
	}
	tree := s.views()[s.view].tree(s.layout.Focus)
	switch {
	case tree == nil:
		return nil, errors.New("this derivation does not finish, so it has no tree; `follow winner` does")
	case s.view != pane.WhyView && s.cursor.Following() == cursor.Gold:
		return content.GoldAlone(s.Decoding), nil
	}
	return content.AgainstGold(s.Decoding, tree), nil
}
