package sessions

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/testmodel"
	"github.com/beamscope/beamscope/parsing"
)

// stops returns the steps at which a condition stops continue, once it has seen reverse stop at the same.
func stops(u user, condition string) []int {
	u.t.Helper()
	run := func(command string) (steps []int) {
		for out := u.do("%s", command); strings.HasPrefix(out.Message, "Breakpoint"); out = u.do("%s", command) {
			steps = append(steps, out.Status.Step)
		}
		return steps
	}
	u.do("delete all; goto 0; break %s", condition)
	forward, last := run("continue"), u.cursor.Step()
	backward := run("reverse")
	slices.Reverse(backward)
	inner := func(steps []int) []int { // neither run can stop where it starts
		return append([]int{}, slices.DeleteFunc(slices.Clone(steps), func(step int) bool { return step == 0 || step == last })...)
	}
	equal(u.t, condition+" backwards", inner(backward), inner(forward))
	return forward
}

func TestBreakpoints(t *testing.T) {
	right, greedy, wide := start(t, weighted(t, 1)), start(t, weighted(t, 1, testmodel.Hasty)), start(t, weighted(t, 4, testmodel.Hasty))
	for _, c := range []struct {
		user
		condition string
		want      []int
	}{
		{right, "shift", []int{1, 3, 4, 5, 8}},
		{right, "action reduce-?-?P", []int{6, 7}},
		{right, "reduce-L-S*", []int{9}},
		{right, "word dog", []int{5}},
		{right, "word 1", []int{3}},
		{right, "built VP 1 4", []int{7}},
		{right, "lost", nil},
		{right, "feature s0.cat=DT", []int{4}},
		{right, "feature s1.cat", []int{6}},
		{greedy, "lost", []int{5, 9}}, // the VP could take in the full stop until step 9
		{greedy, "lost NP 2 4", []int{5}},
		{greedy, "gold", []int{5}},
		{greedy, "margin 0.75", []int{5}},
		{wide, "gold", nil},
		{wide, "best", []int{4, 5, 8}},
	} {
		equal(t, c.condition, stops(c.user, c.condition), c.want)
	}
	right.fails("break disagree", "one scorer")
	right.fails("break gold now", "takes nothing")
	right.fails("break feature s9.cat", "no template")
	right.fails("break jump", "help break")
}

func TestBreakOnDisagreement(t *testing.T) {
	u := start(t, trained(parsing.ShiftReduce))
	steps := stops(u, "disagree")
	for step := 1; step <= u.Winner.Len(); step++ {
		moves, disputed := u.Winner.Candidates(step), false
		for _, move := range moves {
			for i, part := range move.Parts {
				disputed = disputed || part > moves[0].Parts[i] && !move.Silent[i] && !moves[0].Silent[i]
			}
		}
		equal(t, fmt.Sprint("a stop at step ", step), slices.Contains(steps, step), disputed)
	}
}

func TestBreakpointsOfTheLeftCornerParser(t *testing.T) {
	u := start(t, trained(parsing.LeftCorner))
	u.do("follow gold")
	shifts := stops(u, "shift")
	equal(t, "shifts", len(shifts), 5)
	equal(t, "dog", stops(u, "word dog"), shifts[3:4])
	equal(t, "projections", len(stops(u, "project-*")), 4)
	equal(t, "built", len(stops(u, "built NP 2 4")), 1)
	equal(t, "gold's own losses", stops(u, "lost"), nil)
	equal(t, "a bracket that crosses gold is lost", len(stops(u, "lost NP 3 4")), 1)
	equal(t, "an input", stops(u, "feature last decision=shift"), shifts)
	equal(t, "cuts of gold", len(stops(u, "gold")), min(1, u.GoldPath.Lost))
	for _, step := range slices.Concat(stops(u, "best"), stops(u, "margin 1000")) {
		equal(t, "it stops where a round ends", slices.Contains(shifts, step) || step == u.GoldPath.Len(), true)
	}
}

func TestABreakpointSleepsWhereItDoesNotFit(t *testing.T) {
	u := start(t, weighted(t, 1))
	out := u.do("break gold; break word dog; break lost; break built NP 2 4; input John/NNP; continue")
	equal(t, "step", out.Status.Step, out.Status.Steps)
	has(t, out.Message, "Breakpoint 2, word dog, does not apply")
}
