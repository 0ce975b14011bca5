package sessions

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
)

func (s *Session) actions() pane.Actions {
	path, step := s.cursor.path, s.cursor.step
	actions := pane.Actions{Step: step + 1, Parts: s.Profile.Parts, Candidates: []pane.Candidate{}}
	gold, winning, selected := s.GoldPath.Next(path, step), s.Winner.Next(path, step), cmp.Or(s.cursor.Action, path.Next(path, step))
	for i, move := range path.Candidates(step) {
		row := pane.Candidate{Action: move.Action, Adds: move.Adds, Parts: move.Parts, Silent: move.Silent, Gold: move.Action == gold, Winning: move.Action == winning}
		if child := s.Child(path.Nodes[step], move.Action); s.Kept(child) {
			row.Kept, row.Rank = true, child.Rank
		}
		if move.Action == selected {
			actions.Selected = i
		}
		actions.Candidates = append(actions.Candidates, row)
	}
	if len(actions.Candidates) == 0 {
		actions.Selected = -1
		return actions
	}
	actions.Meaning = s.actionMeaning(actions.Candidates[actions.Selected])
	return actions
}

func (s *Session) actionMeaning(c pane.Candidate) string {
	fate := "the beam cut it"
	switch {
	case s.round() == len(s.Search.Rounds)-1:
		fate = "the search has stopped"
	case !s.Kept(s.cursor.path.Nodes[s.cursor.step]):
		fate = "the search had already left this derivation"
	case c.Rank > 0:
		fate = fmt.Sprintf("it took rank %d in the next beam", c.Rank)
	case c.Kept:
		fate = "the search went on from it"
	}
	return fmt.Sprintf("%s adds %.2f to make %.2f, and %s.", c.Action, c.Adds, s.cursor.path.Scores[s.cursor.step]+c.Adds, fate)
}

// alone is the Versus that compares an action with nothing.
const alone = "none"

// versus returns what the selected action is compared with: the user's choice, gold, or the best of the rest.
func (s *Session) versus(actions pane.Actions) string {
	others := slices.Delete(slices.Clone(actions.Candidates), actions.Selected, actions.Selected+1)
	for _, wanted := range []func(pane.Candidate) bool{
		func(c pane.Candidate) bool { return c.Action == s.cursor.Versus },
		func(c pane.Candidate) bool { return c.Gold },
		func(pane.Candidate) bool { return true },
	} {
		if i := slices.IndexFunc(others, wanted); i >= 0 && s.cursor.Versus != alone {
			return others[i].Action
		}
	}
	return ""
}

// features returns the Features pane, and what each of its rows reads.
func (s *Session) features() (pane.Features, [][]trace.Place) {
	actions, path, step := s.actions(), s.cursor.path, s.cursor.step
	features := pane.Features{Cursor: pane.At(-1), Heading: s.Profile.Features, Features: []pane.Feature{}}
	if actions.Selected < 0 {
		return features, nil
	}
	features.Action, features.Versus = actions.Candidates[actions.Selected].Action, s.versus(actions)
	own := path.Features(step, features.Action)
	other := make([]trace.Feature, len(own))
	if features.Versus != "" {
		other = path.Features(step, features.Versus)
	}
	order := make([]int, len(own))
	for i := range order {
		order[i] = i
	}
	if s.Profile.Featured != "" {
		features.Sum = new(0.0)
		slices.SortStableFunc(order, func(a, b int) int {
			return cmp.Compare(math.Abs(own[b].Weight-other[b].Weight), math.Abs(own[a].Weight-other[a].Weight))
		})
	}
	var places [][]trace.Place
	for _, i := range order {
		row := pane.Feature{Template: own[i].Template, Value: own[i].Value, Weight: own[i].Weight, Versus: other[i].Weight, Delta: own[i].Weight - other[i].Weight}
		features.Features, places = append(features.Features, row), append(places, own[i].Reads)
		if features.Sum != nil {
			*features.Sum += row.Delta
		}
	}
	if len(own) > 0 {
		features.Selected = min(max(s.cursor.Feature, 0), len(own)-1)
		features.Meaning = featureMeaning(features, features.Features[features.Selected])
	}
	return features, places
}

func featureMeaning(features pane.Features, f pane.Feature) string {
	meaning := fmt.Sprintf("%s gives %+.2f to %s", decoding.FeatureName(f.Template, f.Value), f.Weight, features.Action)
	if features.Versus != "" {
		meaning += fmt.Sprintf(", %+.2f to %s", f.Versus, features.Versus)
	}
	return meaning + "."
}

func (s *Session) chooseVersus(_ context.Context, args arguments) (result, error) {
	versus := s.knownAction(args.text)
	if versus == "" && s.cursor.Versus != alone {
		versus = alone
	}
	if versus != "" && versus != alone {
		if rule := s.cursor.path.Barred(s.cursor.step, versus); rule != "" {
			return result{}, fmt.Errorf("%s is not legal here: %s", versus, rule)
		}
	}
	s.cursor.Versus, s.cursor.Feature = versus, 0
	return result{}, nil
}

// whyNotLegal says which rule bars an action at the cursor.
func (s *Session) whyNotLegal(_ context.Context, args arguments) (result, error) {
	action := s.knownAction(args.text)
	if !slices.Contains(s.Profile.Actions, action) {
		return result{}, fmt.Errorf("give an action, such as %s", s.Winner.Actions[1])
	}
	if rule := s.cursor.path.Barred(s.cursor.step, action); rule != "" {
		return said("%s is not legal here: %s.", action, rule), nil
	}
	s.cursor.Action, s.layout.Focus = action, pane.ActionsPane
	return said("%s is legal here.", action), nil
}
