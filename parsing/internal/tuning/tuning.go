// Package tuning finds the λs that give a parser its best F1 on dev.
package tuning

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/internal/plumbing/parallel"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/beamparser"
	"github.com/beamscope/beamscope/parsing/internal/modelfile"
	"github.com/beamscope/beamscope/parsing/internal/rnn"
	"github.com/beamscope/beamscope/parsing/manifest"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// A DevSet is gold trees, and their words with the tags that a parser gets.
type DevSet struct {
	Gold    []*trees.Tree
	Tokens  [][]trees.Token
	Params  parseval.Params
	Threads int
}

// eachIndex yields the results of some work on each of the set's sentences, in order.
func eachIndex[T any](ctx context.Context, d DevSet, work func(context.Context, int) (T, error)) iter.Seq2[T, error] {
	indexes := make([]int, len(d.Gold))
	for i := range indexes {
		indexes[i] = i
	}
	return parallel.Map(ctx, parallel.Slice(indexes), d.Threads, work)
}

// F1 returns a parser's F1 on the set.
func (d DevSet) F1(ctx context.Context, parser contract.Parser) (float64, error) {
	var totals parseval.Totals
	for comparison, err := range eachIndex(ctx, d, func(ctx context.Context, i int) (parseval.Comparison, error) {
		parses, err := parser.Parse(ctx, d.Tokens[i], 1)
		if err != nil {
			return parseval.Comparison{}, err
		}
		return d.Params.Compare(d.Gold[i], parses[0].Tree)
	}) {
		if err != nil {
			return 0, err
		}
		totals.Add(comparison)
	}
	return totals.F1, nil
}

// otherThan describes the set, or returns nil if it is the file's own dev set.
func (d DevSet) otherThan(f *modelfile.File) *manifest.Data {
	return modelfile.OtherDev(f.Info, new(modelfile.Describe(modelfile.DevRole, d.Gold, nil)))
}

// sample returns up to size sentences, evenly spaced.
func (d DevSet) sample(size int) DevSet {
	d.Gold, d.Tokens = lists.EvenSample(d.Gold, size), lists.EvenSample(d.Tokens, size)
	return d
}

// grid holds the values that a λ can take. F1 is flat near the best, so they are wide apart.
var grid = []float64{0, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 8}

const tuneTask = "tuning"

// Scorers returns a copy of a file with the best λs for some of its scorers, which it searches for on a sample of dev.
func Scorers(
	ctx context.Context, f *modelfile.File, scorers []string, width int, dev DevSet, sample int, progress func(modelfile.Progress),
) (_ *modelfile.File, err error) {
	var lambdas map[string]float64
	tuned := f.Engine(scorers, width)
	if len(scorers) > 1 {
		config := f.BeamConfig(scorers, width)
		search := gridSearch{config: config, names: scorers[1:], dev: dev.sample(sample), progress: progress, tried: map[string]float64{}}
		if lambdas, err = search.run(ctx); err != nil {
			return nil, err
		}
		tuned = beamparser.New(config.WithLambdas(lambdas))
	}
	f1, err := dev.F1(ctx, tuned)
	if err != nil {
		return nil, err
	}
	progress(modelfile.Progress{Task: tuneTask, Note: fmt.Sprintf("%s: dev %s %.2f", strings.Join(scorers, "+"), dev.Params.Measure(), f1)})
	return f.WithTuning(manifest.Tuning{Scorers: scorers, Lambdas: lambdas, DevF1: f1, Dev: dev.otherThan(f)})
}

// Reranker returns a copy of a file with a reranker's best λ for the candidates that some scorers give.
// That λ cannot change the lists, so each sentence is parsed once for the whole grid.
func Reranker(
	ctx context.Context, f *modelfile.File, name string, scorers []string, dev DevSet,
	candidates func(context.Context, []trees.Token) ([]rnn.Candidate, error), progress func(modelfile.Progress),
) (*modelfile.File, error) {
	scoreWinners := func(ctx context.Context, sentence int) ([]parseval.Comparison, error) {
		list, err := candidates(ctx, dev.Tokens[sentence])
		winners := make([]parseval.Comparison, len(grid))
		for i := 0; i < len(grid) && err == nil; i++ {
			winners[i], err = dev.Params.Compare(dev.Gold[sentence], slices.MinFunc(list, rnn.ByTotal(grid[i])).Tree)
		}
		return winners, err
	}
	task, totals := tuneTask+" "+name, make([]parseval.Totals, len(grid))
	for winners, err := range eachIndex(ctx, dev, scoreWinners) {
		if err != nil {
			return nil, err
		}
		for i, winner := range winners {
			totals[i].Add(winner)
		}
		progress(modelfile.Progress{Task: task, Done: totals[0].Sentences, Total: len(dev.Gold)})
	}
	best := 0
	for i := range totals {
		if totals[i].F1 > totals[best].F1 {
			best = i
		}
	}
	progress(modelfile.Progress{Task: task, Note: fmt.Sprintf("λ %g: dev F1 %.2f, from %.2f for %s alone",
		grid[best], totals[best].F1, totals[slices.Index(grid, 0)].F1, strings.Join(scorers, "+"))})
	return f.WithReranking(manifest.Reranking{Scorers: scorers, Reranker: name, Lambda: grid[best], DevF1: totals[best].F1, Dev: dev.otherThan(f)})
}

// A gridSearch looks for the λs of all scorers but the first, whose λ is 1.
type gridSearch struct {
	config   beamparser.Config
	names    []string
	dev      DevSet
	progress func(modelfile.Progress)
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
	g.progress(modelfile.Progress{Task: tuneTask, Done: len(g.names) + 1, Total: len(g.names) + 1})
	return g.lambdas(g.best), err
}

func (g *gridSearch) climbAll(ctx context.Context) error {
	const together = -1
	for moving := together; moving < len(g.names); moving++ {
		g.progress(modelfile.Progress{Task: tuneTask, Done: moving + 1, Total: len(g.names) + 1})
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
	for _, name := range slices.SortedFunc(maps.Keys(lambdas), modelfile.CompareScorers) {
		spelt = append(spelt, fmt.Sprintf("%s %g", name, lambdas[name]))
	}
	key := strings.Join(spelt, ", ")
	if f1, ok := g.tried[key]; ok {
		return f1, nil
	}
	f1, err := g.dev.F1(ctx, beamparser.New(g.config.WithLambdas(lambdas)))
	if err == nil {
		g.tried[key] = f1
		g.progress(modelfile.Progress{Task: tuneTask, Note: fmt.Sprintf("λ %s: %s %.2f on %d sentences", key, g.dev.Params.Measure(), f1, len(g.dev.Gold))})
	}
	return f1, err
}
