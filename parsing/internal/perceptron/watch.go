package perceptron

import (
	"cmp"
	"slices"

	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/transition"
)

// Right reports whether an example's gold derivation wins with the weights as they are.
func (t *Trainer) Right(example int) bool {
	return len(t.workers[0].learnFrom(t.examples[example], nil)) == 0
}

// Learn makes one example's update, if it needs one, and describes it. The
// weights in the description are read from the model, before and after.
func (t *Trainer) Learn(example int) (trace.Update, bool) {
	u := t.workers[0].learnFrom(t.examples[example], nil)
	if len(u) == 0 {
		t.apply(u)
		return trace.Update{}, false
	}
	r := replay{Trainer: t, Example: t.examples[example], scorer: t.current.NewScorer()}
	shown, predicted := r.violation()
	gold := transition.Pad(r.Gold, len(predicted))[:len(predicted)]
	for gold[shown.Shared] == predicted[shown.Shared] {
		shown.Shared++
	}
	before := r.weights(shown.Shared, gold, predicted)
	shown.Gold = trace.Prefix{Actions: r.names(gold), Before: r.score(gold)}
	shown.Predicted = trace.Prefix{Actions: r.names(predicted), Before: r.score(predicted)}

	t.apply(u)

	shown.Gold.After, shown.Predicted.After = r.score(gold), r.score(predicted)
	listed := map[trace.Change]bool{}
	for i, after := range r.weights(shown.Shared, gold, predicted) {
		change := trace.Change{Template: after.Template, Value: after.Value, Action: after.action, Before: before[i].Weight, After: after.Weight}
		if change.Before != change.After && !listed[change] {
			listed[change], shown.Changes = true, append(shown.Changes, change)
		}
	}
	return shown, true
}

// A replay goes over one example again, to show what the trainer saw.
type replay struct {
	*Trainer
	Example
	scorer *Scorer
}

// violation follows gold through the search, and returns the wrong prefix that the trainer punishes.
func (r replay) violation() (shown trace.Update, predicted []transition.Action) {
	search := beam.Search{System: r.current.system, Scorers: []beam.Weighted{{Scorer: r.scorer, Lambda: 1}}, Width: r.Beam}
	search.Start(r.Tokens)
	gold, goldState := search.Beam()[0], transition.Start(len(r.Tokens))
	goldScore, worst := 0.0, 0.0
	for step := 1; !search.Beam()[0].Finished && (gold != nil || !r.Early); step++ {
		action := transition.Pad(r.Gold, step)[step-1]
		for _, feature := range r.scorer.Features(goldState, action) {
			goldScore += feature.Weight
		}
		goldState = goldState.Apply(action)
		search.Step()
		if gold = successor(search.Beam(), gold, action); gold != nil {
			shown.Ranks = append(shown.Ranks, gold.Rank+1)
		} else if shown.Left == 0 {
			shown.Left = step
		}
		if best := search.Beam()[0]; best != gold && (predicted == nil || r.Early || best.Score-goldScore >= worst) {
			predicted, worst = best.Actions(), best.Score-goldScore
		}
	}
	return shown, predicted
}

// A firing is a feature's weight for the action that was taken where it fired.
type firing struct {
	trace.Feature
	action      string
	step, place int // place counts the features of its step
}

// weights returns the firings of prefixes from a step on, with those that compare side by side.
func (r replay) weights(from int, prefixes ...[]transition.Action) []firing {
	var firings []firing
	for _, actions := range prefixes {
		states, names := transition.Path(len(r.Tokens), actions), r.names(actions)
		for step := from; step < len(actions); step++ {
			for place, feature := range r.scorer.Features(states[step], actions[step]) {
				firings = append(firings, firing{feature, names[step], step, place})
			}
		}
	}
	slices.SortStableFunc(firings, func(a, b firing) int { return cmp.Or(a.step-b.step, a.place-b.place) })
	return firings
}

func (r replay) score(actions []transition.Action) (sum float64) {
	for _, f := range r.weights(0, actions) {
		sum += f.Weight
	}
	return sum
}

func (r replay) names(actions []transition.Action) []string {
	names := make([]string, len(actions))
	for i, action := range actions {
		names[i] = r.current.system.Names()[action]
	}
	return names
}
