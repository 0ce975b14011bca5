package leftcorner

import (
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
)

// A recorder watches a search, and keeps its rounds without the network's vectors.
type recorder struct {
	*grammar
	rounds []contract.Round
	// seen has the states of the last round, and those met since.
	seen map[*state]*contract.Hypothesis
}

func newRecorder(g *grammar) *recorder {
	start := &contract.Hypothesis{Parts: make([]float64, len(partNames)), Rank: 1}
	return &recorder{grammar: g, rounds: []contract.Round{{Kept: []*contract.Hypothesis{start}}}}
}

// hypothesis records s and its ancestors, as states between rounds.
func (r *recorder) hypothesis(s *state) *contract.Hypothesis {
	if s.previous == nil {
		return r.rounds[0].Kept[0]
	}
	if h, ok := r.seen[s]; ok {
		return h
	}
	parent := r.hypothesis(s.previous)
	h := &contract.Hypothesis{
		Parent: parent, Action: r.name(s.last), Step: s.step, Score: s.score,
		Parts: slices.Clone(parent.Parts), Round: parent.Round, Finished: s.finished(),
	}
	for i, part := range s.adds {
		h.Parts[i] += float64(part)
	}
	if r.seen == nil {
		r.seen = map[*state]*contract.Hypothesis{}
	}
	r.seen[s] = h
	return h
}

func (r *recorder) endRound(kept []*state, cut []candidate) {
	var round contract.Round
	rank := 0
	ranked := func(s *state) *contract.Hypothesis {
		rank++
		h := r.hypothesis(s)
		h.Round, h.Rank = len(r.rounds), rank
		return h
	}
	survivors := map[*state]*contract.Hypothesis{}
	for _, s := range kept {
		survivors[s] = ranked(s)
		round.Kept = append(round.Kept, survivors[s])
	}
	for i, c := range cut {
		if i < contract.PrunedShown {
			round.Pruned = append(round.Pruned, ranked(c.state()))
		}
		round.PrunedScores = append(round.PrunedScores, float32(c.score))
	}
	r.rounds, r.seen = append(r.rounds, round), survivors
}
