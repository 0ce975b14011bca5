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

// decode fills w.best, and reports whether gold won. With early update it stops
// as soon as gold has left the beam.
func (w *worker) decode(example Example) bool {
	w.search.Start(example.Tokens)
	w.best = w.best[:0]
	gold := w.search.Beam()[0]
	for step := 0; !w.search.Beam()[0].Finished && (gold != nil || !w.Early); step++ {
		action := transition.Idle
		if step < len(example.Gold) {
			action = example.Gold[step]
		}
		w.search.Step()
		w.best = append(w.best, w.search.Beam()[0])
		gold = successor(w.search.Beam(), gold, action)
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
	onGold := w.best[0].From // the last best item that was gold, if it is the latest
	for i, best := range w.best {
		action := gold[i+1].Action
		w.keys = w.scorer.extractor.Append(w.keys[:0], gold[i])
		for _, key := range w.keys {
			goldScore += float64(w.current.weights.weight(key, action))
		}
		if best.From == onGold && best.Action == action {
			onGold = best
		} else if worst == nil || best.Score-goldScore >= lead {
			worst, lead = best, best.Score-goldScore
		}
	}
	return worst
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
