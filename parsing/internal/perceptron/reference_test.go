package perceptron

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/toybank"
	"github.com/beamscope/beamscope/parsing/internal/transition"
)

type weightName struct {
	key    feature.Key
	action transition.Action
}

// A reference is the structured perceptron as a textbook gives it: a map of
// weights, a beam that sorts every candidate, and a running sum for the average.
type reference struct {
	data
	width        int
	early        bool
	weights, sum map[weightName]float64
	ticks        int
}

type prefix struct {
	state *transition.State
	score float64
}

func (r *reference) keys(example Example, state *transition.State) []feature.Key {
	extractor := r.set.NewExtractor()
	extractor.Begin(example.Tokens)
	return extractor.Append(nil, state)
}

func (r *reference) extend(from prefix, keys []feature.Key, action transition.Action) prefix {
	for _, key := range keys {
		from.score += r.weights[weightName{key, action}]
	}
	return prefix{transition.After(r.system, from.state, action), from.score}
}

// violation returns the two prefixes to learn from, or nils if gold wins.
func (r *reference) violation(example Example) (gold, wrong *transition.State) {
	right := prefix{state: new(r.system.Start(len(example.Tokens)))}
	beam, worst := []prefix{right}, math.Inf(-1)
	isGold := func(p prefix) bool { return slices.Equal(p.state.Actions(), right.state.Actions()) }
	for step := 0; !beam[0].state.Finished; step++ {
		var candidates []prefix
		for _, from := range beam {
			keys := r.keys(example, from.state)
			for _, action := range transition.LegalActions(r.system, from.state) {
				candidates = append(candidates, r.extend(from, keys, action))
			}
		}
		slices.SortStableFunc(candidates, func(a, b prefix) int { return cmp.Compare(b.score, a.score) })
		beam = candidates[:min(r.width, len(candidates))]
		right = r.extend(right, r.keys(example, right.state), transition.Pad(example.Gold, step+1)[step])
		if lead := beam[0].score - right.score; !isGold(beam[0]) && (r.early || lead >= worst) {
			gold, wrong, worst = right.state, beam[0].state, lead
		}
		if r.early && !slices.ContainsFunc(beam, isGold) {
			break
		}
	}
	if isGold(beam[0]) {
		return nil, nil
	}
	return gold, wrong
}

func (r *reference) learn(example Example) {
	gold, wrong := r.violation(example)
	for delta, state := range map[float64]*transition.State{+1: gold, -1: wrong} {
		for ; state != nil && state.Parent != nil; state = state.Parent {
			for _, key := range r.keys(example, state.Parent) {
				r.weights[weightName{key, state.Action}] += delta
			}
		}
	}
	for name, weight := range r.weights {
		r.sum[name] += weight
	}
	r.ticks++
}

func weightsOf(t *table) map[weightName]float64 {
	weights := map[weightName]float64{}
	for s := range t.slots {
		for _, c := range t.appendRow(nil, s) {
			weights[weightName{s.Key, c.action}] = float64(c.units) * float64(t.unit)
		}
	}
	return withoutZeros(weights)
}

func withoutZeros(weights map[weightName]float64) map[weightName]float64 {
	weights = maps.Clone(weights)
	maps.DeleteFunc(weights, func(_ weightName, weight float64) bool { return weight == 0 })
	return weights
}

// sideBySide teaches a trainer and a reference the same examples, and calls check after each.
func sideBySide(early bool, check func(*Trainer, *reference)) {
	d := prepare(toybank.Trees(12, 1))
	trainer := NewTrainer(d.set, d.system, d.examples, Training{Beam: 4, Early: early})
	r := &reference{data: d, width: 4, early: early, weights: map[weightName]float64{}, sum: map[weightName]float64{}}
	for range 2 {
		for i, example := range d.examples {
			trainer.Learn(i)
			r.learn(example)
			check(trainer, r)
		}
	}
}

func TestEachUpdateIsThatOfThePlainAlgorithm(t *testing.T) {
	for _, early := range []bool{false, true} {
		sideBySide(early, func(trainer *Trainer, r *reference) {
			got, want := weightsOf(trainer.current.weights), withoutZeros(r.weights)
			if len(want) == 0 || !maps.Equal(got, want) {
				t.Fatalf("early update %v, after %d examples: %d weights, and the reference has %d", early, r.ticks, len(got), len(want))
			}
		})
	}
}

func TestTheAverageIsTheMeanOfTheWeightsAfterEachExample(t *testing.T) {
	sideBySide(false, func(trainer *Trainer, r *reference) {
		got := weightsOf(trainer.Averaged(0).weights)
		for name, sum := range r.sum {
			if want := sum / float64(r.ticks); math.Abs(got[name]/scale-want) > rounding/2+1e-9 {
				t.Fatalf("after %d examples, %v averages %g, want %g", r.ticks, name, got[name]/scale, want)
			}
			delete(got, name)
		}
		if len(got) > 0 {
			t.Fatalf("after %d examples, %d weights were never updated", r.ticks, len(got))
		}
	})
}
