package content

import (
	"fmt"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/pane"
)

// NBest returns the distinct trees of the final beam.
func (t *Trees) NBest() pane.NBest {
	d := t.decoding
	list := pane.NBest{Cursor: pane.At(t.Selected.Parse), Parts: d.Profile.Parts}
	for i, parse := range t.nbest {
		row := pane.NBestParse{Tree: parse.Tree.String(), Score: parse.Score, Parts: parse.Parts, Reranked: t.reranked(i)}
		if d.Gold != nil {
			if c, err := d.Model.Params().Compare(d.Gold, parse.Tree); err == nil {
				row.F1 = new(c.F1())
			}
		}
		list.Parses = append(list.Parses, row)
	}
	return list
}

// reranked returns what each reranker makes of one parse of the n-best list.
// Equal totals keep the list's order, as they do in parse --rerank.
func (t *Trees) reranked(row int) []pane.Reranked {
	var all []pane.Reranked
	for _, r := range t.rerankings {
		total := func(i int) float64 { return t.nbest[i].Score + r.Lambda*r.LogProbs[i] }
		rank := 1
		for i := range t.nbest {
			if total(i) > total(row) || total(i) == total(row) && i < row {
				rank++
			}
		}
		all = append(all, pane.Reranked{Name: r.Name, Adds: r.Lambda * r.LogProbs[row], Rank: rank})
	}
	return all
}

// Reranker shows how each reranker read the parse that the n-best list has selected.
func (t *Trees) Reranker() pane.Content {
	if len(t.rerankings) == 0 {
		return pane.Text{Text: "Nothing reranks this list. That takes a network for this parser that can rerank: " +
			"td, or a bo1 that --scorers leaves out of the search."}
	}
	var readings []contract.Reading
	for _, r := range t.rerankings {
		readings = append(readings, contract.Reading{Name: r.Name, Lambda: r.Lambda, Tokens: r.Read(t.Selected.Parse)})
	}
	heading := fmt.Sprintf("What the reranker read: parse %d of %d", t.Selected.Parse+1, len(t.nbest))
	return pane.Readings{Heading: heading, Words: t.decoding.Tokens, Whole: true, Readings: shownReadings(readings)}
}
