package decoding

import (
	"cmp"
	"context"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/why"
)

// A Path is a derivation, traced through the search for as long as the search has it.
type Path struct {
	contract.Derivation
	Actions []string
	// These three go by step.
	Nodes  []*contract.Hypothesis // nil where the search has no record
	Rounds []int                  // the last round at or before the step
	Scores []float64
	// Lost is the first step that the beam cut, or 0 if it cut none.
	Lost int
}

// Trace replays actions, and finds them in the search.
func (d *Decoding) Trace(ctx context.Context, actions []string) (*Path, error) {
	if d.Stepper == nil {
		return nil, contract.ErrNoSteps
	}
	derivation, err := d.Stepper.Replay(ctx, actions)
	if err != nil {
		return nil, err
	}
	return d.locate(derivation, actions), nil
}

func (d *Decoding) locate(derivation contract.Derivation, actions []string) *Path {
	p := &Path{
		Derivation: derivation, Actions: actions,
		Nodes: []*contract.Hypothesis{d.Search.Rounds[0].Kept[0]}, Rounds: []int{0}, Scores: []float64{0},
	}
	last := len(d.Search.Rounds) - 1
	for step, move := range derivation.Moves() {
		node, round := d.Child(p.Nodes[step], move.Action), p.Rounds[step]
		if move.Ranked && round < last {
			if round++; p.Lost == 0 && !d.Kept(node) {
				p.Lost = step + 1
			}
		}
		p.Nodes, p.Rounds, p.Scores = append(p.Nodes, node), append(p.Rounds, round), append(p.Scores, p.Scores[step]+move.Adds)
	}
	return p
}

// Len returns the last step.
func (p *Path) Len() int { return len(p.Actions) }

// Parts returns the running totals at a step.
func (p *Path) Parts(step int) []float64 {
	parts := make([]float64, len(p.Nodes[0].Parts))
	for _, move := range p.Moves()[:step] {
		for i, part := range move.Parts {
			parts[i] += part
		}
	}
	return parts
}

// Arrival returns the step at which the path reaches a round, or its last step if it never does.
func (p *Path) Arrival(round int) int {
	step, _ := slices.BinarySearch(p.Rounds, round)
	return min(step, p.Len())
}

// Holds reports whether a recorded hypothesis is on the path, which may be nil.
func (p *Path) Holds(h *contract.Hypothesis) bool {
	return p != nil && h != nil && h.Step < len(p.Nodes) && p.Nodes[h.Step] == h
}

// Next returns the action that p takes after the first steps of other, if it
// begins with those too. It returns "" otherwise, and if p is nil.
func (p *Path) Next(other *Path, steps int) string {
	if p == nil || steps >= p.Len() || !slices.Equal(p.Actions[:steps], other.Actions[:steps]) {
		return ""
	}
	return p.Actions[steps]
}

// Rank returns the rank that a path has, or would have had, at a step that ends a round.
func (d *Decoding) Rank(p *Path, step int) int {
	if node := p.Nodes[step]; node != nil && node.Rank > 0 {
		return node.Rank
	}
	return d.Search.Rounds[p.Rounds[step]].RankOf(p.Scores[step])
}

// Lost says how the beam lost a derivation that is not the winner's.
func (d *Decoding) Lost(derivation contract.Derivation) why.Lost {
	actions := lists.Map(derivation.Moves(), func(move contract.Move) string { return move.Action })
	path := d.locate(derivation, actions)
	step := cmp.Or(path.Lost, path.Arrival(len(d.Search.Rounds)-1))
	return why.Lost{Step: step, Rank: d.Rank(path, step), Stopped: path.Lost == 0}
}
