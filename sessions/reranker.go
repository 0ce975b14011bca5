package sessions

import (
	"fmt"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/trace"
)

// reranked returns what each reranker makes of one parse of the n-best list.
// Equal totals keep the list's order, as they do in parse --rerank.
func (s *Session) reranked(row int) []pane.Reranked {
	var all []pane.Reranked
	for _, r := range s.trees.rerankings {
		total := func(i int) float64 { return s.trees.nbest[i].Score + r.Lambda*r.LogProbs[i] }
		rank := 1
		for i := range s.trees.nbest {
			if total(i) > total(row) || total(i) == total(row) && i < row {
				rank++
			}
		}
		all = append(all, pane.Reranked{Name: r.Name, Adds: r.Lambda * r.LogProbs[row], Rank: rank})
	}
	return all
}

// rerankerPane shows how each reranker read the parse that the n-best list has selected.
func (s *Session) rerankerPane() pane.Content {
	if len(s.trees.rerankings) == 0 {
		return pane.Text{Text: "Nothing reranks this list. That takes the shift-reduce parser, and a model with td, or with a bo1 that --scorers leaves out of the search."}
	}
	var readings []trace.Reading
	for _, r := range s.trees.rerankings {
		readings = append(readings, trace.Reading{Name: r.Name, Lambda: r.Lambda, Tokens: r.Read(s.trees.Parse)})
	}
	heading := fmt.Sprintf("What the reranker read: parse %d of %d", s.trees.Parse+1, len(s.trees.nbest))
	return pane.Readings{Heading: heading, Words: s.Tokens, Whole: true, Readings: shownReadings(readings)}
}
