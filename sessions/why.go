package sessions

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/scored"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
)

// An inquiry is the answer to the last question about a bracket.
type inquiry struct {
	answer atomic.Pointer[pane.Why] // the checks of tags and widths add to it in the background
}

// A sharesChoice is the selected row of each way to split the margin.
type sharesChoice struct {
	Weight int `json:"weight,omitempty"`
	Step   int `json:"step,omitempty"`
	Token  int `json:"token,omitempty"`
}

func (i *inquiry) why() pane.Why { return *i.answer.Load() }

func (s *Session) askWhy(ctx context.Context, args arguments) (result, error) {
	question, err := s.question(args)
	if err == nil {
		err = s.ask(ctx, question)
	}
	if err != nil {
		return result{}, err
	}
	s.view, s.overlay = pane.WhyView, ""
	return result{content: s.inquiry.why()}, nil
}

// question reads a bracket, after "not" to ask for its absence, or picks one of the errors.
func (s *Session) question(args arguments) (pane.Error, error) {
	words := args.words()
	if len(words) > 1 {
		absent := words[0] == "not"
		if absent {
			words = words[1:]
		}
		bracket, err := s.bracket(words)
		if err != nil {
			return pane.Error{}, err
		}
		return s.Question(bracket, absent)
	}
	count := len(s.Scored.Errors)
	switch {
	case len(words) == 1 && !args.isRelative():
		return pane.Error{}, errors.New("ask `why LABEL START END`, such as `why NP 2 7`, or `why` alone for the selected error")
	case count == 0:
		return pane.Error{}, errors.New("no bracket is known to be wrong here; select words with s, or ask `why LABEL START END`")
	}
	index, err := arguments{cmp.Or(args.text, "+0")}.relative(s.trees.Error, "+1 or -1")
	s.trees.Error = wrap(index, count)
	return *s.selectedError(), err
}

// ask finds the verdict, and starts the slower checks of what would mend the bracket.
func (s *Session) ask(ctx context.Context, question pane.Error) error {
	s.dropInquiry()
	why, err := s.Why(ctx, question)
	if err != nil {
		return err
	}
	why.Sentence = s.index + 1
	if at := slices.IndexFunc(s.Scored.Errors, func(e scored.Error) bool { return e.Error == question }); at >= 0 {
		if *s.selectedError() != question { // two copies of a bracket are equal errors
			s.trees.Error = at
		}
		why.Number, why.Count = s.trees.Error+1, len(s.Scored.Errors)
	}
	s.inquiry = &inquiry{}
	s.inquiry.answer.Store(&why)
	return s.tryRemedies(ctx)
}

// dropInquiry forgets the last answer. A cursor on its rival stays there, but no longer by that name.
func (s *Session) dropInquiry() {
	s.background.stop(remediesTask)
	if s.inquiry, s.shares = nil, (sharesChoice{}); s.cursor.pinned == "rival" {
		s.cursor.pinned = ""
		s.moveTo(s.cursor.path, s.cursor.step)
	}
}

func (s *Session) tryRemedies(ctx context.Context) error {
	asked, d := s.inquiry, s.Decoding
	return s.background.start(ctx, remediesTask, func(ctx context.Context, report func(pane.Progress)) error {
		for _, check := range []struct {
			task string
			run  func(context.Context, pane.Why) (pane.Why, error)
		}{{"trying gold tags", d.WithTags}, {"trying wider beams", d.WithWidth}} {
			report(pane.Progress{Task: check.task})
			fuller, err := check.run(ctx, asked.why())
			if err != nil {
				return err
			}
			asked.answer.Store(&fuller)
		}
		return nil
	})
}

func (s *Session) rivalPath() (*decoding.Path, error) {
	if s.inquiry == nil || s.inquiry.why().Contest == nil {
		return nil, errors.New("there is no rival; `why` looks for one")
	}
	return s.Trace(s.inquiry.why().RivalActions)
}

// goToDecision shows, in the Step view, the state from which the winner or the
// rival takes the action of a step, with that action selected against the other's.
func (s *Session) goToDecision(step int, inRival bool) (result, error) {
	rival, err := s.rivalPath()
	if err != nil {
		return result{}, err
	}
	path, other := s.Winner, rival
	if inRival {
		path, other = rival, s.Winner
		s.pin("rival", rival, step-1)
	} else {
		s.cursor.pinned = ""
		s.moveTo(path, min(step-1, path.Len()))
	}
	s.cursor.Versus = other.Next(path, s.cursor.step)
	s.view, s.overlay, s.layout = pane.StepView, "", pane.Layout{Focus: pane.ActionsPane}
	if action := path.Next(path, s.cursor.step); action != "" {
		return said("Step %d is decided here: the %s takes %s next.", step, s.following(), action), nil
	}
	return said("The search stopped here. The winner idles through step %d, so that the two compare.", step), nil
}

// goToWeight shows a feature of the margin where it fires.
func (s *Session) goToWeight(share pane.FeatureShare) (result, error) {
	outcome, err := s.goToDecision(share.Step, share.InRival)
	if err == nil {
		s.selectFeature(share.Template)
	}
	if s.cursor.step == share.Step-1 {
		outcome = result{} // the feature's own line says more
	}
	return outcome, err
}

func (s *Session) selectFeature(template string) {
	features, _ := s.features()
	s.cursor.Feature = max(0, slices.IndexFunc(features.Features, func(f pane.Feature) bool { return f.Template == template }))
	s.layout.Focus = pane.FeaturesPane
}

// whyPane returns one pane of the Why view.
func (s *Session) whyPane(name pane.Name) pane.Content {
	if s.inquiry == nil {
		text := "Every bracket is right."
		if s.Gold == nil {
			text = "This sentence has no gold tree, so no bracket is known to be wrong."
		}
		return pane.Text{Text: text + fmt.Sprintf(" You can still ask about any: press s to select words, or type :why NP 0 %d. Press e for a sentence that the parser gets wrong.", min(2, len(s.Tokens)))}
	}
	why := s.inquiry.why()
	excerpt := func(tree pane.Tree) pane.Tree { tree.Excerpt = true; return tree }
	switch {
	case name == pane.VerdictPane:
		return why
	case why.Contest == nil:
		return pane.Text{Text: "There is no rival."}
	case name == pane.WinnerPane:
		return excerpt(s.marked("Winner", s.Scored.Tree, why.RivalTree, &why.Error))
	case name == pane.RivalPane:
		return excerpt(s.marked("Rival", why.RivalTree, s.Scored.Tree, &why.Error))
	case name == pane.WeightsPane && len(why.Features) == 0:
		return pane.Text{Text: "No feature weights make up this margin. The steps show where it comes from."}
	case name == pane.WeightsPane:
		return pane.Weights{Cursor: pane.At(s.shares.Weight), Features: why.Features}
	case name == pane.StepsPane:
		return pane.Steps{Cursor: pane.At(s.shares.Step), Parts: why.Parts, Steps: why.Steps}
	case len(why.Tokens) == 0:
		return pane.Text{Text: "No network's tokens make up this margin."}
	}
	return pane.Tokens{Cursor: pane.At(s.shares.Token), Tokens: why.Tokens}
}
