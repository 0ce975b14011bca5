package decoding

import (
	"context"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/trace"
)

// Whole returns the rounds, states and subtrees of the whole search.
func (d *Decoding) Whole(ctx context.Context) (pane.WholeSearch, error) {
	g := gatherer{Decoding: d, states: map[*trace.Hypothesis]int{}, subtrees: map[string]int{}}
	g.whole = pane.WholeSearch{Unit: d.Profile.Round, Parts: d.Profile.Parts}
	for _, round := range d.Search.Rounds {
		if err := ctx.Err(); err != nil {
			return g.whole, err
		}
		listed := pane.SearchRound{Pruned: len(round.PrunedScores)}
		for _, h := range round.Kept {
			outline, err := d.Decoder.Outline(h.Actions())
			if err != nil {
				return g.whole, err
			}
			listed.States = append(listed.States, g.hypothesis(h, outline))
		}
		g.whole.Rounds = append(g.whole.Rounds, listed)
	}
	if d.GoldPath != nil {
		g.restOfGold()
	}
	return g.whole, nil
}

// A gatherer gives each state and each distinct subtree an index.
type gatherer struct {
	*Decoding
	whole    pane.WholeSearch
	states   map[*trace.Hypothesis]int
	subtrees map[string]int
}

// hypothesis adds h, after any of its ancestors that lie between two rounds.
func (g *gatherer) hypothesis(h *trace.Hypothesis, outline trace.Outline) int {
	if h == nil {
		return -1
	}
	if _, added := g.states[h]; !added {
		g.states[h] = g.add(outline, pane.SearchState{
			Parent: g.hypothesis(h.Parent, outline), Action: h.Action, Step: h.Step, Round: h.Round, Rank: h.Rank,
			Score: h.Score, Parts: slices.Clone(h.Parts), Gold: g.GoldPath.Holds(h), Winning: g.Winner.Holds(h),
		})
	}
	return g.states[h]
}

// restOfGold adds the states of gold that the beam did not keep.
func (g *gatherer) restOfGold() {
	gold, last := g.GoldPath, 0
	for step := 1; step <= gold.Len(); step++ {
		if kept, ok := g.states[gold.Nodes[step]]; ok {
			last = kept
			continue
		}
		state := pane.SearchState{
			Parent: last, Action: gold.Actions[step-1], Step: step, Round: gold.Rounds[step],
			Score: gold.Scores[step], Parts: gold.Parts(step), Gold: true, Cut: gold.Lost > 0 && step >= gold.Lost,
		}
		if round := &g.whole.Rounds[state.Round]; gold.Arrival(state.Round) == step {
			state.Rank, round.States = g.Rank(gold, step), append(round.States, len(g.whole.States))
		}
		last = g.add(gold, state)
	}
}

func (g *gatherer) add(outline trace.Outline, state pane.SearchState) int {
	at := outline.State(state.Step)
	state.Stack, state.Next = g.indexes(at.Stack), at.Next
	state.Description = fmt.Sprintf("Step %d %s", state.Step, outline.Describe(state.Step))
	g.whole.States = append(g.whole.States, state)
	return len(g.whole.States) - 1
}

func (g *gatherer) indexes(nodes []*trace.Node) []int {
	indexes := make([]int, len(nodes))
	for i, n := range nodes {
		subtree := pane.Subtree{Label: n.Label, Word: n.Word, Children: g.indexes(n.Children), Head: n.Head, Partial: n.Partial, Fresh: n.Fresh}
		key := fmt.Sprint(subtree)
		if _, added := g.subtrees[key]; !added {
			g.subtrees[key], g.whole.Subtrees = len(g.whole.Subtrees), append(g.whole.Subtrees, subtree)
		}
		indexes[i] = g.subtrees[key]
	}
	return indexes
}
