package corpus

import (
	"cmp"
	"slices"

	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/scored"
)

// Orders lists the ways to sort sentences. Each but the first puts the worst first.
var Orders = []string{"number", "f1", "errors", "length", "against"}

// List returns the sentences that pass a filter, in one of the Orders.
// One that is not yet parsed passes only the empty filter.
func List(sentences []input.Sentence, results []*scored.Sentence, filter scored.Filter, order string) []pane.Sentence {
	rows := []pane.Sentence{}
	for i, result := range results {
		row := pane.Sentence{Number: i + 1, Tokens: sentences[i].Tokens, Length: len(sentences[i].Tokens), Parsed: result != nil}
		if row.Length == 0 || result == nil && filter.String() != "" {
			continue
		}
		if result != nil {
			errors := filter.Errors(result)
			if !filter.Passes(scored.OfSentence, result, nil) || !filter.HasBrackets(result) && (result.Other == nil || !filter.HasBrackets(result.Other)) {
				continue
			}
			if row.F1, row.OtherF1, row.Errors = result.F1(), result.Other.F1(), len(errors); len(errors) > 0 {
				row.First = &errors[0].Error
			}
		}
		rows = append(rows, row)
	}
	slices.SortStableFunc(rows, func(a, b pane.Sentence) int { return cmp.Compare(sortKey(a, order), sortKey(b, order)) })
	return rows
}

func sortKey(row pane.Sentence, order string) float64 {
	const last = 1000
	switch {
	case order == "errors":
		return -float64(row.Errors)
	case order == "length":
		return -float64(row.Length)
	case order == "f1" && row.F1 != nil:
		return *row.F1
	case order == "against" && row.F1 != nil && row.OtherF1 != nil:
		return *row.F1 - *row.OtherF1
	}
	return last
}
