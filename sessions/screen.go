package sessions

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/parsing"
)

// Screen returns what is on view. The error, if any, is that of work that has
// failed in the background since the last call.
func (s *Session) Screen() (pane.Screen, error) {
	screen := pane.Screen{View: s.view, Status: s.status(), Panes: map[pane.Name]pane.Content{}, Overlay: s.overlay, Layout: s.layout}
	for _, name := range pane.Panes[s.view] {
		screen.Panes[name] = s.pane(name)
	}
	if s.overlay != "" {
		screen.Panes[s.overlay] = s.pane(s.overlay)
	}
	var failure error
	screen.Status.Progress, failure = s.background.status()
	return screen, failure
}

func (s *Session) pane(name pane.Name) pane.Content {
	switch name {
	case pane.StackPane:
		return s.stack()
	case pane.QueuePane:
		return s.queue()
	case pane.BeamPane:
		return s.beam()
	case pane.ActionsPane:
		return s.actions()
	case pane.FeaturesPane:
		features, _ := s.features()
		return features
	case pane.ReadingsPane:
		return s.readings()
	case pane.TimelinePane:
		return s.timeline()
	case pane.LatticePane:
		return s.lattice()
	case pane.TreePane:
		return s.treePane()
	case pane.ReferencePane:
		return s.referencePane()
	case pane.ErrorsPane:
		return s.errors()
	case pane.NBestPane:
		return s.nbest()
	case pane.RerankerPane:
		return s.rerankerPane()
	case pane.SummaryPane:
		return s.summary()
	case pane.SentencesPane:
		return s.sentenceList()
	case pane.EvidencePane:
		if s.evidence.Template == "" {
			return pane.Text{Text: "No feature has been looked up. Select one, and press Enter."}
		}
		return s.evidence
	case pane.BreakpointsPane:
		return pane.Breakpoints{Conditions: append([]string{}, s.breakpoints...)}
	case pane.CommandsPane:
		return Commands()
	}
	return s.whyPane(name)
}

func (s *Session) status() pane.Status {
	current, path, step := s.sentence(), s.cursor.path, s.cursor.step
	status := pane.Status{
		Sentence: s.index + 1, Sentences: len(s.sentences), Step: step, Steps: s.lastStep(), Score: path.Scores[step],
		Description: fmt.Sprintf("Step %d %s", step, path.Describe(step)), Following: s.following(),
		Tokens: s.Tokens, Next: path.State(step).Next, Title: current.title, About: current.about,
		Model: "english", Parser: string(s.parser.Options().Parser), Parsers: len(s.config.Model.Systems()), Beam: s.Beam(),
		Tags: s.tagSource(), F1: s.Scored.F1(), Legend: s.Profile.Legend, Unsaved: s.unsaved,
	}
	if s.config.ModelPath != "" {
		status.Model = strings.TrimSuffix(filepath.Base(s.config.ModelPath), filepath.Ext(s.config.ModelPath))
	}
	if step > 0 {
		status.Action = path.Actions[step-1]
	}
	if step == path.Len() && s.cutShort() {
		status.Description = strings.TrimSuffix(status.Description, ".") + "; a dead end."
	}
	if at := s.noteIndex(); at >= 0 {
		status.Note = current.notes[at].Text
	}
	if s.original != nil {
		status.WasF1 = s.original.Scored.F1()
		for _, e := range current.editsFor(s.parser) {
			status.Branch = append(status.Branch, e.String())
		}
	}
	return status
}

// tagSource says where the open sentence's tags came from.
func (s *Session) tagSource() string {
	current := s.sentence()
	switch {
	case s.original != nil && !slices.Equal(s.original.Tokens, s.Tokens):
		return "edited"
	case current.Gold != nil:
		return string(s.parser.TreebankTags())
	case current.Tokens[0].Tag != "" && s.parser.Options().Tags != parsing.PredictedTags:
		return "given"
	}
	return string(parsing.PredictedTags)
}
