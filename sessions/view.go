package sessions

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/pane"
)

func (s *Session) switchView(ctx context.Context, args arguments) (result, error) {
	view := pane.View(args.text)
	if args.isRelative() {
		at, err := args.relative(slices.Index(pane.Views, s.view), "a view")
		if err != nil {
			return result{}, err
		}
		view = pane.Views[wrap(at, len(pane.Views))]
	}
	if !slices.Contains(pane.Views, view) {
		return result{}, errors.New("the views are step, search, trees, why and corpus")
	}
	s.view, s.overlay = view, ""
	return result{}, s.enterView(ctx)
}

// enterView starts whatever work the view, and any pane over it, show the result of.
func (s *Session) enterView(ctx context.Context) error {
	if err := s.prepare(ctx, s.view); err != nil {
		return err
	}
	return s.prepareFor(ctx, s.overlay)
}

// prepareFor does the same for a pane of another view.
func (s *Session) prepareFor(ctx context.Context, name pane.Name) error {
	if name == pane.RerankerPane {
		return s.prepareTrees(ctx)
	}
	for _, view := range pane.Views {
		if view != s.view && slices.Contains(pane.Panes[view], name) {
			return s.prepare(ctx, view)
		}
	}
	return nil
}

func (s *Session) prepare(ctx context.Context, view pane.View) error {
	switch {
	case view == pane.CorpusView:
		return s.fillCorpus(ctx)
	case view == pane.WhyView && s.inquiry == nil && len(s.Scored.Errors) > 0:
		return s.ask(ctx, *s.selectedError())
	case view == pane.TreesView:
		return s.prepareTrees(ctx)
	}
	return nil
}

func paneNames() []string {
	var names []string
	for _, view := range pane.Views {
		for _, name := range pane.Panes[view] {
			if !slices.Contains(names, string(name)) {
				names = append(names, string(name))
			}
		}
	}
	return append(names, string(pane.RerankerPane), string(pane.EvidencePane), string(pane.BreakpointsPane), string(pane.CommandsPane))
}

// paneAliases are other names that users may well try.
var paneAliases = map[string]pane.Name{
	"rnns": pane.ReadingsPane, "next": pane.ActionsPane, "gold": pane.ReferencePane, "trees": pane.TreePane, "corpus": pane.SentencesPane,
}

// readPane reads a pane's name, and does the work that its view needs done first.
func (s *Session) readPane(ctx context.Context, text string) (pane.Name, error) {
	name := cmp.Or(paneAliases[text], pane.Name(text))
	if !slices.Contains(paneNames(), string(name)) {
		return "", fmt.Errorf("the panes are %s", strings.Join(paneNames(), ", "))
	}
	if name == s.overlay {
		return name, nil
	}
	return name, s.prepareFor(ctx, name)
}

func (s *Session) showPane(ctx context.Context, args arguments) (result, error) {
	name, err := s.readPane(ctx, args.text)
	if err != nil {
		return result{}, err
	}
	return s.inOverlay(name), nil
}

// inOverlay puts a pane over the view, and makes it a command's output.
func (s *Session) inOverlay(name pane.Name) result {
	if s.config.Interactive {
		s.overlay = name
	}
	return result{content: s.pane(name)}
}

func (s *Session) closeTop(context.Context, arguments) (result, error) {
	if s.overlay == "" && s.view == pane.CorpusView && s.survey.Drill != "" {
		s.survey.Drill, s.layout.Focus = "", pane.SummaryPane
	}
	s.overlay = ""
	return result{}, nil
}

func (s *Session) togglePruned(context.Context, arguments) (result, error) {
	s.showPruned = !s.showPruned
	return result{}, nil
}

func (s *Session) toggleBinarized(context.Context, arguments) (result, error) {
	s.binarized = !s.binarized
	return result{}, nil
}
