package sessions

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/examples"
	"github.com/beamscope/beamscope/sessions/internal/arguments"
	"github.com/beamscope/beamscope/sessions/internal/content"
	"github.com/beamscope/beamscope/sessions/internal/cursor"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/pane"
)

// Screen returns what is on view. The error, if any, is that of work that has
// failed in the background since the last call.
func (s *Session) Screen() (pane.Screen, error) { return s.now.screen() }

func (s *debugger) screen() (pane.Screen, error) {
	screen := pane.Screen{
		View: s.view, Status: s.status(), Panes: map[pane.Name]pane.Content{}, Overlay: s.overlay, Layout: s.layout,
	}
	for _, record := range s.panes() {
		if record.name == s.overlay || slices.Contains(pane.Panes[s.view], record.name) {
			screen.Panes[record.name] = record.content()
		}
	}
	var failure error
	screen.Status.Progress, failure = s.background.Status()
	return screen, s.withRemedy(failure)
}

func (s *debugger) status() pane.Status {
	status, current := s.stepContent().Status(), s.sentence()
	status.Sentence, status.Sentences = s.index+1, len(s.sentences)
	status.OtherTree = s.trees.Selected.Parse > 0 || s.corpus.Against.Name != ""
	status.Suspect = s.corpus.Suspect(s.index)
	status.Title, status.About = current.Title, current.About
	if len(s.sentences) >= examples.Showcase && s.sentences[examples.Showcase-1].About != "" && s.config.ModelPath == "" {
		status.Showcase = examples.Showcase
	}
	status.Note, status.Unsaved = current.NotesOf(s.system())[status.Step], s.files.Unsaved
	status.Model, status.Tags = "english", current.TagSource(s.parser)
	if path := s.config.ModelPath; path != "" {
		status.Model = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	}
	if program := s.config.Model.Program(); program != nil {
		status.Model = program.Description().Name
	}
	if s.original == nil {
		return status
	}
	status.WasF1 = s.original.Scored.F1()
	for _, e := range current.Edits.Of(s.system()) {
		status.Branch = append(status.Branch, e.String())
	}
	if !slices.Equal(s.original.Tokens, s.Tokens) && s.parser.Traits().ReadsTags {
		status.Tags = "edited"
	}
	return status
}

// pane returns the record of one of pane.Names.
func (s *debugger) pane(name pane.Name) paneRecord {
	all := s.panes()
	return all[slices.IndexFunc(all, func(record paneRecord) bool { return record.name == name })]
}

// firstView returns the view that a sentence opens in.
func (s *debugger) firstView() pane.View { return s.shownViews()[0] }

// shownViews returns the views that the parser can fill.
func (s *debugger) shownViews() []pane.View {
	return slices.DeleteFunc(slices.Clone(pane.Views), func(v pane.View) bool { return v.NeedsSteps() && !s.parser.Traits().Steps })
}

// uncover changes to a view, with no pane over it.
func (s *debugger) uncover(view pane.View) { s.view, s.overlay = view, "" }

func (s *debugger) switchView(ctx context.Context, args arguments.Text) (result, error) {
	view, views := pane.View(args), s.shownViews()
	if args.IsRelative() {
		at, err := args.Relative(slices.Index(views, s.view), "a view")
		if err != nil {
			return result{}, err
		}
		view = views[arguments.Wrap(at, len(views))]
	}
	if !slices.Contains(pane.Views, view) {
		return result{}, errors.New("the views are step, search, trees, why and corpus")
	}
	if !slices.Contains(views, view) {
		return result{}, contract.ErrNoSteps
	}
	s.uncover(view)
	return result{}, s.enterView(ctx)
}

// enterView starts whatever work the view, and any pane over it, show the result of.
func (s *debugger) enterView(ctx context.Context) error {
	if prepare := s.views()[s.view].prepare; prepare != nil {
		if err := prepare(ctx); err != nil {
			return err
		}
	}
	return s.prepareFor(ctx, s.overlay)
}

// prepareFor does the same for a pane, if it belongs to another view.
func (s *debugger) prepareFor(ctx context.Context, name pane.Name) error {
	view := pane.ViewOf(name)
	if prepare := s.views()[view].prepare; prepare != nil && view != s.view {
		return prepare(ctx)
	}
	return nil
}

func (s *debugger) prepareTrees(ctx context.Context) error {
	if s.trees.Loaded() {
		return nil
	}
	parses, scores, err := s.corpus.ParseAgainst(ctx, s.index, s.sentence())
	if err != nil {
		return err
	}
	return s.trees.Load(ctx, content.Other{Name: s.corpus.Against.Name, Parses: parses, Scores: scores})
}

func (s *debugger) chooseReference(ctx context.Context, args arguments.Text) (result, error) {
	if err := s.prepareTrees(ctx); err != nil {
		return result{}, err
	}
	return told(s.trees.ChooseReference(args))
}

// readPane reads a pane's name, and does the work that its view needs done first.
func (s *debugger) readPane(ctx context.Context, text string) (pane.Name, error) {
	name := cmp.Or(paneAliases[text], pane.Name(text))
	if !slices.Contains(pane.Names(), name) {
		return "", fmt.Errorf("the panes are %s", strings.Join(prose.Strings(pane.Names()), ", "))
	}
	if name == s.overlay {
		return name, nil
	}
	return name, s.prepareFor(ctx, name)
}

func (s *debugger) showPane(ctx context.Context, args arguments.Text) (result, error) {
	name, err := s.readPane(ctx, string(args))
	if err != nil {
		return result{}, err
	}
	return s.inOverlay(name), nil
}

// inOverlay puts a pane over the view, and makes it a command's output.
func (s *debugger) inOverlay(name pane.Name) result {
	if s.config.Interactive {
		s.overlay = name
	}
	return result{content: s.pane(name).content()}
}

func (s *debugger) closeTop(context.Context, arguments.Text) (result, error) {
	if s.overlay == "" && s.view == pane.CorpusView && s.corpus.Selected.RowFilter != "" {
		s.corpus.Selected.RowFilter, s.layout.Focus = "", pane.SummaryPane
	}
	s.overlay = ""
	return result{}, nil
}

func (s *debugger) step(_ context.Context, args arguments.Text) (result, error) {
	atEnd, err := told(s.cursor.Forward(args))
	return atEnd.advising("Press v for other views, or . for the next sentence."), err
}

func (s *debugger) follow(ctx context.Context, args arguments.Text) (_ result, err error) {
	var path *decoding.Path
	switch name := string(args); name {
	case cursor.Rival:
		path, err = s.diagnosis.Rival(ctx)
	case cursor.Repair:
		path, err = s.diagnosis.Repair(ctx)
	default:
		return result{}, s.cursor.Follow(name)
	}
	if err == nil {
		s.cursor.FollowPath(string(args), path)
	}
	return result{}, err
}

func (s *debugger) addBreakpoint(_ context.Context, args arguments.Text) (result, error) {
	if args == "" {
		return s.inOverlay(pane.BreakpointsPane), nil
	}
	added, err := told(s.breakpoints.Add(s.Decoding, args))
	return added.advising("Press c to continue to it, or C to go back to it."), err
}

// runTo makes the command that steps until a breakpoint stops it.
func (s *debugger) runTo(direction int) handler {
	return func(ctx context.Context, _ arguments.Text) (result, error) {
		stopped, err := told(s.breakpoints.Run(ctx, &s.cursor, direction))
		if len(s.breakpoints) == 0 {
			stopped.advice = "Press b to set one."
		}
		return stopped, err
	}
}

// whyNotLegal says which rule bars an action at the cursor, or else selects it.
func (s *debugger) whyNotLegal(_ context.Context, args arguments.Text) (result, error) {
	action := args.Action(s.Decoding)
	if !slices.Contains(s.Profile.Actions, action) {
		return result{}, fmt.Errorf("give an action, such as %s", arguments.ExampleAction(s.Decoding))
	}
	if barred := s.cursor.CheckLegal(action); barred != nil {
		return said("%v.", barred), nil
	}
	s.cursor.Selected.Action, s.layout.Focus = action, pane.ActionsPane
	return said("%s is legal here.", action), nil
}
