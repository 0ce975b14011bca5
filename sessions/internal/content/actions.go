package content

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/sessions/internal/cursor"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
)

// Actions returns every legal next action.
func (s Step) Actions() pane.Actions {
	d, path, step := s.At.Decoding(), s.At.Path(), s.At.Step()
	moves, selected := s.At.Candidates()
	actions := pane.Actions{
		Cursor: pane.At(selected), Step: step + 1, Parts: d.Profile.Parts, Candidates: []pane.Candidate{},
	}
	gold, winning := d.GoldPath.Next(path, step), d.Winner.Next(path, step)
	for _, move := range moves {
		row := pane.Candidate{
			Action: move.Action, Adds: move.Adds, Parts: move.Parts, Silent: move.Silent,
			Gold: move.Action == gold, Winning: move.Action == winning,
		}
		if child := d.Child(path.Nodes[step], move.Action); d.Kept(child) {
			row.Kept, row.Rank = true, child.Rank
		}
		actions.Candidates = append(actions.Candidates, row)
	}
	if selected >= 0 {
		actions.Meaning = s.actionMeaning(actions.Candidates[selected])
	}
	return actions
}

func (s Step) actionMeaning(c pane.Candidate) string {
	d, path, step := s.At.Decoding(), s.At.Path(), s.At.Step()
	fate := "the beam cut it"
	switch {
	case s.At.Round() == len(d.Search.Rounds)-1:
		fate = "the search has stopped"
	case !d.Kept(path.Nodes[step]):
		fate = "the search had already left this derivation"
	case c.Rank > 0:
		fate = fmt.Sprintf("it took rank %d in the next beam", c.Rank)
	case c.Kept:
		fate = "the search went on from it"
	}
	return fmt.Sprintf("%s adds %.2f to make %.2f, and %s.", c.Action, c.Adds, path.Scores[step]+c.Adds, fate)
}

// versus returns what the selected action is compared with: the user's choice, gold, or the best of the rest.
func versus(actions pane.Actions, chosen string) string {
	others := slices.Delete(slices.Clone(actions.Candidates), actions.Selected, actions.Selected+1)
	if chosen == cursor.Alone || len(others) == 0 {
		return ""
	}
	if slices.ContainsFunc(others, func(c pane.Candidate) bool { return c.Action == chosen }) {
		return chosen
	}
	gold := slices.IndexFunc(others, func(c pane.Candidate) bool { return c.Gold })
	return others[max(gold, 0)].Action
}

// Features returns the weights behind the selected action, alone or against another.
func (s Step) Features() pane.Features {
	features, _ := s.features()
	return features
}

// features also returns what each row reads.
func (s Step) features() (pane.Features, [][]trace.Place) {
	profile, path, step := s.At.Decoding().Profile, s.At.Path(), s.At.Step()
	features := pane.Features{Cursor: pane.At(-1), Heading: profile.Features, Features: []pane.Feature{}}
	actions := s.Actions()
	if actions.Selected < 0 {
		return features, nil
	}
	features.Action = actions.Candidates[actions.Selected].Action
	features.Versus = versus(actions, s.At.Selected.Versus)
	own := path.Features(step, features.Action)
	other := make([]trace.Feature, len(own))
	if features.Versus != "" {
		other = path.Features(step, features.Versus)
	}
	delta := func(i int) float64 { return own[i].Weight - other[i].Weight }
	order := make([]int, len(own))
	for i := range order {
		order[i] = i
	}
	if profile.Featured != "" {
		features.Sum = new(0.0)
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(math.Abs(delta(b)), math.Abs(delta(a))) })
	}
	var places [][]trace.Place
	for _, i := range order {
		f := own[i]
		row := pane.Feature{Template: f.Template, Value: f.Value, Weight: f.Weight, Versus: other[i].Weight, Delta: delta(i)}
		features.Features = append(features.Features, row)
		places = append(places, f.Reads)
		if features.Sum != nil {
			*features.Sum += row.Delta
		}
	}
	if len(own) > 0 {
		features.Selected = min(max(s.At.Selected.Feature, 0), len(own)-1)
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
