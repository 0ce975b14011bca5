package beamparser

import (
	"cmp"
	"context"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/transition"
)

// A derivation is an outline, and what the scorers made of each of its steps.
type derivation struct {
	*transition.Outline
	decoder *decoder
	steps   []*scoredStep
	moves   []contract.Move
	silent  [][]bool // by action and scorer
}

type scoredStep struct {
	adds     []float32 // by action
	parts    []float32 // by action and then scorer
	readings []contract.Linearization
	barred   []transition.Action // by a scorer
}

func (d *decoder) Replay(ctx context.Context, names []string) (contract.Derivation, error) {
	all, err := d.ReplayAll(ctx, [][]string{names})
	if err != nil {
		return nil, err
	}
	return all[0], nil
}

// ReplayAll forces the search along the derivations, and keeps its scores of each step.
func (d *decoder) ReplayAll(ctx context.Context, derivations [][]string) ([]contract.Derivation, error) {
	outlines, actions, err := d.followAll(derivations)
	if err != nil {
		return nil, err
	}
	search := d.parser.borrow()
	defer d.parser.searches.Put(search)
	if err := search.Start(ctx, d.Tokens); err != nil {
		return nil, err
	}
	silent := silences(search)
	results, all := make([]derivation, len(outlines)), make([]contract.Derivation, len(outlines))
	for i, outline := range outlines {
		results[i], all[i] = derivation{Outline: outline, decoder: d, silent: silent}, &results[i]
	}
	snapshots := map[*beam.Item]*scoredStep{} // derivations share the steps before they part
	return all, search.Follow(ctx, actions, func(i int, item *beam.Item) error {
		result := &results[i]
		if snapshots[item] == nil {
			snapshots[item] = snapshot(search, item.Rank)
		}
		if item.From != nil {
			result.moves = append(result.moves, result.move(len(result.moves), item.Action))
		}
		result.steps = append(result.steps, snapshots[item])
		return nil
	})
}

// followAll checks that some derivations are legal, and numbers their actions.
func (d *decoder) followAll(derivations [][]string) ([]*transition.Outline, [][]transition.Action, error) {
	outlines, actions := make([]*transition.Outline, len(derivations)), make([][]transition.Action, len(derivations))
	for i, names := range derivations {
		outline, err := d.Follow(names)
		if err != nil {
			return nil, nil, err
		}
		outlines[i], actions[i] = outline, outline.Actions
	}
	return outlines, actions, nil
}

// snapshot copies the scores of one item of a search's beam.
func snapshot(search *beam.Search, rank int) *scoredStep {
	step := &scoredStep{adds: slices.Clone(search.Adds(rank))}
	step.parts = make([]float32, 0, len(step.adds)*len(search.Scorers))
	for action := range transition.Action(len(step.adds)) {
		for scorer := range search.Scorers {
			step.parts = append(step.parts, search.Part(scorer, rank, action))
		}
		if search.Bars(rank, action) {
			step.barred = append(step.barred, action)
		}
	}
	for _, scorer := range search.Scorers {
		if reader, ok := scorer.Scorer.(beam.Reader); ok {
			reading := reader.Linearization(rank)
			reading.Name, reading.Lambda = scorer.Name, float64(scorer.Lambda)
			step.readings = append(step.readings, reading)
		}
	}
	return step
}

func silences(search *beam.Search) [][]bool {
	silent := make([][]bool, len(search.System.Actions().Names()))
	for action := range silent {
		silent[action] = make([]bool, len(search.Scorers))
		for i, scorer := range search.Scorers {
			reader, ok := scorer.Scorer.(beam.Reader)
			silent[action][i] = ok && reader.Silent(transition.Action(action))
		}
	}
	return silent
}

func (d *derivation) move(step int, action transition.Action) contract.Move {
	scores, silent := d.steps[step], d.silent[action]
	move := contract.Move{
		Action: d.decoder.System.Actions().Names()[action],
		Adds:   float64(scores.adds[action]), Silent: silent, Ranked: true,
	}
	for _, part := range scores.parts[int(action)*len(silent):][:len(silent)] {
		move.Parts = append(move.Parts, float64(part))
	}
	return move
}

func (d *derivation) Moves() []contract.Move { return d.moves }

func (d *derivation) Candidates(step int) []contract.Move {
	var moves []contract.Move
	for _, action := range transition.LegalActions(d.decoder.System, d.Path[step]) {
		if !slices.Contains(d.steps[step].barred, action) {
			moves = append(moves, d.move(step, action))
		}
	}
	slices.SortStableFunc(moves, func(a, b contract.Move) int { return cmp.Compare(b.Adds, a.Adds) })
	return moves
}

// Barred adds the scorers' rules to the system's.
func (d *derivation) Barred(step int, name string) string {
	rule := d.Outline.Barred(step, name)
	if action, _ := d.decoder.System.Actions().Named(name); rule == "" && slices.Contains(d.steps[step].barred, action) {
		return contract.ErrBarred.Error()
	}
	return rule
}

func (d *derivation) Features(step int, name string) []contract.Feature {
	action, _ := d.decoder.System.Actions().Named(name) // the caller gives a legal one
	var features []contract.Feature
	for _, scorer := range d.decoder.parser.Scorers {
		if featured, ok := scorer.Model.(beam.Featured); ok {
			for _, feature := range featured.Features(d.decoder.Tokens, d.Path[step], action) {
				feature.Weight *= float64(float32(scorer.Lambda)) // as the search rounds it
				features = append(features, feature)
			}
		}
	}
	return features
}

func (d *derivation) Linearizations(step int) []contract.Linearization {
	return withHistory(step, func(at int) []contract.Linearization { return d.steps[at].readings })
}

// withHistory returns the readings at a step, each with the tokens of all steps so far.
func withHistory(step int, readingsAt func(step int) []contract.Linearization) []contract.Linearization {
	readings := slices.Clone(readingsAt(step))
	for i := range readings {
		readings[i].Tokens = make([]contract.Emission, 0, step)
		for at := 1; at <= step; at++ {
			readings[i].Tokens = append(readings[i].Tokens, readingsAt(at)[i].Tokens...)
		}
		readings[i].Members = withHistory(step, func(at int) []contract.Linearization { return readingsAt(at)[i].Members })
	}
	return readings
}
