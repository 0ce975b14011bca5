package perceptron

import (
	"cmp"
	"context"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// A violation is a wrong prefix that scores as well as the gold prefix of its length.
type violation struct {
	gold, wrong *transition.State
	shared      int // actions that both begin with
}

// An update rewards the features of a violation's gold prefix, and punishes those of its wrong one.
type update []change

type change struct {
	key    feature.Key
	action transition.Action
	delta  float32
}

// findViolation decodes an example, and returns nil if gold wins.
// The violation lasts until the worker's next search.
func (w *worker) findViolation(ctx context.Context, example Example) (*violation, error) {
	if goldWon, err := w.decode(ctx, example); goldWon || err != nil {
		return nil, err
	}
	steps := len(w.best)
	gold := transition.Path(w.current.system, len(example.Tokens), transition.Pad(example.Gold, steps)[:steps])
	wrong := w.best[steps-1]
	if !w.Early {
		wrong = w.worstViolation(gold)
	}
	v := &violation{gold: gold[wrong.Step], wrong: &wrong.State}
	for _, action := range wrong.Actions() {
		if action != gold[v.shared+1].Action {
			break
		}
		v.shared++
	}
	return v, nil
}

// decode fills w.best and w.gold, and reports whether gold won. With early update it stops
// as soon as gold has left the beam.
func (w *worker) decode(ctx context.Context, example Example) (bool, error) {
	if err := w.search.Start(ctx, example.Tokens); err != nil {
		return false, err
	}
	w.best, w.gold = w.best[:0], w.gold[:0]
	gold := w.search.Beam()[0]
	for step := 0; !w.search.Beam()[0].Finished && (gold != nil || !w.Early); step++ {
		action := transition.Idle
		if step < len(example.Gold) {
			action = example.Gold[step]
		}
		if err := w.search.Step(ctx); err != nil {
			return false, err
		}
		w.best = append(w.best, w.search.Beam()[0])
		if gold = successor(w.search.Beam(), gold, action); gold != nil {
			w.gold = append(w.gold, gold)
		}
	}
	return gold == w.search.Beam()[0], nil
}

func successor(items []*beam.Item, from *beam.Item, action transition.Action) *beam.Item {
	for _, item := range items {
		if item.From == from && item.Action == action {
			return item
		}
	}
	return nil
}

// worstViolation returns the best item at the step where it led gold by most (Huang et al. 2012).
func (w *worker) worstViolation(gold []*transition.State) *beam.Item {
	var worst *beam.Item
	goldScore, lead := 0.0, 0.0
	for i, best := range w.best {
		if i < len(w.gold) {
			goldScore = w.gold[i].Score
		} else {
			goldScore += w.score(gold[i], gold[i+1].Action)
		}
		if (i >= len(w.gold) || best != w.gold[i]) && (worst == nil || best.Score-goldScore >= lead) {
			worst, lead = best, best.Score-goldScore
		}
	}
	return worst
}

// score returns what an action adds in a state that is not in the beam.
func (w *worker) score(state *transition.State, action transition.Action) (sum float64) {
	w.keys = w.scorer.extractor.Append(w.keys[:0], state)
	w.current.weights.expect(w.keys)
	for _, key := range w.keys {
		sum += float64(w.current.weights.weight(key, action) + w.startWeight(key, action))
	}
	return sum
}

// appendUpdate appends the changes for a violation, which may be nil. What its prefixes share would cancel out.
func (w *worker) appendUpdate(u update, v *violation) update {
	if v == nil {
		return u
	}
	u = w.appendChanges(u, v.gold, v.shared, +1)
	return w.appendChanges(u, v.wrong, v.shared, -1)
}

// appendChanges adds delta for each feature of each action that leads to state, but for the first few.
func (w *worker) appendChanges(u update, state *transition.State, skip int, delta float32) update {
	for ; int(state.Step) > skip; state = state.Parent {
		w.keys = w.scorer.extractor.Append(w.keys[:0], state.Parent)
		for _, key := range w.keys {
			u = append(u, change{key, state.Action, delta})
		}
	}
	return u
}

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
	spell := model.system.Actions().Spell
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
				firings = append(firings, firing{feature, m.system.Actions().Names()[state.Action], int(state.Step), place})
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
