package perceptron

import (
	"context"

	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/transition"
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
		sum += float64(w.current.weights.weight(key, action))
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
