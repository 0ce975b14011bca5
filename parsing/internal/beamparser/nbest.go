package beamparser

import (
	"cmp"
	"context"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
)

// parse runs a search, and returns up to n parses with distinct trees, best first.
func parse(ctx context.Context, search *beam.Search, tokens []trees.Token, n int) ([]contract.Parse, error) {
	best, err := search.Run(ctx, tokens)
	if err != nil {
		return nil, err
	}
	winner := parseOf(search.System, best, tokens)
	parses := []contract.Parse{winner}
	if n <= 1 {
		return parses, nil
	}
	others, err := finishAll(ctx, search, tokens)
	slices.SortStableFunc(others, func(a, b contract.Parse) int { return cmp.Compare(b.Score, a.Score) })
	seen := map[string]bool{winner.Tree.String(): true}
	for _, other := range others {
		// The rare one that overtakes the winner is left out, since the search had stopped before it.
		if text := other.Tree.String(); len(parses) < n && !seen[text] && other.Score <= winner.Score {
			seen[text] = true
			parses = append(parses, other)
		}
	}
	return parses, err
}

// finishAll runs on a search whose best item has finished, and returns each
// derivation that finishes. Scores compare only at equal lengths, so one that
// finishes late gives up what the winner earns by idling meanwhile.
func finishAll(ctx context.Context, search *beam.Search, tokens []trees.Token) ([]contract.Parse, error) {
	if err := search.Score(ctx); err != nil {
		return nil, err
	}
	idle := make([]float64, len(search.Scorers))
	for scorer := range idle {
		idle[scorer] = float64(search.Part(scorer, 0, transition.Idle))
	}
	var parses []contract.Parse
	for late := 0.0; ; late++ {
		for _, item := range search.Beam() {
			if !item.Finished || late > 0 && item.Action == transition.Idle {
				continue
			}
			parse := parseOf(search.System, item, tokens)
			for scorer, earned := range idle {
				parse.Parts[scorer] -= late * earned
				parse.Score -= late * earned
			}
			parses = append(parses, parse)
		}
		if search.AllFinished() {
			return parses, nil
		}
		if err := search.Step(ctx); err != nil {
			return parses, err
		}
	}
}

func parseOf(system transition.System, item *beam.Item, tokens []trees.Token) contract.Parse {
	return contract.Parse{
		Tree: system.Tree(&item.State, tokens), Actions: system.Actions().Spell(item.Actions()),
		Score: item.Score, Parts: item.Parts(),
	}
}
