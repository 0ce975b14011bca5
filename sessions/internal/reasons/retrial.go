package reasons

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
)

// A retrial scores the winner and a repair again, on a sentence with some tokens changed. It needs no search.
type retrial struct{ tokens, repair string }

// marginWith returns the winner's score less the repair's, on other tokens. The repair wins if that is negative.
// It scores at the same time the repairs of any other expected mistakes that the change concerns.
func (e *Examiner) marginWith(
	ctx context.Context, why *pane.Why, tokens []trees.Token, concerns func(*pane.Why) bool,
) (float64, error) {
	key := retrial{fmt.Sprint(tokens), why.Repair}
	if margin, known := e.margins[key]; known {
		return margin, nil
	}
	all := []*pane.Why{why}
	for i := range e.Expected {
		if other := &e.Expected[i]; other.Mistake > why.Mistake && other.RepairSplit != nil && concerns(other) {
			all = append(all, other)
		}
	}
	margins, err := e.retry(ctx, all, tokens)
	if errors.Is(err, contract.ErrNoDerivation) { // an outside scorer bars an action on these tokens
		return math.Inf(1), nil
	}
	if err != nil {
		return 0, err
	}
	if e.margins == nil {
		e.margins = map[retrial]float64{}
	}
	for i, other := range all {
		e.margins[retrial{key.tokens, other.Repair}] = margins[i]
	}
	return margins[0], nil
}

func (e *Examiner) retry(ctx context.Context, all []*pane.Why, tokens []trees.Token) ([]float64, error) {
	d := e.Decoding
	decoder, err := d.Parser.Stepper(tokens, d.Settings)
	if err != nil {
		return nil, err
	}
	// Other tags may give a phrase another head, and so the same tree another derivation.
	rederive := func(tree *trees.Tree, actions []string) []string {
		if usual, err := decoder.Oracle(tree.WithTokens(tokens)); err == nil {
			return usual
		}
		return actions
	}
	// The winner counts at the better of its two derivations, so that a change is not credited with too much.
	winners := [][]string{d.Winner.Actions, rederive(d.Scored.Tree, d.Winner.Actions)}
	var derivations [][]string
	for _, why := range all {
		repair := rederive(why.RepairTree, why.RepairSplit.RepairActions)
		for _, winner := range winners {
			winner, repair := decoding.Padded(d, winner, repair)
			derivations = append(derivations, winner, repair)
		}
	}
	totals, err := decoder.Totals(ctx, derivations)
	var margins []float64
	for own := range slices.Chunk(totals, 2*len(winners)) {
		margins = append(margins, max(own[0]-own[1], own[2]-own[3]))
	}
	return margins, err
}

// mostTried bounds the words that a test changes one by one.
const mostTried = 8

// nearestFirst sorts positions by their distance from the deciding step, and keeps the first few.
func nearestFirst(positions []int, why *pane.Why) []int {
	distance := func(position int) int { return max(position-why.RepairSplit.Next, why.RepairSplit.Next-1-position) }
	slices.SortStableFunc(positions, func(a, b int) int { return distance(a) - distance(b) })
	return positions[:min(mostTried, len(positions))]
}

func withToken(tokens []trees.Token, position int, token trees.Token) []trees.Token {
	changed := slices.Clone(tokens)
	changed[position] = token
	return changed
}
