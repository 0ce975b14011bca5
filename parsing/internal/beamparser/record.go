package beamparser

import (
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/transition"
)

// A recorder watches a search and writes down each round.
type recorder struct {
	search  *beam.Search
	rounds  []contract.Round
	scratch transition.State
}

func newRecorder(search *beam.Search) *recorder {
	start := &contract.Hypothesis{Rank: 1, Parts: make([]float64, len(search.Scorers))}
	return &recorder{search: search, rounds: []contract.Round{{Kept: []*contract.Hypothesis{start}}}}
}

func (r *recorder) result() *contract.Search {
	return &contract.Search{Rounds: r.rounds, Winner: r.rounds[len(r.rounds)-1].Kept[0]}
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
		round.Kept = append(round.Kept, r.hypothesis(item.From, item.Action, item.Score, item.Rank+1))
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
	for i, c := range best {
		round.Pruned = append(round.Pruned, r.hypothesis(c.from, c.action, c.score, len(kept)+i+1))
	}
	r.rounds = append(r.rounds, round)
}

func (r *recorder) hypothesis(from *beam.Item, action transition.Action, score float64, rank int) *contract.Hypothesis {
	parent := r.rounds[from.Step].Kept[from.Rank]
	parts := slices.Clone(parent.Parts)
	for scorer := range parts {
		parts[scorer] += float64(r.search.Part(scorer, from.Rank, action))
	}
	r.search.System.Apply(&from.State, action, &r.scratch)
	return &contract.Hypothesis{
		Parent: parent, Action: r.search.System.Actions().Names()[action], Step: parent.Step + 1,
		Score: score, Parts: parts, Round: parent.Round + 1, Rank: rank, Finished: r.scratch.Finished,
	}
}
