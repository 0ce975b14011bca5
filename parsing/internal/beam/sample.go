package beam

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/transition"
)

// A Draw is an item, and how many of the samples have reached it.
type Draw struct {
	*Item
	Count int
}

// Sample takes a Search that has just started, and draws n derivations at random. At each step,
// an action's chance is in proportion to exp(score / temperature). Unlike the items of a beam,
// which soon come to share all but their last steps, the samples differ wherever there is doubt.
//
// Samples that have made the same choices travel together, so each state is scored once.
func (s *Search) Sample(ctx context.Context, n int, temperature float64, random *rand.Rand) ([]Draw, error) {
	var finished []Draw
	var chances []float64
	for going := []Draw{{s.beam[0], n}}; len(going) > 0; {
		if err := s.Score(ctx); err != nil {
			return nil, err
		}
		var choices []Choice
		var counts []int
		for _, draw := range going {
			if chances = s.chances(chances[:0], draw.Item, temperature); chances == nil {
				return nil, contract.ErrNoDerivation
			}
			shareOut(draw.Count, chances, random.Float64(), func(action, count int) {
				choices, counts = append(choices, Choice{draw.Item, transition.Action(action)}), append(counts, count)
			})
		}
		going = going[:0]
		for i, item := range s.Take(choices) {
			if item.Finished {
				finished = append(finished, Draw{item, counts[i]})
			} else {
				going = append(going, Draw{item, counts[i]})
			}
		}
	}
	return finished, nil
}

// chances appends a weight for each action from a scored item, or returns nil if none is allowed.
func (s *Search) chances(weights []float64, item *Item, temperature float64) []float64 {
	const negligible = -16 // the log of a weight that is not worth an exp
	best := math.Inf(-1)
	for action, adds := range s.Adds(item.Rank) {
		weight := math.Inf(-1)
		if log := float64(adds) / temperature; log-best > negligible && s.Allows(item, transition.Action(action)) {
			weight, best = log, max(best, log)
		}
		weights = append(weights, weight)
	}
	if math.IsInf(best, -1) {
		return nil
	}
	for action, log := range weights {
		if weights[action] = 0; log-best > negligible {
			weights[action] = math.Exp(log - best)
		}
	}
	return weights
}

// shareOut divides a count in proportion to weights. Each share is rounded up or down as a
// random offset from 0 to 1 decides, which is less noisy than a draw for each sample.
func shareOut(count int, weights []float64, offset float64, give func(index, share int)) {
	total := 0.0
	for _, weight := range weights {
		total += weight
	}
	sum, given := 0.0, 0
	for i, weight := range weights {
		sum += weight
		if due := min(count, int(sum/total*float64(count)+offset)); due > given {
			give(i, due-given)
			given = due
		}
	}
}
