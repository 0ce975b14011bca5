package parsing

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/parsing/internal/beamparser"
)

// A gridSearch looks for the λs of all scorers but the first, whose λ is 1.
type gridSearch struct {
	config   beamparser.Config
	names    []string
	dev      devSet
	progress func(Progress)
	tried    map[string]float64
	best     []int // an index into grid for each name
}

// run climbs the grid with all λs together, and then with each alone (Ma et al., §4.2).
func (g *gridSearch) run(ctx context.Context) (map[string]float64, error) {
	g.best = slices.Repeat([]int{slices.Index(grid, 1)}, len(g.names))
	if err := g.climbAll(ctx); err != nil {
		return nil, err
	}
	if err := g.leap(ctx); err != nil {
		return nil, err
	}
	// Poor RNNs can hold a climb on a peak that is lower than the first scorer alone.
	off := make([]int, len(g.names))
	moved, err := g.moveIfBetter(ctx, off)
	if moved {
		err = g.climbAll(ctx)
	}
	g.progress(Progress{Task: tuneTask, Done: len(g.names) + 1, Total: len(g.names) + 1})
	return g.lambdas(g.best), err
}

func (g *gridSearch) climbAll(ctx context.Context) error {
	const together = -1
	for moving := together; moving < len(g.names); moving++ {
		g.progress(Progress{Task: tuneTask, Done: moving + 1, Total: len(g.names) + 1})
		for _, direction := range []int{1, -1} {
			step := make([]int, len(g.names))
			for i := range step {
				if moving == together || moving == i {
					step[i] = direction
				}
			}
			if err := g.climb(ctx, step); err != nil {
				return err
			}
		}
	}
	return nil
}

// leap tries each λ at about three times its value. F1 rises so slowly with a λ
// that noise can stop a climb far below the peak.
func (g *gridSearch) leap(ctx context.Context) error {
	const length = 3
	for i := range g.names {
		far, up := slices.Clone(g.best), make([]int, len(g.names))
		far[i], up[i] = min(far[i]+length, len(grid)-1), 1
		moved, err := g.moveIfBetter(ctx, far)
		if moved {
			err = g.climb(ctx, up)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// climb moves best by step for as long as F1 rises.
func (g *gridSearch) climb(ctx context.Context, step []int) error {
	for {
		next := slices.Clone(g.best)
		for i := range next {
			next[i] = min(max(next[i]+step[i], 0), len(grid)-1)
		}
		if moved, err := g.moveIfBetter(ctx, next); !moved {
			return err
		}
	}
}

func (g *gridSearch) moveIfBetter(ctx context.Context, point []int) (bool, error) {
	here, err := g.f1(ctx, g.best)
	if err != nil {
		return false, err
	}
	there, err := g.f1(ctx, point)
	if err != nil || there <= here {
		return false, err
	}
	g.best = point
	return true, nil
}

func (g *gridSearch) lambdas(point []int) map[string]float64 {
	lambdas := map[string]float64{}
	for i, name := range g.names {
		lambdas[name] = grid[point[i]]
	}
	return lambdas
}

func (g *gridSearch) f1(ctx context.Context, point []int) (float64, error) {
	lambdas := g.lambdas(point)
	var spelt []string
	for _, name := range slices.SortedFunc(maps.Keys(lambdas), compareScorers) {
		spelt = append(spelt, fmt.Sprintf("%s %g", name, lambdas[name]))
	}
	key := strings.Join(spelt, ", ")
	if f1, ok := g.tried[key]; ok {
		return f1, nil
	}
	f1, err := g.dev.f1(ctx, beamparser.New(g.config.WithLambdas(lambdas)))
	if err == nil {
		g.tried[key] = f1
		g.progress(Progress{Task: tuneTask, Note: fmt.Sprintf("λ %s: F1 %.2f on %d sentences", key, f1, len(g.dev.gold))})
	}
	return f1, err
}
