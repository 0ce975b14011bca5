package content

import (
	"context"

	"github.com/beamscope/beamscope/sessions/gloss"
	"github.com/beamscope/beamscope/sessions/internal/cursor"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/pane"
)

// This file gives the states of a whole search their features and linearizations. Those take a replay of
// each derivation, so these limits keep a page's time and size in step with the length of its sentence.
const (
	mostWordsDetailed = 150
	mostStepsReplayed = 2500 // besides the winner's and gold's
	featuresKept      = 12
)

type detailer struct {
	decoding *decoding.Decoding
	whole    *pane.WholeSearch
	children map[branching]int
	facts    map[[2]string]int // by template and value
}

type branching struct {
	state  int
	action string
}

// addDetails serves the winner and gold, and then the other hypotheses, the best ranks first.
func addDetails(ctx context.Context, d *decoding.Decoding, whole *pane.WholeSearch) error {
	whole.FeaturesHeading, whole.ReadingsHeading = d.Profile.Features, d.Profile.Readings
	if len(d.Tokens) > mostWordsDetailed {
		return nil
	}
	t := detailer{d, whole, map[branching]int{}, map[[2]string]int{}}
	for i, state := range whole.States {
		t.children[branching{state.Parent, state.Action}] = i
	}
	t.detail(d.Winner)
	if d.GoldPath != nil {
		t.detail(d.GoldPath)
	}
	steps := 0
	for rank := range d.Beam() {
		for r, round := range d.Search.Rounds {
			if rank >= len(round.Kept) || whole.States[whole.Rounds[r].States[rank]].Details != nil {
				continue
			}
			actions := d.Heir(round.Kept[rank]).Actions()
			if steps += len(actions); steps > mostStepsReplayed || ctx.Err() != nil {
				return ctx.Err()
			}
			path, err := d.Trace(ctx, actions)
			if err != nil {
				return err
			}
			t.detail(path)
		}
	}
	return nil
}

// detail fills in those of a path's states that have no details yet.
func (t detailer) detail(path *decoding.Path) {
	at, index := cursor.New(t.decoding), 0
	for step := range path.Len() + 1 {
		if step > 0 {
			index = t.children[branching{index, path.Actions[step-1]}]
		}
		state := &t.whole.States[index]
		if state.Details != nil {
			continue
		}
		state.Details = &pane.StateDetails{}
		if step > 0 {
			at.Pin("page", path, step-1)
			t.weigh(state.Details, Step{At: &at}.Features())
		}
		at.Pin("page", path, step)
		for _, r := range (Step{At: &at}).Readings().Readings {
			brief := pane.BriefReading{Name: r.Name, Lambda: r.Lambda, Sum: r.Sum, Next: r.Next}
			if step > 0 {
				brief.Last = r.Tokens[len(r.Tokens)-1]
			}
			state.Details.Readings = append(state.Details.Readings, brief)
		}
	}
}

func (t detailer) weigh(details *pane.StateDetails, features pane.Features) {
	details.Versus, details.Sum, details.Count = features.Versus, features.Sum, len(features.Features)
	for _, f := range features.Features[:min(featuresKept, len(features.Features))] {
		key := [2]string{f.Template, f.Value}
		if _, added := t.facts[key]; !added {
			fact := pane.Fact{Template: f.Template, Value: f.Value, Meaning: gloss.Feature(f.Template, f.Value)}
			t.facts[key], t.whole.Features = len(t.whole.Features), append(t.whole.Features, fact)
		}
		details.Weights = append(details.Weights, pane.Weight{Fact: t.facts[key], Delta: f.Delta})
	}
}
