package shiftreduce

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// derivation implements trace.Derivation.
type derivation struct {
	*decoder
	path   []*transition.State
	steps  []replayed
	moves  []trace.Move
	silent [][]bool // by action and scorer
}

// replayed is what the scorers made of one step.
type replayed struct {
	adds     []float32 // by action
	parts    []float32 // by action and then scorer
	readings []trace.Reading
}

// Replay runs the search with a beam of one, forced along the actions.
func (d *decoder) Replay(names []string) (trace.Derivation, error) {
	actions, err := d.actions(names)
	if err != nil {
		return nil, err
	}
	search := d.borrow()
	defer d.searches.Put(search)
	search.Start(d.tokens)
	result := &derivation{decoder: d, steps: []replayed{snapshot(search)}, silent: silences(search)}
	for step, action := range actions {
		if rule := d.System.Barred(&search.Beam()[0].State, action); rule != transition.Legal {
			return nil, fmt.Errorf("%s is not legal at step %d: %s", names[step], step, rule)
		}
		search.Force(action)
		result.steps, result.moves = append(result.steps, snapshot(search)), append(result.moves, result.move(step, action))
	}
	result.path = transition.Path(len(d.tokens), actions)
	return result, nil
}

func snapshot(search *beam.Search) replayed {
	search.Score()
	step := replayed{adds: slices.Clone(search.Adds(0))}
	step.parts = make([]float32, 0, len(step.adds)*len(search.Scorers))
	for action := range transition.Action(len(step.adds)) {
		for scorer := range search.Scorers {
			step.parts = append(step.parts, search.Part(scorer, 0, action))
		}
	}
	for _, scorer := range search.Scorers {
		if reader, ok := scorer.Scorer.(beam.Reader); ok {
			reading := reader.Reading(0)
			reading.Name, reading.Lambda = scorer.Name, float64(scorer.Lambda)
			step.readings = append(step.readings, reading)
		}
	}
	return step
}

func silences(search *beam.Search) [][]bool {
	silent := make([][]bool, len(search.System.Names()))
	for action := range silent {
		silent[action] = make([]bool, len(search.Scorers))
		for i, scorer := range search.Scorers {
			reader, ok := scorer.Scorer.(beam.Reader)
			silent[action][i] = ok && reader.Silent(transition.Action(action))
		}
	}
	return silent
}

func (d *derivation) move(step int, action transition.Action) trace.Move {
	silent := d.silent[action]
	move := trace.Move{Action: d.System.Names()[action], Adds: float64(d.steps[step].adds[action]), Silent: silent, Ranked: true}
	for _, part := range d.steps[step].parts[int(action)*len(silent):][:len(silent)] {
		move.Parts = append(move.Parts, float64(part))
	}
	return move
}

func (d *derivation) Moves() []trace.Move { return d.moves }

func (d *derivation) Tree() *trees.Tree {
	if last := d.path[len(d.path)-1]; last.Finished {
		return d.System.Tree(last, d.tokens)
	}
	return nil
}

func (d *derivation) Candidates(step int) []trace.Move {
	var moves []trace.Move
	for _, action := range d.System.LegalActions(d.path[step]) {
		moves = append(moves, d.move(step, action))
	}
	slices.SortStableFunc(moves, func(a, b trace.Move) int { return cmp.Compare(b.Adds, a.Adds) })
	return moves
}

func (d *derivation) Barred(step int, name string) string {
	action, err := d.actions([]string{name})
	if err != nil {
		return err.Error()
	}
	return string(d.System.Barred(d.path[step], action[0]))
}

func (d *derivation) Features(step int, name string) []trace.Feature {
	action, _ := d.System.Named(name)
	search := d.borrow()
	defer d.searches.Put(search)
	var features []trace.Feature
	for _, scorer := range search.Scorers {
		if featured, ok := scorer.Scorer.(beam.Featured); ok {
			scorer.Begin(d.tokens)
			for _, feature := range featured.Features(d.path[step], action) {
				feature.Weight *= float64(scorer.Lambda)
				features = append(features, feature)
			}
		}
	}
	return features
}

func (d *derivation) Readings(step int) []trace.Reading {
	return withHistory(step, func(at int) []trace.Reading { return d.steps[at].readings })
}

// withHistory returns the readings at a step, each with the tokens of all steps so far.
func withHistory(step int, readingsAt func(step int) []trace.Reading) []trace.Reading {
	readings := slices.Clone(readingsAt(step))
	for i := range readings {
		readings[i].Tokens = make([]trace.Emission, 0, step)
		for at := 1; at <= step; at++ {
			readings[i].Tokens = append(readings[i].Tokens, readingsAt(at)[i].Tokens...)
		}
		readings[i].Members = withHistory(step, func(at int) []trace.Reading { return readingsAt(at)[i].Members })
	}
	return readings
}

func (d *derivation) Reach(step int, target trace.Target) trace.Reach {
	goal, state := d.System.Goal(target), d.path[step]
	built := goal.Built(state)
	return trace.Reach{Built: built, Least: built + goal.Least(state), Most: built + goal.Most(state), Exact: goal.Exact()}
}
