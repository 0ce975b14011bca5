package beam

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// A noise scorer gives scores that depend on the whole history, and that sum with no rounding.
type noise uint64

func (n noise) Begin([]trees.Token) {}

func (n noise) Score(beam []*Item, rows [][]float32) {
	for i, item := range beam {
		n.fill(&item.State, rows[i])
	}
}

func (n noise) fill(state *transition.State, row []float32) {
	history := uint64(1)
	for ; state.Parent != nil; state = state.Parent {
		history = history*1_000_003 + uint64(state.Action)
	}
	random := rand.NewPCG(uint64(n), history)
	for action := range row {
		row[action] = float32(random.Uint64()%(1<<16))/(1<<12) - 8
	}
}

func newSearch(t *testing.T, seed uint64, width int) *Search {
	t.Helper()
	system, err := transition.New([]string{trees.Top, "A", "B"}, 1)
	if err != nil {
		t.Fatal(err)
	}
	return &Search{System: system, Width: width, Scorers: []Weighted{{Scorer: noise(seed), Lambda: 1}, {Scorer: noise(^seed), Lambda: 0.5}}}
}

type scored struct {
	state *transition.State
	score float64
}

// extend returns every legal extension of the states, best first.
func extend(s *Search, states []scored) []scored {
	var next []scored
	row := make([]float32, s.System.Width())
	for _, from := range states {
		adds := make([]float64, len(row))
		for _, scorer := range s.Scorers {
			scorer.Scorer.(noise).fill(from.state, row)
			for action, score := range row {
				adds[action] += float64(scorer.Lambda * score)
			}
		}
		for _, action := range s.System.LegalActions(from.state) {
			next = append(next, scored{from.state.Apply(action), from.score + adds[action]})
		}
	}
	slices.SortStableFunc(next, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	return next
}

func TestUnboundedBeamEqualsBruteForce(t *testing.T) {
	for seed := range uint64(9) {
		search, length := newSearch(t, seed, 1<<20), 1+int(seed%3)
		winner, err := search.Run(t.Context(), make([]trees.Token, length))
		if err != nil {
			t.Fatal(err)
		}
		all := []scored{{state: transition.Start(length)}}
		for !all[0].state.Finished {
			all = extend(search, all)
		}
		if len(search.Beam()) != len(all) || winner.Score != all[0].score || !slices.Equal(winner.Actions(), all[0].state.Actions()) {
			t.Errorf("seed %d: %v scores %g among %d, want %v with %g among %d",
				seed, winner.Actions(), winner.Score, len(search.Beam()), all[0].state.Actions(), all[0].score, len(all))
		}
		if parts := winner.Parts(); parts[0]+parts[1] != winner.Score {
			t.Errorf("seed %d: the parts %v do not sum to %g", seed, parts, winner.Score)
		}
	}
}

func TestEachStepKeepsTheBestCandidates(t *testing.T) {
	for _, width := range []int{1, 2, 16} {
		search := newSearch(t, 1, width)
		for length := 1; length <= 12; length++ {
			search.Start(make([]trees.Token, length))
			for want := []scored{{state: transition.Start(length)}}; !AllFinished(search.Beam()); {
				search.Step()
				want = extend(search, want)
				want = want[:min(width, len(want))]
				if !slices.EqualFunc(search.Beam(), want, func(item *Item, want scored) bool {
					return item.Score == want.score && slices.Equal(item.Actions(), want.state.Actions())
				}) {
					t.Fatalf("width %d, %d words: the beams differ at step %d", width, length, want[0].state.Step)
				}
			}
		}
	}
}

func TestRunSaysWhyItStopped(t *testing.T) {
	search, tokens := newSearch(t, 1, 4), make([]trees.Token, 3)
	search.Filter = func(_ *Item, action transition.Action) bool { return action != transition.Finish }
	if _, err := search.Run(t.Context(), tokens); !errors.Is(err, trace.ErrNoDerivation) {
		t.Errorf("with finish barred: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := search.Run(ctx, tokens); !errors.Is(err, context.Canceled) {
		t.Errorf("once cancelled: %v", err)
	}
}
