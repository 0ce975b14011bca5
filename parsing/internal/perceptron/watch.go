package perceptron

import (
	"cmp"
	"context"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// Right reports whether an example's gold derivation wins with the weights as they are.
func (t *Trainer) Right(example int) bool { return t.violationOf(example) == nil }

func (t *Trainer) violationOf(example int) *violation {
	// The perceptron's scorer never fails, so only a context could end the search.
	v, _ := t.workers[0].findViolation(context.Background(), t.examples[example])
	return v
}

// Learn makes one example's update, if it needs one, and describes it. The
// weights in the description are read from the model, before and after.
func (t *Trainer) Learn(example int) (contract.Update, bool) {
	w, v := t.workers[0], t.violationOf(example)
	if v == nil {
		t.apply(nil)
		return contract.Update{}, false
	}
	shown := contract.Update{Shared: v.shared}
	for _, item := range w.gold {
		shown.Ranks = append(shown.Ranks, item.Rank+1)
	}
	if len(w.gold) < len(w.best) {
		shown.Left = len(w.gold) + 1
	}
	model, tokens := t.current, t.examples[example].Tokens
	spell := model.system.Spell
	before := model.firings(tokens, v.shared, v.gold, v.wrong)
	shown.Gold = contract.Prefix{Actions: spell(v.gold.Actions()), Before: model.scorePrefix(tokens, v.gold)}
	shown.Predicted = contract.Prefix{Actions: spell(v.wrong.Actions()), Before: model.scorePrefix(tokens, v.wrong)}

	t.apply(w.appendUpdate(nil, v))

	shown.Gold.After, shown.Predicted.After = model.scorePrefix(tokens, v.gold), model.scorePrefix(tokens, v.wrong)
	shown.Changes = changesBetween(before, model.firings(tokens, v.shared, v.gold, v.wrong))
	return shown, true
}

// A firing is a feature's weight for the action that was taken where it fired.
type firing struct {
	contract.Feature
	action      string
	step, place int // place counts the features of its step
}

// firings returns the firings of prefixes from a step on, with those that compare side by side.
func (m *Model) firings(tokens []trees.Token, from int, prefixes ...*transition.State) []firing {
	var firings []firing
	for _, state := range prefixes {
		for ; int(state.Step) > from; state = state.Parent {
			for place, feature := range m.Features(tokens, state.Parent, state.Action) {
				firings = append(firings, firing{feature, m.system.Names()[state.Action], int(state.Step), place})
			}
		}
	}
	slices.SortStableFunc(firings, func(a, b firing) int { return cmp.Or(a.step-b.step, a.place-b.place) })
	return firings
}

func (m *Model) scorePrefix(tokens []trees.Token, prefix *transition.State) (sum float64) {
	for _, f := range m.firings(tokens, 0, prefix) {
		sum += f.Weight
	}
	return sum
}

// changesBetween lists each weight that moved, once.
func changesBetween(before, after []firing) []contract.Change {
	var changes []contract.Change
	listed := map[contract.Change]bool{}
	for i, f := range after {
		change := contract.Change{Template: f.Template, Value: f.Value, Action: f.action, Before: before[i].Weight, After: f.Weight}
		if change.Before != change.After && !listed[change] {
			listed[change], changes = true, append(changes, change)
		}
	}
	return changes
}
