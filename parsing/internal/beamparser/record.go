package beamparser

import (
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/stepping"
	"github.com/beamscope/beamscope/parsing/internal/transition"
)

// A recorder watches a search and writes down each round.
type recorder struct {
	*stepping.Record
	search  *beam.Search
	scratch transition.State
}

// A cut is a candidate that was pruned.
type cut struct {
	from   *beam.Item
	action transition.Action
	score  float64
}

func (r *recorder) observe(extended, kept []*beam.Item) {
	var round contract.Round
	taken := make([][]transition.Action, len(extended))
	for _, item := range kept {
		round.Kept = append(round.Kept, r.hypothesis(item.From, item.Action, item.Score))
		taken[item.From.Rank] = append(taken[item.From.Rank], item.Action)
	}
	var best []cut
	for _, from := range extended {
		for index, add := range r.search.Adds(from.Rank) {
			c := cut{from, transition.Action(index), from.Score + float64(add)}
			if !r.search.Allows(from, c.action) || slices.Contains(taken[from.Rank], c.action) {
				continue
			}
			round.PrunedScores = append(round.PrunedScores, float32(c.score))
			at := len(best)
			for at > 0 && best[at-1].score < c.score {
				at--
			}
			if at < contract.PrunedShown {
				best = slices.Insert(best[:min(len(best), contract.PrunedShown-1)], at, c)
			}
		}
	}
	for _, c := range best {
		round.Pruned = append(round.Pruned, r.hypothesis(c.from, c.action, c.score))
	}
	r.EndRound(round)
}

func (r *recorder) hypothesis(from *beam.Item, action transition.Action, score float64) *contract.Hypothesis {
	adds := make([]float32, len(r.search.Scorers))
	for scorer := range adds {
		adds[scorer] = r.search.Part(scorer, from.Rank, action)
	}
	r.search.System.Apply(&from.State, action, &r.scratch)
	return stepping.Extend(r.Rounds[from.Step].Kept[from.Rank], r.search.System.Actions().Names()[action], adds, score, r.scratch.Finished)
}
