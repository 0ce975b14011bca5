package sessions

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/trees"
)

// lit returns what the selected feature reads, while its pane has the focus.
func (s *Session) lit() []trace.Place {
	if s.layout.Focus != pane.FeaturesPane {
		return nil
	}
	features, places := s.features()
	if features.Selected < 0 {
		return nil
	}
	return places[features.Selected]
}

func (s *Session) stack() pane.Stack {
	return pane.Stack{Items: drawn(s.cursor.path.State(s.cursor.step).Stack, s.lit())}
}

func drawn(nodes []*trace.Node, lit []trace.Place) []*pane.Node {
	shown := make([]*pane.Node, len(nodes))
	for i, n := range nodes {
		shown[i] = &pane.Node{Label: n.Label, Word: n.Word, Span: n.Span, Head: n.Head, Partial: n.Partial, Fresh: n.Fresh, Children: drawn(n.Children, lit)}
		shown[i].WordLit = n.Word != "" && slices.Contains(lit, trace.Place{Span: n.Span})
		shown[i].Lit = shown[i].WordLit || slices.Contains(lit, trace.Place{Span: n.Span, Label: n.Label})
	}
	return shown
}

func (s *Session) queue() pane.Queue {
	var words []*trace.Node
	for i := s.cursor.path.State(s.cursor.step).Next; i < len(s.Tokens); i++ {
		words = append(words, &trace.Node{Label: s.Tokens[i].Tag, Word: s.Tokens[i].Word, Span: trees.Span{Start: i, End: i + 1}})
	}
	queue := pane.Queue{Words: drawn(words, s.lit())}
	for _, word := range queue.Words {
		if s.Scored.Tokens[word.Start].Tag != word.Label {
			word.Mark = pane.WrongTag
		}
	}
	return queue
}

// listed returns the hypotheses of the cursor's round that the Beam pane lists.
func (s *Session) listed() []*trace.Hypothesis {
	round := s.Search.Rounds[s.round()]
	if s.showPruned {
		return slices.Concat(round.Kept, round.Pruned)
	}
	return round.Kept
}

func (s *Session) beam() pane.Beam {
	round, path := s.Search.Rounds[s.round()], s.cursor.path
	beam := pane.Beam{
		Cursor: pane.At(slices.Index(s.listed(), s.ranked())), Parts: s.Profile.Parts,
		Kept: len(round.Kept), Pruned: len(round.PrunedScores), Round: s.roundName(s.round()),
	}
	if s.Profile.Featured != "" {
		beam.Rest = "RNNs"
	}
	for _, h := range s.listed() {
		row := pane.Hypothesis{Rank: h.Rank, Actions: sinceLastRound(h), Score: h.Score, Parts: h.Parts, Gold: s.GoldPath.Holds(h), Winning: s.Winner.Holds(h), Cut: !s.Kept(h)}
		if h.Parent != nil {
			row.From = h.Parent.Ranked().Rank
		}
		beam.Hypotheses = append(beam.Hypotheses, row)
	}
	if beam.Selected < 0 { // the cursor is off the beam, and gets a row of its own
		step, before := path.Arrival(s.round()), path.Arrival(s.round()-1)
		row := pane.Hypothesis{Rank: s.Rank(path, step), Actions: path.Actions[before:step], Score: path.Scores[step], Parts: path.Parts(step), Cut: true}
		row.Gold = s.GoldPath.Next(path, step-1) == path.Actions[step-1]
		if from := path.Nodes[before]; s.Kept(from) {
			row.From = from.Rank
		}
		beam.Selected, beam.Hypotheses = len(beam.Hypotheses), append(beam.Hypotheses, row)
	}
	return beam
}

// sinceLastRound returns the actions that lead to h from its ancestor in the round before.
func sinceLastRound(h *trace.Hypothesis) []string {
	actions := []string{}
	for at := h; at.Parent != nil && (at == h || at.Rank == 0); at = at.Parent {
		actions = slices.Insert(actions, 0, at.Action)
	}
	return actions
}

func (s *Session) roundName(round int) string {
	if round > len(s.Tokens) && s.Profile.Round == "word" {
		return "the end"
	}
	return fmt.Sprintf("%s %d", s.Profile.Round, round)
}

func (s *Session) readings() pane.Readings {
	path, step := s.cursor.path, s.cursor.step
	return pane.Readings{Heading: s.Profile.Readings, Words: s.Tokens, Next: path.State(step).Next, Readings: shownReadings(path.Readings(step))}
}

func shownReadings(readings []trace.Reading) []pane.Reading {
	emissions := func(from []trace.Emission) []pane.Emission {
		to := make([]pane.Emission, len(from))
		for i, e := range from {
			to[i] = pane.Emission(e)
		}
		return to
	}
	shown := make([]pane.Reading, len(readings))
	for i, r := range readings {
		shown[i] = pane.Reading{
			Name: r.Name, Lambda: r.Lambda, Tokens: emissions(r.Tokens), Next: emissions(r.Next),
			Pointers: r.Pointers, HeatName: r.HeatName, Heat: r.Heat, Members: shownReadings(r.Members),
		}
		for _, token := range r.Tokens {
			shown[i].Sum += token.LogProb
		}
	}
	return shown
}

func (s *Session) timeline() pane.Timeline {
	path := cmp.Or(s.GoldPath, s.Winner)
	t := pane.Timeline{Cursor: pane.At(s.round()), Of: "winner", Ranks: make([]int, len(s.Search.Rounds))}
	for round := range t.Ranks {
		step := path.Arrival(round)
		if path.Lost > 0 && step >= path.Lost {
			t.Pruned = round
			break
		}
		t.Ranks[round] = path.Nodes[step].Rank
	}
	if path == s.GoldPath {
		t.Of = "gold"
	}
	t.Outcome, t.Brief = s.outcome(t)
	return t
}

// outcome says what became of gold, in full and in brief.
func (s *Session) outcome(t pane.Timeline) (full, brief string) {
	switch gold := s.GoldPath; {
	case s.GoldErr != nil:
		return "gold has no derivation: " + s.GoldErr.Error(), "gold has no derivation"
	case gold == nil:
		return fmt.Sprintf("the winner's worst rank is %d", slices.Max(t.Ranks)), ""
	case gold.Holds(s.Search.Winner):
		return "gold wins", "gold wins"
	case len(s.Scored.Errors) == 0:
		return "the brackets are right, by another derivation", "same brackets as gold"
	case t.Pruned > 0:
		brief = "gold is cut at " + s.roundName(t.Pruned)
		return fmt.Sprintf("%s, at rank %s", brief, prose.Number(s.Rank(gold, gold.Lost))), brief
	case gold.Len() > s.Winner.Len() && s.Profile.Constrained:
		return "gold is in the beam, unfinished, when the search stops", "gold does not finish"
	}
	return "gold stays in the beam and loses: a model error", "gold stays and loses"
}

func (s *Session) lattice() pane.Lattice {
	path := s.cursor.path
	lattice := pane.Lattice{Unit: s.Profile.Round, Round: s.round(), Stack: s.stack().Items}
	lattice.Behind = s.Search.Rounds[s.round()].Kept[0].Score - path.Scores[path.Arrival(s.round())]
	if h := s.ranked(); s.Kept(h) {
		lattice.Rank = h.Rank
	}
	for _, round := range s.Search.Rounds {
		column := make([]pane.Cell, len(round.Kept))
		for i, h := range round.Kept {
			column[i] = pane.Cell{Action: h.Action, Actions: sinceLastRound(h), Score: h.Score, Gold: s.GoldPath.Holds(h), Winning: s.Winner.Holds(h), Followed: path.Holds(h)}
			if h.Parent != nil {
				column[i].From = h.Parent.Ranked().Rank
			}
		}
		lattice.Columns = append(lattice.Columns, column)
	}
	return lattice
}
