package perceptron

import (
	"slices"

	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/transition"
)

// Grown returns the model with the same weights, for a lexicon and a system that begin with its own words and labels.
func (m *Model) Grown(lexicon feature.Lexicon, system transition.System) (*Model, error) {
	set, err := feature.Compile(m.Set.Templates, lexicon, system)
	if err != nil {
		return nil, err
	}
	actions, err := system.Actions().Read(m.system.Actions().Names())
	if err != nil {
		return nil, err
	}
	rekey := set.KeysFrom(m.Set)
	t, slots := newTable(len(set.Templates), system.Actions().Width(), unit), make([]slot, 0, m.Size())
	var row []cell
	for s := range m.weights.slots {
		row = m.weights.appendRow(row[:0], s)
		for i := range row {
			row[i].action = actions[row[i].action]
		}
		slots = append(slots, t.store(rekey(s.Key), row))
	}
	t.index(each(slots))
	return &Model{Set: set, system: system, weights: t}, nil
}

// Continue returns a Trainer that goes on from the model's weights. It keeps its changes apart, and adds them to those.
// Any others are scorers that work beside the perceptron, and so it learns to make up for their mistakes.
func (m *Model) Continue(examples []Example, training Training, others ...Other) *Trainer {
	// Only the search scores the others, and it stops following gold once that has left the beam.
	training.Early = training.Early || len(others) > 0
	t := NewTrainer(m.Set, m.system, examples, training)
	t.start = m
	for _, w := range t.workers {
		for _, other := range append([]Other{{m, 1}}, others...) {
			w.search.Scorers = append(w.search.Scorers, beam.Weighted{Scorer: other.Model.NewScorer(), Lambda: float32(other.Lambda / scale)})
		}
	}
	return t
}

// An Other is a scorer that does not learn, and its weight against a trained perceptron.
type Other struct {
	Model  beam.Model
	Lambda float64
}

// Latest returns the model with its weights as they are, and not their average. Training cannot go on afterwards.
func (t *Trainer) Latest() *Model {
	clear(t.learner.sparseLag)
	clear(t.learner.denseLag)
	return t.Averaged(0)
}

// startWeight returns, in updates, the weight that training began with.
func (t *Trainer) startWeight(key feature.Key, action transition.Action) float32 {
	if t.start == nil {
		return 0
	}
	return t.start.weights.weight(key, action) / scale
}

// plus returns the sum of two tables that have the same keys, actions and unit.
func (t *table) plus(changes *table) *table {
	sum, slots := newTable(len(t.regions), t.width, t.unit), make([]slot, 0, t.size()+changes.size())
	var row, more []cell
	for s := range t.slots {
		row, more = t.appendRow(row[:0], s), more[:0]
		if changed := changes.find(s.Key); changed != nil {
			more = changes.appendRow(more, changed)
		}
		for _, c := range more {
			if at := slices.IndexFunc(row, func(old cell) bool { return old.action == c.action }); at >= 0 {
				row[at].units += c.units
			} else {
				row = append(row, c)
			}
		}
		slots = append(slots, sum.store(s.Key, row))
	}
	for s := range changes.slots {
		if t.find(s.Key) == nil {
			slots = append(slots, sum.store(s.Key, changes.appendRow(row[:0], s)))
		}
	}
	sum.index(each(slots))
	return sum
}
