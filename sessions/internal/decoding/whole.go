package decoding

import (
	"context"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/pane"
)

// Whole returns the rounds, states and subtrees of the whole search. Each state is
// made from its parent, so the time grows only with the number of states.
func (d *Decoding) Whole(ctx context.Context) (pane.WholeSearch, error) {
	g := gatherer{
		Decoding: d, start: d.Stepper.Walk(), whole: pane.WholeSearch{Unit: d.Profile.Round, Parts: d.Profile.Parts},
		states: map[*contract.Hypothesis]int{}, nodes: map[*contract.Node]int{}, subtrees: map[string]int{},
	}
	for _, round := range d.Search.Rounds {
		if err := ctx.Err(); err != nil {
			return g.whole, err
		}
		listed := pane.SearchRound{Pruned: len(round.PrunedScores)}
		for _, h := range round.Kept {
			index, err := g.hypothesis(h)
			if err != nil {
				return g.whole, err
			}
			listed.States = append(listed.States, index)
		}
		g.whole.Rounds = append(g.whole.Rounds, listed)
	}
	if d.GoldPath != nil {
		if err := g.restOfGold(); err != nil {
			return g.whole, err
		}
	}
	return g.whole, nil
}

// A gatherer gives each state and each distinct subtree an index.
type gatherer struct {
	*Decoding
	whole    pane.WholeSearch
	start    contract.Walk
	walks    []contract.Walk // by state
	states   map[*contract.Hypothesis]int
	nodes    map[*contract.Node]int
	subtrees map[string]int
}

// hypothesis adds h, after any of its ancestors that lie between two rounds.
func (g *gatherer) hypothesis(h *contract.Hypothesis) (int, error) {
	if h == nil {
		return -1, nil
	}
	if index, added := g.states[h]; added {
		return index, nil
	}
	parent, err := g.hypothesis(h.Parent)
	if err != nil {
		return 0, err
	}
	g.states[h], err = g.add(pane.SearchState{
		Parent: parent, Action: h.Action, Step: h.Step, Round: h.Round, Rank: h.Rank,
		Score: h.Score, Parts: slices.Clone(h.Parts), Gold: g.GoldPath.Holds(h), Winning: g.Winner.Holds(h),
	})
	return g.states[h], err
}

// restOfGold adds the states of gold that the beam did not keep.
func (g *gatherer) restOfGold() (err error) {
	gold, last := g.GoldPath, 0
	parts := make([]float64, len(g.Profile.Parts))
	for before, move := range gold.Moves() {
		step := before + 1
		for i, part := range move.Parts {
			parts[i] += part
		}
		if kept, ok := g.states[gold.Nodes[step]]; ok {
			last = kept
			continue
		}
		state := pane.SearchState{
			Parent: last, Action: move.Action, Step: step, Round: gold.Rounds[step],
			Score: gold.Scores[step], Parts: slices.Clone(parts), Gold: true, Cut: gold.Lost > 0 && step >= gold.Lost,
		}
		if round := &g.whole.Rounds[state.Round]; gold.Arrival(state.Round) == step {
			state.Rank, round.States = g.Rank(gold, step), append(round.States, len(g.whole.States))
		}
		if last, err = g.add(state); err != nil {
			return err
		}
	}
	return nil
}

func (g *gatherer) add(state pane.SearchState) (index int, err error) {
	walk := g.start
	if state.Parent >= 0 {
		if walk, err = g.walks[state.Parent].After(state.Action); err != nil {
			return 0, err
		}
	}
	at := walk.State(pane.MostItems + 1)
	if state.Deeper = len(at.Stack) > pane.MostItems; state.Deeper {
		at.Stack = at.Stack[1:]
	}
	state.Stack, state.Next = g.indexes(at.Stack), at.Next
	state.Description = fmt.Sprintf("Step %d %s", state.Step, walk.Describe())
	g.whole.States, g.walks = append(g.whole.States, state), append(g.walks, walk)
	return len(g.whole.States) - 1, nil
}

func (g *gatherer) indexes(nodes []*contract.Node) []int {
	indexes := make([]int, len(nodes))
	for i, n := range nodes {
		if _, added := g.nodes[n]; !added {
			g.nodes[n] = g.subtree(n)
		}
		indexes[i] = g.nodes[n]
	}
	return indexes
}

func (g *gatherer) subtree(n *contract.Node) int {
	subtree := pane.Subtree{
		Label: n.Label, Word: n.Word, Children: g.indexes(n.Children), Head: n.Head, Partial: n.Partial, Fresh: n.Fresh,
	}
	key := fmt.Sprint(subtree)
	if _, added := g.subtrees[key]; !added {
		g.subtrees[key], g.whole.Subtrees = len(g.whole.Subtrees), append(g.whole.Subtrees, subtree)
	}
	return g.subtrees[key]
}
