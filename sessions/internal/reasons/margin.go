package reasons

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/internal/wording"
	"github.com/beamscope/beamscope/sessions/pane"
)

// closeUnits is the margin, in the parser's own Unit, under which its choice is little better than a guess.
// docs/reference/results.md says how it was set.
const closeUnits = 0.5

// testCloseness asks whether the margin is small.
func (e *Examiner) testCloseness(_ context.Context, why *pane.Why) error {
	d, margin := e.Decoding, *why.RepairMargin
	threshold := closeUnits * d.Profile.Unit
	if margin < 0 || margin >= threshold {
		return nil
	}
	text := fmt.Sprintf("It was a close call: the parse leads by only %s over the %s", wording.Points(margin), why.Other)
	if dissenters := wording.Dissenters(*why, d.Profile.Parts); len(dissenters) > 0 && d.Profile.Constrained {
		text += fmt.Sprintf(", which %s would take", prose.List(dissenters))
	}
	try := takeRepair(why)
	// If one scorer tips the balance, the others alone should mend it.
	if parts := d.Profile.Parts; len(parts) > 1 && d.Profile.Constrained {
		scorers := why.RepairSplit.Scorers
		chief := slices.MaxFunc(parts, func(a, b string) int { return cmp.Compare(scorers[a], scorers[b]) })
		if scorers[chief] > margin {
			try = "mute " + chief
		}
	}
	found(why, pane.Finding{Reason: pane.CloseReason, Text: text + ".", Try: try})
	return nil
}

// admitIgnorance gives the last reason to a mistake that has no other.
func (e *Examiner) admitIgnorance(_ context.Context, why *pane.Why) error {
	switch {
	case why.Reason != "":
		return nil
	case why.RepairSplit == nil:
		why.Reason = pane.Unexplained // the explanation says why there is nothing to compare
		return nil
	}
	text := "No test finds a cause"
	if !e.Training.Given() {
		text += " (--train adds two tests)"
	}
	text += ". " + wording.Preference(*why)
	if *why.RepairMargin < 0 {
		text += " The branch rules that tree out."
	}
	found(why, pane.Finding{Reason: pane.Unexplained, Text: text, Try: takeRepair(why)})
	return nil
}
