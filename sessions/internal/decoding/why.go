package decoding

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/scored"
	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/trees"
)

// Why decodes again under the constraint that a question sets, and compares the
// best such derivation, the rival, with the winner.
func (d *Decoding) Why(ctx context.Context, question pane.Error) (pane.Why, error) {
	why := pane.Why{Error: question}
	limit, err := d.limit(question)
	if err != nil {
		return why, err
	}
	match, err := d.rival(ctx, limit)
	if errors.Is(err, trace.ErrNoDerivation) {
		why.Verdict = pane.Unknown
		if d.Profile.Constrained {
			why.Verdict = pane.Unreachable
		}
		why.Explanation = lead(question, limit) + explainNoRival(why, strings.TrimLeft(strings.TrimPrefix(err.Error(), trace.ErrNoDerivation.Error()), ": "))
		return why, nil
	}
	if err != nil {
		return why, err
	}
	if why.Contest, err = d.contest(match, limit); err != nil {
		return why, err
	}
	why.Verdict = pane.Model
	if why.Margin < 0 {
		why.Verdict, why.Lost = pane.Search, d.lost(match.rival)
	}
	why.Explanation, why.Details = lead(question, limit)+d.explain(why, match), d.details(why)
	return why, nil
}

// A match is the winner and a rival, padded so that their scores compare.
type match struct {
	winner, rival *Path
	gold          bool
}

func (m match) margin() float64 { return m.winner.Score() - m.rival.Score() }

// against pads both to the longer, or to the step at which the search stopped if that is later.
func (d *Decoding) against(rival []string) (m match, err error) {
	length := max(d.Winner.Len(), len(d.Decoder.Pad(rival, 0)))
	m.winner = d.Winner
	if padded := d.Decoder.Pad(d.Winner.Actions, length); len(padded) > d.Winner.Len() {
		if m.winner, err = d.Trace(padded); err != nil {
			return m, err
		}
	}
	rival = d.Decoder.Pad(rival, length)
	if m.gold = d.GoldPath != nil && slices.Equal(rival, d.GoldPath.Actions); m.gold {
		m.rival = d.GoldPath
		return m, nil
	}
	m.rival, err = d.Trace(rival)
	return m, err
}

// rival returns the best derivation found within the limit. The constrained
// search is a beam search too and may miss one that beats the winner, so gold
// takes its place if gold does and it does not.
func (d *Decoding) rival(ctx context.Context, limit trace.Limit) (match, error) {
	var found match
	actions, err := d.Decoder.Rival(ctx, limit)
	if err == nil {
		found, err = d.against(actions)
	}
	if err != nil && !errors.Is(err, trace.ErrNoDerivation) || !d.goldMeets(limit) {
		return found, err
	}
	gold, goldErr := d.against(d.GoldPath.Actions)
	switch {
	case goldErr != nil || err != nil:
		return gold, goldErr
	case d.Profile.Constrained && gold.margin() < 0 && found.margin() >= 0:
		return gold, nil
	case !d.Profile.Constrained && gold.margin() < found.margin():
		return gold, nil
	}
	return found, nil
}

// goldMeets reports whether gold has a derivation within the limit, and within those of the branch.
func (d *Decoding) goldMeets(limit trace.Limit) bool {
	if d.GoldPath == nil {
		return false
	}
	starts := func(prefix []string) bool {
		return len(prefix) <= d.GoldPath.Len() && slices.Equal(prefix, d.GoldPath.Actions[:len(prefix)])
	}
	return limit.MetBy(d.Gold) && starts(d.Settings.Forced) && !slices.ContainsFunc(d.Settings.Banned, starts) &&
		!slices.ContainsFunc(d.Settings.Limits, func(l trace.Limit) bool { return !l.MetBy(d.Gold) })
}

func (d *Decoding) contest(m match, limit trace.Limit) (*pane.Contest, error) {
	c := &pane.Contest{
		Margin: m.margin(), Winner: d.Scored.Tree.String(), RivalTree: m.rival.Tree(), RivalActions: m.rival.Actions,
		RivalIsGold: m.gold, Parts: d.Profile.Parts, Scorers: map[string]float64{}, Mends: []pane.Error{}, Breaks: []pane.Error{},
	}
	c.Rival = c.RivalTree.String()
	shared := 0
	for m.winner.Actions[shared] == m.rival.Actions[shared] {
		shared++
	}
	c.Steps = stepShares(m, shared)
	for _, share := range c.Steps {
		for i, name := range c.Parts {
			c.Scorers[name] += share.Parts[i]
		}
	}
	c.Features, c.Tokens = d.featureShares(m, shared), d.tokenShares(m, shared)
	c.Parting, c.Decisive = c.Steps[0], c.Steps[0]
	for step := shared + 1; step <= m.winner.Len() && d.Profile.Constrained; step++ {
		if reach := m.winner.Reach(step, limit.Target); reach.Most < limit.AtLeast || reach.Least > limit.AtMost {
			c.Decisive = c.Steps[step-shared-1]
			break
		}
	}
	c.Step = c.Decisive.Step
	if c.SecondOpinion = d.secondOpinion(c.RivalTree); d.Gold == nil {
		return c, nil
	}
	rival, err := scored.New(c.RivalTree, d.Gold, d.Model.Params(), nil)
	if err != nil {
		return nil, err
	}
	for _, e := range d.Scored.Unshared(rival) {
		c.Mends = append(c.Mends, e.Error)
	}
	for _, e := range rival.Unshared(d.Scored) {
		c.Breaks = append(c.Breaks, e.Error)
	}
	return c, nil
}

// secondOpinion asks the model's SSN, if it has one and is not the parser in question.
func (d *Decoding) secondOpinion(rival *trees.Tree) *float64 {
	if d.Profile.Generative {
		return nil
	}
	ofWinner, winnerErr := d.Model.LogProb(d.Scored.Tree)
	ofRival, rivalErr := d.Model.LogProb(rival)
	if winnerErr != nil || rivalErr != nil {
		return nil
	}
	return new(ofWinner - ofRival)
}

func (d *Decoding) lost(rival *Path) *pane.Lost {
	step := rival.Lost
	if step == 0 {
		step = rival.Arrival(len(d.Search.Rounds) - 1)
	}
	return &pane.Lost{Step: step, Rank: d.Rank(rival, step), Stopped: rival.Lost == 0}
}
