package perceptron

import (
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/transition"
)

// An update rewards the features of a gold prefix, and punishes those of a
// wrong prefix of the same length that scored as well.
type update []change

type change struct {
	key    feature.Key
	action transition.Action
	delta  float32
}

// learnFrom decodes an example, and appends its update if it has one.
func (w *worker) learnFrom(example Example, u update) update {
	if w.decode(example) {
		return u
	}
	gold := transition.Path(len(example.Tokens), transition.Pad(example.Gold, len(w.best))[:len(w.best)])
	wrong := w.best[len(w.best)-1]
	if !w.Early {
		wrong = w.worstViolation(gold)
	}
	// What the two share would cancel out.
	wrongActions, shared := wrong.Actions(), 0
	for shared < len(wrongActions) && wrongActions[shared] == gold[shared+1].Action {
		shared++
	}
	return w.appendChanges(w.appendChanges(u, gold[wrong.Step], shared, 1), &wrong.State, shared, -1)
}

// decode fills w.best and w.gold, and reports whether gold won. With early update it stops
// as soon as gold has left the beam.
func (w *worker) decode(example Example) bool {
	w.search.Start(example.Tokens)
	w.best, w.gold = w.best[:0], w.gold[:0]
	gold := w.search.Beam()[0]
	for step := 0; !w.search.Beam()[0].Finished && (gold != nil || !w.Early); step++ {
		action := transition.Idle
		if step < len(example.Gold) {
			action = example.Gold[step]
		}
		w.search.Step()
		w.best = append(w.best, w.search.Beam()[0])
		if gold = successor(w.search.Beam(), gold, action); gold != nil {
			w.gold = append(w.gold, gold)
		}
	}
	return gold == w.search.Beam()[0]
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
