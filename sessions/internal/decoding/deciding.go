package decoding

import (
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/internal/wording"
	"github.com/beamscope/beamscope/sessions/pane"
)

// splitAgainstRepair splits a match's margin, and finds the step that decides a mistake's brackets.
func (c *comparison) splitAgainstRepair(m *match, brackets []pane.Error) *pane.Split {
	split := *c.split(m)
	first := slices.MinFunc(brackets, func(a, b pane.Error) int { return a.Start - b.Start }).Start
	ours, theirs := decidingSteps(m, split.Deciding.Step, first)
	taken, wanted := m.winner.Moves()[ours-1], m.rival.Moves()[theirs-1]
	split.Deciding = pane.StepShare{Step: ours, Winner: taken.Action, Rival: wanted.Action, Delta: taken.Adds - wanted.Adds}
	for i := range taken.Parts {
		split.Deciding.Parts = append(split.Deciding.Parts, taken.Parts[i]-wanted.Parts[i])
	}
	split.Next = m.winner.State(ours - 1).Next
	split.WinnerDoes, split.RepairDoes = wording.Deeds(m.winner, m.rival, ours, theirs, c.Tokens)
	return &split
}

// decidingSteps returns the step of each derivation at which they first build the words from one on differently.
// They may part sooner, since to mend a phrase can change its parent's head, but that decides nothing.
func decidingSteps(m *match, parting, firstWord int) (ours, theirs int) {
	ours, theirs = reaching(m.winner, parting, firstWord), reaching(m.rival, parting, firstWord)
	for ; ours <= m.winner.Len() && theirs <= m.rival.Len(); ours, theirs = ours+1, theirs+1 {
		if m.winner.Actions[ours-1] == m.rival.Actions[theirs-1] {
			continue
		}
		if a, b := top(m.winner, ours), top(m.rival, theirs); a.Label != b.Label || a.Span != b.Span {
			return ours, theirs
		}
	}
	return parting, parting
}

// reaching returns the first step, from one on, whose action works on a word or a later one.
func reaching(path *Path, step, word int) int {
	for step <= path.Len() && top(path, step).End <= word && top(path, step).Start < word {
		step++
	}
	return step
}

func top(path *Path, step int) *contract.Node {
	stack := path.State(step).Stack
	if len(stack) == 0 {
		return &contract.Node{}
	}
	return stack[len(stack)-1]
}
