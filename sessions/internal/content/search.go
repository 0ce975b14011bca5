package content

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
	"github.com/beamscope/beamscope/sessions/pane"
)

// Hypotheses returns those of the cursor's round that the Beam pane lists.
func (s Step) Hypotheses() []*contract.Hypothesis {
	round := s.At.Decoding().Search.Rounds[s.At.Round()]
	if s.ShowPruned {
		return slices.Concat(round.Kept, round.Pruned)
	}
	return round.Kept
}

// Beam returns the Hypotheses, and then the cursor's own if it is not among them.
func (s Step) Beam() pane.Beam {
	d, listed := s.At.Decoding(), s.Hypotheses()
	round := d.Search.Rounds[s.At.Round()]
	beam := pane.Beam{
		Cursor: pane.At(slices.Index(listed, s.At.Ranked())), Parts: d.Profile.Parts,
		Kept: len(round.Kept), Pruned: len(round.PrunedScores), Round: roundName(d, s.At.Round()),
	}
	if d.Profile.Featured != "" {
		beam.Rest = "networks"
	}
	for _, h := range listed {
		beam.Hypotheses = append(beam.Hypotheses, pane.Hypothesis{
			Rank: h.Rank, Actions: sinceLastRound(h), Score: h.Score, Parts: h.Parts, From: parentRank(h),
			Gold: d.GoldPath.Holds(h), Winning: d.Winner.Holds(h), Cut: !d.Kept(h), Stack: stackOf(d, h),
		})
	}
	if beam.Selected < 0 {
		beam.Selected = len(beam.Hypotheses)
		beam.Hypotheses = append(beam.Hypotheses, s.offBeam())
	}
	return beam
}

// stackOf returns the items of a hypothesis's stack, unless replaying so many steps would hold up each key.
func stackOf(d *decoding.Decoding, h *contract.Hypothesis) []*pane.Node {
	const mostRank, mostSteps = 64, 400
	if h.Rank > mostRank || h.Step > mostSteps {
		return nil
	}
	outline, err := d.Stepper.Outline(h.Actions())
	if err != nil {
		return nil // the column is only an extra
	}
	items := []*pane.Node{}
	for _, n := range outline.State(h.Step).Stack {
		items = append(items, &pane.Node{Label: n.Label, Word: n.Word, Span: n.Span, Partial: n.Partial})
	}
	return items
}

// offBeam returns the row for a cursor that is off the beam.
func (s Step) offBeam() pane.Hypothesis {
	d, path := s.At.Decoding(), s.At.Path()
	step, before := path.Arrival(s.At.Round()), path.Arrival(s.At.Round()-1)
	row := pane.Hypothesis{
		Rank: d.Rank(path, step), Actions: path.Actions[before:step], Score: path.Scores[step], Parts: path.Parts(step),
		Gold: d.GoldPath.Next(path, step-1) == path.Actions[step-1], Cut: true,
	}
	if from := path.Nodes[before]; d.Kept(from) {
		row.From = from.Rank
	}
	return row
}

// parentRank returns the rank of h's ancestor in the round before, or 0 at the start.
func parentRank(h *contract.Hypothesis) int {
	if h.Parent == nil {
		return 0
	}
	return h.Parent.Ranked().Rank
}

// sinceLastRound returns the actions that lead to h from its ancestor in the round before.
func sinceLastRound(h *contract.Hypothesis) []string {
	actions := []string{}
	for at := h; at.Parent != nil && (at == h || at.Rank == 0); at = at.Parent {
		actions = slices.Insert(actions, 0, at.Action)
	}
	return actions
}

func roundName(d *decoding.Decoding, round int) string {
	if round > len(d.Tokens) && d.Profile.Round == "word" {
		return "the end"
	}
	return fmt.Sprintf("%s %d", d.Profile.Round, round)
}

// Timeline returns the rank of gold, or else of the winner, after each round.
func (s Step) Timeline() pane.Timeline {
	d := s.At.Decoding()
	path := cmp.Or(d.GoldPath, d.Winner)
	t := pane.Timeline{Cursor: pane.At(s.At.Round()), Of: "winner", Ranks: make([]int, len(d.Search.Rounds))}
	for round := range t.Ranks {
		step := path.Arrival(round)
		if path.Lost > 0 && step >= path.Lost {
			t.Pruned = round
			break
		}
		t.Ranks[round] = path.Nodes[step].Rank
	}
	if path == d.GoldPath {
		t.Of = "gold"
	}
	t.Outcome, t.Brief = outcome(d, t)
	return t
}

// outcome says what became of gold, in full and in brief.
func outcome(d *decoding.Decoding, t pane.Timeline) (full, brief string) {
	switch gold := d.GoldPath; {
	case d.GoldErr != nil:
		return "gold has no derivation: " + d.GoldErr.Error(), "gold has no derivation"
	case gold == nil:
		return fmt.Sprintf("the winner's worst rank is %d", slices.Max(t.Ranks)), ""
	case gold.Holds(d.Search.Winner):
		return "gold wins", "gold wins"
	case len(d.Scored.Errors) == 0:
		return "the brackets are right, by another derivation", "same brackets as gold"
	case t.Pruned > 0:
		brief = "gold is cut at " + roundName(d, t.Pruned)
		return fmt.Sprintf("%s, at rank %s", brief, prose.Number(d.Rank(gold, gold.Lost))), brief
	case gold.Len() > d.Winner.Len() && d.Profile.Constrained:
		return "gold is in the beam, unfinished, when the search stops", "gold does not finish"
	}
	return "gold stays in the beam and loses: a model error", "gold stays and loses"
}

// Search returns every hypothesis that the beam kept.
func (s Step) Search() pane.Search {
	d, path, round := s.At.Decoding(), s.At.Path(), s.At.Round()
	search := pane.Search{Unit: d.Profile.Round, Round: round, Stack: s.Stack().Items}
	search.Behind = d.Search.Rounds[round].Kept[0].Score - path.Scores[path.Arrival(round)]
	if h := s.At.Ranked(); d.Kept(h) {
		search.Rank = h.Rank
	}
	for _, round := range d.Search.Rounds {
		column := make([]pane.Cell, len(round.Kept))
		for i, h := range round.Kept {
			column[i] = pane.Cell{
				Action: h.Action, Actions: sinceLastRound(h), Score: h.Score, From: parentRank(h),
				Gold: d.GoldPath.Holds(h), Winning: d.Winner.Holds(h), Followed: path.Holds(h),
			}
		}
		search.Columns = append(search.Columns, column)
	}
	return search
}
